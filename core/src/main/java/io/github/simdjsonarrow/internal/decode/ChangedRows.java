package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.column.Column;
import io.github.simdjsonarrow.internal.column.FixedColumn;
import io.github.simdjsonarrow.internal.column.ListColumn;
import io.github.simdjsonarrow.internal.column.MemoryBudget;
import io.github.simdjsonarrow.internal.column.StructColumn;
import java.util.ArrayList;
import java.util.List;

/** The rows that some changes add to a table and take from it, in order. It is a view, and lasts as its columns do. */
public final class ChangedRows {
    /** What a row does to the table. The two of an update are always side by side. */
    public enum Kind {
        INSERT,
        UPDATE_BEFORE,
        UPDATE_AFTER,
        DELETE
    }

    private static final Kind[] KINDS = Kind.values();

    private final ListColumn rowsByRecord;
    private final StructColumn rows;
    private final FixedColumn kinds;
    private final FixedColumn positions;

    ChangedRows(StructColumn records) {
        rowsByRecord = (ListColumn) records.field(0);
        rows = (StructColumn) rowsByRecord.elements();
        kinds = (FixedColumn) rows.field(rows.fieldCount() - 2);
        positions = (FixedColumn) rows.field(rows.fieldCount() - 1);
    }

    /** The columns of a batch whose rows have these fields. */
    static StructColumn newBatch(MemoryBudget budget, List<Column> fields) {
        List<Column> all = new ArrayList<>(fields);
        all.add(new FixedColumn(budget, Byte.BYTES));
        all.add(new FixedColumn(budget, Long.BYTES));
        return new StructColumn(budget, List.of(new ListColumn(budget, new StructColumn(budget, all))));
    }

    /** A field for each piece of metadata, and then a struct of the table's selected columns. */
    public StructColumn columns() {
        return rows;
    }

    public int count() {
        return rows.length();
    }

    public Kind kind(int row) {
        return KINDS[kinds.getByte(row)];
    }

    /**
     * The offset of the row's record in the input, plus the record's rows before this one. It rises with each row, since
     * a record has more bytes than rows, and no mode or selection changes it.
     */
    public long position(int row) {
        return positions.getLong(row);
    }

    /** Claims a further row of the record in hand, and returns it. */
    int add(Kind kind, int record, long recordOffset) {
        int row = rowsByRecord.claimElement();
        kinds.claim(row);
        kinds.setByte(row, kind.ordinal());
        positions.claim(row);
        positions.setLong(row, recordOffset + row - rowsByRecord.start(record));
        return row;
    }

    void beginRecord(int record) {
        rowsByRecord.claim(record);
    }

    void endRecord(int record) {
        rowsByRecord.endRow(record);
    }
}
