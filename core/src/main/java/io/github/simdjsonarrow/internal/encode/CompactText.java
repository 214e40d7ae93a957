package io.github.simdjsonarrow.internal.encode;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.Digits;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.ScannedNumber;
import io.github.simdjsonarrow.internal.scan.Text;
import java.util.Arrays;

/**
 * A JSON value as Jackson copies it to UTF-8: with no whitespace, its floats as Java writes them, and no escapes but those
 * that JSON requires and those of surrogate pairs.
 */
public final class CompactText {
    private static final int DECLINED = -1;
    private static final int PAIR_BYTES = 4;

    /** Java gives a float with more an exponent. */
    private static final int PLAIN_INTEGER_DIGITS = 7;

    private final Lexer lexer;
    private final Text text;
    private final ScannedNumber number = new ScannedNumber();
    private final StringText strings = new StringText(Options.defaults());

    /** Takes the lexer that validates the values. */
    public CompactText(Lexer lexer) {
        this.lexer = lexer;
        this.text = new Text(lexer);
    }

    /** Appends a valid value. Returns false if it has half a surrogate pair, or a float that is too large for a double. */
    public boolean append(byte[] json, int from, int to, ByteBuilder out) {
        lexer.takeReplacedSurrogate();
        int position = from;
        while (position < to) {
            byte first = json[position];
            if (first == '"') {
                position = appendString(json, position, out);
            } else if (first == '-' || Digits.isDigit(first)) {
                position = appendNumber(json, position, out);
                if (position == DECLINED) {
                    return false;
                }
            } else {
                if (first > ' ') {
                    out.append(first);
                }
                position++;
            }
        }
        return !lexer.takeReplacedSurrogate();
    }

    /** Whether a valid value can be seen at a glance to be its own compact text, as most numbers are. */
    public static boolean isUnchanged(byte[] json, int from, int to) {
        int first = from + Digits.signLength(json[from]);
        if (json[first] < '1' || json[first] > '9') {
            return json[from] == 't' || json[from] == 'f';
        }
        int point = Digits.skip(json, first);
        return point == to
                || (point - first <= PLAIN_INTEGER_DIGITS
                        && to - first <= JavaNumbers.LONGEST_UNIQUE
                        && json[point] == '.'
                        && Digits.skip(json, point + 1) == to
                        && (json[to - 1] != '0' || to == point + 2));
    }

    private int appendNumber(byte[] json, int start, ByteBuilder out) {
        int end = number.scan(json, start);
        if (number.isPlainInteger()) {
            // An integer has no negative zero.
            out.append(json, number.isNegative() && json[start + 1] == '0' ? start + 1 : start, end);
            return end;
        }
        double value = Double.longBitsToDouble(number.toDoubleBits(json));
        if (Double.isInfinite(value)) {
            return DECLINED;
        }
        out.setLength(JavaNumbers.writeDouble(value, out.reserve(Encoder.ROOM), out.length()));
        return end;
    }

    private int appendString(byte[] json, int quote, ByteBuilder out) {
        int end = text.read(json, quote);
        // Only plain text is read where it lies.
        if (text.from() == quote + 1) {
            out.append(json, quote, end);
            return end;
        }
        int start = out.length();
        strings.append(text.bytes(json), text.from(), text.to(), out);
        for (int position = start; position < out.length(); position++) {
            if (startsPair(out.bytes()[position])) {
                escapePairs(out, position);
                break;
            }
        }
        return end;
    }

    private static void escapePairs(ByteBuilder out, int from) {
        byte[] rest = Arrays.copyOfRange(out.bytes(), from, out.length());
        out.setLength(from);
        for (int position = 0; position < rest.length; ) {
            if (startsPair(rest[position])) {
                String pair = new String(rest, position, PAIR_BYTES, UTF_8);
                byte[] escapes = (StringText.unicodeEscape(pair.charAt(0)) + StringText.unicodeEscape(pair.charAt(1)))
                        .getBytes(US_ASCII);
                out.append(escapes, 0, escapes.length);
                position += PAIR_BYTES;
            } else {
                out.append(rest[position++]);
            }
        }
    }

    private static boolean startsPair(byte value) {
        return (value & 0xF0) == 0xF0;
    }
}
