package io.github.simdjsonarrow.internal.encode;

import io.github.simdjsonarrow.internal.schema.Unit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of one node of a schema. A host builds a tree of accessors in the shape of the schema, and only the
 * methods that suit a node's type are called, never on a null value.
 *
 * <p>An index means what the host wants it to: encoders only pass on the one given to {@link RowEncoder}, or those
 * that the parent gave when it was opened. A columnar host uses positions in its vectors. A host of rows keeps the
 * row or array that was opened last, for the children to read from.
 */
public interface Accessor {
    /** A struct's field by position; a list's elements at 0; a map's keys at 0 and its values at 1. */
    Accessor child(int position);

    boolean isNull(int index);

    boolean getBoolean(int index);

    /** An integer, widened by its sign or lack of one, or the count in a date, time, duration or interval of months. */
    long getLong(int index);

    /** By default this and the next take their bits from {@link #getLong}, whose test of the width costs a host 5%. */
    default float getFloat(int index) {
        return Float.intBitsToFloat((int) getLong(index));
    }

    default double getDouble(int index) {
        return Double.longBitsToDouble(getLong(index));
    }

    /** Gives a string or binary value to {@link Value#setBytes}. The bytes need only last until the next call. */
    void getBytes(int index, Value into);

    /** Gives an unscaled decimal, or an interval with days, to {@link Value#setWide}, as its type lays it out. */
    void getWide(int index, Value into);

    /** Gives a timestamp to {@link Value#setTimestamp}. A host overrides this if it holds more than 64 bits can count. */
    default void getTimestamp(int index, Unit unit, Value into) {
        into.setTimestamp(getLong(index), unit);
    }

    /** Gives the two parts of a variant to {@link Value#setBytes}. Only a host that has the type overrides this. */
    default void getVariant(int index, Value value, Value metadata) {
        throw new UnsupportedOperationException("this host has no variants");
    }

    /** Moves to a struct, and returns the index at which its children hold its fields. */
    int openStruct(int index);

    /** Moves to a list or map, and gives the indexes at which its children hold it to {@link Value#setRange}. */
    void openRange(int index, Value into);

    /** The fields of an interval of months or a duration that is to be written as an SQL literal, as Spark does. */
    default Optional<IntervalFields> intervalFields() {
        return Optional.empty();
    }

    // The methods below take the first `count` of up to 64 indexes. A host overrides them where it has a quicker way.

    /** A bit for each index, set if its value is null. */
    default long findNulls(int[] indexes, int count) {
        long nulls = 0;
        for (int lane = 0; lane < count; lane++) {
            nulls |= (isNull(indexes[lane]) ? 1L : 0) << lane;
        }
        return nulls;
    }

    /** Integers, or the bits of doubles. */
    default void getLongs(int[] indexes, int count, long[] into) {
        for (int lane = 0; lane < count; lane++) {
            into[lane] = getLong(indexes[lane]);
        }
    }

    /**
     * Returns one array that holds all these strings, or null if there is none. Each one's range has its start in the upper
     * half and its length in the lower.
     */
    default byte @Nullable [] getRanges(int[] indexes, int count, long[] into) {
        return null;
    }

    default void openStructs(int[] indexes, int count, int[] into) {
        for (int lane = 0; lane < count; lane++) {
            into[lane] = openStruct(indexes[lane]);
        }
    }
}
