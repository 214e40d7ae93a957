package io.github.simdjsonarrow.internal.io;

import static io.github.simdjsonarrow.internal.io.Bzip2Member.BLOCK_MARKER;
import static io.github.simdjsonarrow.internal.io.Bzip2Member.MARKER_BITS;
import static io.github.simdjsonarrow.internal.io.Bzip2Member.MARKER_MASK;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.scan.Lexer;
import java.io.IOException;
import java.io.InputStream;

/**
 * The lines that follow a line end in the bzip2 blocks that start in a range of a file, and for the range at 0 the
 * first line too. A range searches only for its first block and decodes on into the next range's, so a marker that
 * is damaged, which every search would miss, fails the range of the block before it.
 */
public record Bzip2Range(FileInput file, long start, long end) implements Input {
    private static final long NO_BLOCK = Long.MAX_VALUE;

    /** Offsets in the text are not known without decompressing all that lies before. */
    @Override
    public String name() {
        return start == 0 || !file.mayBeBzip2() ? file.name() : file.name() + " from compressed byte " + start;
    }

    @Override
    public long length() {
        return SEQUENTIAL;
    }

    @Override
    public InputStream open(long offset) throws IOException {
        long nextRange = firstBlockBit(end);
        long first = start == 0 ? 0 : firstBlockBit(start);
        if (first == nextRange) {
            return InputStream.nullInputStream();
        }
        return file.decode(first / Byte.SIZE, Compression.BZIP2, stored -> {
            CompressedBytes source = new CompressedBytes(stored, first / Byte.SIZE);
            InputStream member =
                    start == 0 ? InputStream.nullInputStream() : new Bzip2Member(source, (int) (first % Byte.SIZE));
            InputStream text = new MemberSequence(Compression.BZIP2, source, member, Options.defaults());
            return new Lines(source, text, nextRange, start > 0);
        });
    }

    /** The position in bits of the first block marker that starts at or after a byte. */
    private long firstBlockBit(long offset) throws IOException {
        if (offset >= file.stored().length()) {
            return NO_BLOCK;
        }
        try (InputStream stored = file.openStored(offset)) {
            CompressedBytes source = new CompressedBytes(stored, offset);
            long bits = 0;
            while (source.peek() >= 0) {
                bits = (bits << Byte.SIZE) | source.read();
                for (int spare = Byte.SIZE - 1; spare >= 0; spare--) {
                    long marker = source.position() * Byte.SIZE - spare - MARKER_BITS;
                    if (((bits >>> spare) & MARKER_MASK) == BLOCK_MARKER && marker >= offset * Byte.SIZE) {
                        return marker;
                    }
                }
            }
            return NO_BLOCK;
        }
    }

    private static final class Lines extends BytewiseStream {
        private final CompressedBytes source;
        private final InputStream text;
        /** The source is past this offset, inside the next range's first marker, once the text is that range's. */
        private final long boundary;

        private boolean skipping;
        private boolean finished;

        Lines(CompressedBytes source, InputStream text, long nextRangeBit, boolean skipsALine) {
            this.source = source;
            this.text = text;
            this.boundary = nextRangeBit / Byte.SIZE + Short.BYTES;
            this.skipping = skipsALine;
        }

        @Override
        int next() throws IOException {
            while (!finished) {
                int value = text.read();
                boolean endsLine = Lexer.isLineEnd((byte) value);
                finished = value < 0 || ((endsLine || skipping) && source.position() > boundary);
                if (!skipping) {
                    return value;
                }
                skipping = !endsLine;
            }
            return -1;
        }

        @Override
        public void close() throws IOException {
            text.close();
        }
    }
}
