package io.github.simdjsonarrow.decode;

import io.github.simdjsonarrow.scan.ShortNumbers;

/** 64-bit floats, of which those in the usual form go straight into the column. */
final class DoubleDecoder extends FloatDecoder {
    DoubleDecoder(Site site) {
        super(site, Double.BYTES);
    }

    @Override
    int decode(byte[] json, int start, int row) {
        int end = ShortNumbers.storeDouble(json, start, values.values(), row * Long.BYTES);
        return end == ShortNumbers.DECLINED ? decodeUnusual(json, start, row) : end;
    }

    @Override
    long decodeUsual(byte[] json, int[] cursors, int firstRow, long lanes) {
        byte[] out = values.values();
        long declined = 0;
        for (long left = lanes; left != 0; left &= left - 1) {
            int lane = Lanes.first(left);
            declined |= advance(
                    cursors, lane, ShortNumbers.storeDouble(json, cursors[lane], out, (firstRow + lane) * Long.BYTES));
        }
        return declined;
    }
}
