package io.github.simdjsonarrow.internal.encode;

import io.github.simdjsonarrow.internal.schema.Unit;

/** A reusable holder through which an {@link Accessor} returns what does not fit one primitive. */
public final class Value {
    byte[] bytes = new byte[0];
    int from;
    int to;
    long high;
    long low;
    long seconds;
    int nanos;

    Value() {}

    /** Bytes, which are not copied. Short strings are quickest if the array has sixteen more bytes after them. */
    @SuppressWarnings("ReferenceEquality") // It asks whether this is the very same array.
    public void setBytes(byte[] bytes, int from, int to) {
        // Storing a reference costs a collector's barrier, and the array is mostly the same.
        if (this.bytes != bytes) {
            this.bytes = bytes;
        }
        setRange(from, to);
    }

    /** Indexes from {@code from} up to but not including {@code to}. */
    public void setRange(int from, int to) {
        this.from = from;
        this.to = to;
    }

    /** The halves of 128 bits. */
    public void setWide(long high, long low) {
        this.high = high;
        this.low = low;
    }

    /** Seconds since 1970, and the nanoseconds after that second's start. */
    public void setTimestamp(long seconds, int nanos) {
        this.seconds = seconds;
        this.nanos = nanos;
    }

    /** Units since 1970. */
    public void setTimestamp(long count, Unit unit) {
        // Each divisor is a constant, so that it compiles to a multiplication.
        switch (unit) {
            case SECOND -> setTimestamp(count, 0);
            case MILLISECOND -> split(count, 1_000, 1_000_000);
            case MICROSECOND -> split(count, 1_000_000, 1_000);
            case NANOSECOND -> split(count, 1_000_000_000, 1);
        }
    }

    private void split(long count, long perSecond, int nanosEach) {
        long whole = Math.floorDiv(count, perSecond);
        setTimestamp(whole, (int) (count - whole * perSecond) * nanosEach);
    }
}
