package io.github.simdjsonarrow.internal.encode;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.Words;
import java.math.BigDecimal;

/** Numbers as this JVM's {@code toString} writes them. Our own text is used where it is the same, which is nearly always. */
final class JavaNumbers {
    /** Before JDK 19 a float could get more digits than it needs, or other last ones. */
    private static final boolean WRITES_SHORTEST = Runtime.version().feature() >= 19;

    /** A text no longer than this has at most 15 digits, and only one such text reads back as a given double. */
    static final int LONGEST_UNIQUE = 16;

    private JavaNumbers() {}

    /** Takes a finite value, and needs {@link Encoder#ROOM}. */
    static int writeDouble(double value, byte[] bytes, int position) {
        if (isPlain(value)) {
            int end = FloatText.writeDouble(value, bytes, position);
            if (WRITES_SHORTEST || end - position <= LONGEST_UNIQUE) {
                return end;
            }
        }
        return write(Double.toString(value), bytes, position);
    }

    /** Floats of either width. Those that are not finite are left to the usual encoder. */
    static Encoder floats(Encoder usual, boolean single) {
        return new Encoder(usual.values) {
            @Override
            int write(int index, ByteBuilder out, int position) {
                double value = single ? values.getFloat(index) : values.getDouble(index);
                if (!Double.isFinite(value) || (single && WRITES_SHORTEST && isPlain(value))) {
                    return usual.write(index, out, position);
                }
                return single
                        ? JavaNumbers.write(Float.toString((float) value), out.bytes(), position)
                        : writeDouble(value, out.bytes(), position);
            }
        };
    }

    /** Decimals of up to 38 digits, which take an exponent if they start with six zeros after the point. */
    static Encoder decimals(Encoder plain) {
        return new Encoder(plain.values) {
            @Override
            int write(int index, ByteBuilder out, int position) {
                int end = plain.write(index, out, position);
                byte[] bytes = out.bytes();
                int digits = bytes[position] == '-' ? position + 1 : position;
                if (end - digits <= Long.BYTES || Words.load(bytes, digits) != FloatText.ZERO_POINT_ZEROS) {
                    return end;
                }
                BigDecimal value = new BigDecimal(new String(bytes, position, end - position, US_ASCII));
                return JavaNumbers.write(value.toString(), bytes, position);
            }
        };
    }

    /** Whether Java writes it with no exponent. */
    private static boolean isPlain(double value) {
        return Math.abs(value) < 1e7 && (Math.abs(value) >= 1e-3 || value == 0);
    }

    private static int write(String text, byte[] bytes, int position) {
        System.arraycopy(text.getBytes(US_ASCII), 0, bytes, position, text.length());
        return position + text.length();
    }
}
