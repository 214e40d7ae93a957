package io.github.simdjsonarrow.spark;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.compress.CompressionCodec;

/** A file in Hadoop's framing for Snappy and LZ4, whose own reader takes a cut-off file for a shorter whole one. */
record FramedInput(HadoopInput file, CompressionCodec codec) implements Inputs.Source {
    @Override
    public String name() {
        return file.name();
    }

    @Override
    public long length() {
        return SEQUENTIAL;
    }

    @Override
    public InputStream open(long offset) throws IOException {
        return codec.createInputStream(new Frames(file.open(0)));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** Hadoop reads a frame's lengths byte by byte and its content in bulk, and swallows checked exceptions in both. */
    private static final class Frames extends FilterInputStream {
        private boolean contentFollows;

        Frames(InputStream stored) {
            super(stored);
        }

        @Override
        public int read() {
            try {
                int value = in.read();
                if (value < 0 && contentFollows) {
                    throw cutOff();
                }
                contentFollows |= value > 0;
                return value;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            int count = in.read(into, from, length);
            if (count < 0) {
                throw new UncheckedIOException(cutOff());
            }
            contentFollows = false;
            return count;
        }

        private static EOFException cutOff() {
            return new EOFException("the file ends inside a compressed block");
        }
    }
}
