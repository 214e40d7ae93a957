package io.github.simdjsonarrow.internal.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.option.HostOptions;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.Words;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Text that takes the place of line ends. It cuts the input into pieces, each of which is read as a message is. */
final class LineSeparator {
    private final byte[] text;
    private final boolean isLineEnds;

    private LineSeparator(String separator) {
        text = separator.getBytes(UTF_8);
        isLineEnds = separator.matches("[\r\n]+");
    }

    static @Nullable LineSeparator of(Options options) {
        return options.find(HostOptions.LINE_SEPARATOR).map(LineSeparator::new).orElse(null);
    }

    int length() {
        return text.length;
    }

    /** Whether two may overlap, as in {@code |||}, so that they can be found only by reading from the start. */
    boolean mayOverlap() {
        return IntStream.range(1, text.length)
                .anyMatch(shift -> Arrays.equals(text, 0, text.length - shift, text, shift, text.length));
    }

    boolean isAt(byte[] bytes, int position, int limit) {
        int matched = 0;
        while (matched < text.length && position + matched < limit && bytes[position + matched] == text[matched]) {
            matched++;
        }
        return matched == text.length;
    }

    /** The position of the first in padded bytes, or the limit. */
    int find(byte[] bytes, int from, int limit) {
        int position = indexOf(text[0], bytes, from, limit);
        while (position < limit && !isAt(bytes, position, limit)) {
            position = indexOf(text[0], bytes, position + 1, limit);
        }
        return position;
    }

    /** Moves the block's next piece into another block, and returns false if it has no whole one. */
    boolean takePiece(Block block, Block piece) {
        int start = block.position;
        int end = plainLinesEnd(block);
        boolean isLines = end > start;
        end = isLines ? end : find(block.bytes, start, block.length);
        if (!isLines && end == block.length && (start == end || !block.isLast)) {
            return false;
        }
        piece.begin(block.offset + start, true, isLines ? LineEnds.LINES : LineEnds.MESSAGE);
        piece.holdWhole(block.bytes, start, end);
        block.position = isLines ? end : Math.min(end + text.length, block.length);
        return true;
    }

    /** Passes the pieces that are ordinary lines, which are far quicker to read together. */
    private int plainLinesEnd(Block block) {
        int end = block.position;
        while (isLineEnds) {
            int lineEnd = Lexer.lineEnd(block.bytes, end, block.length);
            if (!isAt(block.bytes, lineEnd, block.length)) {
                break;
            }
            end = lineEnd + text.length;
        }
        return end;
    }

    private static int indexOf(byte value, byte[] bytes, int from, int limit) {
        long repeated = (value & 0xFFL) * 0x0101_0101_0101_0101L;
        for (int position = from; position < limit; position += Long.BYTES) {
            long marks = Words.markEqual(Words.load(bytes, position) ^ repeated, '\0');
            if (marks != 0) {
                return Math.min(position + Words.firstMarked(marks), limit);
            }
        }
        return limit;
    }
}
