package io.github.simdjsonarrow.internal.encode;

import io.github.simdjsonarrow.internal.schema.VariantFormat;
import java.util.Objects;
import java.util.UUID;

/** The scalars inside one variant, each at the index of its first byte. It throws on reading outside the variant. */
final class VariantScalars implements Accessor {
    final Value variant = new Value();
    /** Which primitive is being read. */
    int kind;

    /** An unsigned little-endian number of up to four bytes, which must not pass 31 bits. */
    static int unsigned(Value source, int at, int width) {
        return (int) Objects.checkIndex(bits(source, at, width), Integer.MAX_VALUE);
    }

    int unsigned(int at, int width) {
        return unsigned(variant, at, width);
    }

    /** The end of a run of bytes. */
    int end(int from, long length) {
        return (int) Objects.checkIndex(from + length, variant.to + 1L);
    }

    String uuid(int at) {
        return new UUID(
                        Long.reverseBytes(signed(at, Long.BYTES)),
                        Long.reverseBytes(signed(at + Long.BYTES, Long.BYTES)))
                .toString();
    }

    @Override
    public boolean isNull(int index) {
        return false;
    }

    @Override
    public boolean getBoolean(int index) {
        return kind == VariantFormat.TRUE;
    }

    @Override
    public long getLong(int index) {
        return signed(
                index,
                switch (kind) {
                    case VariantFormat.INT8 -> Byte.BYTES;
                    case VariantFormat.INT16 -> Short.BYTES;
                    case VariantFormat.INT32, VariantFormat.DATE, VariantFormat.DECIMAL4, VariantFormat.FLOAT ->
                        Integer.BYTES;
                    default -> Long.BYTES;
                });
    }

    @Override
    public void getBytes(int index, Value into) {
        int from = index + Integer.BYTES;
        into.setBytes(variant.bytes, from, end(from, unsigned(index, Integer.BYTES)));
    }

    @Override
    public void getWide(int index, Value into) {
        long low = getLong(index);
        into.setWide(kind == VariantFormat.DECIMAL16 ? getLong(index + Long.BYTES) : low >> 63, low);
    }

    @Override
    public Accessor child(int position) {
        throw notNested();
    }

    @Override
    public int openStruct(int index) {
        throw notNested();
    }

    @Override
    public void openRange(int index, Value into) {
        throw notNested();
    }

    private long signed(int at, int width) {
        int unused = Long.SIZE - width * Byte.SIZE;
        return bits(variant, at, width) << unused >> unused;
    }

    private static long bits(Value source, int at, int width) {
        Objects.checkFromIndexSize(at - source.from, width, source.to - source.from);
        long bits = 0;
        for (int index = width - 1; index >= 0; index--) {
            bits = bits << Byte.SIZE | (source.bytes[at + index] & 0xFF);
        }
        return bits;
    }

    private static IllegalStateException notNested() {
        return new IllegalStateException("a scalar has no children");
    }
}
