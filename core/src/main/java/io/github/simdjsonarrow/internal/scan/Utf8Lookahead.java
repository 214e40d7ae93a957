package io.github.simdjsonarrow.internal.scan;

/**
 * Validates the UTF-8 of strings. Where one string is not ASCII its neighbours seldom are, and one long call to the
 * kernel costs far less than many short ones, so it checks ahead and remembers how far the text is valid.
 */
final class Utf8Lookahead {
    private static final int BYTES_AHEAD = 1024;
    private static final byte[] NOTHING = {};

    private byte[] checked = NOTHING;
    private int validFrom;
    private int validTo;
    private int textEnd;

    /** Forgets what it knows, for a new text that ends here. */
    void begin(int textEnd) {
        this.textEnd = textEnd;
        validFrom = 0;
        validTo = 0;
    }

    /** The start of the first invalid sequence in a range that ASCII follows, or the range's end. */
    @SuppressWarnings("ReferenceEquality") // It asks whether this is the very same array.
    int validEnd(byte[] json, int from, int to) {
        return to <= validTo && from >= validFrom && json == checked ? to : check(json, from, to);
    }

    /** It extends what is known if it can, since lockstep comes back over the same lines for each field. */
    @SuppressWarnings("ReferenceEquality") // It asks whether this is the very same array.
    private int check(byte[] json, int from, int to) {
        int limit = to + Math.max(0, Math.min(Math.min(textEnd, json.length) - to, BYTES_AHEAD));
        if (json == checked && from >= validFrom && from - validTo < BYTES_AHEAD) {
            validTo = ChosenKernels.validUtf8End(json, validTo, limit);
            if (validTo >= from) {
                return Math.min(validTo, to);
            }
        }
        checked = json;
        validFrom = from;
        validTo = ChosenKernels.validUtf8End(json, from, limit);
        return Math.min(validTo, to);
    }
}
