package io.github.simdjsonarrow.spark;

import io.github.simdjsonarrow.encode.Accessor;
import io.github.simdjsonarrow.encode.IntervalFields;
import io.github.simdjsonarrow.encode.Value;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Hands the values of Spark's rows to the core's encoders. */
final class RowAccessor implements Accessor {
    private static final int ROOT = -1;
    private static final List<IntervalFields.Part> PARTS = List.of(IntervalFields.Part.values());

    /** How Spark stores a value that the encoders take as a long. */
    private enum Count {
        BYTE,
        SHORT,
        INT,
        LONG,
        TIME
    }

    private final DataType type;
    private final OpenedValues source;
    /** A field's position, which is read at index 0; or 0 for elements, which are read at their index. */
    private final int ordinal;

    private final Count count;
    private final long nanosEach;
    private final List<RowAccessor> children = new ArrayList<>();
    private final OpenedValues content = new OpenedValues();
    private final OpenedValues keys = new OpenedValues();

    private RowAccessor(DataType declared, OpenedValues source, int ordinal) {
        this.type = SparkTypes.stored(declared);
        this.source = source;
        this.ordinal = ordinal;
        this.nanosEach = SparkTypes.nanosEach(type);
        this.count = nanosEach == 0 ? countOf(type) : Count.TIME;
        SparkTypes.children(type).forEachOrdered(child -> {
            int position = children.size();
            OpenedValues holder = type instanceof MapType && position == 0 ? keys : content;
            children.add(new RowAccessor(child, holder, type instanceof MapType ? 0 : position));
        });
    }

    /** The accessor of whole rows, which are given to {@link #show} one at a time and read at index 0. */
    static RowAccessor ofRows(StructType schema) {
        return new RowAccessor(schema, new OpenedValues(), ROOT);
    }

    void show(InternalRow row) {
        content.openRow(row);
    }

    @Override
    public Accessor child(int position) {
        return children.get(position);
    }

    @Override
    public boolean isNull(int index) {
        return source.isNull(ordinal + index);
    }

    @Override
    public boolean getBoolean(int index) {
        return source.values().getBoolean(ordinal + index);
    }

    @Override
    public long getLong(int index) {
        int position = ordinal + index;
        if (count == Count.LONG) {
            return source.getLong(position);
        }
        if (count == Count.INT) {
            return source.values().getInt(position);
        }
        return switch (count) {
            case BYTE -> source.values().getByte(position);
            case SHORT -> source.values().getShort(position);
            default -> source.getLong(position) / nanosEach;
        };
    }

    @Override
    public float getFloat(int index) {
        return source.values().getFloat(ordinal + index);
    }

    @Override
    public double getDouble(int index) {
        return source.getDouble(ordinal + index);
    }

    @Override
    public void getBytes(int index, Value into) {
        int position = ordinal + index;
        if (source.isPacked()) {
            source.getPackedBytes(position, into);
        } else {
            byte[] bytes = type instanceof BinaryType
                    ? source.values().getBinary(position)
                    : source.values().getUTF8String(position).getBytes();
            into.setBytes(bytes, 0, bytes.length);
        }
    }

    @Override
    public void getWide(int index, Value into) {
        DecimalType declared = (DecimalType) type;
        if (source.isPacked() && declared.precision() <= Decimal.MAX_LONG_DIGITS()) {
            long unscaled = source.getLong(ordinal + index);
            into.setWide(unscaled >> (Long.SIZE - 1), unscaled);
        } else {
            BigInteger unscaled = source.values()
                    .getDecimal(ordinal + index, declared.precision(), declared.scale())
                    .toJavaBigDecimal()
                    .setScale(declared.scale(), RoundingMode.HALF_UP)
                    .unscaledValue();
            into.setWide(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
        }
    }

    @Override
    public int openStruct(int index) {
        if (ordinal != ROOT) {
            content.openRow(
                    type instanceof StructType
                            ? source.values().getStruct(ordinal + index, children.size())
                            : Variants.parts(source.values(), ordinal + index));
        }
        return 0;
    }

    @Override
    public void openRange(int index, Value into) {
        ArrayData elements;
        if (type instanceof MapType) {
            MapData map = source.values().getMap(ordinal + index);
            keys.openArray(map.keyArray());
            elements = map.valueArray();
        } else {
            elements = source.values().getArray(ordinal + index);
        }
        content.openArray(elements);
        into.setRange(0, elements.numElements());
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

    private static Count countOf(DataType type) {
        return switch (type.defaultSize()) {
            case Byte.BYTES -> Count.BYTE;
            case Short.BYTES -> Count.SHORT;
            case Integer.BYTES -> Count.INT;
            default -> Count.LONG;
        };
    }
}
