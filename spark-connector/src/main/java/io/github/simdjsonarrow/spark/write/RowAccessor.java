package io.github.simdjsonarrow.spark.write;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.internal.encode.Accessor;
import io.github.simdjsonarrow.internal.encode.IntervalFields;
import io.github.simdjsonarrow.internal.encode.RowEncoder;
import io.github.simdjsonarrow.internal.encode.Value;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.spark.types.SparkTypes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.jspecify.annotations.Nullable;

/**
 * Hands the values of packed rows to the core's encoders. In the format of {@link UnsafeRow} and {@link UnsafeArrayData}, a
 * struct or array has a bit for each null, then a slot for each value. A value of varying size follows the slots, and its
 * slot has its offset from the container's start in the upper half, and its size in the lower.
 *
 * <p>A field's index is the position of its struct, so any number of structs can be open. An element's is its place in
 * the array that was opened last.
 */
public final class RowAccessor implements Accessor {
    private static final int ROOT = -1;
    private static final List<IntervalFields.Part> PARTS = List.of(IntervalFields.Part.values());

    private final PackedRows rows;
    private final DataType type;
    private final boolean isElement;
    private final int ordinal;
    /** The bytes of a number of this type, or of the slot of any other. */
    private final int width;

    private final long nanosEach;
    private final List<RowAccessor> children = new ArrayList<>();
    /** Where a field's slot lies in its struct, or where the first element's slot lies. */
    private int slotStart;

    private int arrayStart;
    /** A struct's null bits that are set in all of the structs opened last, and those that are set in any. */
    private long[] alwaysNull = {};

    private long[] everNull = {};
    private final @Nullable RowAccessor parent;

    /** Null but for the keys of a map that are not scalars, which it turns into strings. */
    private @Nullable RowEncoder keyEncoder;

    private RowAccessor(PackedRows rows, DataType declared, @Nullable RowAccessor parent, int ordinal) {
        this.rows = rows;
        this.type = SparkTypes.stored(declared);
        this.parent = parent;
        this.ordinal = ordinal;
        this.isElement = parent != null && !(parent.type instanceof StructType);
        this.width = UnsafeRow.isFixedLength(type) ? type.defaultSize() : Long.BYTES;
        this.nanosEach = SparkTypes.nanosEach(type);
        if (parent != null && parent.type instanceof StructType struct) {
            slotStart = UnsafeRow.calculateBitSetWidthInBytes(struct.size()) + ordinal * Long.BYTES;
        }
        SparkTypes.children(type)
                .forEachOrdered(child -> children.add(new RowAccessor(rows, child, this, children.size())));
        alwaysNull = new long[UnsafeRow.calculateBitSetWidthInBytes(children.size()) / Long.BYTES];
        everNull = new long[alwaysNull.length];
    }

    /** The accessor of whole rows, whose indexes are their numbers. */
    public static RowAccessor of(PackedRows rows) {
        return new RowAccessor(rows, rows.schema(), null, ROOT);
    }

    /** Gives the keys that {@link SparkTypes#isWrittenAsText} what makes their text. */
    void addKeyEncoders(BiFunction<DataType, Accessor, RowEncoder> encoders) {
        children.forEach(child -> child.addKeyEncoders(encoders));
        if (type instanceof MapType map && SparkTypes.isWrittenAsText(map.keyType())) {
            children.get(0).keyEncoder = encoders.apply(map.keyType(), children.get(0));
        }
    }

    @Override
    public Accessor child(int position) {
        return children.get(position);
    }

    @Override
    public boolean isNull(int index) {
        return isElement ? rows.isSet(arrayStart + Long.BYTES, index) : rows.isSet(index, ordinal);
    }

    @Override
    public boolean getBoolean(int index) {
        return rows.bytes()[slot(index)] != 0;
    }

    @Override
    public long getLong(int index) {
        if (width == Long.BYTES) {
            return nanosEach == 0 ? word(index) : word(index) / nanosEach;
        }
        return switch (width) {
            case Integer.BYTES -> PackedRows.getInt(rows.bytes(), slot(index));
            case Short.BYTES -> PackedRows.getShort(rows.bytes(), slot(index));
            default -> rows.bytes()[slot(index)];
        };
    }

    @Override
    public float getFloat(int index) {
        return Float.intBitsToFloat(PackedRows.getInt(rows.bytes(), slot(index)));
    }

    @Override
    public double getDouble(int index) {
        return Double.longBitsToDouble(word(index));
    }

    @Override
    public void getBytes(int index, Value into) {
        if (keyEncoder != null) {
            ByteBuilder text = new ByteBuilder();
            keyEncoder.append(index, NdjsonException.UNKNOWN, text);
            into.setBytes(text.bytes(), 0, text.length());
            return;
        }
        int start = content(index);
        into.setBytes(rows.bytes(), start, start + (int) word(index));
    }

