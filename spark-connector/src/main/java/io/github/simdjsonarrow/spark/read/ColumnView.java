package io.github.simdjsonarrow.spark.read;

import io.github.simdjsonarrow.internal.column.Column;
import io.github.simdjsonarrow.internal.column.FixedColumn;
import io.github.simdjsonarrow.internal.column.ListColumn;
import io.github.simdjsonarrow.internal.column.OffsetColumn;
import io.github.simdjsonarrow.internal.column.StringColumn;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.scan.Words;
import io.github.simdjsonarrow.spark.types.Decimals;
import io.github.simdjsonarrow.spark.types.SparkTypes;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.vectorized.ColumnVectorUtils;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Shows one of the core's columns to Spark, with no copy. One class serves all types, so each call has one target. */
final class ColumnView extends ColumnVector {
    private final Column column;
    private final ColumnView[] children;
    /** Zero unless this is a time of day, the one count that Spark holds in another unit and width. */
    private final long nanosEach;

    // The column's arrays, kept here because a wide row would otherwise miss the cache at each step towards them.
    private long @Nullable [] validity;
    private int[] offsets = {};
    private byte[] bytes = {};

    ColumnView(DataType declared, Column column) {
        super(SparkTypes.stored(declared));
        DataType stored = SparkTypes.stored(declared);
        this.column = column;
        this.nanosEach = SparkTypes.nanosEach(stored);
        this.children = childrenOf(stored, column);
    }

    /** Views of a struct's first fields. */
    static ColumnView[] fields(List<DataType> types, Column struct) {
        return IntStream.range(0, types.size())
                .mapToObj(index -> new ColumnView(types.get(index), ((StructColumn) struct).field(index)))
                .toArray(ColumnView[]::new);
    }

    /** One field of a row, as every row of a column: a partition's value, or a file's metadata. */
    static ColumnVector constant(DataType type, InternalRow values, int ordinal, int rows) {
        ConstantColumnVector vector = new ConstantColumnVector(rows, type);
        Object value = values.get(ordinal, type);
        if (value instanceof Decimal written && type instanceof DecimalType declared) {
            // The vector keeps only the digits, and a folder's name may have another scale than its column.
            Decimal scaled = written.clone();
            value = scaled.changePrecision(declared.precision(), declared.scale()) ? scaled : null;
        }
        ColumnVectorUtils.populate(vector, new GenericInternalRow(new Object[] {value}), 0);
        return vector;
    }

    /** Takes up the batch that the column now holds. */
    void refresh() {
        validity = column.mayHaveNulls() ? column.validity() : null;
        if (column instanceof OffsetColumn ranges) {
            offsets = ranges.offsets();
        }
        if (column instanceof StringColumn strings) {
            bytes = strings.data().bytes();
        } else if (column instanceof FixedColumn fixed) {
            bytes = fixed.values();
        }
        for (ColumnView child : children) {
            child.refresh();
        }
    }

    private static ColumnView[] childrenOf(DataType type, Column column) {
        List<DataType> types = SparkTypes.children(type).toList();
        if (column instanceof ListColumn list) {
            return type instanceof MapType
                    ? fields(types, list.elements())
                    : new ColumnView[] {new ColumnView(types.get(0), list.elements())};
        }
        return fields(types, column);
    }

    @Override
    public boolean hasNull() {
        return numNulls() > 0;
    }

    @Override
    public int numNulls() {
        return column.nullCount();
    }

    @Override
    public boolean isNullAt(int row) {
        return validity != null && (validity[row >>> 6] & 1L << row) == 0;
    }

    @Override
    public boolean getBoolean(int row) {
        return getByte(row) != 0;
    }

    @Override
    public byte getByte(int row) {
        return bytes[row];
    }

    @Override
    public short getShort(int row) {
        return Words.loadShort(bytes, row * Short.BYTES);
    }

    @Override
    public int getInt(int row) {
        return Words.loadInt(bytes, row * Integer.BYTES);
    }

    @Override
    public long getLong(int row) {
        return nanosEach == 0 ? Words.load(bytes, row * Long.BYTES) : nanosOfDay(row);
    }

    @Override
    public float getFloat(int row) {
        return Float.intBitsToFloat(getInt(row));
    }

    @Override
    public double getDouble(int row) {
        return Double.longBitsToDouble(Words.load(bytes, row * Long.BYTES));
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        return isNullAt(row) ? null : Decimals.at(bytes, row, precision, scale);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        return isNullAt(row) ? null : UTF8String.fromBytes(bytes, offsets[row], length(row));
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        return isNullAt(row) ? null : ((StringColumn) column).copyOf(row);
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
        return isNullAt(row) ? null : new ColumnarArray(children[0], offsets[row], length(row));
    }

    @Override
    public @Nullable ColumnarMap getMap(int row) {
        return isNullAt(row) ? null : new ColumnarMap(children[0], children[1], offsets[row], length(row));
    }

    @Override
    public ColumnVector getChild(int ordinal) {
        return children[ordinal];
    }

    /** Does nothing: the reader owns the column, and fills it again. */
    @Override
    public void close() {}

    private int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    private long nanosOfDay(int row) {
        return nanosEach * ((FixedColumn) column).get(row);
    }
}
