package io.github.simdjsonarrow.internal.frame;

import io.github.simdjsonarrow.internal.frame.Block.ArrayState;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.ScanFailure;
import io.github.simdjsonarrow.internal.scan.Skipper;
import org.jspecify.annotations.Nullable;

/** Finds how far a syntax error reaches, and where records go on. Its answers do not depend on where the block ends. */
final class Recovery {
    /** Of the rest of an array or of a multi-line file, which may be gigabytes, this much is kept as the bad record's text. */
    static final int MOST_TEXT_BYTES = 1 << 20;

    /**
     * A bad record, and the state after it.
     *
     * @param end where its text ends, and parsing goes on
     * @param goesOn whether the record goes on past its text, to the end of the line or of the multi-line file
     */
    record Extent(int end, boolean goesOn, ArrayState arrayState, LineEnds lineEnds) {}

    private static final int NONE = -1;
    private static final int CUT = -2;

    /** Reading goes on there, to report the limit. */
    private static final int TOO_LARGE = -3;

    private final Lexer lexer;
    private final Skipper validator;
    private final int maxRecordSize;
    private final int mostText;
    private final boolean findsGluedRecords;

    Recovery(Lexer lexer, int maxRecordSize, boolean findsGluedRecords) {
        this.findsGluedRecords = findsGluedRecords;
        this.lexer = lexer;
        this.validator = new Skipper(lexer, true);
        this.maxRecordSize = maxRecordSize;
        this.mostText = Math.min(MOST_TEXT_BYTES, maxRecordSize / 2);
    }

    /** For the record at the block's position, which failed at {@code fault}. Null if only more input can tell. */
    @Nullable
    Extent extent(Block block, int fault) {
        return block.lineEnds.isWholeFile() ? inMultiLineFile(block, fault) : inLine(block);
    }

    /** The rest of the line or message is bad, up to a whole record that is glued to it. */
    private @Nullable Extent inLine(Block block) {
        byte[] json = block.bytes;
        boolean isCapped = block.arrayState != ArrayState.OUTSIDE_ARRAY;
        boolean mayStartRecord = false;
        int position = block.position;
        for (;
                position < block.length && (block.lineEnds.spansLines() || !Lexer.isLineEnd(json[position]));
                position++) {
            if (position - block.position == (isCapped ? mostText : maxRecordSize + 1)) {
                return new Extent(position, true, ArrayState.OUTSIDE_ARRAY, block.lineEnds);
            }
            byte next = json[position];
            int end = next == '{' && mayStartRecord && findsGluedRecords ? recordEnd(block, position) : NONE;
            if (end == CUT) {
                return null;
            }
            if (end == TOO_LARGE
                    || (end >= 0
                            && (json[end] == '{' || Separators.isControl(json[end]) || Lexer.isLineEnd(json[end])))) {
                break;
            }
            mayStartRecord = next == '}' || Separators.isControl(next) || (mayStartRecord && Separators.isBlank(next));
        }
        return position == block.length && !block.isLast
                ? null
                : new Extent(position, false, ArrayState.OUTSIDE_ARRAY, block.lineEnds);
    }

    /** The rest of the file is bad, unless the next line is a whole record. */
    private @Nullable Extent inMultiLineFile(Block block, int fault) {
        byte[] json = block.bytes;
        int start = block.position;
        int limit = Math.min(block.length, start + mostText);
        if (limit == block.length && !block.isLast) {
            return null;
        }
        // What follows an element with no comma may itself be that line.
        int lineEnd = block.arrayState == ArrayState.AFTER_ELEMENT && json[start] == '{'
                ? start
                : Lexer.lineEnd(json, start, limit);
        int next = Separators.skip(json, lineEnd, limit);
        lexer.begin(block.length, false);
        int end = next < limit && (json[next] == '{' || json[next] == '[') ? recordEnd(block, next) : NONE;
        if (end == CUT) {
            return null;
        }
        if (end >= 0 && (end == block.length || Lexer.isLineEnd(json[end]))) {
            return new Extent(lineEnd, false, ArrayState.OUTSIDE_ARRAY, LineEnds.LINES);
        }
        if (end >= 0 && json[end] == ',' && block.arrayState != ArrayState.OUTSIDE_ARRAY && fault <= lineEnd) {
            return new Extent(lineEnd, false, ArrayState.AFTER_COMMA, block.lineEnds);
        }
        return new Extent(limit, true, ArrayState.OUTSIDE_ARRAY, block.lineEnds);
    }

    /** The position after the value at a bracket and the blanks that follow it. */
    private int recordEnd(Block block, int start) {
        int end;
        boolean isValid = true;
        try {
            end = lexer.skipWhitespace(block.bytes, validator.skip(block.bytes, start, 0));
        } catch (ScanFailure failure) {
            end = failure.position();
            isValid = false;
        }
        return end - start > maxRecordSize ? TOO_LARGE : block.mayBeCutAt(end) ? CUT : isValid ? end : NONE;
    }
}
