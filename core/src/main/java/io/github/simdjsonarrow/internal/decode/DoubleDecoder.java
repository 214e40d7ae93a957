package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.scan.ShortNumbers;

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
    int storeShort(byte[] json, int start, int row) {
        return ShortNumbers.storeDouble(json, start, values.values(), row * Long.BYTES);
    }

    @Override
    long decodeUsual(byte[] json, int[] cursors, int firstRow, int[] lanes, int count) {
        byte[] out = values.values();
        long declined = 0;
        for (int index = 0; index < count; index++) {
            int lane = lanes[index];
            declined |= advance(
                    cursors, lane, ShortNumbers.storeDouble(json, cursors[lane], out, (firstRow + lane) * Long.BYTES));
        }
        return declined;
    }
}