    /** A long decimal is the bytes of a {@link BigInteger}. */
    @Override
    public void getWide(int index, Value into) {
        long word = word(index);
        if (((DecimalType) type).precision() <= Decimal.MAX_LONG_DIGITS()) {
            into.setWide(word >> (Long.SIZE - 1), word);
        } else {
            BigInteger unscaled = new BigInteger(rows.bytes(), content(index), (int) word);
            into.setWide(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
        }
    }

    /** A variant is the size of its value, the value, then the metadata. */
    @Override
    public void getVariant(int index, Value value, Value metadata) {
        int start = content(index);
        int valueEnd = start + Integer.BYTES + PackedRows.getInt(rows.bytes(), start);
        value.setBytes(rows.bytes(), start + Integer.BYTES, valueEnd);
        metadata.setBytes(rows.bytes(), valueEnd, start + (int) word(index));
    }

    @Override
    public int openStruct(int index) {
        return ordinal == ROOT ? rows.start(index) : content(index);
    }

    /** A map is the size of its array of keys, that array, then its array of values. */
    @Override
    public void openRange(int index, Value into) {
        int start = content(index);
        if (type instanceof MapType) {
            int keys = start + Long.BYTES;
            children.get(1).openArray(keys + (int) PackedRows.getLong(rows.bytes(), start));
            start = keys;
        }
        into.setRange(0, children.get(0).openArray(start));
    }

    @Override
    public Optional<IntervalFields> intervalFields() {
        if (type instanceof YearMonthIntervalType months) {
            return Optional.of(new IntervalFields(PARTS.get(months.startField()), PARTS.get(months.endField())));
        }
        int day = PARTS.indexOf(IntervalFields.Part.DAY);
        return type instanceof DayTimeIntervalType time
                ? Optional.of(new IntervalFields(PARTS.get(day + time.startField()), PARTS.get(day + time.endField())))
                : Optional.empty();
    }

    @Override
    public void openStructs(int[] indexes, int count, int[] into) {
        Accessor.super.openStructs(indexes, count, into);
        byte[] bytes = rows.bytes();
        for (int word = 0; word < everNull.length; word++) {
            long always = -1;
            long ever = 0;
            for (int lane = 0; lane < count; lane++) {
                long nulls = PackedRows.getLong(bytes, into[lane] + word * Long.BYTES);
                always &= nulls;
                ever |= nulls;
            }
            alwaysNull[word] = always;
            everNull[word] = ever;
        }
    }

    @Override
    public long findNulls(int[] structs, int count) {
        int word = ordinal >>> 6;
        if (parent != null && ((parent.everNull[word] ^ parent.alwaysNull[word]) >>> ordinal & 1) == 0) {
            return -(parent.everNull[word] >>> ordinal & 1) >>> -count;
        }
        byte[] bytes = rows.bytes();
        long nulls = 0;
        for (int lane = 0; lane < count; lane++) {
            nulls |= (PackedRows.getLong(bytes, structs[lane] + word * Long.BYTES) >>> ordinal & 1) << lane;
        }
        return nulls;
    }

    @Override
    public void getLongs(int[] structs, int count, long[] into) {
        if (width != Long.BYTES || nanosEach != 0) {
            Accessor.super.getLongs(structs, count, into);
            return;
        }
        byte[] bytes = rows.bytes();
        for (int lane = 0; lane < count; lane++) {
            into[lane] = PackedRows.getLong(bytes, structs[lane] + slotStart);
        }
    }

    @Override
    public byte[] getRanges(int[] structs, int count, long[] into) {
        byte[] bytes = rows.bytes();
        for (int lane = 0; lane < count; lane++) {
            into[lane] = PackedRows.getLong(bytes, structs[lane] + slotStart) + ((long) structs[lane] << Integer.SIZE);
        }
        return bytes;
    }

    /** Moves to the array that starts, with its length, at a position, and returns that length. */
    private int openArray(int start) {
        int length = (int) PackedRows.getLong(rows.bytes(), start);
        arrayStart = start;
        slotStart = start + UnsafeArrayData.calculateHeaderPortionInBytes(length);
        return length;
    }

    private int slot(int index) {
        return slotStart + (isElement ? index * width : index);
    }

    private long word(int index) {
        return PackedRows.getLong(rows.bytes(), slot(index));
    }

    /** Where a value of varying size starts. */
    private int content(int index) {
        return (isElement ? arrayStart : index) + (int) (word(index) >> Integer.SIZE);
    }
}
