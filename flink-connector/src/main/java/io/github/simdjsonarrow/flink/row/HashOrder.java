package io.github.simdjsonarrow.flink.row;

import io.github.simdjsonarrow.internal.column.StringColumn;
import java.util.Arrays;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.binary.BinaryStringData;

/**
 * The order in which flink-json gives a map's entries: a {@code HashMap}'s, by bucket and then by arrival. Flink groups
 * maps by their bytes, so with the text's order two equal maps would differ.
 */
final class HashOrder {
    private static final int LEAST_BUCKETS = 16;

    private MemorySegment[] text = {MemorySegmentFactory.wrap(new byte[0])};

    /** The rows of the keys, in their order. */
    @SuppressWarnings("ReferenceEquality") // It asks whether this is the very same array.
    int[] of(StringColumn keys, int first, int count) {
        if (text[0].getArray() != keys.data().bytes()) {
            text = new MemorySegment[] {MemorySegmentFactory.wrap(keys.data().bytes())};
        }
        int buckets = LEAST_BUCKETS;
        while (count > buckets / 4 * 3) {
            buckets *= 2;
        }
        long[] places = new long[count];
        for (int row = first; row < first + count; row++) {
            int hash = BinaryStringData.fromAddress(text, keys.start(row), keys.end(row) - keys.start(row))
                    .hashCode();
            places[row - first] = (long) ((hash ^ hash >>> 16) & (buckets - 1)) << Integer.SIZE | row;
        }
        Arrays.sort(places);
        int[] rows = new int[count];
        for (int index = 0; index < count; index++) {
            rows[index] = (int) places[index];
        }
        return rows;
    }
}
