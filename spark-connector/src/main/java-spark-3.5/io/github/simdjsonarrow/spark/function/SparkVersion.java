package io.github.simdjsonarrow.spark.function;

import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.JsonPathParser;
import org.apache.spark.sql.catalyst.expressions.StructsToJson;
import org.jspecify.annotations.Nullable;

/** How Spark 3.5 spells what differs from Spark 4. It has no variants. */
final class SparkVersion {
    private SparkVersion() {}

    /** The instructions of a path, or null if it is not valid. */
    static scala.collection.@Nullable Seq<?> parsePath(String path) {
        return JsonPathParser.parse(path).getOrElse(() -> null);
    }

    static boolean isParseJson(Expression expression) {
        return false;
    }

    static Optional<StructsToJson> asToJson(Expression expression) {
        return expression instanceof StructsToJson call ? Optional.of(call) : Optional.empty();
    }

    /** It matters only in generated code, which none of these functions has here. */
    static boolean isNullIntolerant(Expression expression) {
        return false;
    }

    static Object variant(byte[] value, byte[] metadata) {
        throw new IllegalStateException("Spark 3.5 has no variants");
    }
}
