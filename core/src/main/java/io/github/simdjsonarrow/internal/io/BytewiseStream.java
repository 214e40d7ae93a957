package io.github.simdjsonarrow.internal.io;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A stream whose subclass supplies a byte at a time. The inherited read into an array hands out the bytes before a
 * failure and swallows it, so it is kept for the next read.
 */
@SuppressWarnings("InputStreamSlowMultibyteRead") // The decoder works a byte at a time anyway.
abstract class BytewiseStream extends InputStream {
    private @Nullable IOException failure;

    /** The next byte, or -1 at the end. */
    abstract int next() throws IOException;

    @Override
    public final int read() throws IOException {
        if (failure != null) {
            throw failure;
        }
        try {
            return next();
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }
}
