package io.github.simdjsonarrow.spark.scan;

import io.github.simdjsonarrow.spark.read.TaskParts;
import io.github.simdjsonarrow.spark.types.Scala;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Passes on the rows of a scan in Spark's first interface, and tells each of its tasks which files it will read. */
public final class FetchAheadExec extends SparkPlan {
    private static final long serialVersionUID = 1L;

    private final SparkPlan scan;

    /** Public, since Spark copies a plan by reflection. */
    public FetchAheadExec(SparkPlan scan) {
        this.scan = scan;
    }

    /** Not to a scan of buckets, which Spark's rules for those would no longer find. */
    static SparkPlan addTo(SparkPlan plan) {
        if (!(plan instanceof FileSourceScanExec files)) {
            return plan.mapChildren(FetchAheadExec::addTo);
        }
        return TaskParts.isInStore(files.relation().location())
                        && files.relation().bucketSpec().isEmpty()
                ? new FetchAheadExec(files)
                : files;
    }

    @Override
    public RDD<InternalRow> doExecute() {
        return withParts(scan.execute());
    }

    @Override
    public RDD<ColumnarBatch> doExecuteColumnar() {
        return withParts(scan.executeColumnar());
    }

    @Override
    public boolean supportsColumnar() {
        return scan.supportsColumnar();
    }

    @Override
    public Seq<Attribute> output() {
        return scan.output().toList();
    }

    @Override
    public Seq<SparkPlan> children() {
        return Scala.list(List.of(scan));
    }

    /** The signature under Scala 2.12. */
    @SuppressWarnings("MissingOverride")
    public SparkPlan withNewChildrenInternal(scala.collection.IndexedSeq<SparkPlan> children) {
        return new FetchAheadExec(children.head());
    }

    /** The signature under Scala 2.13. */
    @SuppressWarnings("MissingOverride")
    public SparkPlan withNewChildrenInternal(scala.collection.immutable.IndexedSeq<SparkPlan> children) {
        return new FetchAheadExec(children.head());
    }

    @Override
    public int productArity() {
        return 1;
    }

    @Override
    public Object productElement(int index) {
        return scan;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof FetchAheadExec;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FetchAheadExec plan && scan.equals(plan.scan);
    }

    @Override
    public int hashCode() {
        return scan.hashCode();
    }

    /** The tasks are known only now, when any subquery that prunes their files has run. */
    private <T> RDD<T> withParts(RDD<T> rows) {
        if (scan instanceof FileSourceScanExec files) {
            TaskParts.addTo(files.inputRDD().partitions(), files.relation().location());
        }
        return rows;
    }
}
