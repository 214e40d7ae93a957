package io.github.simdjsonarrow.benchmarks.spark;

import io.github.simdjsonarrow.benchmarks.Scratch;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * A source that does nothing but hand Spark one ready batch, in Spark's own vectors, again and again. What a query
 * costs on it is what no reader can save.
 */
public final class ReplaySource implements TableProvider {
    private static final int MOST_ROWS = 1024;

    /** The session is local, so its tasks find the batch here. */
    private static volatile @Nullable Replay current;

    /** As many rows as a query has, which repeat its first ones, until the scratch folder is closed. */
    static Dataset<Row> like(Dataset<Row> rows, Scratch scratch) {
        long total = rows.count();
        List<InternalRow> sample =
                List.of(rows.limit(MOST_ROWS).queryExecution().executedPlan().executeCollect());
        OnHeapColumnVector[] vectors = OnHeapColumnVector.allocateColumns(sample.size(), rows.schema());
        RowToColumnConverter converter = new RowToColumnConverter(rows.schema());
        sample.forEach(row -> converter.convert(row, vectors));
        current = new Replay(rows.schema(), vectors, sample.size(), total);
        scratch.keep(() -> current = null);
        return rows.sparkSession().read().format(ReplaySource.class.getName()).load();
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return Objects.requireNonNull(current).readSchema();
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
        return Objects.requireNonNull(current);
    }

    private static final class Replay implements SupportsRead, Scan, Batch {
        private final StructType schema;
        private final OnHeapColumnVector[] vectors;
        private final int batchRows;
        private final long totalRows;

        Replay(StructType schema, OnHeapColumnVector[] vectors, int batchRows, long totalRows) {
            this.schema = schema;
            this.vectors = vectors;
            this.batchRows = batchRows;
            this.totalRows = totalRows;
        }

        @Override
        public String name() {
            return "replay";
        }

        @Override
        @SuppressWarnings("deprecation")
        public StructType schema() {
            return schema;
        }

        @Override
        public Set<TableCapability> capabilities() {
            return Set.of(TableCapability.BATCH_READ);
        }

        @Override
        public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
            return () -> this;
        }

        @Override
        public StructType readSchema() {
            return schema;
        }

        @Override
        public Batch toBatch() {
            return this;
        }

        @Override
        public InputPartition[] planInputPartitions() {
            return new InputPartition[] {new Everything()};
        }

        @Override
        public PartitionReaderFactory createReaderFactory() {
            return new Everything();
        }
    }

    private record Everything() implements InputPartition, PartitionReaderFactory {
        @Override
        public boolean supportColumnarReads(InputPartition partition) {
            return true;
        }

        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            throw new UnsupportedOperationException("it gives only batches");
        }

        @Override
        public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
            Replay replay = Objects.requireNonNull(current);
            return new PartitionReader<>() {
                private long left = replay.totalRows + replay.batchRows;

                @Override
                public boolean next() {
                    left -= replay.batchRows;
                    return left > 0;
                }

                @Override
                public ColumnarBatch get() {
                    return new ColumnarBatch(replay.vectors, (int) Math.min(left, replay.batchRows));
                }

                @Override
                public void close() {}
            };
        }
    }
}
