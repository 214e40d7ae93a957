package io.github.simdjsonarrow.scan;

/** The escape sequences of strings. */
final class Escapes {
    /** What {@link #resolve} returns for a sequence that is not JSON. */
    static final long INVALID = 0;

    private static final int UNICODE_LENGTH = 6;
    private static final int REPLACEMENT = 0xFFFD;
    private static final int TEXT_LENGTH_SHIFT = 32;
    private static final int SOURCE_LENGTH_SHIFT = 40;
    private static final long HALF_SURROGATE = Long.MIN_VALUE;
    /** By the letter after the backslash. */
    private static final long[] SIMPLE = new long[256];

    private static final byte[] HEX_DIGITS = new byte[256];

    static {
        for (int index = 0; index < 8; index++) {
            SIMPLE["\"\\/bfnrt".charAt(index)] = resolved("\"\\/\b\f\n\r\t".charAt(index), 1, 2);
        }
        for (int index = 0; index < HEX_DIGITS.length; index++) {
            HEX_DIGITS[index] = (byte) Character.digit(index, 16);
        }
    }

    private Escapes() {}

    /** The character at a backslash: its UTF-8 in the low four bytes, and above them what the methods below take out. */
    static long resolve(byte[] json, int backslash) {
        long text = Words.load(json, backslash);
        int letter = (int) text >>> Byte.SIZE & 0xFF;
        if (letter != 'u') {
            return SIMPLE[letter];
        }
        int unit = codeUnit(text);
        if (unit < 0x800) {
            return unit < 0x80
                    ? unit < 0 ? INVALID : resolved(unit, 1, UNICODE_LENGTH)
                    : resolved(0x80C0 | unit >>> 6 | (unit & 0x3F) << 8, 2, UNICODE_LENGTH);
        }
        return Character.isSurrogate((char) unit) ? resolvePair((char) unit, json, backslash) : threeBytes(unit);
    }

    /** The bytes of UTF-8 that it stands for. */
    static int textLength(long resolved) {
        return (int) (resolved >>> TEXT_LENGTH_SHIFT) & 0xFF;
    }

    /** The bytes of JSON that it takes. */
    static int sourceLength(long resolved) {
        return (int) (resolved >>> SOURCE_LENGTH_SHIFT) & 0xFF;
    }

    /** Whether it is half a surrogate pair, which has become U+FFFD. */
    static boolean isHalfSurrogate(long resolved) {
        return resolved < 0;
    }

    private static long resolvePair(char high, byte[] json, int backslash) {
        long next = Words.load(json, backslash + UNICODE_LENGTH);
        int low = (short) next == ('\\' | 'u' << Byte.SIZE) ? codeUnit(next) : -1;
        if (low < 0 || !Character.isSurrogatePair(high, (char) low)) {
            return threeBytes(REPLACEMENT) | HALF_SURROGATE;
        }
        int point = Character.toCodePoint(high, (char) low);
        int bytes = point >>> 18 | (point >>> 12 & 0x3F) << 8 | (point >>> 6 & 0x3F) << 16 | (point & 0x3F) << 24;
        return resolved(0x808080F0 | bytes, 4, 2 * UNICODE_LENGTH);
    }

    private static long threeBytes(int unit) {
        return resolved(0x8080E0 | unit >>> 12 | (unit >>> 6 & 0x3F) << 8 | (unit & 0x3F) << 16, 3, UNICODE_LENGTH);
    }

    private static long resolved(int utf8, long textLength, long sourceLength) {
        return Integer.toUnsignedLong(utf8) | textLength << TEXT_LENGTH_SHIFT | sourceLength << SOURCE_LENGTH_SHIFT;
    }

    /** The value of the four digits in a word that starts with a unicode escape, or a negative number if one is bad. */
    private static int codeUnit(long text) {
        int digits = (int) (text >>> (2 * Byte.SIZE));
        return HEX_DIGITS[digits & 0xFF] << 12
                | HEX_DIGITS[digits >>> 8 & 0xFF] << 8
                | HEX_DIGITS[digits >>> 16 & 0xFF] << 4
                | HEX_DIGITS[digits >>> 24];
    }
}
