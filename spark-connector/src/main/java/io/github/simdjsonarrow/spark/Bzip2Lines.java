package io.github.simdjsonarrow.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.BulkStream;
import io.github.simdjsonarrow.scan.Lexer;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigInteger;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.SplitCompressionInputStream;
import org.apache.hadoop.io.compress.SplittableCompressionCodec.READ_MODE;

/**
 * The lines of the bzip2 blocks that start in a range. It leaves their text up to the first line end to the range
 * before, and takes as much from the blocks that follow. It holds nothing but heap, and leaves the file open.
 */
final class Bzip2Lines extends BulkStream {
    private static final int CHUNK_BYTES = 64 << 10;

    /** Gives no row. It stands for the skipped line, so that a cut-off line after it is not taken for a file's first. */
    private static final byte[] EMPTY_LINE = "[]\n".getBytes(UTF_8);

    private static final long END_MARKER = 0x1772_4538_5090L;
    private static final long MARKER_MASK = (1L << 48) - 1;
    /** The marker, a checksum of 32 bits, and up to seven bits of padding. */
    private static final int TRAILER_BYTES = 11;

    private final FSDataInputStream stored;
    private final long length;
    private final SplitCompressionInputStream blocks;
    private final long end;
    private final byte[] chunk = new byte[CHUNK_BYTES];
    private int position;
    private int limit;
    private boolean skipping;
    private boolean finished;

    Bzip2Lines(HadoopInput file, BZip2Codec codec, long start, long end) throws IOException {
        this.stored = file.seek(start);
        this.length = file.length();
        this.blocks = codec.createInputStream(stored, null, start, end, READ_MODE.BYBLOCK);
        this.end = end;
        this.skipping = start > 0;
        if (skipping) {
            finished = blocks.getPos() >= end;
            limit = EMPTY_LINE.length;
            System.arraycopy(EMPTY_LINE, 0, chunk, 0, limit);
        }
    }

    @Override
    public int read(byte[] into, int from, int most) throws IOException {
        while (position == limit) {
            if (finished) {
                return -1;
            }
            fill();
        }
        int count = Math.min(most, limit - position);
        System.arraycopy(chunk, position, into, from, count);
        position += count;
        return count;
    }

    /** One read never spans two blocks, and on entering a block the position becomes one more than its start. */
    private void fill() throws IOException {
        int count = blocks.read(chunk, 0, chunk.length);
        finished = count < 0;
        if (finished && (stored.getPos() < length || !hasTrailer())) {
            // Hadoop takes any failure to find another block for the end.
            throw new EOFException("the bzip2 data has no proper end, or could not be read up to it");
        }
        limit = Math.max(count, 0);
        position = 0;
        int lineEnd = Lexer.lineEnd(chunk, 0, limit);
        boolean endsLine = lineEnd < limit;
        if (blocks.getPos() > end && (endsLine || skipping)) {
            finished = true;
            limit = skipping ? 0 : lineEnd + 1;
        } else if (skipping) {
            skipping = !endsLine;
            position = endsLine ? lineEnd + 1 : limit;
        }
    }

    private boolean hasTrailer() throws IOException {
        if (length < TRAILER_BYTES) {
            return length == 0;
        }
        byte[] trailer = new byte[TRAILER_BYTES];
        stored.readFully(length - TRAILER_BYTES, trailer);
        BigInteger bits = new BigInteger(1, trailer);
        for (int padding = 0; padding < Byte.SIZE; padding++) {
            if ((bits.shiftRight(Integer.SIZE + padding).longValue() & MARKER_MASK) == END_MARKER) {
                return true;
            }
        }
        return false;
    }
}
