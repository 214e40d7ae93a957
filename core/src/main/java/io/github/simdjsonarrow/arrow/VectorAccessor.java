package io.github.simdjsonarrow.arrow;

import io.github.simdjsonarrow.internal.encode.Accessor;
import io.github.simdjsonarrow.internal.encode.EncodeFailure;
import io.github.simdjsonarrow.internal.encode.Value;
import io.github.simdjsonarrow.internal.scan.Utf8;
import io.github.simdjsonarrow.internal.scan.Words;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseVariableWidthViewVector;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListViewVector;
import org.apache.arrow.vector.complex.ListViewVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** Reads any Arrow vector from its buffers. It is one class for all layouts, so that encoders inline its methods. */
final class VectorAccessor implements Accessor {
    private static final int VIEW_BYTES = 16;
    private static final int MOST_INLINE_BYTES = 12;
    /** Strings that take more, all told, are not short enough to gain from being copied together. */
    private static final int MOST_GATHERED_BYTES = 4 << 10;

    /** How a vector says where each value lies. */
    private enum Storage {
        FIXED,
        OFFSETS,
        OFFSETS_AND_SIZES,
        VIEWS
    }

    private final List<Accessor> children;
    private final boolean allNull;
    /** Unless it is part of a dictionary, the indexes of one call rise, and lie within 64 of the first. */
    private final boolean scattered;

    private final long mask;
    private final WriteWindow validity;
    private final Storage storage;

    /** The size of a fixed value, or else of an offset. */
    private final int width;

    /** Offsets or views. */
    private final WriteWindow places;

    /** Values, or the sizes of list views. */
    private final WriteWindow data;

    private final boolean hasData;
    private final boolean hasShortOffsets;
    private int childLength;
    private boolean hasNulls;
    private List<ArrowBuf> viewed = List.of();
    private int viewedIndex;

    VectorAccessor(FieldVector vector, ArrowType type, List<Accessor> children, boolean scattered) {
        this.children = children;
        this.scattered = scattered;
        storage = switch (type.getTypeID()) {
            case Utf8, LargeUtf8, Binary, LargeBinary, List, LargeList, Map -> Storage.OFFSETS;
            case ListView, LargeListView -> Storage.OFFSETS_AND_SIZES;
            case Utf8View, BinaryView -> Storage.VIEWS;
            default -> Storage.FIXED;
        };
        width = widthOf(vector, type);
        mask = type instanceof ArrowType.Int integer && !integer.getIsSigned() ? Words.firstBytes(width) : -1;
        hasShortOffsets = storage == Storage.OFFSETS && width == Integer.BYTES;
        allNull = vector instanceof NullVector;
        hasData = !allNull && !type.isComplex();
        validity = new WriteWindow(scattered);
        places = new WriteWindow(scattered);
        data = new WriteWindow(scattered && storage != Storage.VIEWS);
    }

    /** The rows of a batch: a struct with no buffers. */
    VectorAccessor(List<Accessor> columns) {
        this(new NullVector("rows"), ArrowType.Null.INSTANCE, columns, false);
    }

    /** The vector that has the buffers, which for an extension type is the one under it. */
    static FieldVector storageOf(FieldVector vector) {
        return vector instanceof ExtensionTypeVector<?> extension ? storageOf(extension.getUnderlyingVector()) : vector;
    }

    /** Takes the vector's present buffers, and the number of elements under its lists. */
    void load(FieldVector vector, int childLength) {
        this.childLength = childLength;
        hasNulls = allNull || (vector.getValidityBuffer().capacity() > 0 && vector.getNullCount() > 0);
        if (!allNull) {
            validity.moveTo(vector.getValidityBuffer());
        }
        if (storage == Storage.OFFSETS || storage == Storage.OFFSETS_AND_SIZES) {
            places.moveTo(vector.getOffsetBuffer());
        }
        if (vector instanceof BaseVariableWidthViewVector views) {
            places.moveTo(views.getDataBuffer());
            viewed = views.getDataBuffers();
            viewedIndex = -1;
        } else if (vector instanceof ListViewVector views) {
            data.moveTo(views.getSizeBuffer());
        } else if (vector instanceof LargeListViewVector views) {
            data.moveTo(views.getSizeBuffer());
        } else if (hasData) {
            data.moveTo(vector.getDataBuffer());
        }
    }

    @Override
    public Accessor child(int position) {
        return children.get(position);
    }

    @Override
    public boolean isNull(int index) {
        return hasNulls && (allNull || !validity.bit(index));
    }

    @Override
    public boolean getBoolean(int index) {
        return data.bit(index);
    }

    @Override
    public long getLong(int index) {
        return width == Long.BYTES ? data.word((long) index * Long.BYTES) : data.integer(index, width) & mask;
    }

    @Override
    public float getFloat(int index) {
        return Float.intBitsToFloat((int) data.integer(index, Float.BYTES));
    }

