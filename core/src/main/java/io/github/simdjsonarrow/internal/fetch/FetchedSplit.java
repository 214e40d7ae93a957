package io.github.simdjsonarrow.internal.fetch;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.fetch.RangeSource.Version;
import io.github.simdjsonarrow.internal.io.BulkStream;
import io.github.simdjsonarrow.internal.io.Compression;
import io.github.simdjsonarrow.internal.option.Profile;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stored bytes of an object, of which two parts are fetched before they are asked for: its head, which shows how it
 * is framed and is kept for every later look, and the body of one split. Any other part is fetched when it is read.
 */
public final class FetchedSplit implements Input, Closeable {
    /** All that deciding on the framing looks at. */
    private static final int HEAD_BYTES = 64 << 10;
    /** What most last lines of a split end within. */
    private static final int TAIL_BYTES = 64 << 10;
    /** What is fetched for a stream that starts anywhere else, which is enough for a sample. */
    private static final int DETOUR_BYTES = (1 << 20) + TAIL_BYTES;
    /** The part of a body that is risked before the head has shown that the split has lines of its own. */
    private static final int RISKED_PART = 32;

    private final Fetcher fetcher;
    private final RangeSource source;
    private final long start;
    private final long end;
    private final long headEnd;
    private final Run head;
    private final Run body;
    /** The body, unless a stream is done with it, and the runs of any other streams. */
    private final List<Run> runs = new ArrayList<>();

    private boolean bodyTaken;
    private boolean closed;
    private volatile boolean anyRead;
    /** Whether the object was found to have changed, in time to read it from the source's own stream. */
    private volatile boolean readsAnew;

    FetchedSplit(Fetcher fetcher, RangeSource source, long start, long end) {
        this.fetcher = fetcher;
        this.source = source;
        this.start = start;
        this.end = Math.min(end, source.length());
        this.headEnd =
                Fetcher.takesOneRequest(source, start, end) ? source.length() : Math.min(HEAD_BYTES, source.length());
        this.head = new Run(source, 0, headEnd);
        // A line starts at the split's first offset only if the byte before it ends one.
        this.body = new Run(source, Math.max(headEnd, start - 1), likelyStop());
        runs.add(body);
    }

    @Override
    public String name() {
        return source.name();
    }

    @Override
    public long length() {
        return source.length();
    }

    /** Nothing is waited for before the first read, which is also where a missing file shows. */
    @Override
    public InputStream open(long offset) {
        return new Reading(offset);
    }

    /** Says whether the split has turned out to hold just the lines in its range, as the next ones then probably do. */
    public void noteFraming(boolean holdsOwnLines) {
        if (!isWhole()) {
            fetcher.pace.filesDivide = holdsOwnLines;
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (fetcher) {
            closed = true;
            dropAll();
            fetcher.forget(this);
        }
        source.close();
    }

    boolean is(RangeSource other, long otherStart, long otherEnd) {
        return start == otherStart
                && end == Math.min(otherEnd, other.length())
                && source.listed().equals(other.listed())
                && source.name().equals(other.name());
    }

    /** Returns false if there was no room for all that it wants. */
    boolean requestAhead(long window) {
        boolean isSure = start == 0 || bodyTaken || fetcher.pace.filesDivide;
        boolean hadRoom = fetcher.requestAhead(head, Long.MAX_VALUE, window);
        for (Run run : runs) {
            long most = isSure || !run.equals(body) ? Long.MAX_VALUE : (end - start) / RISKED_PART - Fetcher.SMALL_FILE;
            hadRoom = hadRoom && fetcher.requestAhead(run, most, window);
        }
        return hadRoom;
    }

    boolean isRequested() {
        return head.unrequested() <= 0 && body.unrequested() <= 0;
    }

    boolean has(Run run) {
        return runs.contains(run);
    }

    boolean isWhole() {
        return start == 0 && end == source.length();
    }

    private long likelyStop() {
        return Math.min(end + TAIL_BYTES, source.length());
    }

    private void dropAll() {
        head.drop();
        runs.forEach(Run::drop);
        runs.clear();
    }

    /**
     * Goes over to the object as it now is, or throws if rows of two versions could then meet: in this split, or with
     * those of the file's other splits.
     */
    private void followChange(Version current) throws IOException {
        long listed = source.length();
        if (current.length() < listed) {
            throw new EOFException("it had %d bytes when it was listed, but is now shorter".formatted(listed));
        }
        // Text is read only as far as the listed length, but compressed data to its end.
        boolean isReadWhole = isWhole()
                && (current.length() == listed || Compression.ofName(name()).isPresent());
        boolean hasGrown = current.length() > listed && RangeSource.allowsAppends(source.scheme());
        if (anyRead || !(isReadWhole || hasGrown)) {
            throw new IOException(
                    "it has been replaced since it was listed; list it again, or if its content is the same set %s to 0"
                            .formatted(Profile.of(fetcher.options).spell(Options.MAX_PREFETCH_MEMORY)));
        }
        synchronized (fetcher) {
            readsAnew = true;
            dropAll();
        }
    }

    private final class Reading extends BulkStream {
        private long position;
        private @Nullable Run run;
        private @Nullable InputStream anew;

        Reading(long position) {
            this.position = position;
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            if (!readsAnew) {
                try {
                    return position < source.length() ? readFetched(into, from, length) : -1;
                } catch (Replaced change) {
                    followChange(change.current);
                }
            }
            if (anew == null) {
                anew = source.open(position);
            }
            return anew.read(into, from, length);
        }

        @Override
        public void close() throws IOException {
            synchronized (fetcher) {
                if (run != null && runs.remove(run)) {
                    run.drop();
                }
            }
            if (anew != null) {
                anew.close();
            }
        }

        private int readFetched(byte[] into, int from, int length) throws IOException {
            Range range = rangeHere();
            byte[] bytes = fetcher.await(range);
            int count = (int) Math.min(length, range.end - position);
            System.arraycopy(bytes, (int) (position - range.start), into, from, count);
            anyRead = true;
            position += count;
            fetcher.countRead(count);
            fetcher.task.countRead(count);
            return count;
        }

        private Range rangeHere() throws IOException {
            synchronized (fetcher) {
                if (closed || fetcher.isClosed()) {
                    throw new IOException("the reader is closed");
                }
                Run here = position < headEnd ? head : ownRun();
                long at = position < headEnd ? 0 : position;
                Range range = here.advanceTo(at, likelyStop());
                while (range == null) {
                    fetcher.demand(here);
                    range = here.advanceTo(at, likelyStop());
                }
                return range;
            }
        }

        private Run ownRun() {
            if (run == null && !bodyTaken && position == body.start) {
                bodyTaken = true;
                run = body;
            } else if (run == null) {
                run = new Run(source, position, position + DETOUR_BYTES);
                runs.add(0, run);
            }
            return run;
        }
    }
}
