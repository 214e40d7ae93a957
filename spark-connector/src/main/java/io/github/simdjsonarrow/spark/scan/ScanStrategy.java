package io.github.simdjsonarrow.spark.scan;

import io.github.simdjsonarrow.spark.NdjsonFileFormat;
import io.github.simdjsonarrow.spark.NdjsonSource;
import io.github.simdjsonarrow.spark.read.FileMetadata;
import io.github.simdjsonarrow.spark.read.StreamCounts;
import io.github.simdjsonarrow.spark.types.Scala;
import io.github.simdjsonarrow.spark.types.SparkVersions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningSubquery;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.BaseEvalPython;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.execution.datasources.FileSourceStrategy;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * Runs a read of paths as the second interface's scan, with nested fields pruned.
 *
 * <p>Many of Spark's rules and commands know files only by the first interface, among them the one that refuses to
 * overwrite what is being read. So a query holds that relation, as it does for {@code json}, until Spark has planned it,
 * and only the plan's leaf is replaced. A session that lacks this strategy runs the leaf as it is.
 */
public final class ScanStrategy extends SparkStrategy {
    /** Clones of the session, which run streams and fill caches, inherit it. */
    public static void addTo(SparkSession spark) {
        ExperimentalMethods methods = spark.sessionState().experimentalMethods();
        synchronized (methods) {
            List<SparkStrategy> strategies = new ArrayList<>(Scala.toJava(methods.extraStrategies()));
            if (strategies.stream().noneMatch(ScanStrategy.class::isInstance)) {
                strategies.add(new ScanStrategy());
                methods.extraStrategies_$eq(Scala.list(strategies));
            }
        }
    }

    @Override
    public Seq<SparkPlan> apply(LogicalPlan plan) {
        LogicalPlan leaf = plan;
        boolean onlyScan = true;
        while (leaf instanceof Project
                || leaf instanceof Filter
                || leaf instanceof BaseEvalPython
                || leaf instanceof LocalLimit) {
            onlyScan &= leaf instanceof Project || leaf instanceof Filter;
            leaf = leaf.children().head();
        }
        if (!(leaf instanceof LogicalRelation relation
                && relation.relation() instanceof HadoopFsRelation files
                && files.fileFormat() instanceof NdjsonFileFormat format
                && (onlyScan
                        || (!relation.isStreaming() && relation.catalogTable().isEmpty()))
                && !isHeldToFirstInterface(plan.conf()))) {
            return Scala.list(List.of());
        }
        if (relation.isStreaming()) {
            return Scala.list(Scala.toJava(FileSourceStrategy.apply(plan)).stream()
                    .map(planned -> StreamCounts.addTo(FetchAheadExec.addTo(planned), format, files.sparkSession()))
                    .toList());
        }
        if (relation.catalogTable().isDefined()) {
            return Scala.list(Scala.toJava(FileSourceStrategy.apply(plan)).stream()
                    .map(FetchAheadExec::addTo)
                    .toList());
        }
        if (!onlyScan) {
            return Scala.list(PythonArguments.movedDown(plan).map(this::planLater).stream()
                    .toList());
        }
        return Scala.list(Scala.toJava(FileSourceStrategy.apply(NestedPruning.apply(plan, files))).stream()
                .map(planned -> withBatchScan(planned, files))
                .toList());
    }

    private static boolean isHeldToFirstInterface(SQLConf conf) {
        return Stream.of(conf.getConf(SQLConf.USE_V1_SOURCE_LIST()).split(","))
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .anyMatch(
                        name -> name.equals(NdjsonSource.NAME) || name.equalsIgnoreCase(NdjsonSource.class.getName()));
    }

    private static SparkPlan withBatchScan(SparkPlan plan, HadoopFsRelation files) {
        if (!(plan instanceof FileSourceScanExec planned)) {
            return plan.mapChildren(child -> withBatchScan(child, files));
        }
        Filters onFolders = Filters.of(Scala.toJava(planned.partitionFilters()));
        Filters onRows = Filters.of(Scala.toJava(planned.dataFilters()));
        // Of all that subqueries give, Spark tells the second interface only a join's keys for a bare column.
        if (!onFolders.withSubquery().stream().allMatch(ScanStrategy::listsKeysOfColumn)
                || onRows.withSubquery().stream().anyMatch(FileMetadata::isUsedBy)) {
            return FetchAheadExec.addTo(planned);
        }
        Scan scan = new NdjsonScan(files, planned.schema(), onFolders.plain(), onRows.plain());
        return SparkVersions.construct(
                BatchScanExec.class,
                planned.output(),
                scan,
                Scala.list(onFolders.withSubquery()),
                Option.empty(),
                new NdjsonFileTable(() -> files));
    }

    private record Filters(List<Expression> plain, List<Expression> withSubquery) {
        static Filters of(List<Expression> all) {
            Predicate<Expression> hasSubquery = SubqueryExpression::hasSubquery;
            return new Filters(
                    all.stream().filter(hasSubquery.negate()).toList(),
                    all.stream().filter(hasSubquery).toList());
        }
    }

    private static boolean listsKeysOfColumn(Expression filter) {
        return filter instanceof DynamicPruningSubquery keys && keys.pruningKey() instanceof Attribute;
    }
}
