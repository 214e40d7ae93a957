package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.spark.types.Scala;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.jspecify.annotations.Nullable;

/** An expression that hands each value of its child, but null, to a Java function, from generated code too. */
abstract class UnaryCall extends Expression implements UnaryNode {
    private static final long serialVersionUID = 1L;

    private final Expression child;
    private transient scala.collection.immutable.@Nullable List<Expression> children;

    UnaryCall(Expression child) {
        this.child = child;
    }

    /** It gives a value of a type that is not primitive, or null if this expression is nullable. */
    abstract Function<Object, @Nullable Object> function();

    @Override
    public final Expression child() {
        return child;
    }

    @Override
    public final scala.collection.immutable.List<Expression> children() {
        if (children == null) {
            children = Scala.list(List.of(child));
        }
        return children;
    }

    @SuppressWarnings("MissingOverride") // It overrides in Scala 2.12, and the next in 2.13.
    public final Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> others) {
        return withChild(others.apply(0));
    }

    @SuppressWarnings("MissingOverride")
    public final Expression withNewChildrenInternal(scala.collection.immutable.IndexedSeq<Expression> others) {
        return withChild(others.apply(0));
    }

    @Override
    public final @Nullable Object eval(InternalRow row) {
        Object input = child.eval(row);
        return input == null ? null : function().apply(input);
    }

    @Override
    public final ExprCode doGenCode(CodegenContext context, ExprCode result) {
        ExprCode input = child.genCode(context);
        String function = context.addReferenceObj("function", function(), Function.class.getName());
        String code = "\n%1$s %2$s = %3$s ? null : (%1$s) %4$s.apply(%5$s);\nboolean %6$s = %2$s == null;"
                .formatted(
                        CodeGenerator.javaType(dataType()),
                        result.value().code(),
                        input.isNull().code(),
                        function,
                        input.value().code(),
                        result.isNull().code());
        return new ExprCode(
                input.code().$plus(new CodeBlock(Scala.list(List.of(code)), Scala.list(List.of()))),
                result.isNull(),
                result.value());
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof UnaryCall call && isSameAs(call);
    }

    @Override
    public final int hashCode() {
        return 31 * child.hashCode() + definition().hashCode();
    }
}
