package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.spark.types.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.JsonTuple;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ExpandExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GenerateExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Replaces Spark's JSON functions in a physical plan. By then Spark has pruned, pushed down, named the columns and
 * matched the cache with its own expressions, so none of that changes.
 */
public final class ReplaceJsonFunctions extends Rule<SparkPlan> {
    public static final String ENABLED = "spark.simdjsonArrow.functions.enabled";

    private static final Logger LOG = LoggerFactory.getLogger(ReplaceJsonFunctions.class);

    /** The versions whose answers are known. */
    private static final Pattern VERSIONS = Pattern.compile("(3\\.5|4\\.[0-3])\\..*");

    private final SparkSession spark;
    private final boolean isKnownVersion;

    public ReplaceJsonFunctions(SparkSession spark) {
        this.spark = spark;
        this.isKnownVersion = VERSIONS.matcher(spark.version()).matches();
        if (!isKnownVersion) {
            LOG.warn("Spark's JSON functions are not replaced, since those of Spark {} may differ", spark.version());
        }
    }

    @Override
    public SparkPlan apply(SparkPlan plan) {
        return isKnownVersion && hasCandidate(plan) && isEnabled() ? new Rewrite().of(plan) : plan;
    }

    private boolean isEnabled() {
        String setting =
                spark.sessionState().conf().getConfString(ENABLED, "true").strip();
        if (!setting.matches("(?i)true|false")) {
            throw new IllegalArgumentException(
                    "%s takes true or false, not '%s'".formatted(ENABLED, Printable.of(setting)));
        }
        return Boolean.parseBoolean(setting);
    }

    private static boolean hasCandidate(SparkPlan plan) {
        return plan.exists(operator -> (isStreaming(operator) || evaluatesKeys(operator))
                && operator.expressions().exists(root -> root.exists(Replacer::isCandidate)));
    }

    /** Whether it takes each row from its only child as it comes, on the same thread. */
    private static boolean isStreaming(SparkPlan operator) {
        return operator instanceof ProjectExec
                || operator instanceof FilterExec
                || operator instanceof GenerateExec
                || operator instanceof ExpandExec
                || operator instanceof BaseAggregateExec;
    }

    private static boolean evaluatesKeys(SparkPlan operator) {
        return operator instanceof BaseJoinExec
                || operator instanceof SortExec
                || operator instanceof ShuffleExchangeExec;
    }

    /** The work on one plan. */
    private final class Rewrite {
        private Attempt.@Nullable Counts counts;

        SparkPlan of(SparkPlan plan) {
            return of(plan, newReplacer(), Usages.UNKNOWN);
        }

        private SparkPlan of(SparkPlan operator, Replacer replacer, Usages above) {
            if (isStreaming(operator)) {
                Usages usages = Usages.of(operator, above);
                return replaceIn(operator.mapChildren(child -> of(child, replacer, usages)), replacer, usages);
            }
            SparkPlan rewritten = operator.mapChildren(this::of);
            return evaluatesKeys(operator) ? replaceIn(rewritten, newReplacer(), Usages.UNKNOWN) : rewritten;
        }

        private SparkPlan replaceIn(SparkPlan operator, Replacer replacer, Usages usages) {
            SparkPlan replaced = (SparkPlan) operator.mapExpressions(root -> replacer.replace(root, usages));
            if (replaced instanceof GenerateExec generate && generate.generator() instanceof JsonTuple tuple) {
                replaced =
                        replacer.tuple(tuple).map(row -> project(generate, row)).orElse(generate);
            }
            // A filter works out from its expressions which columns cannot be null, and a stream's state records that.
            return replaced.schema().equals(operator.schema()) ? replaced : operator;
        }

        private Replacer newReplacer() {
            return new Replacer(spark.sessionState().conf(), () -> {
                if (counts == null) {
                    counts = Attempt.Counts.register(spark.sparkContext());
                }
                return counts;
            });
        }
    }

    /** The projection that does the work of a generator of exactly one row. */
    private static SparkPlan project(GenerateExec generate, Expression row) {
        List<NamedExpression> columns = new ArrayList<>(Scala.toJava(generate.requiredChildOutput()));
        List<Attribute> generated = Scala.toJava(generate.generatorOutput());
        for (int ordinal = 0; ordinal < generated.size(); ordinal++) {
            Attribute column = generated.get(ordinal);
            columns.add(new Alias(
                    new GetStructField(row, ordinal, scala.Option.empty()),
                    column.name(),
                    column.exprId(),
                    column.qualifier(),
                    scala.Option.apply(column.metadata()),
                    Scala.list(List.of())));
        }
        SparkPlan project = new ProjectExec(Scala.list(columns), generate.child());
        project.copyTagsFrom(generate);
        return project;
    }
}
