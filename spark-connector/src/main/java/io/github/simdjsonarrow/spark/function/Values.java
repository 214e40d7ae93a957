package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.internal.column.Column;
import io.github.simdjsonarrow.internal.column.FixedColumn;
import io.github.simdjsonarrow.internal.column.ListColumn;
import io.github.simdjsonarrow.internal.column.StringColumn;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.spark.types.Decimals;
import io.github.simdjsonarrow.spark.types.SparkTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** Copies the values of one of the core's unfinished columns into the objects that Spark's own parser makes. */
final class Values {
    /** The most that Spark 4.0 allows in a variant. */
    private static final int MOST_VARIANT_BYTES = 16 << 20;

    private final Type type;
    private final Type.Kind kind;
    private final Column column;
    private final long nanosEach;

    /** The fields that are used, an array's elements, or a map's keys and values. */
    private final Values[] children;

    /** Where each of those fields goes, in a struct of so many. */
    private final int[] ordinals;

    private final int fieldCount;
    private final StringColumn[] variants;

    /** The column is of the core's type, whose structs may have other fields than Spark's type, and in another order. */
    Values(DataType result, Usage usage, Type type, Column column) {
        this.type = type;
        this.kind = type.kind();
        this.column = column;
        DataType stored = SparkTypes.stored(result);
        this.nanosEach = SparkTypes.nanosEach(stored);
        this.fieldCount = stored instanceof StructType struct ? struct.size() : 0;
        List<Values> inside = new ArrayList<>();
        IntStream.Builder places = IntStream.builder();
        if (stored instanceof StructType struct) {
            List<Field> read = ((Type.Struct) type).fields();
            Map<String, Integer> positions = new HashMap<>();
            read.forEach(field -> positions.put(field.name(), positions.size()));
            for (int ordinal = 0; ordinal < fieldCount; ordinal++) {
                StructField field = struct.fields()[ordinal];
                Integer position = positions.get(field.name());
                Usage used = usage.of(ordinal);
                if (position != null && used != null) {
                    Column values = ((StructColumn) column).field(position);
                    inside.add(new Values(
                            field.dataType(), used, read.get(position).type(), values));
                    places.add(ordinal);
                }
            }
        } else if (stored instanceof ArrayType array) {
            Column elements = ((ListColumn) column).elements();
            inside.add(new Values(array.elementType(), Usage.WHOLE, ((Type.ListOf) type).element(), elements));
        } else if (stored instanceof MapType map) {
            StructColumn entries = (StructColumn) ((ListColumn) column).elements();
            inside.add(new Values(map.keyType(), Usage.WHOLE, ((Type.MapOf) type).key(), entries.field(0)));
            inside.add(new Values(map.valueType(), Usage.WHOLE, ((Type.MapOf) type).value(), entries.field(1)));
        }
        this.children = inside.toArray(Values[]::new);
        this.ordinals = places.build().toArray();
        this.variants = kind == Type.Kind.VARIANT
                ? new StringColumn[] {variantPart(0)}
                : inside.stream().flatMap(child -> Stream.of(child.variants)).toArray(StringColumn[]::new);
    }

    /** Whether a variant in the columns may be larger than Spark would make. */
    boolean mayPassSparksLimit() {
        for (StringColumn variant : variants) {
            if (variant.data().length() > MOST_VARIANT_BYTES) {
                return true;
            }
        }
        return false;
    }

    /** The value of a row that is not null. */
    Object get(int row) {
        return switch (kind) {
            case BOOLEAN -> fixed().getByte(row) != 0;
            case INT8 -> fixed().getByte(row);
            case INT16 -> fixed().getShort(row);
            case INT32, DATE, INTERVAL_MONTHS -> fixed().getInt(row);
            case INT64, TIMESTAMP, DURATION -> fixed().getLong(row);
            case TIME -> fixed().get(row) * nanosEach;
            case FLOAT32 -> Float.intBitsToFloat(fixed().getInt(row));
            case FLOAT64 -> Double.longBitsToDouble(fixed().getLong(row));
            case DECIMAL -> decimal(row);
            case STRING, ANY_TEXT -> UTF8String.fromBytes(((StringColumn) column).copyOf(row));
            case BINARY -> ((StringColumn) column).copyOf(row);
            case VARIANT ->
                SparkVersion.variant(variantPart(0).copyOf(row), variantPart(1).copyOf(row));
            case STRUCT -> struct(row);
            case LIST -> children[0].array((ListColumn) column, row);
            case MAP -> map(row);
            case NULL, UINT8, UINT16, UINT32, UINT64, DATE_MILLIS, INTERVAL_DAYS_MILLIS, INTERVAL_MONTHS_DAYS_NANOS ->
                throw new IllegalStateException("Spark has no value of the type " + type);
        };
    }

    private InternalRow struct(int row) {
        Object[] values = new Object[fieldCount];
        for (int index = 0; index < children.length; index++) {
            Values field = children[index];
            if (!field.column.isNull(row)) {
                values[ordinals[index]] = field.get(row);
            }
        }
        return new GenericInternalRow(values);
    }

    private MapData map(int row) {
        ListColumn maps = (ListColumn) column;
        return new ArrayBasedMapData(children[0].array(maps, row), children[1].array(maps, row));
    }

    /** Those of these values that are in one row of their list. */
    private ArrayData array(ListColumn lists, int row) {
        int start = lists.start(row);
        Object[] values = new Object[lists.end(row) - start];
        for (int index = 0; index < values.length; index++) {
            if (!column.isNull(start + index)) {
                values[index] = get(start + index);
            }
        }
        return new GenericArrayData(values);
    }

    private Decimal decimal(int row) {
        Type.Decimal decimal = (Type.Decimal) type;
        return Decimals.at(fixed().values(), row, decimal.precision(), decimal.scale());
    }

    private FixedColumn fixed() {
        return (FixedColumn) column;
    }

    private StringColumn variantPart(int part) {
        return (StringColumn) ((StructColumn) column).field(part);
    }
}
