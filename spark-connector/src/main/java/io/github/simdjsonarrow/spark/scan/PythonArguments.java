package io.github.simdjsonarrow.spark.scan;

import io.github.simdjsonarrow.spark.types.Scala;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.optimizer.ColumnPruning;
import org.apache.spark.sql.catalyst.plans.logical.BaseEvalPython;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/**
 * Takes nested fields out of their structs below the steps that call Python functions. Spark hands those steps whole
 * structs, which would hide from {@link NestedPruning} that only some fields are used.
 */
final class PythonArguments {
    private final Map<Expression, NamedExpression> fields = new LinkedHashMap<>();
    private final LogicalPlan firstCall;
    private final AttributeSet columns;

    private PythonArguments(LogicalPlan firstCall) {
        this.firstCall = firstCall;
        this.columns = firstCall.inputSet();
    }

    /** Takes a chain of steps with one child each. Gives nothing if there is no field to move. */
    static Optional<LogicalPlan> movedDown(LogicalPlan plan) {
        // Any other step would pass the new columns on.
        if (!(plan instanceof Project)) {
            return Optional.empty();
        }
        return Stream.iterate(
                        plan,
                        step -> step.children().nonEmpty(),
                        step -> step.children().head())
                .filter(BaseEvalPython.class::isInstance)
                .reduce((later, earlier) -> earlier)
                .flatMap(firstCall -> new PythonArguments(firstCall).rewrite(plan));
    }

    private Optional<LogicalPlan> rewrite(LogicalPlan plan) {
        LogicalPlan rewritten = plan.mapExpressions(this::named).mapChildren(this::passingFields);
        return fields.isEmpty() ? Optional.empty() : Optional.of(ColumnPruning.apply(rewritten));
    }

    @SuppressWarnings("ReferenceEquality") // An equal step elsewhere in the plan is another step.
    private LogicalPlan passingFields(LogicalPlan original) {
        LogicalPlan step = original.mapExpressions(this::named);
        if (original == firstCall) {
            return step.mapChildren(input -> project(Scala.toJava(input.output()), fields.values().stream(), input));
        }
        // The fields that later steps use; those that earlier ones add are not needed past here.
        List<Attribute> used =
                fields.values().stream().map(NamedExpression::toAttribute).toList();
        LogicalPlan passing = step.mapChildren(this::passingFields);
        return passing instanceof Project project
                ? project(Scala.toJava(project.projectList()), used.stream(), project.child())
                : passing;
    }

    private static Project project(
            List<? extends NamedExpression> columns, Stream<? extends NamedExpression> more, LogicalPlan input) {
        return new Project(
                Scala.list(
                        Stream.<NamedExpression>concat(columns.stream(), more).toList()),
                input);
    }

    private Expression named(Expression expression) {
        Expression root = expression;
        while (root instanceof GetStructField || root instanceof GetArrayStructFields) {
            root = root.children().head();
        }
        if (expression instanceof Attribute || !(root instanceof Attribute column && columns.contains(column))) {
            return expression.mapChildren(this::named);
        }
        return fields.computeIfAbsent(expression.canonicalized(), unused -> Scala.alias(expression, "_field"))
                .toAttribute();
    }
}
