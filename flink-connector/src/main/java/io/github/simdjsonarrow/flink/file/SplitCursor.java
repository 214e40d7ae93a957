package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.RecordCounts;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.connector.Batch;
import io.github.simdjsonarrow.internal.connector.BatchReader;
import io.github.simdjsonarrow.internal.connector.BatchReaderFactory;
import io.github.simdjsonarrow.internal.frame.Split;
import java.io.Closeable;
import java.io.IOException;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.jspecify.annotations.Nullable;

/** Goes through a split's batches from the line of a position on, and knows the position of each record. */
final class SplitCursor implements Closeable {
    private final SplitInputs.Opened file;
    private final Input input;
    private final Options options;
    private final BatchReader batches;

    /** Where the last batch starts, and where it ends. */
    private Position before;

    private Position after;

    /** The records from the last batch's start to the position that was given, until a batch reaches it. */
    private long recordsAhead;

    private int recordsPassed;
    private @Nullable Boolean divisible;

    SplitCursor(FileSourceSplit split, Position from, BatchReaderFactory readers, Options options) throws IOException {
        this(split, from, readers, options, new SplitInputs(options));
    }

    SplitCursor(FileSourceSplit split, Position from, BatchReaderFactory readers, Options options, SplitInputs inputs)
            throws IOException {
        boolean hasLine = from.line() != Position.SPLIT_START;
        long start = hasLine ? from.line() : SplitInputs.start(split);
        this.file = inputs.open(split, start);
        this.input = file.input();
        this.options = options;
        try {
            if (hasLine && !(isDivisible() && from.line() < input.length())) {
                throw new IOException(
                        "cannot resume %s at offset %d: the file, multi-line or encoding has changed since the checkpoint"
                                .formatted(Printable.of(input.name()), from.line()));
            }
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
        batches = readers.open(new Split(input, start, SplitInputs.end(split)));
        recordsAhead = from.records();
        after = new Position(from.line(), 0, from.jsonRows());
        before = after;
    }

    /** The next batch, which may have no rows, or null at the end. */
    @Nullable
    Batch next() throws IOException {
        Batch batch = batches.nextOrEmpty();
        if (batch == null) {
            return null;
        }
        recordsPassed = (int) Math.min(recordsAhead, batch.records());
        recordsAhead -= recordsPassed;
        long jsonRows = after.jsonRows() - batch.leadingRecords(recordsPassed);
        // The offset is tested first so that a file of one block is opened only once.
        before = batch.resumeOffset() > after.line() && isDivisible()
                ? new Position(batch.resumeOffset(), 0, jsonRows)
                : new Position(after.line(), after.records(), jsonRows);
        after = after(batch, batch.records());
        return batch;
    }

    /** The last batch's records that lie before the position that was given. */
    int recordsPassed() {
        return recordsPassed;
    }

    /** The position after that many of the last batch's records. */
    Position after(Batch batch, int records) {
        return new Position(
                before.line(), before.records() + records, before.jsonRows() + batch.leadingRecords(records));
    }

    /** The position after the last batch. */
    Position end() {
        return after;
    }

    RecordCounts counts() {
        return batches.counts();
    }

    @Override
    public void close() throws IOException {
        try (file) {
            batches.close();
        }
    }

    private boolean isDivisible() throws IOException {
        if (divisible == null) {
            divisible = Split.isDivisible(input, options);
        }
        return divisible;
    }
}
