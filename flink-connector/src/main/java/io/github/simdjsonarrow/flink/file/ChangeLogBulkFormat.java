package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.flink.row.RowForm;
import io.github.simdjsonarrow.flink.row.RowKinds;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.connector.Batch;
import io.github.simdjsonarrow.internal.connector.BatchReaderFactory;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.decode.ChangeLog;
import io.github.simdjsonarrow.internal.decode.ChangedRows;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.frame.Split;
import java.io.IOException;
import java.util.function.IntFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.connector.file.src.util.MutableRecordAndPosition;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Reads files of changes as rows. Flink may take a checkpoint after any row, so a stored position can lie inside a change.
 *
 * <p>Its form must never change. The count is of the split's rows so far, which is all that Flink's own formats store and
 * read. The offset holds the last row's {@link ChangedRows#position}, above six bits that say how far back a line starts
 * from which that row is read again: less than two to their power.
 */
public final class ChangeLogBulkFormat implements BulkFormat<RowData, FileSourceSplit> {
    private static final long serialVersionUID = 1L;
    private static final int DISTANCE_BITS = 6;
    private static final CheckpointedPosition START = new CheckpointedPosition(CheckpointedPosition.NO_OFFSET, 0);

    private final ReadPlan plan;
    private final Selection selection;
    private final RowForm form;
    private final TypeInformation<RowData> producedType;

    private transient @Nullable BatchReaderFactory readers;

    public ChangeLogBulkFormat(
            ReadPlan plan, Selection selection, RowForm form, TypeInformation<RowData> producedType) {
        this.plan = plan;
        this.selection = selection;
        this.form = form;
        this.producedType = producedType;
    }

    @Override
    public Reader<RowData> createReader(Configuration configuration, FileSourceSplit split) throws IOException {
        return new Changes(split, split.getReaderPosition().orElse(START));
    }

    @Override
    public Reader<RowData> restoreReader(Configuration configuration, FileSourceSplit split) throws IOException {
        return createReader(configuration, split);
    }

    /** Changes mean something only in their order. */
    @Override
    public boolean isSplittable() {
        return false;
    }

    @Override
    public TypeInformation<RowData> getProducedType() {
        return producedType;
    }

    private synchronized BatchReaderFactory readers() {
        if (readers == null) {
            readers = Engine.fileReaders(plan, new FlinkFolder());
        }
        return readers;
    }

    private final class Changes implements Reader<RowData> {
        private final SplitCursor cursor;

        /** The rows that were emitted before a restore: those up to a position, or else a count of them. */
        private final long lastPosition;

        private long rowsToPass;
        private long rowsSoFar;

        Changes(FileSourceSplit split, CheckpointedPosition stored) throws IOException {
            boolean isOurs = stored.getOffset() != CheckpointedPosition.NO_OFFSET;
            rowsSoFar = stored.getRecordsAfterOffset();
            rowsToPass = isOurs ? 0 : rowsSoFar;
            lastPosition = isOurs ? stored.getOffset() >>> DISTANCE_BITS : -1;
            // A shift takes only the low six bits of its distance.
            long from = isOurs ? lastPosition - (1L << stored.getOffset()) : 0;
            boolean jumps = from > split.offset() && Split.isDivisible(FlinkInput.of(split), plan.options());
            cursor = new SplitCursor(
                    split, jumps ? new Position(from, 0, 0) : Position.START, readers(), plan.options());
        }

        @Override
        public @Nullable RecordIterator<RowData> readBatch() throws IOException {
            Batch batch = cursor.next();
            if (batch == null) {
                return null;
            }
            ChangedRows rows = ChangeLog.rowsIn(batch.columns());
            int first = (int) Math.min(rowsToPass, rows.count());
            rowsToPass -= first;
            while (first < rows.count() && rows.position(first) <= lastPosition) {
                first++;
            }
            Rows iterator = new Rows(batch, rows, first, rowsSoFar);
            rowsSoFar += rows.count() - first;
            return iterator;
        }

        @Override
        public void close() throws IOException {
            cursor.close();
        }
    }

    /** One batch, which the task's thread goes through and releases, perhaps after the reader is closed. */
    private final class Rows implements RecordIterator<RowData> {
        private final Batch batch;
        private final ChangedRows changed;
        private final IntFunction<RowData> rows;
        private final MutableRecordAndPosition<RowData> current = new MutableRecordAndPosition<>();
        private int next;
        private long rowsSoFar;
        private boolean released;

        Rows(Batch batch, ChangedRows changed, int first, long rowsSoFar) {
            this.batch = batch;
            this.changed = changed;
            this.rows = form.rows(selection, changed.columns());
            this.next = first;
            this.rowsSoFar = rowsSoFar;
        }

        @Override
        public @Nullable RecordAndPosition<RowData> next() {
            if (released || next == changed.count()) {
                return null;
            }
            long position = changed.position(next);
            int distance = Long.SIZE - Long.numberOfLeadingZeros(position - batch.resumeOffset());
            current.set(
                    RowKinds.mark(rows.apply(changed.image(next)), changed.kind(next)),
                    position << DISTANCE_BITS | distance,
                    ++rowsSoFar);
            next++;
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
