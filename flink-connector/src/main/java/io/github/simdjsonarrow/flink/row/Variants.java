package io.github.simdjsonarrow.flink.row;

import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.variant.BinaryVariant;
import org.apache.flink.types.variant.Variant;

/** Kept apart so that Flink 1.20, which has no variants, never has to load their classes. */
final class Variants {
    private Variants() {}

    static Variant of(Vector vector, int row) {
        return new BinaryVariant(
                vector.variantValues().copyOf(row), vector.variantMetadata().copyOf(row));
    }

    /** The bytes of the value, then of the metadata. */
    static RowData parts(Variant variant) {
        BinaryVariant binary = (BinaryVariant) variant;
        return GenericRowData.of(binary.getValue(), binary.getMetadata());
    }
}
