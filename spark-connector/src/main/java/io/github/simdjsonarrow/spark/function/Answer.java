package io.github.simdjsonarrow.spark.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The engine's way to the result of one of Spark's functions. It keeps state, and so serves one task. */
interface Answer extends Serializable {
    /** What stands for a result that is not certain to be Spark's. */
    Refusal DECLINED = Refusal.DECLINED;

    /** A type that no value of Spark's has. */
    enum Refusal {
        DECLINED
    }

    /** Takes a value that is not null. The result is made of the classes that Spark's would be, and shares no memory. */
    @Nullable
    Object to(Object input);
}
