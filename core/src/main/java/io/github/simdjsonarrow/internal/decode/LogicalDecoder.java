package io.github.simdjsonarrow.internal.decode;

import static io.github.simdjsonarrow.internal.decode.Locator.ABSENT;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.Text;
import io.github.simdjsonarrow.internal.schema.Type;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads a date, time or number in the form that its message's schema names, by handing its plain form to the column's own
 * decoder. That one judges whether it fits.
 */
final class LogicalDecoder extends Decoder implements TextParser {
    /** As many as give the most digits that a number may have. */
    private static final int MOST_BASE64_CHARACTERS = 540;

    /** The path of its site, {@link #folded}. */
    final List<String> path;

    private final FixedDecoder values;
    private LogicalType expected = LogicalType.PLAIN;
    private @Nullable Locator scaleAndValue;

    LogicalDecoder(Site site, FixedDecoder values) {
        super(site, values.column);
        this.values = values;
        this.path = site.path().stream().map(this::folded).toList();
    }

    /** A field's name in the form in which it is compared. */
    String folded(String name) {
        return rules.options.get(Options.CASE_SENSITIVE) ? name : name.toLowerCase(Locale.ROOT);
    }

    /** A type that does not suit the column counts for nothing, so a BIGINT still gets a timestamp's number. */
    void expect(LogicalType logical) {
        if (values instanceof TemporalDecoder temporal) {
            boolean isZoned = type instanceof Type.Timestamp timestamp && timestamp.zoned();
            temporal.epochs.prefer(
                    logical instanceof LogicalType.Count count && count.isTimeOfDay() == (type instanceof Type.Time)
                            ? count.unit()
                            : null);
            expected = logical instanceof LogicalType.MarkedAsUtc && !isZoned ? logical : LogicalType.PLAIN;
        } else {
            expected = logical instanceof LogicalType.MarkedAsUtc ? LogicalType.PLAIN : logical;
        }
    }

    @Override
    int decode(byte[] json, int from, int row) {
        if (expected instanceof LogicalType.Plain) {
            return values.decode(json, from, row);
        }
        int start = scan.lexer.skipWhitespace(json, from);
        if (expected instanceof LogicalType.Decimal decimal && json[start] == '"') {
            int end = scan.text.read(json, start);
            return values.settle(takeBase64(json, decimal.scale(), row), start, end, row);
        }
        if (expected instanceof LogicalType.VariableDecimal && json[start] == '{') {
            return decodeScaleAndValue(json, start, row);
        }
        if (expected instanceof LogicalType.MarkedAsUtc && json[start] == '"') {
            Text text = scan.text;
            int end = text.read(json, start);
            if (text.to() > text.from() && text.bytes(json)[text.to() - 1] == 'Z') {
                byte[] local = Arrays.copyOfRange(text.bytes(json), text.from(), text.to() - 1);
                return values.settle(take(local, row), start, end, row);
            }
        }
        return values.decode(json, start, row);
    }

    @Override
    public Verdict parse(byte[] text, int from, int to, int row) {
        return values.parse(text, from, to, row);
    }

    private int decodeScaleAndValue(byte[] json, int start, int row) {
        if (scaleAndValue == null) {
            scaleAndValue = Locator.of(
                    ChangeEnvelope.sessionBeside(session, Options.EpochUnit.SECONDS), List.of("scale", "value"));
        }
        int end = scaleAndValue.locate(json, start);
        int value = scaleAndValue.at("value").startOf('"', json);
        if (value != ABSENT
                && LogicalType.decimal(scaleAndValue.at("scale").text(json)) instanceof LogicalType.Decimal decimal) {
            scan.text.read(json, value);
            return values.settle(takeBase64(json, decimal.scale(), row), start, end, row);
        }
        return values.settle(Verdict.WRONG_TYPE, start, end, row);
    }

    /** Takes the string that was read last. */
    private Verdict takeBase64(byte[] json, int scale, int row) {
        Text text = scan.text;
        if (text.to() - text.from() > MOST_BASE64_CHARACTERS) {
            return Verdict.OUT_OF_RANGE;
        }
        BigInteger unscaled;
        try {
            unscaled = new BigInteger(
                    Base64.getDecoder().decode(Arrays.copyOfRange(text.bytes(json), text.from(), text.to())));
        } catch (IllegalArgumentException e) {
            return Verdict.MALFORMED;
        }
        // A long is printed many times as fast.
        String digits = unscaled.bitLength() < Long.SIZE ? Long.toString(unscaled.longValue()) : unscaled.toString();
        return take((digits + "e" + -(long) scale).getBytes(US_ASCII), row);
    }

    private Verdict take(byte[] plain, int row) {
        return values.parse(Arrays.copyOf(plain, plain.length + Lexer.PADDING), 0, plain.length, row);
    }
}
