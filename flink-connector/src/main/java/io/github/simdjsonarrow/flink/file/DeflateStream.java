package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.BulkStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/** Any number of zlib members. The JDK's stream ends after the first, and passes over the rest in silence. */
final class DeflateStream extends BulkStream {
    private final InputStream compressed;
    private final ByteBuffer pending;
    private final Inflater inflater = new Inflater();

    DeflateStream(InputStream compressed, int bufferBytes) {
        this.compressed = compressed;
        this.pending = ByteBuffer.wrap(new byte[bufferBytes], 0, 0);
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
        int count = inflate(into, from, length);
        while (count == 0 && length > 0) {
            if (inflater.needsDictionary()) {
                throw new ZipException("the data needs a preset dictionary");
            }
            if (!pending.hasRemaining() && !refill()) {
                if (inflater.finished()) {
                    return -1;
                }
                throw new EOFException();
            }
            if (inflater.finished()) {
                inflater.reset();
            }
            inflater.setInput(pending);
            count = inflate(into, from, length);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        inflater.end();
        compressed.close();
    }

    private int inflate(byte[] into, int from, int length) throws IOException {
        try {
            return inflater.inflate(into, from, length);
        } catch (DataFormatException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private boolean refill() throws IOException {
        int count = compressed.read(pending.array());
        pending.position(0).limit(Math.max(count, 0));
        return count >= 0;
    }
}
