package io.github.simdjsonarrow.flink.row;

import static java.util.Objects.requireNonNull;

import io.github.simdjsonarrow.internal.column.Column;
import io.github.simdjsonarrow.internal.column.FixedColumn;
import io.github.simdjsonarrow.internal.column.ListColumn;
import io.github.simdjsonarrow.internal.column.StringColumn;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.scan.Words;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.TimestampData;

/** One of a batch's columns, with what its type means for Flink worked out ahead of the rows. */
final class Vector {
    /** How Flink stores a value. */
    enum Kind {
        /** The same bytes as in the column. */
        PLAIN,
        /** The type NULL, which has no values. */
        NULL,
        SHORT_DECIMAL,
        LONG_DECIMAL,
        SHORT_TIMESTAMP,
        LONG_TIMESTAMP,
        BYTES,
        VARIANT,
        ROW,
        ARRAY,
        MAP
    }

    final Kind kind;
    final Type.Kind typeKind;
    final Column column;
    /** A row's fields, an array's elements, or a map's keys and values. */
    final Vector[] children;

    /** The bytes that a value takes in the fixed part of a binary array. */
    final int slotWidth;
    /** Keeps that many bytes of a word. */
    final long slotMask;

    private final Type type;
    private final boolean holdsShortTimestamps;

    Vector(Type type, Column column) {
        this.type = type;
        this.column = column;
        this.kind = kindOf(type);
        this.typeKind = type.kind();
        this.children = childrenOf(type, column);
        this.holdsShortTimestamps =
                kind == Kind.SHORT_TIMESTAMP || Arrays.stream(children).anyMatch(child -> child.holdsShortTimestamps);
        this.slotWidth = kind == Kind.PLAIN ? ((FixedColumn) column).width() : Long.BYTES;
        this.slotMask = Words.firstBytes(slotWidth);
    }

    FixedColumn fixed() {
        return (FixedColumn) column;
    }

    StringColumn strings() {
        return (StringColumn) column;
    }

    /** Whether a row has the value of another, which is not null. It is false for the types that are slow to compare. */
    boolean repeats(int other, int row) {
        if (column.isNull(row)) {
            return false;
        }
        if (typeKind == Type.Kind.STRING) {
            StringColumn text = strings();
            byte[] bytes = text.data().bytes();
            return Arrays.equals(bytes, text.start(other), text.end(other), bytes, text.start(row), text.end(row));
        }
        return kind == Kind.PLAIN && fixed().get(other) == fixed().get(row);
    }

    DecimalData decimal(int row) {
        Type.Decimal decimal = (Type.Decimal) type;
        return kind == Kind.SHORT_DECIMAL
                ? DecimalData.fromUnscaledLong(fixed().getLong(2 * row), decimal.precision(), decimal.scale())
                : requireNonNull(DecimalData.fromBigDecimal(
                        new BigDecimal(unscaled(row), decimal.scale()), decimal.precision(), decimal.scale()));
    }

    TimestampData timestamp(int row) {
        return TimestampData.fromEpochMillis(millisecond(row), nanoOfMillisecond(row));
    }

    BigInteger unscaled(int row) {
        return new BigInteger(ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(fixed().getLong(2 * row + 1))
                .putLong(fixed().getLong(2 * row))
                .array());
    }

    long millisecond(int row) {
        return fixed().getLong(2 * row);
    }

    int nanoOfMillisecond(int row) {
        return (int) fixed().getLong(2 * row + 1);
    }

    /** Whether a timestamp in these rows, at any depth, has more digits than the binary layout holds for its type. */
    boolean hasExtraDigits(int from, int to) {
        return holdsShortTimestamps && findsExtraDigits(from, Math.min(to, column.length()));
    }

    private boolean findsExtraDigits(int from, int to) {
        for (int row = from; kind == Kind.SHORT_TIMESTAMP && row < to; row++) {
            if (nanoOfMillisecond(row) != 0 && !column.isNull(row)) {
                return true;
            }
        }
        for (int child = 0; from < to && child < children.length; child++) {
            if (column instanceof ListColumn ranges
                    ? children[child].hasExtraDigits(ranges.start(from), ranges.end(to - 1))
                    : children[child].hasExtraDigits(from, to)) {
                return true;
            }
        }
        return false;
    }

    StringColumn variantValues() {
        return (StringColumn) ((StructColumn) column).field(0);
    }

    StringColumn variantMetadata() {
        return (StringColumn) ((StructColumn) column).field(1);
    }

    private static Kind kindOf(Type type) {
        return switch (type.kind()) {
            case BOOLEAN, INT8, INT16, INT32, INT64, FLOAT32, FLOAT64 -> Kind.PLAIN;
            case DATE, TIME, DURATION, INTERVAL_MONTHS -> Kind.PLAIN;
            case NULL -> Kind.NULL;
            case STRING, ANY_TEXT, BINARY -> Kind.BYTES;
            case VARIANT -> Kind.VARIANT;
            case DECIMAL ->
                DecimalData.isCompact(((Type.Decimal) type).precision()) ? Kind.SHORT_DECIMAL : Kind.LONG_DECIMAL;
            case TIMESTAMP ->
                TimestampData.isCompact(((Type.Timestamp) type).precision())
                        ? Kind.SHORT_TIMESTAMP
                        : Kind.LONG_TIMESTAMP;
            case STRUCT -> Kind.ROW;
            case LIST -> Kind.ARRAY;
            case MAP -> Kind.MAP;
            case UINT8, UINT16, UINT32, UINT64, DATE_MILLIS, INTERVAL_DAYS_MILLIS, INTERVAL_MONTHS_DAYS_NANOS ->
                throw new IllegalArgumentException("Flink has no type " + type);
        };
    }

    private static Vector[] childrenOf(Type type, Column column) {
        if (type instanceof Type.MapOf map) {
            return childrenOf(map.asEntries().element(), ((ListColumn) column).elements());
        }
        List<Field> fields = type.children();
        Vector[] children = new Vector[fields.size()];
        for (int index = 0; index < children.length; index++) {
            Column child = column instanceof ListColumn list ? list.elements() : ((StructColumn) column).field(index);
            children[index] = new Vector(fields.get(index).type(), child);
        }
        return children;
    }
}
