package io.github.simdjsonarrow.internal.decode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.simdjsonarrow.internal.column.ListColumn;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.schema.Type;
import java.util.regex.Pattern;

/**
 * Stands around a decoder and refuses what the previous release refused, so that the rows which its Flink checkpoints
 * count can be found again. Only which records give a row matters. Whatever a decoder learns to take must be refused here.
 */
final class PreviousRelease extends Decoder implements TextParser {
    private static final Pattern NUMBER =
            Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?|[+-]?(NaN|Infinity|INF)");
    private static final Pattern BASE64 = Pattern.compile("[!-~\r\n]*");
    private static final Pattern INTERVAL = Pattern.compile("[+-]?[A-Za-z].*[!-~]");

    private final Decoder today;

    /** How often its key has come again, and whether the next value is the last of such a key. */
    private int repeats;

    private boolean isRepeated;

    PreviousRelease(Site site, Decoder today) {
        super(site, today.column);
        this.today = today;
    }

    @Override
    int decode(byte[] json, int from, int row) {
        int start = scan.lexer.skipWhitespace(json, from);
        if (isRepeated) {
            isRepeated = false;
            return settle(Verdict.DUPLICATE_KEY, start, scan.validator.skip(json, start, depth), row);
        }
        if (json[start] == '"') {
            int end = scan.text.read(json, start);
            if (end > start + 2 && !wasSpelling(scan.text.bytes(json), scan.text.from(), scan.text.to())) {
                return settle(Verdict.WRONG_TYPE, start, end, row);
            }
        } else if (today instanceof TemporalDecoder times && FixedDecoder.startsNumber(json, start)) {
            // No pattern applied to a number, and only a timestamp took one.
            int end = scan.number.scan(json, start);
            return times.settle(
                    type instanceof Type.Timestamp ? times.takeNumber(json, row) : Verdict.WRONG_TYPE, start, end, row);
        }
        int mark = state.faults.mark();
        int repeatsBefore = repeatsInside();
        int end = today.decode(json, start, row);
        if (!rules.keepsLastDuplicate && (repeatsInside() > repeatsBefore || repeatsKeyInArray(json[start], row))) {
            state.faults.rewind(mark);
            return settle(Verdict.DUPLICATE_KEY, start, end, row);
        }
        return state.filteredOut ? skipLaterMembers(json, end) : end;
    }

    /** A repeated key spoilt its field, map or variant, even with the same value. */
    @Override
    int passSuperseded(byte[] json, int start, int lastStart, int lastEnd) {
        repeats++;
        isRepeated = !rules.keepsLastDuplicate;
        return scan.validator.skip(json, start, depth);
    }

    @Override
    public Verdict parse(byte[] text, int from, int to, int row) {
        return wasSpelling(text, from, to) ? ((TextParser) today).parse(text, from, to, row) : Verdict.WRONG_TYPE;
    }

    private boolean wasSpelling(byte[] text, int from, int to) {
        if (today instanceof TemporalDecoder times) {
            return times.parseUsualForm(text, from, to)
                    && !(type == Type.Scalar.DATE
                            && scan.dateTime.hasTime()
                            && !rules.options.isSet(times.formatOption));
        }
        if (!(today instanceof FixedDecoder || today instanceof BinaryDecoder)) {
            return true;
        }
        String spelling = new String(text, from, to - from, ISO_8859_1);
        return switch (type.kind()) {
            case BOOLEAN -> spelling.equals(spelling.trim());
            case BINARY -> BASE64.matcher(spelling).matches();
            case DURATION, INTERVAL_MONTHS -> INTERVAL.matcher(spelling).matches();
            default -> NUMBER.matcher(spelling).matches();
        };
    }

    private int repeatsInside() {
        if (today instanceof MapDecoder map) {
            return ((PreviousRelease) map.value).repeats;
        }
        return today instanceof VariantDecoder variants ? variants.repeats : 0;
    }

    private boolean repeatsKeyInArray(byte opener, int row) {
        if (opener != '[' || !(type instanceof Type.MapOf) || column.isNull(row)) {
            return false;
        }
        ListColumn maps = (ListColumn) column;
        DuplicateFinder keys = new DuplicateFinder(((StructColumn) maps.elements()).field(0));
        return keys.lastOfEach(maps.start(row), maps.end(row)) != null;
    }

    /** A filter's refusal stood even if its key came again. */
    private int skipLaterMembers(byte[] json, int from) {
        int position = scan.lexer.separator(json, from, (byte) '}');
        while (json[position] == ',') {
            int end = scan.skipper.skip(json, scan.keys.read(json, position + 1), depth);
            position = scan.lexer.separator(json, end, (byte) '}');
        }
        return position;
    }
}
