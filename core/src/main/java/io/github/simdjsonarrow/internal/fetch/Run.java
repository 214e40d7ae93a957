package io.github.simdjsonarrow.internal.fetch;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Consecutive ranges of an object, for one reader. Its fetcher's lock guards it. */
final class Run {
    private static final int FIRST_STEP = 64 << 10;
    private static final int LAST_STEP = 256 << 20;

    final RangeSource source;
    final long start;

    private final Deque<Range> ranges = new ArrayDeque<>();
    /** The first byte that has not been requested. */
    private long next;
    /** Where the reader is expected to stop. */
    private long end;
    /** By how much that was last put off. */
    private int step;

    Run(RangeSource source, long start, long end) {
        this.source = source;
        this.start = start;
        this.next = start;
        this.end = Math.min(end, source.length());
    }

    long requested() {
        return next - start;
    }

    long unrequested() {
        return end - next;
    }

    /** The bytes that lie between the reader and the next request. */
    long lead() {
        return ranges.isEmpty() ? 0 : next - ranges.getFirst().start;
    }

    void request(int length, Share share) {
        ranges.add(new Range(source, next, length, share));
        next += length;
    }

    /**
     * Drops what lies before a position, and returns the range that holds it, if that has been requested. A reader that
     * goes on for longer than was expected is expected to go on further each time, though first only to a likely stop.
     */
    @Nullable
    Range advanceTo(long position, long likelyStop) {
        while (!ranges.isEmpty() && ranges.getFirst().end <= position) {
            ranges.removeFirst().release();
        }
        if (position >= end - step / 2 && (position >= end || end != likelyStop)) {
            step = Math.max(FIRST_STEP, Math.min(4 * step, LAST_STEP));
            end = Math.min(end + step, end < likelyStop ? likelyStop : source.length());
        }
        return ranges.peekFirst();
    }

    void drop() {
        ranges.forEach(Range::release);
        ranges.clear();
        end = next;
    }
}
