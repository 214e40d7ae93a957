package io.github.simdjsonarrow.spark.read;

import io.github.simdjsonarrow.RecordCounts;
import io.github.simdjsonarrow.spark.RecordMetric;
import io.github.simdjsonarrow.spark.io.Failures;
import java.io.IOException;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.v2.FilePartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Reads a task's files one after another. Spark's own reader of them skips missing and corrupt ones as asked. */
public record NdjsonReaderFactory(ScanPlan plan, FileSourceOptions options) implements PartitionReaderFactory {
    @Override
    public PartitionReader<InternalRow> createReader(InputPartition partition) {
        TaskFiles files = new TaskFiles(plan, options);
        return new Metered<>(files.createReader(partition), files);
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
        TaskFiles files = new TaskFiles(plan, options);
        return new Metered<>(files.createColumnarReader(partition), files);
    }

    private static final class TaskFiles extends FilePartitionReaderFactory {
        private final FileSourceOptions options;
        private final TaskReads reads;
        private RecordCounts counts = RecordCounts.NONE;

        TaskFiles(ScanPlan plan, FileSourceOptions options) {
            this.options = options;
            this.reads = new TaskReads(plan, more -> counts = counts.plus(more));
        }

        @Override
        public FileSourceOptions options() {
            return options;
        }

        @Override
        public PartitionReader<InternalRow> buildReader(PartitionedFile file) {
            return reads.rows(buildColumnarReader(file));
        }

        @Override
        public PartitionReader<ColumnarBatch> buildColumnarReader(PartitionedFile file) {
            return MayBeMissing.open(() -> reads.batches(file), options);
        }
    }

    private record Metered<T>(PartitionReader<T> reader, TaskFiles files) implements PartitionReader<T> {
        @Override
        public boolean next() {
            try {
                return reader.next();
            } catch (Exception e) {
                throw Failures.unchecked(Failures.unwrapped(e));
            }
        }

        @Override
        public T get() {
            return reader.get();
        }

        @Override
        public CustomTaskMetric[] currentMetricsValues() {
            return RecordMetric.all().stream()
                    .map(metric -> metric.in(files.counts))
                    .toArray(CustomTaskMetric[]::new);
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }
}
