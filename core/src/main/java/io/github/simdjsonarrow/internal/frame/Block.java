package io.github.simdjsonarrow.internal.frame;

import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.Lexer;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A run of the input in a padded buffer, and how far parsing it has come. */
final class Block {
    /** Where the parser stands with respect to a top-level array. */
    enum ArrayState {
        OUTSIDE_ARRAY,
        ARRAY_START,
        AFTER_COMMA,
        AFTER_ELEMENT
    }

    /** Why the parser stopped. */
    enum Outcome {
        /** It reached the end of the block. */
        DONE,
        /** Its output is full, and another call will go on from {@link #position}. */
        FULL,
        /** The record at {@link #position} does not end in this block. */
        NEEDS_MORE,
        FAILED
    }

    /** A failure this near the end of a block that was cut in mid-line may be only the cut. */
    static final int CUT_MARGIN = 64;

    /** The JSON, then a zero byte and the padding that {@link Lexer} needs. */
    byte[] bytes = new byte[Lexer.PADDING];

    int length;
    /** The offset in the input of the first byte. */
    long offset;

    boolean startsLine;
    boolean endsLine;
    boolean isLast;
    LineEnds lineEnds = LineEnds.LINES;

    int position;
    ArrayState arrayState = ArrayState.OUTSIDE_ARRAY;

    /** Whether the parser is past its line's first value, or past an element of that which is no object. */
    boolean trailing;

    /** The offset at which the last line that was examined for the peer's sake ends. */
    long examinedTo;

    /** The offsets at which the peer's later rows in that line start, or null if they cannot be known. */
    @Nullable
    Queue<Long> peerRowStarts;

    /** Where a {@link LineSeparator}'s pieces are parsed, and whether parsing has stopped inside one. */
    private @Nullable Block piece;

    boolean isInPiece;

    Outcome outcome = Outcome.DONE;
    /** The records, good and bad, that the last call passed. */
    int records;

    @Nullable
    RecordFailure failure;

    /** Whether the rest of the line, or of an input whose records span lines, belongs to a bad record that has been taken. */
    boolean discarding;

    /** The last value that was rewritten from a looser dialect, as it was. Its strict form lies between the two positions. */
    private byte[] original = {};

    private int rewrittenStart;
    private int rewrittenEnd;

    void begin(long offset, boolean startsLine, LineEnds lineEnds) {
        this.offset = offset;
        this.startsLine = startsLine;
        this.lineEnds = lineEnds;
        length = 0;
        position = 0;
        arrayState = ArrayState.OUTSIDE_ARRAY;
        trailing = false;
        examinedTo = 0;
        isInPiece = false;
        failure = null;
        discarding = false;
        rewrittenStart = 0;
        rewrittenEnd = 0;
    }

    /** Takes a copy of all of an input. */
    void holdWhole(byte[] text, int from, int to) {
        if (capacity() < to - from) {
            ensureCapacity((int) ByteBuilder.capacityFor(to - from));
        }
        System.arraycopy(text, from, bytes, 0, to - from);
        endAt(to - from);
        isLast = true;
    }

    Block piece() {
        if (piece == null) {
            piece = new Block();
        }
        return piece;
    }

    /** All of a rewritten value has the offset at which it began. */
    long offsetOf(int index) {
        return offset + (isRewritten(index) ? rewrittenEnd - original.length : index);
    }

    /** Where the line at the position ends, or the block if line ends are whitespace. */
    int lineEnd() {
        return lineEnds.spansLines() ? length : Lexer.lineEnd(bytes, position, length);
    }

    boolean isRewritten(int index) {
        return index >= rewrittenStart && index < rewrittenEnd;
    }

    /** The text between two positions, which is the original if they enclose a rewritten value. */
    byte[] text(int start, int end) {
        return start == rewrittenStart && end == rewrittenEnd && start < end
                ? original
                : Arrays.copyOfRange(bytes, start, end);
    }

    /** Puts strict JSON in place of the text from the position to {@code end}. It ends there too, so that the tail can stay. */
    void rewrite(int end, byte[] strict) {
        original = Arrays.copyOfRange(bytes, position, end);
        int shift = strict.length > end ? strict.length + length / 4 : 0;
        if (shift > 0) {
            ensureCapacity(length + shift);
            System.arraycopy(bytes, end, bytes, end + shift, length - end);
            endAt(length + shift);
            offset -= shift;
        }
        rewrittenEnd = end + shift;
        rewrittenStart = rewrittenEnd - strict.length;
        position = rewrittenStart;
        System.arraycopy(strict, 0, bytes, position, strict.length);
    }

    int capacity() {
        return bytes.length - Lexer.PADDING;
    }

    void ensureCapacity(int needed) {
        if (capacity() < needed) {
            bytes = Arrays.copyOf(bytes, needed + Lexer.PADDING);
        }
    }

    void endAt(int length) {
        this.length = length;
        bytes[length] = 0;
    }

    /** Drops what has been parsed. */
    void compact() {
        boolean startsAfterLineFeed = position > 0 && bytes[position - 1] == '\n';
        System.arraycopy(bytes, position, bytes, 0, length - position);
        offset += position;
        rewrittenStart = Math.max(-1, rewrittenStart - position);
        rewrittenEnd = Math.max(0, rewrittenEnd - position);
        startsLine = position == 0 ? startsLine : startsAfterLineFeed;
        endAt(length - position);
        position = 0;
    }

    /** Takes in the block that follows this one. */
    void append(Block next) {
        if (capacity() < length + next.length) {
            ensureCapacity((int) ByteBuilder.capacityFor((long) length + next.length));
        }
        System.arraycopy(next.bytes, 0, bytes, length, next.length);
        endAt(length + next.length);
        endsLine = next.endsLine;
        isLast = next.isLast;
    }

    boolean mayBeCutAt(int index) {
        return !isLast && !endsBetweenRecords() && index >= length - CUT_MARGIN;
    }

    /** Whether a parser that has reached the end leaves nothing for the next block to know. */
    boolean endsBetweenRecords() {
        return endsLine && !lineEnds.spansLines();
    }
}
