package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.spark.types.Scala;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JsonTuple;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * One of Spark's expressions, made to work on a value that has been evaluated already.
 *
 * @param name the function's name in SQL
 * @param arguments what plans show after the first argument
 * @param template the expression, with a reference to a row's only field as one of its children
 * @param input that child's position
 */
record Original(String name, String arguments, Expression template, int input) implements Serializable {
    static Original of(String name, List<String> arguments, Expression expression, int input) {
        Expression child = expression.children().apply(input);
        return new Original(
                name,
                arguments.stream().map(", "::concat).collect(Collectors.joining()),
                withChild(expression, input, new BoundReference(0, child.dataType(), child.nullable())),
                input);
    }

    Expression on(Expression child) {
        return withChild(template, input, child);
    }

    /** Spark's answer. That of {@code json_tuple} is its one row. */
    @Nullable
    Object evaluate(Object value) {
        Object result = template.eval(new GenericInternalRow(new Object[] {value}));
        return isGenerator() ? ((scala.collection.Iterable<?>) result).head() : result;
    }

    /** Whether Spark's parser accepts its options and schema, which it checks only at the first value. */
    boolean canStart() {
        try {
            evaluate(UTF8String.EMPTY_UTF8);
            return true;
        } catch (Exception refused) {
            return false;
        }
    }

    DataType dataType() {
        return template instanceof JsonTuple tuple ? tuple.elementSchema() : template.dataType();
    }

    boolean isNullable() {
        return template.nullable() || isGenerator();
    }

    boolean isGenerator() {
        return template instanceof JsonTuple;
    }

    /** Whether a filter tests that it is not null only after its other conditions. */
    boolean isTestedLast() {
        return !(template instanceof CodegenFallback) && SparkVersion.isNullIntolerant(template);
    }

    private static Expression withChild(Expression parent, int position, Expression child) {
        List<Expression> children = new ArrayList<>(Scala.toJava(parent.children()));
        children.set(position, child);
        return parent.withNewChildren(Scala.list(children));
    }
}
