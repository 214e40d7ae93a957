package io.github.simdjsonarrow.spark.function;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** What Spark expects of a Scala case class, for an expression whose public constructor takes a child and a definition. */
interface UnaryNode extends scala.Product, Serializable {
    Expression child();

    /** All that tells this from another expression of its class with the same child. */
    Object definition();

    Expression withChild(Expression child);

    @Override
    default int productArity() {
        return 2;
    }

    @Override
    default Object productElement(int index) {
        return List.of(child(), definition()).get(index);
    }

    @Override
    default boolean canEqual(@Nullable Object other) {
        return other != null && other.getClass() == getClass();
    }

    default boolean isSameAs(UnaryNode other) {
        return canEqual(other) && child().equals(other.child()) && definition().equals(other.definition());
    }
}
