package io.github.simdjsonarrow.internal.frame;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.io.FileInput;
import io.github.simdjsonarrow.internal.option.HostOptions;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.Words;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into blocks that end at a line end, unless a line is so long that it has to be streamed. */
final class BlockCutter implements Closeable {
    private static final int SEARCH_BYTES_IN_LONG_LINE = 64 << 10;
    private static final int LONGEST_LINE_IN_BLOCKS = 8;
    private static final int FIRST_CAPACITY = 4 << 10;
    /** How long the lines from a pipe wait for others to fill their block. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** A host reads a few blocks ahead of a query that may stop early, so the first from a store are small. */
    private static final int SMALL_BLOCKS_FROM_A_STORE = 5;

    private static final int SMALL_BLOCK_BYTES = 256 << 10;

    private final InputStream stream;
    private final LineEnds lineEnds;
    private final int blockSize;
    private final @Nullable FileInput pipe;

    /** A peer's lines end only at line feeds, and a block must hold them whole. */
    private final boolean cutsAtReturn;
    /** What was read beyond the last cut. */
    private final ByteBuilder tail = new ByteBuilder();

    private @Nullable IOException failure;
    private long offset;
    private boolean atLineStart = true;
    private boolean paused;
    private int smallBlocksLeft;

    BlockCutter(Split.Opened split, Options options, boolean isFromStore) {
        this.smallBlocksLeft = isFromStore ? SMALL_BLOCKS_FROM_A_STORE : 0;
        this.stream = split.stream();
        this.lineEnds = split.lineEnds();
        this.offset = split.offset();
        this.blockSize = options.get(Options.BLOCK_SIZE);
        this.cutsAtReturn = !options.isSet(HostOptions.PEER);
        this.pipe = split.pipe();
    }

    static long deadline() {
        return System.nanoTime() + PATIENCE_NANOS;
    }

    /** Whether the next block may be long in coming. */
    boolean isPaused() throws IOException {
        return paused || (failure == null && pausesPast(deadline()));
    }

    /** Fills the next block. The last one may be empty. What was read before an I/O error is handed out before it. */
    void cut(Block block) throws IOException {
        if (failure != null) {
            throw failure;
        }
        block.begin(offset, atLineStart, lineEnds);
        block.ensureCapacity(tail.length());
        System.arraycopy(tail.bytes(), 0, block.bytes, 0, tail.length());
        block.length = tail.length();

        int lineEnd = -1;
        int step = smallBlocksLeft > 0 ? Math.min(blockSize, SMALL_BLOCK_BYTES) : blockSize;
        smallBlocksLeft = Math.max(0, smallBlocksLeft - 1);
        int target = 0;
        do {
            int searched = block.length;
            target += step;
            try {
                block.isLast = !fill(block, target);
            } catch (IOException e) {
                failure = e;
                block.isLast = false;
                break;
            }
            if (!block.isLast && !lineEnds.spansLines()) {
                // A line that is being streamed is likely to go on, so only the block's last part is worth a search.
                int from = atLineStart ? searched : Math.max(searched, block.length - SEARCH_BYTES_IN_LONG_LINE);
                lineEnd = lastLineEnd(block.bytes, from, block.length);
            }
        } while (lineEnd < 0
                && atLineStart
                && !block.isLast
                && !lineEnds.spansLines()
                && target / LONGEST_LINE_IN_BLOCKS < blockSize);

        int cut = lineEnd < 0 ? block.length : lineEnd + 1;
        tail.setLength(0);
        tail.append(block.bytes, cut, block.length);
        block.endAt(cut);
        block.endsLine = lineEnd >= 0;
        atLineStart = block.endsLine;
        offset += cut;
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }

    /** Returns false if the stream ends first. The buffer grows in steps, so that a small input needs only a small one. */
    private boolean fill(Block block, int target) throws IOException {
        paused = false;
        int before = block.length;
        long deadline = 0;
        while (block.length < target && !paused) {
            if (block.length == block.capacity()) {
                block.ensureCapacity((int) Math.min(target, Math.max(FIRST_CAPACITY, block.length * 4L)));
            }
            int count = stream.read(block.bytes, block.length, Math.min(target, block.capacity()) - block.length);
            if (count < 0) {
                return false;
            }
            deadline = pipe != null && block.length == before ? deadline() : deadline;
            block.length += count;
            paused = block.length < target
                    && pausesPast(deadline)
                    && (lineEnds.spansLines() || lastLineEnd(block.bytes, before, block.length) >= 0);
        }
        return true;
    }

    private boolean pausesPast(long deadline) throws IOException {
        return pipe != null && stream.available() == 0 && pipe.pausesPast(deadline);
    }

    private int lastLineEnd(byte[] bytes, int from, int to) {
        int position = to;
        while (position - from >= Long.BYTES && Words.markLineEnds(Words.load(bytes, position - Long.BYTES)) == 0) {
            position -= Long.BYTES;
        }
        while (--position >= from) {
            if (bytes[position] == '\n' || (cutsAtReturn && bytes[position] == '\r')) {
                return position;
            }
        }
        return -1;
    }
}