    @Override
    public double getDouble(int index) {
        return Double.longBitsToDouble(data.word((long) index * Double.BYTES));
    }

    @Override
    public void getBytes(int index, Value into) {
        if (hasShortOffsets) {
            long ends = places.word((long) index * Integer.BYTES);
            long offset = (int) ends;
            give(data, offset, (ends >> Integer.SIZE) - offset, into);
        } else if (storage == Storage.OFFSETS) {
            long offset = places.integer(index, width);
            give(data, offset, places.integer(index + 1L, width) - offset, into);
        } else if (storage == Storage.VIEWS) {
            getViewed((long) index * VIEW_BYTES, into);
        } else {
            give(data, (long) index * width, width, into);
        }
    }

    @Override
    public void getWide(int index, Value into) {
        int position = data.locate((long) index * width, width);
        byte[] bytes = data.bytes();
        into.setWide(Words.load(bytes, position + Long.BYTES), Words.load(bytes, position));
    }

    @Override
    public int openStruct(int index) {
        return index;
    }

    @Override
    public void openRange(int index, Value into) {
        long from = storage == Storage.FIXED ? (long) index * width : places.integer(index, width);
        long to = switch (storage) {
            case OFFSETS -> places.integer(index + 1L, width);
            case OFFSETS_AND_SIZES -> from + data.integer(index, width);
            case FIXED, VIEWS -> from + width;
        };
        if (from < 0 || to < from || to > childLength) {
            throw new EncodeFailure("the Arrow vector is malformed: a list lies outside its elements");
        }
        into.setRange((int) from, (int) to);
    }

    @Override
    public long findNulls(int[] indexes, int count) {
        if (!hasNulls) {
            return 0;
        }
        if (allNull || scattered) {
            return Accessor.super.findNulls(indexes, count);
        }
        int first = indexes[0];
        int span = indexes[count - 1] - first + 1;
        long nulls = ~validity.bits(first, span) & (-1L >>> -span);
        if (span == count || nulls == 0) {
            return nulls;
        }
        long packed = 0;
        for (int lane = 0; lane < count; lane++) {
            packed |= (nulls >>> (indexes[lane] - first) & 1) << lane;
        }
        return packed;
    }

    @Override
    public void getLongs(int[] indexes, int count, long[] into) {
        if (scattered || width != Long.BYTES) {
            Accessor.super.getLongs(indexes, count, into);
        } else {
            data.gather(indexes, count, Long.BYTES, into);
        }
    }

    @Override
    public byte @Nullable [] getRanges(int[] indexes, int count, long[] into) {
        if (scattered || !hasShortOffsets) {
            return null;
        }
        places.gather(indexes, count, Integer.BYTES, into);
        long first = (int) into[0];
        long last = into[count - 1] >> Integer.SIZE;
        if (last - first > MOST_GATHERED_BYTES) {
            return null;
        }
        long shift = data.locate(first, last - first) - first;
        long malformed = 0;
        for (int lane = 0; lane < count; lane++) {
            long from = (int) into[lane];
            long to = into[lane] >> Integer.SIZE;
            malformed |= (from - first) | (to - from) | (last - to);
            into[lane] = (from + shift) << Integer.SIZE | (to - from);
        }
        return malformed < 0 ? null : data.bytes();
    }

    /** A view is a size, then either the bytes, or a prefix, the number of a buffer and an offset in it. */
    private void getViewed(long view, Value into) {
        int position = places.locate(view, VIEW_BYTES);
        byte[] bytes = places.bytes();
        int size = Words.loadInt(bytes, position);
        if (size <= MOST_INLINE_BYTES) {
            give(places, view + Integer.BYTES, size, into);
            return;
        }
        int bufferIndex = Words.loadInt(bytes, position + 2 * Integer.BYTES);
        if (bufferIndex < 0 || bufferIndex >= viewed.size()) {
            throw new EncodeFailure("the Arrow vector is malformed: a view names a buffer that it lacks");
        }
        if (bufferIndex != viewedIndex) {
            viewedIndex = bufferIndex;
            data.moveTo(viewed.get(bufferIndex));
        }
        give(data, Words.loadInt(bytes, position + 3 * Integer.BYTES), size, into);
    }

    private static void give(WriteWindow window, long offset, long size, Value into) {
        int position = window.locate(offset, size);
        into.setBytes(window.bytes(), position, position + (int) size);
    }

    private static int widthOf(FieldVector vector, ArrowType type) {
        if (vector instanceof BaseFixedWidthVector fixed) {
            return fixed.getTypeWidth();
        }
        if (vector instanceof FixedSizeListVector lists) {
            return lists.getListSize();
        }
        return switch (type.getTypeID()) {
            case LargeUtf8, LargeBinary, LargeList, LargeListView -> Long.BYTES;
            default -> Integer.BYTES;
        };
    }
}
