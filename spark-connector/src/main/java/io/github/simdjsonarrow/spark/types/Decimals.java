package io.github.simdjsonarrow.spark.types;

import io.github.simdjsonarrow.internal.scan.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.spark.sql.types.Decimal;

/** Makes Spark's decimals from the core's. */
public final class Decimals {
    private Decimals() {}

    /** From a column's values, in which a row is the low and then the high half of the unscaled value. */
    public static Decimal at(byte[] values, int row, int precision, int scale) {
        long low = Words.load(values, 2 * row * Long.BYTES);
        if (precision <= Decimal.MAX_LONG_DIGITS()) {
            return Decimal.createUnsafe(low, precision, scale);
        }
        byte[] unscaled = new byte[2 * Long.BYTES];
        ByteBuffer.wrap(unscaled)
                .putLong(Words.load(values, (2 * row + 1) * Long.BYTES))
                .putLong(low);
        return Decimal.apply(new BigDecimal(new BigInteger(unscaled), scale), precision, scale);
    }
}
