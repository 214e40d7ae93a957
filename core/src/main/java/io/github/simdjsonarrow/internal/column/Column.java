package io.github.simdjsonarrow.internal.column;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of one field. A writer claims each row before it stores to it, and rows that it passes over become null
 * only when a later one is claimed, so a record costs nothing for the fields that it lacks.
 *
 * <p>Room for rows is made ahead by whoever numbers them: the batch for its fields, a list for its elements.
 */
public abstract sealed class Column permits FixedColumn, OffsetColumn, StructColumn {
    /** The length of an empty field whose struct waits to hear of its first row. It sends any claim the slow way. */
    private static final int UNUSED = -1;

    final MemoryBudget budget;
    private long[] validity = new long[0];
    private int length;
    private boolean mayHaveNulls;
    private @Nullable StructColumn parent;
    private int position;

    Column(MemoryBudget budget) {
        this.budget = budget;
    }

    public final int length() {
        return Math.max(length, 0);
    }

    /** Unlike the bits and counts, this is right before {@link #finish} too. */
    public final boolean isNull(int row) {
        return row >= length || (mayHaveNulls && (validity[row >>> 6] & 1L << row) == 0);
    }

    /** False only if no row is null. Unlike {@link #nullCount} it takes no time. */
    public final boolean mayHaveNulls() {
        return mayHaveNulls;
    }

    public final int nullCount() {
        int nulls = 0;
        for (int word = 0; mayHaveNulls && word < wordsFor(length); word++) {
            nulls += Long.bitCount(~validity[word]);
        }
        return nulls;
    }

    /** The first row from this one on that is not null, or at least the length if there is none. */
    public final int nextValue(int from) {
        for (int row = from; row < length; row = (row | (Long.SIZE - 1)) + 1) {
            long later = validity[row >>> 6] >>> row;
            if (later != 0) {
                return row + Long.numberOfTrailingZeros(later);
            }
        }
        return length();
    }

    /** A bit a row, set unless the row is null. The bits past the last row are set too. */
    public final long[] validity() {
        return validity;
    }

    /** Starts a row, and returns false if it has been started before. */
    public final boolean claim(int row) {
        if (length != row) {
            if (length > row) {
                return false;
            }
            skipTo(row);
        }
        length = row + 1;
        return true;
    }

    /**
     * Starts up to 64 rows at once: those of a mask, which is not empty, whose lowest bit stands for {@code firstRow}. The
     * rows between them are null, and the caller must give those of an {@link OffsetColumn} their ends.
     */
    public final void claimRows(int firstRow, long rows) {
        skipTo(firstRow);
        int unused = Long.numberOfLeadingZeros(rows);
        length = firstRow + Long.SIZE - unused;
        long nulls = ~rows & (-1L >>> unused);
        if (nulls != 0) {
            mayHaveNulls = true;
            validity[firstRow >>> 6] &= ~(nulls << firstRow);
            // Two shifts, because one of 64 bits would do nothing.
            validity[(length - 1) >>> 6] &= ~(nulls >>> 1 >>> ~firstRow);
        }
    }

    /** Makes a claimed row null. A string or list must have stored nothing after it, and loses what it stored for it. */
    public final void setNull(int row) {
        validity[row >>> 6] &= ~(1L << row);
        mayHaveNulls = true;
        leaveEmpty(row, row + 1);
    }

    /** Gives the row that was claimed last the value of an earlier one. */
    public final void copy(int from, int to) {
        if (isNull(from)) {
            setNull(to);
        } else {
            copyValue(from, to);
        }
    }

    /** Undoes all that was written from this row on. */
    public final void truncate(int rows) {
        if (length > rows) {
            if (mayHaveNulls) {
                validity[rows >>> 6] |= -1L << rows;
                Arrays.fill(validity, (rows >>> 6) + 1, wordsFor(length), -1L);
                mayHaveNulls = rows > 0;
            }
            length = rows;
            truncateContent(rows);
        }
    }

    /** Ends the batch at this many rows, of which the unclaimed ones are null. */
    public void finish(int rows) {
        skipTo(rows);
    }

    /** Makes room for this many rows in all, which must not be fewer than before. */
    public void growTo(long rows) {
        int oldWords = validity.length;
        validity = budget.grow(validity, (rows + Long.SIZE - 1) / Long.SIZE);
        Arrays.fill(validity, oldWords, validity.length, -1L);
    }

    /** Drops all rows and gives up the memory. */
    public void release() {
        validity = new long[0];
        length = Math.min(length, 0);
        mayHaveNulls = false;
    }

    /** The bytes that a row takes even when it is null, apart from its validity bits. */
    public abstract long bytesPerRow();

    /** Gives a range of null rows no content. */
    void leaveEmpty(int from, int to) {}

    void truncateContent(int rows) {}

    abstract void copyValue(int from, int to);

    final void reportFirstUse(StructColumn struct, int index) {
        length = UNUSED;
        parent = struct;
        position = index;
    }

    private void skipTo(int row) {
        if (length == UNUSED) {
            requireNonNull(parent).noteUsed(position);
            length = 0;
        }
        if (length < row) {
            appendNulls(row);
        }
    }

    private void appendNulls(int rows) {
        int firstWord = length >>> 6;
        int lastWord = (rows - 1) >>> 6;
        long beforeFirst = ~(-1L << length);
        long afterLast = ~(-1L >>> -rows);
        if (firstWord == lastWord) {
            validity[firstWord] &= beforeFirst | afterLast;
        } else {
            validity[firstWord] &= beforeFirst;
            Arrays.fill(validity, firstWord + 1, lastWord, 0L);
            validity[lastWord] = afterLast;
        }
        mayHaveNulls = true;
        leaveEmpty(length, rows);
        length = rows;
    }

    private static int wordsFor(int rows) {
        return (rows + Long.SIZE - 1) >>> 6;
    }
}
