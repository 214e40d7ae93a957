package io.github.simdjsonarrow.internal.scan;

/**
 * Converts the numbers that most data holds, with no loop and no state. Whatever these methods decline, valid or not,
 * is left to {@link ScannedNumber}. Each is kept short enough to be inlined into its decoder.
 */
public final class ShortNumbers {
    public static final int DECLINED = -1;

    private static final int POINT = '.' ^ '0';
    /** The digits of a fraction in one word, and in two, since the point takes a byte. */
    private static final int DIGITS_IN_ONE = 7;

    private static final int DIGITS_IN_TWO = 15;
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private ShortNumbers() {}

    /** Stores an integer of up to 15 digits in eight bytes, and returns its end or {@link #DECLINED}. */
    public static int storeLong(byte[] json, int start, byte[] out, int outPosition) {
        long text = Words.load(json, start);
        if ((byte) text != '-') {
            return storeMagnitude(json, start, text, 0, out, outPosition);
        }
        return storeMagnitude(json, start + 1, Words.load(json, start + 1), -1, out, outPosition);
    }

    /**
     * Stores a number with a point, no exponent and up to 19 digits as a double, and returns its end or
     * {@link #DECLINED}. Its digits are padded with zeros to 7, 15 or 19, so that only the point's place gives its scale.
     */
    public static int storeDouble(byte[] json, int start, byte[] out, int outPosition) {
        int sign = Digits.signLength(json[start]);
        int first = start + sign;
        long values = Digits.values(Words.load(json, first));
        long marks = Digits.markOthers(values);
        int point = Words.firstMarked(marks);
        if ((byte) (values >>> (point * Byte.SIZE)) != POINT || !isIntegerPart((int) values & 0xFF, point)) {
            return DECLINED;
        }
        // Moving the integer part up over the point makes the digits one run, behind a leading zero.
        long digits = values ^ ((values ^ values << Byte.SIZE) & (marks ^ (marks - 1)));
        long later = marks & (marks - 1);
        if (later == 0) {
            return storeLongFraction(json, first, Digits.join(digits), point, sign, out, outPosition);
        }
        long bits = divide(Digits.join(beforeMark(digits, later)), DIGITS_IN_ONE - point);
        return storeBits(json, first + Words.firstMarked(later), bits, sign, out, outPosition);
    }

    /** Returns the end of a number with up to 7 digits before any point and 23 after it, and no exponent, or {@link #DECLINED}. */
    public static int skip(byte[] json, int start) {
        int first = start + Digits.signLength(json[start]);
        long text = Words.load(json, first);
        int digits = Digits.count(text);
        if (digits == Long.BYTES || !isIntegerPart((int) text & 0x0F, digits)) {
            return DECLINED;
        }
        int end = first + digits;
        if (json[end] == '.') {
            int fraction = end + 1;
            end = Digits.skip(json, fraction);
            if (end == fraction || end - fraction >= 3 * Long.BYTES) {
                return DECLINED;
            }
        }
        return (json[end] | 0x20) == 'e' ? DECLINED : end;
    }

    private static int storeMagnitude(byte[] json, int first, long text, long minus, byte[] out, int outPosition) {
        int length = Digits.count(text);
        long magnitude = Digits.value(text, length);
        if (length == Long.BYTES) {
            long second = Words.load(json, first + Long.BYTES);
            int more = Digits.count(second);
            if (more == Long.BYTES) {
                return DECLINED;
            }
            magnitude = Digits.appendSome(magnitude, Digits.values(second), more);
            length += more;
        }
        int next = json[first + length];
        if ((next != ',' && (next == '.' || (next | 0x20) == 'e')) || !isIntegerPart((int) text & 0x0F, length)) {
            return DECLINED;
        }
        Words.store(out, outPosition, (magnitude ^ minus) - minus);
        return first + length;
    }

    /** Goes on with a fraction whose digits fill the first word. */
    private static int storeLongFraction(
            byte[] json, int first, long head, int point, int sign, byte[] out, int outPosition) {
        long values = Digits.values(Words.load(json, first + Long.BYTES));
        long marks = Digits.markOthers(values);
        if (marks == 0) {
            return storeFullFraction(
                    json, first, head * 100_000_000 + Digits.join(values), point, sign, out, outPosition);
        }
        long bits = divide(head * 100_000_000 + Digits.join(beforeMark(values, marks)), DIGITS_IN_TWO - point);
        return storeBits(json, first + Long.BYTES + Words.firstMarked(marks), bits, sign, out, outPosition);
    }

    /** Goes on with a fraction whose digits fill two words, as those of a float at full precision do. */
    private static int storeFullFraction(
            byte[] json, int first, long head, int point, int sign, byte[] out, int outPosition) {
        long values = Digits.values(Words.load(json, first + 2 * Long.BYTES));
        long marks = Digits.markOthers(values);
        int more = Words.firstMarked(marks);
        if (more > ScannedNumber.SIGNIFICAND_DIGITS - DIGITS_IN_TWO) {
            return DECLINED;
        }
        long significand = head * 10_000 + Digits.joinFour((int) beforeMark(values, marks));
        // The mask changes nothing, but tells the compiler that the power is in range.
        long bits = BinaryFloats.doubleBits(significand, (point & 7) - ScannedNumber.SIGNIFICAND_DIGITS);
        return bits < 0 ? DECLINED : storeBits(json, first + 2 * Long.BYTES + more, bits, sign, out, outPosition);
    }

    /** The word with zeros from its first marked byte on. */
    private static long beforeMark(long values, long marks) {
        return values & (marks ^ (marks - 1)) >>> Byte.SIZE;
    }

    /** The bits of a quotient of up to 15 digits. Both operands are exact, so it is rounded only once. */
    private static long divide(long significand, int places) {
        return Double.doubleToRawLongBits(significand / POWERS_OF_TEN[places & 15]);
    }

    private static int storeBits(byte[] json, int end, long bits, int sign, byte[] out, int outPosition) {
        int around = Words.loadShort(json, end - 1);
        if ((byte) around == '.' || (around >> Byte.SIZE | 0x20) == 'e') {
            return DECLINED;
        }
        Words.store(out, outPosition, bits | (long) sign << 63);
        return end;
    }

    /** Whether there is a digit, and no zero before another. */
    private static boolean isIntegerPart(int leadingDigit, int digits) {
        return ((digits - 1) | ((leadingDigit - 1) & (1 - digits))) >= 0;
    }
}
