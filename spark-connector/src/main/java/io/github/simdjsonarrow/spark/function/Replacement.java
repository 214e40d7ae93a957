package io.github.simdjsonarrow.spark.function;

import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Stands in a physical plan for one of Spark's JSON expressions. It is public so that Spark can copy it. */
public sealed class Replacement extends UnaryCall {
    private static final long serialVersionUID = 1L;

    private final Attempt attempt;
    private transient @Nullable Expression canonical;

    public Replacement(Expression child, Attempt attempt) {
        super(child);
        this.attempt = attempt;
    }

    /**
     * One that keeps its operator out of whole-stage code generation, as Spark's FAILFAST {@code from_json} does. Generated
     * code would put it off until its value is needed, so a bad value in a row that is dropped later would not stop the job.
     */
    public static final class Eager extends Replacement implements CodegenFallback {
        private static final long serialVersionUID = 1L;

        public Eager(Expression child, Attempt attempt) {
            super(child, attempt);
        }

        @Override
        public Expression withChild(Expression child) {
            return new Eager(child, definition());
        }
    }

    @Override
    final Attempt function() {
        return attempt;
    }

    @Override
    public final Attempt definition() {
        return attempt;
    }

    @Override
    public Expression withChild(Expression child) {
        return new Replacement(child, attempt);
    }

    @Override
    public final DataType dataType() {
        return attempt.original().dataType();
    }

    @Override
    public final boolean nullable() {
        return child().nullable() || attempt.original().isNullable();
    }

    /** It decides in what order a filter's generated code tests its conditions. Spark 3.5 has no such method. */
    @SuppressWarnings("MissingOverride")
    public final boolean nullIntolerant() {
        return attempt.original().isTestedLast();
    }

    /** Spark's own, if the values are the same, so that partitionings, orderings and reused exchanges still match. */
    @Override
    public final Expression canonicalized() {
        if (canonical == null) {
            canonical = attempt.givesWholeValue()
                    ? attempt.original().on(child()).canonicalized()
                    : withCanonicalizedChildren();
        }
        return canonical;
    }

    @Override
    public final String prettyName() {
        return "simdjson_" + attempt.original().name();
    }

    @Override
    public final String toString() {
        return prettyName() + "(" + child() + attempt.original().arguments() + ")";
    }
}
