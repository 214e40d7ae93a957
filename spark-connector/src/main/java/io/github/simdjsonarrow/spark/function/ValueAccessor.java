package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.internal.encode.Accessor;
import io.github.simdjsonarrow.internal.encode.Value;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.Unit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Hands the core's encoders a value in any of Spark's forms. It throws {@link Declined} at one that Spark writes differently. */
final class ValueAccessor implements Accessor {
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    // The years of four digits.
    private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private static final int ELEMENT = -1;
    private static final int ROOT = -2;

    /** A short string often fills its array, and is written far sooner from one that has room after it. */
    private static final int MOST_COPIED = 48;

    /** It has no stack trace, because it may be routine. */
    static final class Declined extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Declined() {
            super(null, null, false, false);
        }
    }

    /** The row or array that was opened last, which all of a struct's fields share. */
    private static final class Container {
        SpecializedGetters values = InternalRow.empty();
    }

    private final Type type;
    private final Type.Kind kind;
    private final ZoneId zone;
    private final Container container;
    private final int ordinal;
    private final ValueAccessor[] children;
    private final byte[] padded;

    /** The accessor of a whole struct, array or map. */
    ValueAccessor(Type type, ZoneId zone) {
        this(type, zone, new Container(), ROOT);
    }

    /** Takes the ordinal of the value in its container. */
    private ValueAccessor(Type type, ZoneId zone, Container container, int ordinal) {
        this.type = type;
        this.kind = type.kind();
        this.zone = zone;
        this.padded = new byte[kind == Type.Kind.STRING ? 2 * MOST_COPIED : 0];
        this.container = container;
        this.ordinal = ordinal;
        List<Type> inside = type instanceof Type.MapOf map
                ? List.of(map.key(), map.value())
                : type.children().stream().map(Field::type).toList();
        Container fields = new Container();
        children = new ValueAccessor[inside.size()];
        Arrays.setAll(
                children,
                index -> kind == Type.Kind.STRUCT
                        ? new ValueAccessor(inside.get(index), zone, fields, index)
                        : new ValueAccessor(inside.get(index), zone, new Container(), ELEMENT));
    }

    @Override
    public Accessor child(int position) {
        return children[position];
    }

    @Override
    public boolean isNull(int index) {
        return container.values.isNullAt(at(index));
    }

    @Override
    public boolean getBoolean(int index) {
        return container.values.getBoolean(at(index));
    }

    @Override
    public long getLong(int index) {
        SpecializedGetters values = container.values;
        return switch (kind) {
            case INT8 -> values.getByte(at(index));
            case INT16 -> values.getShort(at(index));
            case INT32 -> values.getInt(at(index));
            case DATE -> checkDay(values.getInt(at(index)));
            default -> values.getLong(at(index));
        };
    }

    @Override
    public float getFloat(int index) {
        return container.values.getFloat(at(index));
    }

    @Override
    public double getDouble(int index) {
        return container.values.getDouble(at(index));
    }

    @Override
    public void getBytes(int index, Value into) {
        if (kind == Type.Kind.BINARY) {
            byte[] bytes = container.values.getBinary(at(index));
            into.setBytes(bytes, 0, bytes.length);
            return;
        }
        UTF8String text = container.values.getUTF8String(at(index));
        if (text.numBytes() <= MOST_COPIED && text.getBaseObject() instanceof byte[] bytes) {
            System.arraycopy(
                    bytes, (int) (text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET), padded, 0, text.numBytes());
            into.setBytes(padded, 0, text.numBytes());
        } else if (text.getBaseObject() instanceof byte[] bytes) {
            int from = (int) (text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET);
            into.setBytes(bytes, from, from + text.numBytes());
        } else {
            into.setBytes(text.getBytes(), 0, text.numBytes());
        }
    }

    @Override
    public void getWide(int index, Value into) {
        Type.Decimal declared = (Type.Decimal) type;
        BigDecimal value = container
                .values
                .getDecimal(at(index), declared.precision(), declared.scale())
                .toJavaBigDecimal();
        if (value.scale() != declared.scale() || value.precision() > Type.Decimal.MAX_PRECISION) {
            throw new Declined();
        }
        BigInteger unscaled = value.unscaledValue();
        into.setWide(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
    }

    /** Spark writes milliseconds, and cuts the seconds off an offset. */
    @Override
    public void getTimestamp(int index, Unit unit, Value into) {
        long micros = getLong(index);
        checkDay(Math.floorDiv(micros, MICROS_PER_DAY));
        Instant instant = Instant.ofEpochMilli(Math.floorDiv(micros, 1000));
        if (((Type.Timestamp) type).zoned()
                && zone.getRules().getOffset(instant).getTotalSeconds() % 60 != 0) {
            throw new Declined();
        }
        into.setTimestamp(instant.toEpochMilli(), Unit.MILLISECOND);
    }

    @Override
    public int openStruct(int index) {
        if (ordinal != ROOT) {
            moveTo(container.values.getStruct(at(index), children.length));
        }
        return 0;
    }

    @Override
    public void openRange(int index, Value into) {
        if (ordinal != ROOT) {
            moveTo(kind == Type.Kind.MAP ? container.values.getMap(at(index)) : container.values.getArray(at(index)));
        }
        into.setRange(0, ((ArrayData) children[0].container.values).numElements());
    }

    /** Lets the children read a struct, array or map. */
    void moveTo(Object value) {
        if (value instanceof MapData map) {
            children[0].container.values = map.keyArray();
            children[1].container.values = map.valueArray();
        } else if (children.length > 0) {
            children[0].container.values = (SpecializedGetters) value;
        }
    }

    private int at(int index) {
        return ordinal == ELEMENT ? index : ordinal;
    }

    private static long checkDay(long day) {
        if (day < FIRST_DAY || day > LAST_DAY) {
            throw new Declined();
        }
        return day;
    }
}
