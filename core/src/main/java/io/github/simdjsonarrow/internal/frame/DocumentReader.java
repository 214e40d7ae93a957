package io.github.simdjsonarrow.internal.frame;

import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.Skipper;
import java.util.Arrays;

/**
 * Reads documents in place of a host's own parser, which is Jackson. It takes only one value of strict JSON that is within
 * Jackson's limits, and declines anything else, for the host to deal with. What it has read lasts until the next document,
 * so asking for the same one again costs only a comparison.
 */
public abstract class DocumentReader {
    /** The depth at which a document starts, so that our limit on nesting comes just before Jackson's 1,000. */
    public static final int OUTER_DEPTH = Skipper.MAX_DEPTH - 998;

    /** Jackson's limit on strings is higher, and a task keeps a buffer of the longest document's size. */
    public static final int MOST_BYTES = 8 << 20;

    /** Half of Jackson's limit on a key, so that a key which passes it covers a whole window. */
    private static final int WINDOW_BYTES = 25_000;

    private byte[] json = new byte[Lexer.PADDING + 1];
    private int length;
    private boolean taken;

    /** Returns false if it declines the document. */
    public final boolean read(byte[] source, int from, int to) {
        if (to - from == length && Arrays.equals(source, from, to, json, 0, length)) {
            return taken;
        }
        taken = false;
        if (to - from > MOST_BYTES) {
            length = 0;
            return false;
        }
        length = to - from;
        if (json.length <= length + Lexer.PADDING) {
            json = new byte[(int) ByteBuilder.capacityFor(length + Lexer.PADDING + 1L)];
        }
        // The grammar needs a zero byte after the text, which cannot be put into the host's memory.
        System.arraycopy(source, from, json, 0, length);
        json[length] = 0;
        taken = !mayHaveLongKey() && parse(json, length);
        return taken;
    }

    /** Parses a padded text, and returns false to decline it. */
    protected abstract boolean parse(byte[] json, int length);

    /** The text that was parsed last. */
    protected final byte[] json() {
        return json;
    }

    /** Whether a colon follows a string that covers a window. Nearly every window has a quote within its first few bytes. */
    private boolean mayHaveLongKey() {
        int quote = 0;
        for (int window = 0; window + WINDOW_BYTES <= length; window += WINDOW_BYTES) {
            if (quote <= window) {
                quote = nextQuote(window);
                int after = quote + 1;
                while (after < length && json[after] <= ' ') {
                    after++;
                }
                if (quote >= window + WINDOW_BYTES && after < length && json[after] == ':') {
                    return true;
                }
            }
        }
        return false;
    }

    /** The position of the next quote that is not escaped, or the text's end. */
    private int nextQuote(int from) {
        for (int position = from; position < length; position++) {
            if (json[position] == '"') {
                int backslashes = 0;
                while (backslashes < position && json[position - backslashes - 1] == '\\') {
                    backslashes++;
                }
                if (backslashes % 2 == 0) {
                    return position;
                }
            }
        }
        return length;
    }
}
