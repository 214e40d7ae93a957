package io.github.simdjsonarrow.internal.frame;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.NdjsonException.Location;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.Workers;
import io.github.simdjsonarrow.internal.frame.Block.Outcome;
import io.github.simdjsonarrow.internal.option.Profile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/**
 * Runs parsers over a split and yields them in input order, each holding its output. Where a record crosses from one
 * block into the next, the two are joined and parsed on the caller's thread, so threads never change the result.
 *
 * @param <P> the kind of parser
 */
public final class BlockPipeline<P extends RecordSink> implements Closeable {
    private final Split split;
    private final Options options;
    private final ParserPool<P> pool;

    private @Nullable ReadAhead<P> blocks;
    /** The block parsed last, or null before the first. */
    private @Nullable Block block;

    private long recordsBefore;
    private long resumeOffset;
    private boolean closed;

    public BlockPipeline(Split split, Options options, ParserPool<P> pool) {
        this.split = split;
        this.options = options;
        this.pool = pool;
        this.resumeOffset = split.start();
    }

    /**
     * The parser that holds the next output, or null at the end; the caller hands it back to the pool. A failure is
     * thrown after the output of the records before it.
     */
    public @Nullable P next() throws IOException {
        if (closed) {
            throw new IOException("the reader is closed");
        }
        Workers.stopIfInterrupted("reading " + Printable.of(split.input().name()));
        try {
            return advance();
        } catch (CharacterCodingException e) {
            split.requireUndamaged(options);
            throw (NdjsonException)
                    split.transcoder(options).notInCharset(location()).initCause(e);
        } catch (OutOfMemoryError e) {
            // Only a block's buffer is large enough to fail like this, and it can simply be dropped.
            close();
            String reason = "a record within %s does not fit in the heap"
                    .formatted(Profile.of(options).spell(Options.MAX_RECORD_SIZE));
            throw Profile.of(options).failure(reason, location(), "give the JVM more memory");
        }
    }

    /** The row of the last output's first record, or {@link NdjsonException#UNKNOWN} if splits could change it. */
    public long row() {
        return split.start() == 0 && !Profile.of(options).has(Profile.Trait.READS_SPLITS)
                ? recordsBefore
                : NdjsonException.UNKNOWN;
    }

    /** The offset of a line at or before the last output's first record, where a split may start to read it again. */
    public long resumeOffset() {
        return resumeOffset;
    }

    /** The bytes of the split that have been parsed, to the nearest block. */
    public long bytesRead() {
        return Math.max(0, (block == null ? resumeOffset : block.offsetOf(block.position)) - split.start());
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            if (block != null) {
                pool.release(block);
                block = null;
            }
            if (blocks != null) {
                blocks.close();
            }
        }
    }

    private @Nullable P advance() throws IOException {
        if (blocks == null) {
            BlockCutter cutter = new BlockCutter(split.open(options), options, split.isFetched());
            blocks = new ReadAhead<>(cutter, pool, options.get(Options.THREADS));
        }
        Block last = block;
        if (last == null) {
            return startBlock(blocks);
        }
        recordsBefore += last.records;
        last.records = 0;
        if (last.failure != null) {
            split.requireUndamaged(options);
            throw last.failure.located(
                    last.isInPiece ? last.piece() : last, split.input().name(), row(), Profile.of(options));
        }
        if (last.outcome == Outcome.FULL) {
            return parse(last);
        }
        if (last.isLast) {
            return null;
        }
        if (last.outcome == Outcome.DONE && last.endsBetweenRecords()) {
            block = null;
            pool.release(last);
            return startBlock(blocks);
        }
        extend(last, blocks);
        return parse(last);
    }

    private P startBlock(ReadAhead<P> source) throws IOException {
        ReadAhead.Pending<P> next = source.take();
        P parser = next.await();
        block = next.block();
        resumeOffset = next.offset();
        return parser == null ? parse(block) : parser;
    }

    /** Joins later blocks to what is left of one. Doubling it keeps the repeated parsing of a large record linear. */
    private void extend(Block unfinished, ReadAhead<P> source) throws IOException {
        if (unfinished.lineEnds.spansLines()) {
            source.stopWorkers();
        }
        unfinished.compact();
        // Only the search for the record after a bad one may go past the limit.
        long limit = (long) options.get(Options.MAX_RECORD_SIZE) + Block.CUT_MARGIN;
        long target = unfinished.length > limit ? unfinished.length * 5L / 4 : Math.min(2L * unfinished.length, limit);
        do {
            ReadAhead.Pending<P> next = source.take();
            // A parser that guessed wrong is not handed back, since it may have learnt from text that was no record.
            next.await();
            unfinished.append(next.block());
            pool.release(next.block());
        } while (unfinished.length <= target && !unfinished.isLast && !unfinished.endsBetweenRecords());
    }

    private P parse(Block next) {
        P parser = pool.takeParser();
        parser.finder().parse(next, parser);
        return parser;
    }

    private Location location() {
        return new Location(split.input().name(), NdjsonException.UNKNOWN, row(), "", "");
    }
}
