package io.github.simdjsonarrow.flink.row;

import io.github.simdjsonarrow.internal.column.ListColumn;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.jspecify.annotations.Nullable;

/**
 * Copies values out of columns as objects that stand alone. A nested one is packed, unless it holds a timestamp with
 * digits that flink-json passes on and the binary layout would lose.
 */
final class Boxer {
    private final Packer packer = new Packer();
    private final SharedStrings strings = new SharedStrings();

    /** Takes a row that is not null. */
    Object value(Vector vector, int row) {
        return switch (vector.typeKind) {
            case INT64, DURATION -> Long.valueOf(vector.fixed().getLong(row));
            case INT32, DATE, TIME, INTERVAL_MONTHS ->
                Integer.valueOf(vector.fixed().getInt(row));
            case FLOAT64 ->
                Double.valueOf(Double.longBitsToDouble(vector.fixed().getLong(row)));
            case BOOLEAN -> Boolean.valueOf(vector.fixed().getByte(row) != 0);
            case STRING, ANY_TEXT -> strings.copy(vector.strings(), row);
            default -> rarerValue(vector, row);
        };
    }

    /** Apart, so that the commonest types fit the compiler's inlining budget. */
    private Object rarerValue(Vector vector, int row) {
        return switch (vector.typeKind) {
            case INT8 -> Byte.valueOf(vector.fixed().getByte(row));
            case INT16 -> Short.valueOf(vector.fixed().getShort(row));
            case FLOAT32 -> Float.valueOf(Float.intBitsToFloat(vector.fixed().getInt(row)));
            case BINARY -> vector.strings().copyOf(row);
            case DECIMAL -> vector.decimal(row);
            case TIMESTAMP -> vector.timestamp(row);
            case STRUCT -> row(vector, row);
            case LIST -> array(vector, row);
            case MAP -> map(vector, row);
            case VARIANT -> Variants.of(vector, row);
            default -> throw new AssertionError(vector.typeKind);
        };
    }

    ArrayData array(Vector vector, int row) {
        if (!vector.hasExtraDigits(row, row + 1)) {
            return packer.array(vector, row);
        }
        ListColumn ranges = (ListColumn) vector.column;
        Vector elements = vector.children[0];
        int count = ranges.end(row) - ranges.start(row);
        // Flink casts the array to that of its elements' class.
        @Nullable
        Object[] values = switch (elements.kind) {
            case ROW -> new RowData[count];
            case ARRAY -> new ArrayData[count];
            case MAP -> new MapData[count];
            default -> new TimestampData[count];
        };
        for (int index = 0; index < count; index++) {
            values[index] = valueOrNull(elements, ranges.start(row) + index);
        }
        return new GenericArrayData(values);
    }

    MapData map(Vector vector, int row) {
        if (!vector.hasExtraDigits(row, row + 1)) {
            return packer.map(vector, row);
        }
        ListColumn ranges = (ListColumn) vector.column;
        Map<Object, @Nullable Object> entries = new HashMap<>();
        for (int entry = ranges.start(row); entry < ranges.end(row); entry++) {
            entries.put(value(vector.children[0], entry), valueOrNull(vector.children[1], entry));
        }
        return new GenericMapData(entries);
    }

    private RowData row(Vector vector, int row) {
        if (!vector.hasExtraDigits(row, row + 1)) {
            return packer.row(vector, row);
        }
        GenericRowData fields = new GenericRowData(vector.children.length);
        for (int field = 0; field < vector.children.length; field++) {
            fields.setField(field, valueOrNull(vector.children[field], row));
        }
        return fields;
    }

    private @Nullable Object valueOrNull(Vector vector, int row) {
        return vector.column.isNull(row) ? null : value(vector, row);
    }
}
