package io.github.simdjsonarrow.internal.column;

import io.github.simdjsonarrow.internal.scan.Words;
import java.util.Arrays;

/** Little-endian values of one width. A null row holds leftovers until {@link #zeroNulls} is called. */
public final class FixedColumn extends Column {
    private final int width;
    private byte[] values = new byte[0];

    public FixedColumn(MemoryBudget budget, int width) {
        super(budget);
        this.width = width;
    }

    public int width() {
        return width;
    }

    /** The values, followed by at least a word of padding. */
    public byte[] values() {
        return values;
    }

    public byte getByte(int index) {
        return values[index];
    }

    public short getShort(int index) {
        return Words.loadShort(values, index * Short.BYTES);
    }

    public int getInt(int index) {
        return Words.loadInt(values, index * Integer.BYTES);
    }

    /** The long at an index, which for a value of 16 bytes is twice its row for the low half and one more for the high. */
    public long getLong(int index) {
        return Words.load(values, index * Long.BYTES);
    }

    /** A row's signed integer, in a column up to eight bytes wide. */
    public long get(int row) {
        int spareBits = -width * Byte.SIZE;
        return Words.load(values, row * width) << spareBits >> spareBits;
    }

    public void setByte(int index, int value) {
        values[index] = (byte) value;
    }

    public void setInt(int index, int value) {
        Words.storeInt(values, index * Integer.BYTES, value);
    }

    public void setLong(int index, long value) {
        Words.store(values, index * Long.BYTES, value);
    }

    /** Stores the low bytes of a value, in a column up to eight bytes wide. */
    public void set(int row, long value) {
        switch (width) {
            case Long.BYTES -> setLong(row, value);
            case Integer.BYTES -> setInt(row, (int) value);
            case Short.BYTES -> Words.storeShort(values, row * Short.BYTES, (short) value);
            default -> setByte(row, (int) value);
        }
    }

    /** Wipes the null rows, so that values of earlier or dropped records cannot travel on inside them. */
    public void zeroNulls() {
        long[] validity = validity();
        for (int first = 0; mayHaveNulls() && first < length(); first += Long.SIZE) {
            long nulls = ~validity[first >>> 6];
            while (nulls != 0) {
                int start = Long.numberOfTrailingZeros(nulls);
                // Adding a run's lowest bit carries through the run and sets the bit after it.
                long carried = nulls + (1L << start);
                int end = Long.numberOfTrailingZeros(carried);
                Arrays.fill(values, (first + start) * width, (first + end) * width, (byte) 0);
                nulls &= carried;
            }
        }
    }

    @Override
    public void growTo(long rows) {
        values = budget.grow(values, rows * width + Long.BYTES);
        super.growTo(rows);
    }

    @Override
    public void release() {
        super.release();
        values = new byte[0];
    }

    @Override
    public long bytesPerRow() {
        return width;
    }

    @Override
    void copyValue(int from, int to) {
        // Whole words, since only padding and unclaimed rows follow.
        for (int part = 0; part < width; part += Long.BYTES) {
            Words.store(values, to * width + part, Words.load(values, from * width + part));
        }
    }
}
