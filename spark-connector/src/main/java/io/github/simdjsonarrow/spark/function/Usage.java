package io.github.simdjsonarrow.spark.function;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How much of a value a plan looks at: all of it, or whether it is null and some of its fields.
 *
 * @param fields by their positions in the struct
 */
record Usage(boolean isWhole, Map<Integer, Usage> fields) implements Serializable {
    static final Usage WHOLE = new Usage(true, Map.of());
    static final Usage NULLNESS = new Usage(false, Map.of());

    /** Null if the field is never looked at. */
    @Nullable
    Usage of(int field) {
        return isWhole ? WHOLE : fields.get(field);
    }

    /** The same but for one field, of a struct with so many. */
    Usage without(int field, int fieldCount) {
        Map<Integer, Usage> others = new HashMap<>(fields);
        IntStream.range(0, isWhole ? fieldCount : 0).forEach(each -> others.put(each, WHOLE));
        others.remove(field);
        return new Usage(false, others);
    }

    Usage and(Usage other) {
        if (isWhole || other.isWhole) {
            return WHOLE;
        }
        Map<Integer, Usage> both = new HashMap<>(fields);
        other.fields.forEach((field, usage) -> both.merge(field, usage, Usage::and));
        return new Usage(false, both);
    }
}
