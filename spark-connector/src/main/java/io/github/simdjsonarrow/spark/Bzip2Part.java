package io.github.simdjsonarrow.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.BulkStream;
import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.block.Split;
import io.github.simdjsonarrow.scan.Kernels;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.SplitCompressionInputStream;
import org.apache.hadoop.io.compress.SplittableCompressionCodec.READ_MODE;

/**
 * The text that belongs to a range of a bzip2 file. A range has the compressed blocks that start in it. It leaves their
 * text up to the first line end to the range before, and takes as much from the blocks that follow. If the text cannot
 * be split, the range at 0 has all of it.
 */
record Bzip2Part(HadoopInput file, BZip2Codec codec, long start, long end, Options options) implements Inputs.Source {
    /** Offsets in the text are not known without decompressing all that lies before. */
    @Override
    public String name() {
        return start == 0 ? file.name() : file.name() + " from compressed byte " + start;
    }

    @Override
    public long length() {
        return SEQUENTIAL;
    }

    @Override
    public InputStream open(long offset) throws IOException {
        boolean divisible = Charset.forName(options.get(Options.ENCODING)).equals(UTF_8) && !isMultiLine();
        if (start == 0) {
            return new Lines(blocksFrom(0), false, divisible ? end : Long.MAX_VALUE);
        }
        return divisible ? new Lines(blocksFrom(start), true, end) : InputStream.nullInputStream();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private boolean isMultiLine() throws IOException {
        try (InputStream text = new Lines(blocksFrom(0), false, Long.MAX_VALUE)) {
            return Split.isMultiLine(Input.of(text), options);
        }
    }

    private SplitCompressionInputStream blocksFrom(long offset) throws IOException {
        return codec.createInputStream(file.seek(offset), null, offset, end, READ_MODE.BYBLOCK);
    }

    /** Closing it leaves the file open for the next stream. The decompressor holds nothing but heap. */
    private static final class Lines extends BulkStream {
        private static final int CHUNK_BYTES = 64 << 10;

        /** Gives no row. It stands for the skipped line, so that a cut-off line after it is not taken for a file's first. */
        private static final byte[] EMPTY_LINE = "[]\n".getBytes(UTF_8);

        private final SplitCompressionInputStream blocks;
        private final long end;
        private final byte[] chunk = new byte[CHUNK_BYTES];
        private int position;
        private int limit;
        private boolean skipping;
        private boolean finished;

        Lines(SplitCompressionInputStream blocks, boolean skipping, long end) throws IOException {
            this.blocks = blocks;
            this.end = end;
            this.skipping = skipping;
            if (skipping) {
                finished = blocks.getPos() >= end;
                limit = EMPTY_LINE.length;
                System.arraycopy(EMPTY_LINE, 0, chunk, 0, limit);
            }
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            while (position == limit) {
                if (finished) {
                    return -1;
                }
                fill();
            }
            int count = Math.min(length, limit - position);
            System.arraycopy(chunk, position, into, from, count);
            position += count;
            return count;
        }

        /** One read never spans two blocks, and on entering a block the position becomes one more than its start. */
        private void fill() throws IOException {
            int count = blocks.read(chunk, 0, chunk.length);
            finished = count < 0;
            limit = Math.max(count, 0);
            position = 0;
            int lineEnd = Kernels.CHOSEN.lineEnd(chunk, 0, limit);
            boolean endsLine = lineEnd < limit;
            if (blocks.getPos() > end && (endsLine || skipping)) {
                finished = true;
                limit = skipping ? 0 : lineEnd + 1;
            } else if (skipping) {
                skipping = !endsLine;
                position = endsLine ? lineEnd + 1 : limit;
            }
        }
    }
}
