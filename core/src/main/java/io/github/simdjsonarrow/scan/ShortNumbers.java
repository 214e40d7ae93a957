package io.github.simdjsonarrow.scan;

/**
 * Converts the numbers that most data holds, with no loop and no state. Whatever these methods decline, valid or not,
 * is left to {@link Numeral}. Each is kept short enough to be inlined into its decoder.
 */
public final class ShortNumbers {
    public static final int DECLINED = -1;

    private static final int MINUS = '-' ^ '0';
    private static final int POINT = '.' ^ '0';
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    /** By the number of digits that follow, a bound on those before them that keeps the whole within 19 digits. */
    private static final long[] HEAD_LIMITS = new long[16];

    static {
        for (int more = 0; more < Long.BYTES; more++) {
            HEAD_LIMITS[more] = Digits.powerOfTen(Math.min(Digits.LONG_DIGITS, Numeral.SIGNIFICAND_DIGITS - more));
        }
    }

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
     * {@link #DECLINED}. The signs of fractions are often random, so nothing branches on a minus: it becomes a leading zero.
     */
    public static int storeDouble(byte[] json, int start, byte[] out, int outPosition) {
        long values = Digits.values(Words.load(json, start));
        long minus = (((values & 0xFF) ^ MINUS) - 1) >> 63;
        long head = values ^ (minus & MINUS);
        long marks = Digits.markOthers(head);
        int point = Words.firstMarked(marks);
        int leadingDigit = (int) (head >>> (minus & Byte.SIZE)) & 0xFF;
        if ((byte) (head >>> (point * Byte.SIZE)) != POINT || !isIntegerPart(leadingDigit, point + (int) minus)) {
            return DECLINED;
        }
        // Moving the integer part up over the point makes the digits one run, behind another leading zero.
        long throughPoint = marks ^ (marks - 1);
        long digits = ((head << Byte.SIZE) & throughPoint) | (head & ~throughPoint);
        long laterMarks = marks & ~throughPoint;
        if (laterMarks == 0) {
            return storeLongFraction(json, start, Digits.join(digits), point, minus, out, outPosition);
        }
        int length = Words.firstMarked(laterMarks);
        int places = length - point - 1;
        long bits = divide(Digits.join(digits << (-length * Byte.SIZE)), places);
        return storeBits(json, start + length, places, bits | minus << 63, out, outPosition);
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
            byte[] json, int start, long head, int point, long minus, byte[] out, int outPosition) {
        long values = Digits.values(Words.load(json, start + Long.BYTES));
        long marks = Digits.markOthers(values);
        if (marks == 0) {
            return storeFullFraction(
                    json, start, head * 100_000_000 + Digits.join(values), point, minus, out, outPosition);
        }
        int more = Words.firstMarked(marks);
        int places = Long.BYTES + more - point - 1;
        long bits = divide(Digits.appendSome(head, values, more), places);
        return storeBits(json, start + Long.BYTES + more, places, bits | minus << 63, out, outPosition);
    }

    /** Goes on with a fraction whose digits fill two words, as those of a float at full precision do. */
    private static int storeFullFraction(
            byte[] json, int start, long head, int point, long minus, byte[] out, int outPosition) {
        long values = Digits.values(Words.load(json, start + 2 * Long.BYTES));
        int more = Words.firstMarked(Digits.markOthers(values));
        int length = 2 * Long.BYTES + more;
        if (head >= HEAD_LIMITS[more & 15]) {
            return DECLINED;
        }
        int places = length - point - 1;
        // The mask changes nothing, but tells the compiler that the power is in range.
        long bits = BinaryFloats.doubleBits(Digits.appendSome(head, values, more), -(places & 31));
        return bits < 0 ? DECLINED : storeBits(json, start + length, places, bits | minus << 63, out, outPosition);
    }

    /** The bits of a quotient of up to 15 digits. Both operands are exact, so it is rounded only once. */
    private static long divide(long significand, int places) {
        return Double.doubleToRawLongBits(significand / POWERS_OF_TEN[places & 15]);
    }

    private static int storeBits(byte[] json, int end, int places, long bits, byte[] out, int outPosition) {
        if (places == 0 || (json[end] | 0x20) == 'e') {
            return DECLINED;
        }
        Words.store(out, outPosition, bits);
        return end;
    }

    /** Whether there is a digit, and no zero before another. */
    private static boolean isIntegerPart(int leadingDigit, int digits) {
        return ((digits - 1) | ((leadingDigit - 1) & (1 - digits))) >= 0;
    }
}
