package io.github.simdjsonarrow.spark;

import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;

/** VARIANT, the one thing that Spark 4 has classes for and Spark 3.5 has not. */
final class Variants {
    private Variants() {}

    static Optional<DataType> type() {
        return Optional.empty();
    }

    @SuppressWarnings("DoNotCallSuggester")
    static InternalRow parts(SpecializedGetters values, int position) {
        throw new UnsupportedOperationException("Spark 3.5 has no VARIANT");
    }
}
