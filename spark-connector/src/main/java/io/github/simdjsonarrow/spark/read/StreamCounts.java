package io.github.simdjsonarrow.spark.read;

import io.github.simdjsonarrow.spark.NdjsonFileFormat;
import io.github.simdjsonarrow.spark.NdjsonSource;
import io.github.simdjsonarrow.spark.RecordMetric;
import io.github.simdjsonarrow.spark.types.Scala;
import java.io.Serializable;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.execution.CollectMetricsExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ScalarSubquery;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SubqueryExec;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Puts a micro-batch's counts of records in its stream's progress.
 *
 * <p>Spark's own source runs a stream of files, and asks a format for no metrics. But progress has the observed metrics
 * of the plan, whose expressions the driver evaluates after the batch. Observing the scan's rows would take them out of
 * generated code, so these metrics observe an empty subquery, in a filter that is always true.
 */
public final class StreamCounts implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final String BATCH_ID = "streaming.sql.batchId";

    /** Spark keeps one set of metrics of each name, so a batch's scans share these. A stream plans on its own thread. */
    private static final ThreadLocal<@Nullable StreamCounts> PLANNED = new ThreadLocal<>();

    private final String batch;
    private final transient Set<NdjsonFileFormat> sources = Collections.newSetFromMap(new IdentityHashMap<>());

    private StreamCounts(String batch) {
        this.batch = batch;
    }

    /** The plan of a scan, with the metrics added. */
    public static SparkPlan addTo(SparkPlan scan, NdjsonFileFormat source, SparkSession spark) {
        String batch = String.valueOf(spark.sparkContext().getLocalProperty(BATCH_ID));
        StreamCounts counts = PLANNED.get();
        if (counts == null || !counts.batch.equals(batch)) {
            counts = new StreamCounts(batch);
            PLANNED.set(counts);
        }
        counts.sources.add(source);
        List<NamedExpression> metrics = IntStream.range(0, RecordMetric.all().size())
                .mapToObj(counts::metric)
                .toList();
        SparkPlan observed = new CollectMetricsExec(
                NdjsonSource.NAME,
                Scala.list(metrics),
                spark.range(0).queryExecution().sparkPlan());
        SubqueryExec subquery = SubqueryExec.createForScalarSubquery("record counts", observed);
        return new FilterExec(new IsNull(new ScalarSubquery(subquery, NamedExpression.newExprId())), scan);
    }

    /** What each metric's expression calls. */
    public long total(int metric) {
        return sources.stream().mapToLong(source -> source.total(metric)).sum();
    }

    /** What plans show. */
    @Override
    public String toString() {
        return "counts";
    }

    private NamedExpression metric(int index) {
        Expression total = new Invoke(
                Literal.fromObject(this),
                "total",
                DataTypes.LongType,
                Scala.list(List.of(new Literal(index, DataTypes.IntegerType))),
                Scala.list(List.of()),
                false,
                false,
                true);
        return Scala.alias(total, RecordMetric.all().get(index).name());
    }
}
