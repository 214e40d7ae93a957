package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.internal.fetch.RangeSource.Version;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Streams that have read a range and may read another. Each may hold a connection, so the oldest make way. */
final class IdleStreams {
    private static final int MOST_STREAMS = 8;
    /** Flink reads through a gap of this size rather than seek past it, and would do so in many small requests. */
    private static final int LONGEST_SKIP = 1 << 20;

    private final List<Idle> idle = new ArrayList<>();
    private boolean closed;

    private record Idle(Path file, Version version, FSDataInputStream stream, long position) {}

    synchronized @Nullable FSDataInputStream take(Path file, Version version, long position) {
        for (int index = 0; index < idle.size(); index++) {
            Idle next = idle.get(index);
            long gap = position - next.position();
            if (next.file().equals(file) && next.version().equals(version) && (gap <= 0 || gap > LONGEST_SKIP)) {
                return idle.remove(index).stream();
            }
        }
        return null;
    }

    synchronized void keep(Path file, Version version, FSDataInputStream stream, long position) {
        idle.add(new Idle(file, version, stream, position));
        trim();
    }

    synchronized void close() {
        closed = true;
        trim();
    }

    private void trim() {
        while (idle.size() > (closed ? 0 : MOST_STREAMS)) {
            IOUtils.closeQuietly(idle.remove(0).stream());
        }
    }
}
