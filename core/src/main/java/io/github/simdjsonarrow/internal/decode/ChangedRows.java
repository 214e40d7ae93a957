package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.column.Column;
import io.github.simdjsonarrow.internal.column.FixedColumn;
import io.github.simdjsonarrow.internal.column.ListColumn;
import io.github.simdjsonarrow.internal.column.MemoryBudget;
import io.github.simdjsonarrow.internal.column.StructColumn;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows that some changes add to a table and take from it, in order. Each has an image in the columns, where those of a
 * change may lie in another order. It is a view, and lasts as the columns do.
 */
public final class ChangedRows {
    /** What a row does to the table. The two of an update are always side by side. */
    public enum Kind {
        INSERT,
        UPDATE_BEFORE,
        UPDATE_AFTER,
        DELETE
    }

    private static final Kind[] KINDS = Kind.values();

    private final ListColumn imagesByRecord;
    private final StructColumn images;

    /** For each row, a word for its position, and then half a word each for its image and its kind. */
    private final FixedColumn rows;

    private long nextPosition;

    ChangedRows(StructColumn records) {
        imagesByRecord = (ListColumn) records.field(0);
        images = (StructColumn) imagesByRecord.elements();
        rows = (FixedColumn) images.field(images.fieldCount() - 1);
    }

    /** The columns of a batch whose images have these fields. */
    static StructColumn newBatch(MemoryBudget budget, List<Column> fields) {
        List<Column> all = new ArrayList<>(fields);
        all.add(new FixedColumn(budget, 2 * Long.BYTES));
        return new StructColumn(budget, List.of(new ListColumn(budget, new StructColumn(budget, all))));
    }

    /** The images: a field for each piece of metadata, and then a struct of the table's selected columns. */
    public StructColumn columns() {
        return images;
    }

    public int count() {
        return images.length();
    }

    /** Where a row is in the columns. */
    public int image(int row) {
        return rows.getInt(4 * row + 2);
    }

    public Kind kind(int row) {
        return KINDS[rows.getInt(4 * row + 3)];
    }

    /**
     * The offset of the row's record in the input, plus the record's rows before this one. It rises with each row, since
     * a record has more bytes than rows, and no mode or selection changes it.
     */
    public long position(int row) {
        return rows.getLong(2 * row);
    }

    /** Returns where the record's images will start. */
    int beginRecord(int record, long offset) {
        imagesByRecord.claim(record);
        nextPosition = offset;
        return count();
    }

    int claimImage() {
        return imagesByRecord.claimElement();
    }

    @SuppressWarnings("EnumOrdinal") // The number lasts only as long as the batch.
    void add(Kind kind, int image) {
        int row = rows.length();
        rows.claim(row);
        rows.setLong(2 * row, nextPosition++);
        rows.setInt(4 * row + 2, image);
        rows.setInt(4 * row + 3, kind.ordinal());
    }

    /** Returns false if some image has no row, and the record cannot be kept as it is. */
    boolean endRecord(int record) {
        imagesByRecord.endRow(record);
        return rows.length() == images.length();
    }
}
