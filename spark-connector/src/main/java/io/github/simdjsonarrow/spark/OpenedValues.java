package io.github.simdjsonarrow.spark;

import io.github.simdjsonarrow.encode.Value;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.Platform;

/**
 * The row or array that a struct, list or map has opened last. Most are packed: they lie in an array of bytes, in
 * Spark's binary format, from which strings can be taken with no object and no copy.
 */
final class OpenedValues {
    private static final byte[] NO_BYTES = new byte[0];
    private static final int NOT_PACKED = -1;

    private SpecializedGetters values = InternalRow.empty();
    private byte[] bytes = NO_BYTES;
    private int start = NOT_PACKED;
    private byte[] copy = NO_BYTES;

    void openRow(InternalRow row) {
        if (!(row instanceof UnsafeRow packed)) {
            open(row, NO_BYTES, NOT_PACKED);
        } else if (packed.getBaseObject() instanceof byte[] base) {
            open(row, base, (int) (packed.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET));
        } else {
            openRow(inBytes(packed));
        }
    }

    void openArray(ArrayData array) {
        if (array instanceof UnsafeArrayData packed && packed.getBaseObject() instanceof byte[] base) {
            open(array, base, (int) (packed.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET));
        } else {
            open(array, NO_BYTES, NOT_PACKED);
        }
    }

    SpecializedGetters values() {
        return values;
    }

    boolean isPacked() {
        return start != NOT_PACKED;
    }

    // The commonest calls name the final class, so that they are inlined whatever other rows the JVM has seen.
    boolean isNull(int position) {
        return values instanceof UnsafeRow row ? row.isNullAt(position) : values.isNullAt(position);
    }

    long getLong(int position) {
        return values instanceof UnsafeRow row ? row.getLong(position) : values.getLong(position);
    }

    double getDouble(int position) {
        return values instanceof UnsafeRow row ? row.getDouble(position) : values.getDouble(position);
    }

    /** The slot of a string or binary value has its offset in the upper half and its length in the lower. */
    void getPackedBytes(int position, Value into) {
        long slot = getLong(position);
        int from = start + (int) (slot >> Integer.SIZE);
        into.setBytes(bytes, from, from + (int) slot);
    }

    private void open(SpecializedGetters opened, byte[] base, int offset) {
        // Storing a reference costs a collector's barrier, and Spark mostly reuses one row and one array.
        if (values != opened) {
            values = opened;
        }
        if (bytes != base) {
            bytes = base;
        }
        start = offset;
    }

    /** Sorted rows lie in pages of longs or off the heap, and one copy of the row is cheaper than one of each string. */
    private UnsafeRow inBytes(UnsafeRow row) {
        int size = row.getSizeInBytes();
        if (copy.length < size) {
            copy = new byte[Math.max(size, 2 * copy.length)];
        }
        row.writeToMemory(copy, Platform.BYTE_ARRAY_OFFSET);
        UnsafeRow copied = new UnsafeRow(row.numFields());
        copied.pointTo(copy, size);
        return copied;
    }
}
