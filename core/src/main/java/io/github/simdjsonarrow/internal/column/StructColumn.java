package io.github.simdjsonarrow.internal.column;

import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import java.util.List;
import java.util.stream.IntStream;

/** Records. The selected fields come first, in order; any others are there only so that their types get checked. */
public final class StructColumn extends Column {
    private static final int FIRST_CAPACITY = 8;
    /** Up to this many fields, visiting them all costs less than tracking those in use. */
    private static final int NARROW = 100;

    private final Column[] fields;
    /** The fields that may have rows, so that a few records of a wide schema cost only what they hold. */
    private final int[] used;

    private int usedCount;

    public StructColumn(MemoryBudget budget, List<Column> fields) {
        super(budget);
        this.fields = fields.toArray(Column[]::new);
        usedCount = this.fields.length;
        used = IntStream.range(0, usedCount).toArray();
    }

    /** The number of rows to grow to, when this many are full. */
    public static long capacityAfter(int rows) {
        if (rows > Integer.MAX_VALUE / 2) {
            throw new MemoryBudget.Exhausted();
        }
        return rows < 64 ? Math.max(FIRST_CAPACITY, rows * 2L) : ByteBuilder.capacityFor(rows + 1L);
    }

    public int fieldCount() {
        return fields.length;
    }

    public Column field(int index) {
        return fields[index];
    }

    public int usedFieldCount() {
        return usedCount;
    }

    /** The position of one of the fields that may have rows, which come in no order. */
    public int usedField(int index) {
        return used[index];
    }

    /** Gives the fields that have not claimed the last row the values that they have in an earlier one. */
    public void copyAbsentFields(int from, int to) {
        for (int index = 0; index < usedCount; index++) {
            Column field = fields[used[index]];
            if (field.length() > from && field.claim(to)) {
                field.copy(from, to);
            }
        }
    }

    @Override
    public void finish(int rows) {
        super.finish(rows);
        for (Column field : fields) {
            field.finish(rows);
        }
    }

    @Override
    public void growTo(long rows) {
        super.growTo(rows);
        for (Column field : fields) {
            field.growTo(rows);
        }
    }

    @Override
    public void release() {
        super.release();
        for (Column field : fields) {
            field.release();
        }
    }

    @Override
    public long bytesPerRow() {
        long bytes = 0;
        for (Column field : fields) {
            bytes += field.bytesPerRow();
        }
        return bytes;
    }

    @Override
    void truncateContent(int rows) {
        for (int index = 0; index < usedCount; index++) {
            fields[used[index]].truncate(rows);
        }
        while (rows == 0 && fields.length > NARROW && usedCount > 0) {
            int position = used[--usedCount];
            fields[position].reportFirstUse(this, position);
        }
    }

    void noteUsed(int position) {
        used[usedCount++] = position;
    }

    @Override
    void copyValue(int from, int to) {
        copyAbsentFields(from, to);
    }
}
