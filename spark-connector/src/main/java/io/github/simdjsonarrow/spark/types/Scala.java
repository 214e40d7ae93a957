package io.github.simdjsonarrow.spark.types;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.api.python.PythonUtils;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.collection.JavaConverters;

/** Calls on Scala's collections and classes, in the ways that both Scala 2.12 and 2.13 have. */
@SuppressWarnings("deprecation")
public final class Scala {
    private Scala() {}

    public static <T> List<T> toJava(scala.collection.Seq<T> items) {
        return List.copyOf(JavaConverters.seqAsJavaList(items));
    }

    public static CaseInsensitiveStringMap toJava(scala.collection.Map<String, String> options) {
        return new CaseInsensitiveStringMap(JavaConverters.mapAsJavaMap(options));
    }

    public static <V> Map<String, V> view(scala.collection.Map<String, V> entries) {
        return JavaConverters.mapAsJavaMap(entries);
    }

    public static <T> scala.collection.immutable.List<T> list(List<T> items) {
        return JavaConverters.asScalaBuffer(items).toList();
    }

    public static <V> scala.collection.immutable.Map<String, V> map(Map<String, V> entries) {
        return PythonUtils.toScalaMap(entries);
    }

    /** Java cannot leave out the parameters that have defaults. */
    public static Alias alias(Expression value, String name) {
        return new Alias(
                value, name, NamedExpression.newExprId(), list(List.of()), scala.Option.empty(), list(List.of()));
    }

    public static <T> scala.Option<T> option(Optional<T> value) {
        return scala.Option.apply(value.orElse(null));
    }
}
