package io.github.simdjsonarrow.spark.read;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.RecordCounts;
import io.github.simdjsonarrow.spark.NdjsonFileFormat;
import io.github.simdjsonarrow.spark.RecordMetric;
import io.github.simdjsonarrow.spark.io.Failures;
import io.github.simdjsonarrow.spark.option.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;
import scala.runtime.AbstractFunction1;

/** Opens files for {@link NdjsonFileFormat}. Each task deserializes its own copy, which then serves all of its files. */
public final class FileIterators extends AbstractFunction1<PartitionedFile, Iterator<InternalRow>>
        implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Chooses, in the task, what to fail with at a record that ends the read. */
    public interface Objection extends Serializable {
        RuntimeException to(NdjsonException failure);
    }

    private final ScanPlan plan;
    private final Objection objection;
    private final boolean columnar;
    /** This interface has no metrics of a source's own, so the counts go to the stage's page. */
    private final List<LongAccumulator> accumulators = new ArrayList<>();

    private transient @Nullable TaskReads reads;

    public FileIterators(ScanPlan plan, Settings settings, Objection objection) {
        this.plan = plan;
        this.objection = objection;
        this.columnar = settings.given().getBoolean(FileFormat.OPTION_RETURNING_BATCH(), false);
        for (RecordMetric metric : RecordMetric.all()) {
            accumulators.add(settings.spark().sparkContext().longAccumulator(metric.description()));
        }
    }

    /** Spark passes batches off as rows here, and closes the iterator before the next file and at the task's end. */
    @Override
    @SuppressWarnings("unchecked")
    public Iterator<InternalRow> apply(PartitionedFile file) {
        if (reads == null) {
            reads = new TaskReads(plan, this::count);
        }
        TaskReads task = reads;
        return (Iterator<InternalRow>) (Iterator<?>)
                new ReaderIterator(() -> columnar ? task.batches(file) : task.rows(task.batches(file)), objection);
    }

    /** On the driver, what the tasks that have ended have counted for one of {@link RecordMetric#all}. */
    public long total(int metric) {
        return accumulators.get(metric).sum();
    }

    private void count(RecordCounts counts) {
        List<RecordMetric> metrics = RecordMetric.all();
        for (int index = 0; index < metrics.size(); index++) {
            accumulators.get(index).add(metrics.get(index).in(counts).value());
        }
    }

    private static final class ReaderIterator extends AbstractIterator<Object> implements Closeable {
        private final Supplier<PartitionReader<?>> opener;
        private final Objection objection;
        private @Nullable PartitionReader<?> reader;
        private @Nullable Refusal refusal;
        private boolean ready;
        private boolean finished;

        ReaderIterator(Supplier<PartitionReader<?>> opener, Objection objection) {
            this.opener = opener;
            this.objection = objection;
        }

        @Override
        public boolean hasNext() {
            if (!ready && !finished) {
                try {
                    reader = reader == null ? opener.get() : reader;
                    ready = reader.next();
                } catch (Exception e) {
                    if (!(Failures.unwrapped(e) instanceof NdjsonException bad)) {
                        throw Failures.unchecked(e);
                    }
                    refusal = new Refusal(objection.to(bad));
                    ready = true;
                }
                finished = !ready;
            }
            return ready;
        }

        @Override
        public Object next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            ready = refusal != null;
            return refusal == null ? Objects.requireNonNull(reader).get() : refusal;
        }

        @Override
        public void close() throws IOException {
            if (reader != null) {
                reader.close();
            }
        }
    }

    /**
     * Stands in for the rows at a bad record. Spark turns what {@code hasNext} throws into FAILED_READ_FILE, whose cause
     * PySpark does not show. It counts an element's rows outside that guard, so this fails the task with our message.
     */
    private static final class Refusal extends ColumnarBatch {
        private final RuntimeException failure;

        Refusal(RuntimeException failure) {
            super(new ColumnVector[0]);
            this.failure = failure;
        }

        @Override
        public int numRows() {
            throw failure;
        }
    }
}
