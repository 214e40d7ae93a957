package io.github.simdjsonarrow.internal.frame;

import io.github.simdjsonarrow.internal.io.BulkStream;
import io.github.simdjsonarrow.internal.scan.Lexer;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Passes a stream on as far as the end of the last line that starts before a given offset. */
final class LineRangeStream extends BulkStream {
    /** How much to read at a time while looking for a line end, since what lies beyond it is wasted. */
    private static final int SEARCH_BYTES = 16 << 10;

    private final PushbackInputStream source;
    private final long end;
    private final @Nullable LineSeparator separator;

    /** The bytes searched last, as many as end a line. */
    private final byte[] recent;

    private long position;
    private boolean finished;

    LineRangeStream(InputStream source, long position, long end, @Nullable LineSeparator separator) {
        this.separator = separator;
        this.recent = new byte[separator == null ? 1 : separator.length()];
        // No UTF-8 holds this byte.
        Arrays.fill(recent, (byte) 0xFF);
        this.source = new PushbackInputStream(source, SEARCH_BYTES);
        this.position = position;
        this.end = end;
    }

    /** Drops the rest of the current line, which belongs to an earlier split, and returns the offset after it. */
    long skipLine() throws IOException {
        byte[] chunk = new byte[SEARCH_BYTES];
        while (position < end) {
            int count = source.read(chunk, 0, (int) Math.min(chunk.length, end - position));
            if (count < 0) {
                break;
            }
            int lineEnd = lineEnd(chunk, 0, count);
            if (lineEnd < count) {
                source.unread(chunk, lineEnd + 1, count - lineEnd - 1);
                position += lineEnd + 1;
                break;
            }
            position += count;
        }
        finished = position >= end;
        return position;
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
        if (finished) {
            return -1;
        }
        long beforeLastLineEnd = Math.max(0, end - recent.length - position);
        int count = source.read(into, from, (int) Math.min(length, Math.max(beforeLastLineEnd, SEARCH_BYTES)));
        if (count > beforeLastLineEnd) {
            int lineEnd = lineEnd(into, from + (int) beforeLastLineEnd, from + count);
            finished = lineEnd < from + count;
            count = finished ? lineEnd + 1 - from : count;
        }
        position += Math.max(count, 0);
        return count;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    /** The position of the last byte of the first line end, which may have begun in the range searched before, or the limit. */
    private int lineEnd(byte[] bytes, int from, int limit) {
        if (separator == null) {
            return Lexer.lineEnd(bytes, from, limit);
        }
        for (int index = from; index < limit; index++) {
            System.arraycopy(recent, 1, recent, 0, recent.length - 1);
            recent[recent.length - 1] = bytes[index];
            if (separator.isAt(recent, 0, recent.length)) {
                return index;
            }
        }
        return limit;
    }
}
