package io.github.simdjsonarrow.internal.encode;

import io.github.simdjsonarrow.Options.NonFinite;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;

final class FloatEncoder extends Encoder {
    private static final Literal NAN = new Literal("\"NaN\"");
    private static final Literal INFINITY = new Literal("\"Infinity\"");
    private static final Literal NEGATIVE_INFINITY = new Literal("\"-Infinity\"");

    private final boolean single;
    private final NonFinite nonFinite;

    FloatEncoder(Accessor values, boolean single, NonFinite nonFinite) {
        super(values);
        this.single = single;
        this.nonFinite = nonFinite;
    }

    @Override
    int write(int index, ByteBuilder out, int position) {
        if (single) {
            float value = values.getFloat(index);
            return Float.isFinite(value)
                    ? FloatText.writeFloat(value, out.bytes(), position)
                    : writeNonFinite(value, out, position);
        }
        double value = values.getDouble(index);
        return Double.isFinite(value)
                ? FloatText.writeDouble(value, out.bytes(), position)
                : writeNonFinite(value, out, position);
    }

    @Override
    void writeLanes(RowLanes lanes, Sheet out) {
        if (single) {
            super.writeLanes(lanes, out);
        } else {
            values.getLongs(lanes.indexes, lanes.count, out.gathered);
            writeEach(lanes, FixedPointText.writeLanes(out.gathered, lanes.count, out.bytes(), lanes.positions), out);
        }
    }

    private int writeNonFinite(double value, ByteBuilder out, int position) {
        if (nonFinite == NonFinite.NULL) {
            return writeNull(out.bytes(), position);
        }
        return (Double.isNaN(value) ? NAN : value > 0 ? INFINITY : NEGATIVE_INFINITY).write(out, position);
    }
}
