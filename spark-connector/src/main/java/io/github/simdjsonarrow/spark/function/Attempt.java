package io.github.simdjsonarrow.spark.function;

import java.io.Serializable;
import java.util.function.Function;
import org.apache.spark.SparkContext;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/** Tries the engine on each value, and gives those that it declines to Spark. It rests while it declines most. */
public final class Attempt implements Function<Object, @Nullable Object>, Serializable {
    private static final long serialVersionUID = 1L;

    private static final int SAMPLE = 128;
    private static final int MOST_DECLINED = SAMPLE * 3 / 4;
    private static final int REST = 32 * SAMPLE;

    private final Original original;
    private final Usage usage;
    private final Answer answer;
    private final Counts counts;

    private int tried;
    private int declined;
    private int resting;

    /** The accumulators of one plan, which Spark's UI shows on each stage's page. */
    record Counts(LongAccumulator answered, LongAccumulator fellBack) implements Serializable {
        static Counts register(SparkContext context) {
            return new Counts(
                    context.longAccumulator("simdjson-arrow: values answered"),
                    context.longAccumulator("simdjson-arrow: values left to Spark"));
        }
    }

    Attempt(Original original, Usage usage, Answer answer, Counts counts) {
        this.original = original;
        this.usage = usage;
        this.answer = answer;
        this.counts = counts;
    }

    Original original() {
        return original;
    }

    /** Whether its results are just those of the original expression. */
    boolean givesWholeValue() {
        return usage.isWhole() && !original.isGenerator();
    }

    @Override
    public @Nullable Object apply(Object input) {
        if (resting > 0) {
            resting--;
            return fallBack(input);
        }
        if (++tried > SAMPLE) {
            tried = 1;
            declined = 0;
        }
        Object result = answer.to(input);
        if (result != Answer.DECLINED) {
            counts.answered().add(1L);
            return result;
        }
        if (++declined > MOST_DECLINED) {
            resting = REST;
            tried = SAMPLE;
        }
        return fallBack(input);
    }

    private @Nullable Object fallBack(Object input) {
        counts.fellBack().add(1L);
        return original.evaluate(input);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Attempt attempt && original.equals(attempt.original) && usage.equals(attempt.usage);
    }

    @Override
    public int hashCode() {
        return original.hashCode();
    }
}
