package io.github.simdjsonarrow.spark.read;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.RecordCounts;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.connector.Batch;
import io.github.simdjsonarrow.internal.connector.BatchReader;
import io.github.simdjsonarrow.internal.connector.BatchReaderFactory;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.spark.io.Failures;
import io.github.simdjsonarrow.spark.io.TaskInputs;
import io.github.simdjsonarrow.spark.types.SparkTypes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.v2.EmptyPartitionReader;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** What the files of one task share: decoders, buffers, the views of their columns, and the counts of records. */
final class TaskReads {
    private final ScanPlan plan;
    private final TaskInputs inputs;
    private final BatchReaderFactory readers;
    private final Map<StructColumn, ColumnView[]> views = new ConcurrentHashMap<>();
    private final Consumer<RecordCounts> counter;
    private @Nullable UnsafeProjection projection;

    /** The counter is given the records that were not clean, a batch at a time. */
    TaskReads(ScanPlan plan, Consumer<RecordCounts> counter) {
        this.plan = plan;
        this.counter = counter;
        Configuration hadoop = plan.hadoop().copy();
        this.inputs =
                new TaskInputs(hadoop, plan.read().options(), plan.hadoop().pace()).closedWithTask();
        this.readers = Engine.fileReaders(plan.read(), new HadoopFolder(hadoop));
    }

    PartitionReader<ColumnarBatch> batches(PartitionedFile file) {
        try {
            return open(file);
        } catch (NdjsonException e) {
            throw Failures.fatal(e);
        } catch (IOException e) {
            throw Failures.unchecked(e);
        }
    }

    private PartitionReader<ColumnarBatch> open(PartitionedFile file) throws IOException {
        try {
            return new Batches(file).opened();
        } catch (IOException e) {
            if (!readers.setsAside(file.toPath().toString(), file.start(), e)) {
                throw e;
            }
            return new EmptyPartitionReader<>();
        }
    }

    PartitionReader<InternalRow> rows(PartitionReader<ColumnarBatch> batches) {
        if (projection == null) {
            projection = UnsafeProjection.create(plan.schema());
        }
        return new Rows(batches, projection);
    }

    private final class Batches implements PartitionReader<ColumnarBatch> {
        private final TaskInputs.Range range;
        private final BatchReader reader;
        private final InternalRow partition;
        private final InternalRow metadata;
        private RecordCounts counted = RecordCounts.NONE;
        private @Nullable Batch batch;
        private boolean readAhead;

        Batches(PartitionedFile file) throws IOException {
            inputs.expect(TaskParts.startingWith(file));
            range = inputs.range(TaskParts.of(file));
            reader = readers.open(range.split());
            partition = file.partitionValues();
            metadata = plan.metadata().isEmpty() ? InternalRow.empty() : FileMetadata.of(file, plan.metadata());
        }

        /** Reads the first batch now, since Spark looks for a missing file only where it makes the reader. */
        Batches opened() throws IOException {
            try {
                advance();
                readAhead = true;
                return this;
            } finally {
                if (!readAhead) {
                    close();
                }
            }
        }

        @Override
        public boolean next() {
            if (!readAhead) {
                advance();
            }
            readAhead = false;
            return batch != null;
        }

        private void advance() {
            release();
            try {
                batch = reader.next();
            } catch (NdjsonException e) {
                throw Failures.fatal(e);
            } catch (IOException | RuntimeException e) {
                throw Failures.inFile(range.split().input().name(), e);
            }
            RecordCounts counts = reader.counts();
            counter.accept(new RecordCounts(
                    counts.bad() - counted.bad(),
                    counts.dropped() - counted.dropped(),
                    counts.rescued() - counted.rescued()));
            counted = counts;
        }

        @Override
        public ColumnarBatch get() {
            Batch current = Objects.requireNonNull(batch);
            ColumnView[] data = views.computeIfAbsent(
                    current.columns(),
                    columns ->
                            ColumnView.fields(SparkTypes.children(plan.data()).toList(), columns));
            for (ColumnView view : data) {
                view.refresh();
            }
            List<ColumnVector> vectors = new ArrayList<>(Arrays.asList(data));
            addConstants(vectors, plan.partitions(), partition, current.rows());
            addConstants(vectors, plan.metadata(), metadata, current.rows());
            return new ColumnarBatch(vectors.toArray(ColumnVector[]::new), current.rows());
        }

        @Override
        public void close() throws IOException {
            try (range) {
                release();
                reader.close();
            }
        }

        private void release() {
            if (batch != null) {
                ColumnView[] stale = batch.isLarge() ? views.get(batch.columns()) : null;
                batch.release();
                batch = null;
                Stream.ofNullable(stale).flatMap(Stream::of).forEach(ColumnView::refresh);
            }
        }

        private static void addConstants(List<ColumnVector> vectors, StructType schema, InternalRow values, int rows) {
            for (int ordinal = 0; ordinal < schema.size(); ordinal++) {
                vectors.add(ColumnView.constant(schema.apply(ordinal).dataType(), values, ordinal, rows));
            }
        }
    }

    private static final class Rows implements PartitionReader<InternalRow> {
        private final PartitionReader<ColumnarBatch> batches;
        private final UnsafeProjection projection;
        private ColumnarBatch batch = new ColumnarBatch(new ColumnVector[0], 0);
        private int row;

        Rows(PartitionReader<ColumnarBatch> batches, UnsafeProjection projection) {
            this.batches = batches;
            this.projection = projection;
        }

        @Override
        public boolean next() throws IOException {
            if (++row < batch.numRows()) {
                return true;
            }
            if (!batches.next()) {
                return false;
            }
            batch = batches.get();
            row = 0;
            return true;
        }

        @Override
        public InternalRow get() {
            return projection.apply(batch.getRow(row));
        }

        @Override
        public void close() throws IOException {
            batches.close();
        }
    }
}
