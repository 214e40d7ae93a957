package io.github.simdjsonarrow.internal.frame;

import io.github.simdjsonarrow.internal.frame.Block.ArrayState;
import io.github.simdjsonarrow.internal.option.PeerReader;
import io.github.simdjsonarrow.internal.scan.Lexer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Counts the rows that the host's own reader gives for a batch's records: one for each object that leads its line. */
final class PeerRows {
    /** Jackson refuses a longer key or, far past this, string. */
    private static final int USUAL_RECORD_BYTES = 50_000;

    /** If it is given, it has the last word on unusual lines. */
    private final @Nullable PeerReader peer;

    private final Gaps withNoRow = new Gaps();

    PeerRows(@Nullable PeerReader peer) {
        this.peer = peer;
    }

    void clear() {
        withNoRow.clear();
    }

    /** The rows for that many of the batch's first records. */
    int among(int records) {
        return records - withNoRow.before(records);
    }

    /** Adds a run of records to the block's count. Each is an object on a line of its own. */
    void countRun(Block block, int start, RecordSink.Run run, boolean isUnusual) {
        if (peer == null || !(isUnusual || run.end() - start > USUAL_RECORD_BYTES)) {
            block.records += run.records();
            return;
        }
        for (int line = start; line < run.end(); ) {
            int end = lineFeed(block.bytes, line, run.end());
            count(block, line, end, true, isUnusual);
            line = end + 1;
        }
    }

    /** Adds one record to the block's count. */
    void count(Block block, int start, int end, boolean isObject, boolean isUnusual) {
        block.records++;
        int rows = isObject && !block.trailing ? 1 : 0;
        if (peer != null) {
            rows = exactRows(peer, block, start, end, rows, !isObject || isUnusual);
        }
        if (rows != 1) {
            withNoRow.add(block.records, 1 - rows);
        }
        block.trailing |= !isObject;
    }

    private static int exactRows(PeerReader peer, Block block, int start, int end, int usualRows, boolean isUnusual) {
        boolean spansLines = block.lineEnds.spansLines() && lineFeed(block.bytes, start, end) < end;
        boolean isInDoubt = isUnusual
                || (!spansLines && end - start > USUAL_RECORD_BYTES)
                || (block.arrayState == ArrayState.ARRAY_START && !peer.streamsArrays());
        if (isInDoubt && !block.trailing && block.offset + start >= block.examinedTo) {
            examineLine(peer, block, start);
        }
        if (block.offset + start >= block.examinedTo || block.peerRowStarts == null) {
            return spansLines ? 0 : usualRows;
        }
        int rows = 0;
        for (; !block.peerRowStarts.isEmpty() && block.peerRowStarts.peek() < block.offset + end; rows++) {
            block.peerRowStarts.remove();
        }
        return rows;
    }

    /** Leaves the starts of the rows from this record on in the block, unless it has only a part of their array's line. */
    private static void examineLine(PeerReader peer, Block block, int record) {
        int from = record;
        while (from > 0 && block.bytes[from - 1] != '\n') {
            from--;
        }
        int to = lineFeed(block.bytes, record, block.length);
        boolean isInArray = block.arrayState != ArrayState.OUTSIDE_ARRAY;
        boolean isWhole = (from > 0 || block.startsLine) && (to < block.length || block.isLast);
        block.examinedTo = block.offset + to;
        block.peerRowStarts = null;
        if (isWhole || !isInArray) {
            Queue<Long> starts = new ArrayDeque<>();
            peer.findRows(block.bytes, from, to, row -> {
                if (row >= record || !isInArray) {
                    starts.add(block.offset + row);
                }
            });
            block.peerRowStarts = starts;
        }
    }

    private static int lineFeed(byte[] bytes, int from, int limit) {
        int position = Lexer.lineEnd(bytes, from, limit);
        while (position < limit && bytes[position] != '\n') {
            position = Lexer.lineEnd(bytes, position + 1, limit);
        }
        return position;
    }
}
