package io.github.simdjsonarrow.flink.row;

import io.github.simdjsonarrow.internal.column.Column;
import io.github.simdjsonarrow.internal.column.FixedColumn;
import io.github.simdjsonarrow.internal.column.StringColumn;
import java.util.Arrays;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RawValueData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.types.RowKind;
import org.apache.flink.types.variant.Variant;

/**
 * A row that reads straight from a batch's columns, and so lasts until the batch is released. The strings, arrays and
 * maps that it hands out do not point into the batch, since functions keep those even when objects are reused.
 */
final class ColumnRow implements RowData {
    /** What the rows of one struct share, in arrays by field so that a getter needs no cast. */
    static final class Fields {
        private final Vector[] vectors;
        private final Boxer boxer;
        private final Column[] columns;
        private final FixedColumn[] fixed;
        private final int[][] offsets;
        private final MemorySegment[][] text;
        private final Fields[] rows;
        /** The validity bits that were last asked for. */
        private long[] validity = {};

        private int validityWord = -1;

        Fields(Vector[] vectors, Boxer boxer) {
            this.vectors = vectors;
            this.boxer = boxer;
            columns = new Column[vectors.length];
            fixed = new FixedColumn[vectors.length];
            offsets = new int[vectors.length][];
            text = new MemorySegment[vectors.length][];
            rows = new Fields[vectors.length];
            for (int field = 0; field < vectors.length; field++) {
                columns[field] = vectors[field].column;
                if (columns[field] instanceof FixedColumn values) {
                    fixed[field] = values;
                } else if (columns[field] instanceof StringColumn strings) {
                    offsets[field] = strings.offsets();
                    byte[] copy =
                            Arrays.copyOf(strings.data().bytes(), strings.data().length());
                    text[field] = new MemorySegment[] {MemorySegmentFactory.wrap(copy)};
                } else if (vectors[field].kind == Vector.Kind.ROW) {
                    rows[field] = new Fields(vectors[field].children, boxer);
                }
            }
        }

        /** Each field's validity bits for the 64 rows around one, side by side, so that a wide row stays in the cache. */
        private long[] validityAround(int row) {
            int word = row >>> 6;
            if (word != validityWord) {
                validityWord = word;
                validity = new long[columns.length];
                for (int field = 0; field < columns.length; field++) {
                    validity[field] = columns[field].validity()[word];
                }
            }
            return validity;
        }
    }

    private final Fields fields;
    private int row;
    private long[] validity;
    private RowKind kind = RowKind.INSERT;

    ColumnRow(Fields fields) {
        this.fields = fields;
        this.validity = fields.validity;
    }

    @SuppressWarnings("ReferenceEquality") // It asks whether this is the very same array.
    ColumnRow moveTo(int index) {
        row = index;
        long[] around = fields.validityAround(index);
        // Storing a reference costs a collector's barrier.
        if (validity != around) {
            validity = around;
        }
        if (kind != RowKind.INSERT) {
            kind = RowKind.INSERT;
        }
        return this;
    }

    @Override
    public int getArity() {
        return fields.columns.length;
    }

    @Override
    public RowKind getRowKind() {
        return kind;
    }

    @Override
    public void setRowKind(RowKind kind) {
        this.kind = kind;
    }

    @Override
    public boolean isNullAt(int field) {
        return (validity[field] & 1L << row) == 0;
    }

    @Override
    public boolean getBoolean(int field) {
        return getByte(field) != 0;
    }

    @Override
    public byte getByte(int field) {
        return fields.fixed[field].getByte(row);
    }

    @Override
    public short getShort(int field) {
        return fields.fixed[field].getShort(row);
    }

    @Override
    public int getInt(int field) {
        return fields.fixed[field].getInt(row);
    }

    @Override
    public long getLong(int field) {
        return fields.fixed[field].getLong(row);
    }

    @Override
    public float getFloat(int field) {
        return Float.intBitsToFloat(getInt(field));
    }

    @Override
    public double getDouble(int field) {
        return Double.longBitsToDouble(getLong(field));
    }

    @Override
    public StringData getString(int field) {
        int[] offsets = fields.offsets[field];
        return BinaryStringData.fromAddress(fields.text[field], offsets[row], offsets[row + 1] - offsets[row]);
    }

    @Override
    public DecimalData getDecimal(int field, int precision, int scale) {
        return fields.vectors[field].decimal(row);
    }

    @Override
    public TimestampData getTimestamp(int field, int precision) {
        return fields.vectors[field].timestamp(row);
    }

    @Override
    public byte[] getBinary(int field) {
        return fields.vectors[field].strings().copyOf(row);
    }

    @Override
    public ArrayData getArray(int field) {
        return fields.boxer.array(fields.vectors[field], row);
    }

    @Override
    public MapData getMap(int field) {
        return fields.boxer.map(fields.vectors[field], row);
    }

    @Override
    public RowData getRow(int field, int arity) {
        return new ColumnRow(fields.rows[field]).moveTo(row);
    }

    @Override
    public Variant getVariant(int field) {
        return Variants.of(fields.vectors[field], row);
    }

    @Override
    public <T> RawValueData<T> getRawValue(int field) {
        throw new UnsupportedOperationException("JSON cannot hold the type RAW");
    }
}
