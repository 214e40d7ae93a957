package io.github.simdjsonarrow.spark.function;

import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.StructsToJson;
import org.apache.spark.sql.catalyst.expressions.json.JsonPathParser;
import org.apache.spark.sql.catalyst.expressions.json.StructsToJsonEvaluator;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.expressions.variant.VariantExpressionEvalUtils$;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/** How Spark 4 spells what differs from Spark 3.5. Its optimizer turns some functions into calls of methods. */
final class SparkVersion {
    private SparkVersion() {}

    /** The instructions of a path, or null if it is not valid. */
    static scala.collection.@Nullable Seq<?> parsePath(String path) {
        return JsonPathParser.parse(path).getOrElse(() -> null);
    }

    /** Whether it is {@code parse_json} or {@code try_parse_json} of its first child. */
    static boolean isParseJson(Expression expression) {
        return expression instanceof StaticInvoke call
                && call.staticObject().equals(VariantExpressionEvalUtils$.class)
                && call.functionName().equals("parseJson");
    }

    /** The options and types of the {@code to_json} that it is of its last child, if it is one. */
    static Optional<StructsToJson> asToJson(Expression expression) {
        return expression instanceof Invoke call
                        && call.targetObject() instanceof Literal target
                        && target.value() instanceof StructsToJsonEvaluator writer
                ? Optional.of(new StructsToJson(
                        writer.options(), new BoundReference(0, writer.inputSchema(), true), writer.timeZoneId()))
                : Optional.empty();
    }

    static boolean isNullIntolerant(Expression expression) {
        return expression.nullIntolerant();
    }

    static Object variant(byte[] value, byte[] metadata) {
        return new VariantVal(value, metadata);
    }
}
