package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.Printable;
import io.github.simdjsonarrow.block.Split;
import io.github.simdjsonarrow.column.StructColumn;
import io.github.simdjsonarrow.decode.RecordCounts;
import io.github.simdjsonarrow.flink.row.RecordCounters;
import io.github.simdjsonarrow.read.Batch;
import io.github.simdjsonarrow.read.BatchReader;
import io.github.simdjsonarrow.read.Readers;
import java.io.IOException;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.reader.BulkFormat.RecordIterator;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.connector.file.src.util.MutableRecordAndPosition;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Reads one split, from its start or its checkpointed position.
 *
 * <p>The position is a stored format. It is the offset of a line and the rows given since that line, or, with no offset,
 * the rows given since the split's start. Neither depends on the size of blocks.
 */
final class SplitReader implements BulkFormat.Reader<RowData> {
    private static final CheckpointedPosition START = new CheckpointedPosition(CheckpointedPosition.NO_OFFSET, 0);

    private final Input input;
    private final Options options;
    private final BatchReader batches;
    private final Function<StructColumn, IntFunction<RowData>> rowsOf;
    private final @Nullable RecordCounters counters;
    private final long rowsToSkip;

    private long rowsRead;
    private @Nullable Boolean divisible;

    SplitReader(
            FileSourceSplit split,
            Readers readers,
            Options options,
            Function<StructColumn, IntFunction<RowData>> rowsOf,
            @Nullable RecordCounters counters)
            throws IOException {
        this.input = FlinkInput.of(split);
        this.options = options;
        this.rowsOf = rowsOf;
        this.counters = counters;
        CheckpointedPosition position = split.getReaderPosition().orElse(START);
        boolean hasOffset = position.getOffset() != CheckpointedPosition.NO_OFFSET;
        if (hasOffset && !(isDivisible() && position.getOffset() < input.length())) {
            throw new IOException(
                    "cannot resume %s at offset %d: the file, multi-line or encoding has changed since the checkpoint"
                            .formatted(Printable.of(input.name()), position.getOffset()));
        }
        rowsToSkip = position.getRecordsAfterOffset();
        batches = readers.open(
                new Split(input, hasOffset ? position.getOffset() : split.offset(), split.offset() + split.length()));
    }

    @Override
    public @Nullable RecordIterator<RowData> readBatch() throws IOException {
        RecordCounts before = batches.counts();
        // Flink cancels only between calls, so a block that gives no rows is returned too.
        Batch batch = batches.nextOrEmpty();
        if (counters != null) {
            counters.add(before, batches.counts());
        }
        if (batch == null) {
            return null;
        }
        long rowsBefore = rowsRead;
        rowsRead += batch.rows();
        int first = (int) Math.max(0, Math.min(rowsToSkip - rowsBefore, batch.rows()));
        IntFunction<RowData> rows = rowsOf.apply(batch.columns());
        // The offset is tested first so that a file of one block is opened only once.
        return batch.resumeOffset() > 0 && isDivisible()
                ? new Rows(batch, rows, first, batch.resumeOffset(), batch.rowsSinceResumeOffset())
                : new Rows(batch, rows, first, CheckpointedPosition.NO_OFFSET, rowsBefore);
    }

    @Override
    public void close() throws IOException {
        batches.close();
    }

    private boolean isDivisible() throws IOException {
        if (divisible == null) {
            divisible = Split.isDivisible(input, options);
        }
        return divisible;
    }

    /** One batch, which the task's thread goes through and releases, perhaps after the reader is closed. */
    private static final class Rows implements RecordIterator<RowData> {
        private final Batch batch;
        private final IntFunction<RowData> rows;
        private final int count;
        private final long offset;
        private final long rowsBefore;
        private final MutableRecordAndPosition<RowData> current = new MutableRecordAndPosition<>();
        private int next;
        private boolean released;

        Rows(Batch batch, IntFunction<RowData> rows, int first, long offset, long rowsBefore) {
            this.batch = batch;
            this.rows = rows;
            this.count = batch.rows();
            this.next = first;
            this.offset = offset;
            this.rowsBefore = rowsBefore;
        }

        @Override
        public @Nullable RecordAndPosition<RowData> next() {
            if (next == count) {
                return null;
            }
            RowData row = rows.apply(next++);
            current.set(row, offset, rowsBefore + next);
            return current;
        }

        @Override
        public void releaseBatch() {
            if (!released) {
                released = true;
                batch.release();
            }
        }
    }
}
