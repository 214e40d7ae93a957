package io.github.simdjsonarrow.internal.fetch;

import io.github.simdjsonarrow.Options;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.IOUtils;

/**
 * Decides what one task requests and when: first the ranges of the split that it reads, then those of the splits that it
 * will read next. It acts only when the task reads or waits, so a task that stops reading stops fetching.
 */
public final class Fetcher implements Closeable {
    /** What a host knows of the task. It is asked on the thread that reads. */
    public interface Task {
        /** Whether it has been cancelled without an interrupt. */
        default boolean isCancelled() {
            return false;
        }

        /** Takes the number of bytes that it has read and another thread has fetched. */
        default void countRead(int bytes) {}
    }

    /** A file up to this size is fetched with one request. */
    static final int SMALL_FILE = 1 << 20;

    /** What a task may request until it, or another of its scan, has read most of that. */
    private static final int FIRST_BYTES = 1536 << 10;

    private static final int FIRST_BYTES_READ = 1280 << 10;
    /** From then on it may be this many times as far ahead as the furthest task has read. */
    private static final int GROWTH = 16;
    /** A split of the size that Spark makes by default can be requested at once. */
    private static final int WIDEST_WINDOW = 144 << 20;

    /** What a smaller request or file counts as. */
    private static final int LEAST_COST = 64 << 10;

    private static final int SHORTEST_RANGE = 512 << 10;
    /** Ranges meet at multiples of this, since s3a's analytics stream fetches whole blocks of that size. */
    private static final int ALIGNMENT = 128 << 10;
    /** It leaves room for an array's header in a whole number of the heap's regions. */
    private static final int USUAL_RANGE = (4 << 20) - ALIGNMENT;

    private static final int LONGEST_RANGE = 16 << 20;
    /** A parser is about this much faster than one request, so a range of that part of its lead arrives in time. */
    private static final int LEAD_PER_RANGE = 6;

    private static final int POLL_MILLIS = 10;

    final Options options;
    final Pace pace;
    final Task task;

    private final Share share;
    private final List<FetchedSplit> opened = new ArrayList<>();
    private final Deque<FetchedSplit> expected = new ArrayDeque<>();
    /** The expected splits that have more to request. */
    private final Deque<FetchedSplit> unstarted = new ArrayDeque<>();

    private long requested;
    private long read;
    private boolean closed;

    public Fetcher(Options options, Pace pace, Task task) {
        this.options = options;
        this.pace = pace;
        this.share = new Share(options.get(Options.MAX_PREFETCH_MEMORY));
        this.task = task;
    }

    /** Whether it fetches this split. Any other is read from the source's own stream. */
    public boolean serves(RangeSource source, long start, long end) {
        long length = source.length();
        return options.get(Options.MAX_PREFETCH_MEMORY) > 0
                && RangeSource.isObjectStore(source.scheme())
                && start < Math.min(end, length)
                && source.listed().modified() > 0
                && (source.servesRanges() || takesOneRequest(source, start, end));
    }

    static boolean takesOneRequest(RangeSource source, long start, long end) {
        return source.isFetchedWhole() || (start == 0 && end >= source.length() && source.length() <= SMALL_FILE);
    }

    /** Says that a split is likely to be opened, after those that were announced before it. */
    public synchronized void expect(RangeSource source, long start, long end) {
        if (!closed && serves(source, start, end)) {
            FetchedSplit split = new FetchedSplit(this, source, start, end);
            expected.add(split);
            unstarted.add(split);
        }
    }

    /** A split that it {@link #serves}. If that was expected, those before it no longer are. */
    public synchronized FetchedSplit open(RangeSource source, long start, long end) {
        FetchedSplit split = expected.stream()
                .filter(next -> next.is(source, start, end))
                .findFirst()
                .orElse(null);
        if (split == null) {
            split = new FetchedSplit(this, source, start, end);
        } else {
            while (!split.equals(expected.getFirst())) {
                IOUtils.closeQuietly(takeExpected());
            }
            takeExpected();
        }
        opened.add(split);
        countRead(Math.max(0, LEAST_COST - (end - start)));
        return split;
    }

    /** Stops every request and drops every range. */
    @Override
    public synchronized void close() {
        closed = true;
        while (!expected.isEmpty()) {
            IOUtils.closeQuietly(takeExpected());
        }
        List.copyOf(opened).forEach(IOUtils::closeQuietly);
    }

    synchronized void forget(FetchedSplit split) {
        opened.remove(split);
    }

    synchronized void countRead(long bytes) {
        read += bytes;
        pace.furthest.accumulateAndGet(read, Math::max);
    }

    /** Waits for a range's bytes, and meanwhile uses the requests that become free. */
    byte[] await(Range range) throws IOException {
        while (!task.isCancelled() && !isClosed()) {
            requestAhead();
            byte[] bytes = range.await(POLL_MILLIS);
            if (bytes != null) {
                return bytes;
            }
        }
        throw new InterruptedIOException("the task was cancelled");
    }

    synchronized boolean isClosed() {
        return closed;
    }

    /** Requests a run's next range whatever the budget has left, because its reader needs it now. */
    synchronized void demand(Run run) {
        int length = nextLength(run);
        share.take(length);
        request(run, length);
    }

    private synchronized void requestAhead() {
        for (FetchedSplit split : opened) {
            if (!split.requestAhead(window())) {
                return;
            }
        }
        // Half is kept for an open split that may turn out to go on far past its end.
        long window = pace.filesDivide || opened.stream().allMatch(FetchedSplit::isWhole) ? window() : window() / 2;
        for (Iterator<FetchedSplit> splits = unstarted.iterator(); splits.hasNext(); ) {
            FetchedSplit split = splits.next();
            if (!split.requestAhead(window)) {
                return;
            }
            if (split.isRequested()) {
                splits.remove();
            }
        }
    }

    /** Requests a run up to so many of its bytes, and returns false if the window or the budget is full first. */
    synchronized boolean requestAhead(Run run, long most, long window) {
        while (run.unrequested() > 0 && run.requested() < most) {
            int length = nextLength(run);
            if ((isStarting() && requested + length > FIRST_BYTES) || !share.tryTake(length, window)) {
                return false;
            }
            request(run, length);
        }
        return true;
    }

    private void request(Run run, int length) {
        requested += Math.max(length, LEAST_COST);
        run.request(length, share);
    }

    /** A task with few requests to spend needs long ranges to fill its window. A file's head is one range. */
    private int nextLength(Run run) {
        long lead = opened.stream().anyMatch(split -> split.has(run)) ? run.lead() : share.held();
        long inTime = Math.min(lead / LEAD_PER_RANGE, USUAL_RANGE);
        long filling = Math.min(window() / (3L * share.mostRequests()), LONGEST_RANGE);
        long length = Math.max(SHORTEST_RANGE, Math.max(inTime, filling));
        boolean takesAll = run.unrequested() <= length + length / 4 || run.start == 0;
        return (int) (takesAll ? run.unrequested() : length - (run.start + run.requested() + length) % ALIGNMENT);
    }

    private boolean isStarting() {
        return pace.furthest.get() <= FIRST_BYTES_READ;
    }

    private long window() {
        long wanted = isStarting() ? FIRST_BYTES : Math.min(GROWTH * pace.furthest.get(), WIDEST_WINDOW);
        return Math.min(wanted, share.mostBytes());
    }

    private FetchedSplit takeExpected() {
        FetchedSplit split = expected.removeFirst();
        if (split.equals(unstarted.peekFirst())) {
            unstarted.removeFirst();
        }
        return split;
    }
}
