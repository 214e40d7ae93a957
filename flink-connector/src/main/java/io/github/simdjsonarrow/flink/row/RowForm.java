package io.github.simdjsonarrow.flink.row;

import io.github.simdjsonarrow.internal.column.StructColumn;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;

/** The form in which a batch's rows go to Flink. Each is right in any job, and differs only in what it costs there. */
public enum RowForm {
    /** A view of the columns, which is free when Flink reuses objects. */
    COLUMNAR,
    /**
     * One run of bytes, which Flink copies between operators in one step, where it would box a view's every value. A
     * batch that is nearly all nulls stays a view, and so does one with digits that flink-json passes on but bytes would lose.
     */
    BINARY;

    /** With more nulls than this for each value, packing the nulls costs more than boxing the values. */
    private static final int SPARSE_NULLS_PER_VALUE = 16;

    /** A batch's rows by index. Each call returns the same object, moved to that row. */
    public IntFunction<RowData> rows(Selection selection, StructColumn columns) {
        Vector[] fields = selection.vectors(columns);

        if (this == COLUMNAR
                || isSparse(fields)
                || Arrays.stream(fields).anyMatch(field -> field.hasExtraDigits(0, columns.length()))) {
            return new ColumnRow(new ColumnRow.Fields(fields, new Boxer()))::moveTo;
        }
        Packer packer = new Packer();
        BinaryRowData packed = new BinaryRowData(fields.length);
        return row -> {
            packer.pack(fields, row, packed);
            return packed;
        };
    }

    private static boolean isSparse(Vector[] fields) {
        long nulls = 0;
        long slots = 0;
        for (Vector field : fields) {
            nulls += field.column.nullCount();
            slots += field.column.length();
        }
        return nulls > SPARSE_NULLS_PER_VALUE * (slots - nulls);
    }
}
