package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.scan.ScaledInteger;
import io.github.simdjsonarrow.internal.scan.ScannedNumber;
import io.github.simdjsonarrow.internal.scan.ShortNumbers;
import io.github.simdjsonarrow.internal.scan.Words;

/** Signed and unsigned integers of 8 to 64 bits. */
class IntegerDecoder extends NumberDecoder {
    /** The largest magnitudes on each side of zero, unsigned. */
    private final long mostPositive;

    private final long mostNegative;

    private final long least;
    private final long most;
    private final byte[] scratch = new byte[Long.BYTES];

    IntegerDecoder(Site site, int width, boolean signed) {
        super(site, width);
        long allOnes = Words.firstBytes(width);
        mostPositive = signed ? allOnes >>> 1 : allOnes;
        mostNegative = signed ? mostPositive + 1 : 0;
        least = -mostNegative;
        most = mostPositive & Long.MAX_VALUE;
    }

    @Override
    int decode(byte[] json, int start, int row) {
        int end = storeShort(json, start, row);
        return end == ShortNumbers.DECLINED ? decodeUnusual(json, start, row) : end;
    }

    @Override
    long decodeUsual(byte[] json, int[] cursors, int firstRow, int[] lanes, int count) {
        long declined = 0;
        for (int index = 0; index < count; index++) {
            int lane = lanes[index];
            declined |= advance(cursors, lane, storeShort(json, cursors[lane], firstRow + lane));
        }
        return declined;
    }

    @Override
    Verdict takeNumber(byte[] json, int row) {
        ScannedNumber scanned = scan.number;
        ScaledInteger magnitude = scan.scaled;
        if (!magnitude.set(scanned, json, 0)) {
            return Verdict.OUT_OF_RANGE;
        }
        if (!magnitude.isExact()) {
            return Verdict.FRACTION;
        }
        if (!magnitude.isAtMost(scanned.isNegative() ? mostNegative : mostPositive)) {
            return Verdict.OUT_OF_RANGE;
        }
        values.set(row, magnitude.low(scanned.isNegative()));
        return rules.lossless || scanned.isPlainInteger() ? Verdict.TAKEN : Verdict.OTHER_SPELLING;
    }

    @Override
    final int storeShort(byte[] json, int start, int row) {
        int end = ShortNumbers.storeLong(json, start, scratch, 0);
        long value = Words.load(scratch, 0);
        values.set(row, value);
        return value < least || value > most ? ShortNumbers.DECLINED : end;
    }
}
