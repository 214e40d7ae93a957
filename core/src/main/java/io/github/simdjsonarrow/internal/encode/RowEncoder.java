package io.github.simdjsonarrow.internal.encode;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.Skipper;
import io.github.simdjsonarrow.internal.schema.Type;

/** Appends rows of one schema to a builder, as JSON objects. It is for one thread at a time. */
public final class RowEncoder {
    private final Encoder root;
    private final Profile profile;
    private final Style.RowFormat rowFormat;
    private final boolean restyled;
    private final Literal lineEnd;
    private final LockstepWriter lockstep;

    /** Takes a struct, or any type whose values are to be written bare. Throws {@link NdjsonException} if it cannot be. */
    public RowEncoder(Type schema, Accessor rows, Options options, Style style) {
        profile = Profile.of(options);
        rowFormat = style.rowFormat();
        restyled = rowFormat.pretty() || rowFormat.asciiOnly();
        lineEnd = new Literal(rowFormat.lineEnd());
        try {
            root = new Encoders(options, style).of(schema, rows, 1);
        } catch (EncodeFailure failure) {
            throw failure.at(NdjsonException.UNKNOWN, profile);
        }
        lockstep = new LockstepWriter(root, lineEnd);
    }

    /** Throws {@link EncodeFailure} if an object or array at this depth, where a row is at 1, could not be read back. */
    public static void checkDepth(int depth) {
        if (depth > Skipper.MAX_DEPTH) {
            throw new EncodeFailure("the schema passes the nesting limit of " + Skipper.MAX_DEPTH + " levels");
        }
    }

    /**
     * Appends one row with no line end. On any failure the builder keeps the content that it had.
     *
     * @param index what the accessor of rows is to open
     * @param row the row's number in errors, or {@link NdjsonException#UNKNOWN}
     */
    public void append(int index, long row, ByteBuilder out) {
        append(index, row, out, false);
    }

    /** As {@link #append}, with the line end. */
    public void appendLine(int index, long row, ByteBuilder out) {
        append(index, row, out, true);
    }

    /**
     * As {@link #appendLine} for the first rows of a range that is not empty, and several times as fast. It takes accessors
     * that can read the fields of any struct that they have opened, and not only of the last, and whose
     * {@link Accessor#getLongs} gives the bits of doubles.
     *
     * @param firstRow the number in errors of the row at index 0, or {@link NdjsonException#UNKNOWN}
     * @return the index after the last row that was appended. It throws only if that would be {@code from}.
     */
    public int appendLines(int from, int to, long firstRow, ByteBuilder out) {
        int count = restyled ? 0 : lockstep.write(from, to);
        if (count == 0) {
            appendAlone(from, firstRow, out);
            return from + 1;
        }
        int start = out.length();
        int lane = lockstep.copyLines(0, out);
        while (lane < count) {
            try {
                appendAlone(from + lane, firstRow, out);
            } catch (NdjsonException e) {
                if (lane == 0) {
                    throw e;
                }
                break;
            }
            if (out.length() - start > LockstepWriter.MOST_RUN_BYTES) {
                return from + lane + 1;
            }
            lane = lockstep.copyLines(lane + 1, out);
        }
        return from + lane;
    }

    private void appendAlone(int index, long firstRow, ByteBuilder out) {
        int start = out.length();
        appendLine(index, firstRow == NdjsonException.UNKNOWN ? firstRow : firstRow + index, out);
        lockstep.noteLength(out.length() - start);
    }

    private void append(int index, long row, ByteBuilder out, boolean endLine) {
        int start = out.length();
        int kept = start;
        try {
            Encoder.room(out, start, 0);
            int end = root.write(index, out, start);
            if (restyled) {
                end = restyle(out, start, end);
            }
            kept = endLine ? lineEnd.write(out, end) : end;
        } catch (EncodeFailure failure) {
            throw failure.at(row, profile);
        } finally {
            out.setLength(kept);
        }
    }

    private int restyle(ByteBuilder out, int start, int end) {
        byte[] text = Restyler.apply(rowFormat, out.bytes(), start, end);
        System.arraycopy(text, 0, Encoder.room(out, start, text.length), start, text.length);
        return start + text.length;
    }
}
