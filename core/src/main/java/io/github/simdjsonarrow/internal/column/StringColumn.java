package io.github.simdjsonarrow.internal.column;

import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import java.util.Arrays;

/** Strings or binary values. */
public final class StringColumn extends OffsetColumn {
    private final ByteBuilder data = new ByteBuilder() {
        @Override
        protected byte[] grow(byte[] old, long needed) {
            return budget.grow(old, capacityFor(needed));
        }
    };

    public StringColumn(MemoryBudget budget) {
        super(budget);
    }

    /** The bytes of all rows. A row's are appended here before {@link #endRow}. */
    public ByteBuilder data() {
        return data;
    }

    public byte[] copyOf(int row) {
        return Arrays.copyOfRange(data.bytes(), start(row), end(row));
    }

    public void endRow(int row) {
        setEnd(row, data.length());
    }

    @Override
    public void release() {
        super.release();
        data.release();
    }

    @Override
    void truncateContent(int rows) {
        data.setLength(start(rows));
    }

    @Override
    void copyValue(int from, int to) {
        data.append(data.bytes(), start(from), end(from));
        endRow(to);
    }
}
