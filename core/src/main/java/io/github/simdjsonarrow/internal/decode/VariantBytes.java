package io.github.simdjsonarrow.internal.decode;

import static io.github.simdjsonarrow.internal.schema.VariantFormat.DETAIL_SHIFT;

import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.ScaledInteger;
import io.github.simdjsonarrow.internal.scan.Words;
import io.github.simdjsonarrow.internal.schema.VariantFormat;

/** Appends the pieces of the Variant encoding to a column's bytes. */
final class VariantBytes {
    final ByteBuilder out;

    VariantBytes(ByteBuilder out) {
        this.out = out;
    }

    /** The fewest bytes that hold a count or offset. */
    static int widthFor(int largest) {
        return Math.max(1, (Integer.SIZE + 7 - Integer.numberOfLeadingZeros(largest)) / Byte.SIZE);
    }

    void primitive(int kind) {
        out.append((byte) (kind << DETAIL_SHIFT));
    }

    void number(long value, int width) {
        Words.store(out.reserve(Long.BYTES), out.length(), value);
        out.setLength(out.length() + width);
    }

    void integer(long value) {
        int widthLog = value == (byte) value ? 0 : value == (short) value ? 1 : value == (int) value ? 2 : 3;
        byte[] bytes = out.reserve(1 + Long.BYTES);
        int start = out.length();
        bytes[start] = (byte) ((VariantFormat.INT8 + widthLog) << DETAIL_SHIFT);
        Words.store(bytes, start + 1, value);
        out.setLength(start + 1 + (1 << widthLog));
    }

    void decimal(ScaledInteger unscaled, boolean negative, int scale) {
        int widthLog =
                scale <= 9 && unscaled.hasAtMostDigits(9) ? 0 : scale <= 18 && unscaled.hasAtMostDigits(18) ? 1 : 2;
        byte[] bytes = out.reserve(2 + 2 * Long.BYTES);
        int start = out.length();
        bytes[start] = (byte) ((VariantFormat.DECIMAL4 + widthLog) << DETAIL_SHIFT);
        bytes[start + 1] = (byte) scale;
        Words.store(bytes, start + 2, unscaled.low(negative));
        Words.store(bytes, start + 2 + Long.BYTES, unscaled.high(negative));
        out.setLength(start + 2 + (Integer.BYTES << widthLog));
    }

    void floatingPoint(long bits) {
        primitive(VariantFormat.DOUBLE);
        number(bits, Long.BYTES);
    }

    /** Takes text that padding follows. */
    void string(byte[] text, int from, int to) {
        if (to - from <= 2 * Long.BYTES) {
            byte[] bytes = out.reserve(1 + 2 * Long.BYTES);
            int start = out.length();
            bytes[start] = (byte) ((to - from) << DETAIL_SHIFT | VariantFormat.SHORT_STRING);
            Words.store(bytes, start + 1, Words.load(text, from));
            Words.store(bytes, start + 1 + Long.BYTES, Words.load(text, from + Long.BYTES));
            out.setLength(start + 1 + to - from);
            return;
        }
        if (to - from <= VariantFormat.LONGEST_SHORT_STRING) {
            out.append((byte) ((to - from) << DETAIL_SHIFT | VariantFormat.SHORT_STRING));
        } else {
            primitive(VariantFormat.STRING);
            number(to - from, Integer.BYTES);
        }
        out.append(text, from, to);
    }

    /** Moves what has been appended since {@code start} up, to make room for a header that only now has a known size. */
    void insertGap(int start, int size) {
        byte[] bytes = out.reserve(size);
        System.arraycopy(bytes, start, bytes, start + size, out.length() - start);
        out.setLength(out.length() + size);
    }

    /** Stores into a gap, and returns the position after the value. */
    int put(int position, int value, int width) {
        byte[] bytes = out.bytes();
        bytes[position] = (byte) value;
        if (width > 1) {
            bytes[position + 1] = (byte) (value >>> Byte.SIZE);
            if (width > 2) {
                Words.storeShort(bytes, position + width - 2, (short) (value >>> ((width - 2) * Byte.SIZE)));
            }
        }
        return position + width;
    }
}
