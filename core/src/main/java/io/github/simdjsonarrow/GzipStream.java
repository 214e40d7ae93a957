package io.github.simdjsonarrow;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Gzip with any number of members. Left to itself, the JDK ends quietly after a member if a pipe has nothing ready, or if
 * the next header is damaged or cannot be read.
 */
final class GzipStream extends GZIPInputStream {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int TRAILER_BYTES = 8;

    private static final class Compressed extends BulkStream {
        private final InputStream source;
        private @Nullable IOException failure;
        private long bytesSinceFill;
        private long zerosAtEnd;

        Compressed(InputStream source) {
            this.source = source;
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            try {
                int count = source.read(into, from, length);
                bytesSinceFill += Math.max(count, 0);
                int zeros = 0;
                while (zeros < count && into[from + count - 1 - zeros] == 0) {
                    zeros++;
                }
                zerosAtEnd = zeros < count ? zeros : zerosAtEnd + zeros;
                return count;
            } catch (IOException e) {
                failure = e;
                throw e;
            }
        }

        @Override
        public int available() {
            return 1;
        }

        @Override
        public void close() throws IOException {
            source.close();
        }
    }

    private final Compressed compressed;

    private GzipStream(Compressed compressed) throws IOException {
        super(compressed, BUFFER_BYTES);
        this.compressed = compressed;
    }

    /** Takes the source over, even on failure. */
    static InputStream of(InputStream source) throws IOException {
        try {
            return new GzipStream(new Compressed(source));
        } catch (IOException e) {
            source.close();
            throw e instanceof EOFException ? cutShort() : e;
        }
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
        int count;
        try {
            count = super.read(into, from, length);
        } catch (EOFException e) {
            throw cutShort();
        } catch (ZipException e) {
            throw new ZipException("the gzip data is damaged: " + e.getMessage());
        }
        if (count < 0 && compressed.failure != null) {
            throw compressed.failure;
        }
        if (count < 0 && !onlyPaddingIsLeft()) {
            throw new ZipException("the gzip data is followed by bytes that are not a whole gzip member");
        }
        return count;
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        compressed.bytesSinceFill = 0;
    }

    /** Tapes and some archivers fill the last block with zeros, which the gzip program ignores too. */
    private boolean onlyPaddingIsLeft() throws IOException {
        compressed.transferTo(OutputStream.nullOutputStream());
        return inf.getRemaining() + compressed.bytesSinceFill - TRAILER_BYTES <= compressed.zerosAtEnd;
    }

    private static EOFException cutShort() {
        return new EOFException("the gzip data is cut short");
    }
}
