package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.ScanFailure;
import io.github.simdjsonarrow.internal.scan.Skipper;
import io.github.simdjsonarrow.internal.scan.Words;
import java.util.stream.IntStream;

/**
 * Up to 64 lines that are read in lockstep: one field of them all, then the next. A loop over one field has no dispatch
 * and keeps its column in registers, whatever other schemas the compiler has seen.
 *
 * <p>A set of lanes is a bit mask. Anything but a clean value ends the run before its line, and the general path then
 * reads that line, so lockstep never has to judge a record.
 */
final class Lanes {
    static final int MOST = Long.SIZE;
    /** Structs deeper than this are seldom regular, and are read one by one. */
    static final int MOST_DEPTH = 6;

    private static final int[] ALL = IntStream.range(0, MOST).toArray();

    /** How far each line has been read. */
    final int[] cursors = new int[MOST];

    /** The row of the first lane. */
    int firstRow;

    /** The lanes before the first that has failed. */
    long alive;

    /** The lanes that a filter has refused, whose later values are only validated. */
    long refused;

    private final int[][] savedByDepth = new int[MOST_DEPTH][MOST];
    private final int[] listed = new int[MOST];
    private final Faults faults;

    Lanes(Faults faults) {
        this.faults = faults;
    }

    /** The lowest lane of a set, or {@link #MOST} if it is empty. */
    static int first(long lanes) {
        return Long.numberOfTrailingZeros(lanes);
    }

    /** The lanes before the lowest of a set: all, if it is empty. */
    static long before(long lanes) {
        return ~lanes & (lanes - 1);
    }

    /** A copy of the cursors, which lasts until the next struct of this depth. */
    int[] saveCursors(int depth) {
        System.arraycopy(cursors, 0, savedByDepth[depth], 0, MOST);
        return savedByDepth[depth];
    }

    /** The lanes of a set, in order and as many as it has bits. Loops over these cost less than loops over bits. */
    int[] list(long lanes) {
        if ((lanes & (lanes + 1)) == 0) {
            return ALL;
        }
        int count = 0;
        for (long left = lanes; left != 0; left &= left - 1) {
            listed[count++] = first(left);
        }
        return listed;
    }

    long atOpeningBrace(byte[] json, long lanes) {
        long others = 0;
        int[] list = list(lanes);
        for (int index = Long.bitCount(lanes) - 1; index >= 0; index--) {
            if (json[cursors[list[index]]] != '{') {
                others |= 1L << list[index];
            }
        }
        return lanes ^ others;
    }

    /** Moves the lanes that stand at a null past it, and returns the others. Which is which is random, so nothing branches. */
    private long passNulls(byte[] json, long lanes) {
        long nulls = 0;
        int[] list = list(lanes);
        for (int index = 0, count = Long.bitCount(lanes); index < count; index++) {
            int lane = list[index];
            long isNull = (Integer.toUnsignedLong(Words.loadInt(json, cursors[lane]) ^ Lexer.NULL) - 1) >>> 63;
            cursors[lane] += (int) isNull * Integer.BYTES;
            nulls |= isNull << lane;
        }
        return lanes ^ nulls;
    }

    /** Reads the value at the cursor of each of these lanes. */
    void decodeAll(Decoder decoder, byte[] json, long lanes) {
        if (!(decoder instanceof LaneDecoder together)) {
            decodeEach(decoder, json, lanes);
            return;
        }
        // A row that is never claimed is null too. One null would send a whole run of structs the slow way.
        boolean expectsNulls = decoder.nullable && (decoder.column.mayHaveNulls() || decoder instanceof StructDecoder);
        long values = expectsNulls ? passNulls(json, lanes) : lanes;
        if (values != 0) {
            together.decodeLanes(json, values);
        }
    }

    /** Reads one lane's value the general way, into a row that has been claimed. */
    void decode(Decoder decoder, byte[] json, int lane) {
        try {
            cursors[lane] = decoder.decode(json, cursors[lane], firstRow + lane);
        } catch (ScanFailure failure) {
            endAt(lane);
        }
        if (faults.any()) {
            endAt(lane);
        }
    }

    /** As {@link #decode} for each of these lanes, claiming each row in its turn unless that has been done. */
    void decodeEach(Decoder decoder, byte[] json, long lanes) {
        for (long left = lanes & alive; left != 0; left &= (left - 1) & alive) {
            decoder.column.claim(firstRow + first(left));
            decode(decoder, json, first(left));
        }
    }

    void skipEach(Skipper skipper, byte[] json, long lanes, int depth) {
        long left = lanes;
        try {
            for (; left != 0; left &= left - 1) {
                cursors[first(left)] = skipper.skip(json, cursors[first(left)], depth);
            }
        } catch (ScanFailure failure) {
            endAt(first(left));
        }
    }

    /** Passes values that are {@linkplain EmptyValues empty}, and ends the run at any other. */
    void skipEmpty(Scanners scan, byte[] json, long lanes, int depth) {
        for (long left = passNulls(json, lanes) & alive; left != 0; left &= (left - 1) & alive) {
            int lane = first(left);
            int start = cursors[lane];
            skipEach(scan.validator, json, 1L << lane, depth);
            if (!EmptyValues.isEmpty(scan, json, start, cursors[lane], false)) {
                endAt(lane);
            }
        }
    }

    /** Moves the lanes that stand at this separator and key to its value, and returns them. */
    long passKey(char separator, Member key, byte[] json, long lanes) {
        long absent = 0;
        int length = 1 + key.spellingLength();
        int[] list = list(lanes);
        for (int index = 0, count = Long.bitCount(lanes); index < count; index++) {
            int lane = list[index];
            if (key.isSpeltAfter((byte) separator, json, cursors[lane])) {
                cursors[lane] += length;
            } else {
                absent |= 1L << lane;
            }
        }
        return lanes ^ absent;
    }

    /** Moves the lanes that stand at a closing brace past it, and returns them. */
    long passClosingBrace(byte[] json, long lanes) {
        long open = 0;
        int[] list = list(lanes);
        for (int index = 0, count = Long.bitCount(lanes); index < count; index++) {
            int lane = list[index];
            if (json[cursors[lane]++] != '}') {
                open |= 1L << lane;
            }
        }
        return lanes ^ open;
    }

    private void endAt(int lane) {
        alive &= before(1L << lane);
        faults.clear();
    }
}
