package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.column.StringColumn;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.Words;
import io.github.simdjsonarrow.internal.schema.Type;

/** Strings, and with coercion any other value as its source text. */
final class StringDecoder extends Decoder implements TextParser, LaneDecoder {
    /** Up to this length a string is copied a word at a time while its end is sought. */
    private static final int SHORT_BYTES = 4 * Long.BYTES;
    /** The same in lockstep, where room is made for all lanes at once. */
    private static final int MOST_LANE_BYTES = 24 * Long.BYTES;

    private final StringColumn strings;
    private final ByteBuilder data;
    private final boolean takesAnyValue;

    StringDecoder(Site site) {
        super(site, new StringColumn(site.budget()));
        strings = (StringColumn) column;
        data = strings.data();
        takesAnyValue = rules.lossless || type == Type.Scalar.ANY_TEXT;
    }

    @Override
    int decode(byte[] json, int start, int row) {
        if (json[start] != '"') {
            return decodeUnusual(json, start, row);
        }
        byte[] out = data.reserve(SHORT_BYTES);
        int outStart = data.length();
        int length = 0;
        long marks;
        do {
            long word = Words.load(json, start + 1 + length);
            Words.store(out, outStart + length, word);
            marks = Words.markSpecial(word);
            if (marks != 0) {
                length += Words.firstMarked(marks);
                break;
            }
            length += Long.BYTES;
        } while (length < SHORT_BYTES);
        data.setLength(outStart + length);
        int stop = start + 1 + length;
        if (json[stop] != '"') {
            return decodeRest(json, start, stop, row);
        }
        strings.endRow(row);
        return stop + 1;
    }

    @Override
    public void decodeLanes(byte[] json, long lanes) {
        Lanes all = session.lanes();
        strings.claimRows(all.firstRow, lanes);
        int count = strings.length() - all.firstRow;
        for (int lane = copyShortStrings(json, lanes, 0, count); lane < count; ) {
            all.decode(this, json, lane);
            lane = (all.alive >>> lane & 1) == 0 ? count : copyShortStrings(json, lanes, lane + 1, count);
        }
    }

    /** Returns the first lane that has a value other than a short, plain string, or {@code count}. */
    private int copyShortStrings(byte[] json, long lanes, int from, int count) {
        int[] cursors = session.lanes().cursors;
        int[] offsets = strings.offsets();
        int firstEnd = session.lanes().firstRow + 1;
        byte[] out = data.reserve((count - from) * MOST_LANE_BYTES);
        int length = data.length();
        int lane = from;
        for (; lane < count; lane++) {
            if ((lanes >>> lane & 1) != 0) {
                int content = cursors[lane] + 1;
                int end = json[content - 1] == '"' ? copyPlain(json, content, out, length) : -1;
                if (end < 0) {
                    break;
                }
                length += end - content;
                cursors[lane] = end + 1;
            }
            offsets[firstEnd + lane] = length;
        }
        data.setLength(length);
        return lane;
    }

    /** Returns the position of the closing quote, or -1 unless the string is short, valid and free of escapes. */
    private int copyPlain(byte[] json, int content, byte[] out, int outPosition) {
        long bits = 0;
        int plain = 0;
        while (true) {
            long first = Words.load(json, content + plain);
            long second = Words.load(json, content + plain + Long.BYTES);
            Words.store(out, outPosition + plain, first);
            Words.store(out, outPosition + plain + Long.BYTES, second);
            bits |= first | second;
            int step = Words.firstMarkedEvenly(Words.markSpecialAscii(first), Words.markSpecialAscii(second));
            int end = content + plain + step;
            if (json[end] == '"') {
                return (bits & Words.MARKS) == 0 || scan.lexer.isValidUtf8(json, content, end) ? end : -1;
            }
            plain += step;
            if (step < 2 * Long.BYTES || plain == MOST_LANE_BYTES) {
                return -1;
            }
        }
    }

    @Override
    int convert(byte[] json, int start, int row) {
        if (!takesAnyValue && !rules.asJackson) {
            return super.convert(json, start, row);
        }
        int end = scan.validator.skip(json, start, depth);
        if (takesAnyValue) {
            scan.lexer.appendSource(json, start, end, data);
        } else if (!scan.compact.append(json, start, end, data)) {
            return settle(Verdict.MALFORMED, start, end, row);
        }
        strings.endRow(row);
        return end;
    }

    @Override
    public Verdict parse(byte[] text, int from, int to, int row) {
        data.append(text, from, to);
        strings.endRow(row);
        return Verdict.TAKEN;
    }

    private int decodeRest(byte[] json, int start, int stop, int row) {
        Lexer lexer = scan.lexer;
        lexer.takeReplacedSurrogate();
        int end = lexer.appendString(json, stop, data);
        strings.endRow(row);
        return settle(
                lexer.takeReplacedSurrogate() && !takesAnyValue ? Verdict.HALF_SURROGATE : Verdict.TAKEN,
                start,
                end,
                row);
    }
}
