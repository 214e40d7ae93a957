package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.internal.fetch.RangeSource;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.WrappingProxy;
import org.jspecify.annotations.Nullable;

/**
 * An object on one of Flink's file systems. These cannot be asked for a range, and opening a stream costs a request, so
 * a few streams are taught to read at random and are used again.
 */
final class FlinkObject implements RangeSource {
    /** The plugins that are built on Hadoop's streams. Those of Presto and the native one always ask for all the rest. */
    private static final Set<String> PLUGINS_WITH_RANGES = Set.of("FlinkS3FileSystem", "GSFileSystem");
    /** Each may hold a connection. */
    private static final int MOST_IDLE_STREAMS = 3;
    /** Flink reads through a gap of this size rather than seek past it, and would do so in many small requests. */
    private static final int LONGEST_SKIP = 1 << 20;

    private final Path file;
    private final Version listed;
    /** Looked up on the task's thread, so that its safety net also closes the streams that other threads open. */
    private final FileSystem files;

    private final List<Idle> idle = new ArrayList<>();
    private boolean closed;

    private record Idle(FSDataInputStream stream, long position) {}

    FlinkObject(FileSourceSplit split) throws IOException {
        this.file = split.path();
        this.listed = new Version(split.fileSize(), split.fileModificationTime());
        this.files = file.getFileSystem();
    }

    @Override
    public String name() {
        return file.toString();
    }

    @Override
    public String scheme() {
        return file.toUri().getScheme();
    }

    @Override
    public Version listed() {
        return listed;
    }

    @Override
    public Version current() throws IOException {
        FileStatus status = files.getFileStatus(file);
        return new Version(status.getLen(), status.getModificationTime());
    }

    @Override
    public boolean servesRanges() {
        return PLUGINS_WITH_RANGES.contains(plugin(files).getClass().getSimpleName());
    }

    @Override
    public boolean isPinned() {
        return false;
    }

    @Override
    public InputStream open(long offset) throws IOException {
        return new FlinkInput(file, length()).open(offset);
    }

    @Override
    public int read(long position, byte[] into, int from, int length) throws IOException {
        FSDataInputStream reused = takeIdle(position);
        FSDataInputStream stream = reused == null ? files.open(file) : reused;
        boolean isLast = position + length >= length();
        boolean isKept = false;
        try {
            if (reused == null && !isLast) {
                // After one seek backwards, a stream asks only for what is read. This is the cheapest way to make one.
                stream.seek(length() - 1);
                int unused = stream.read();
            }
            stream.seek(position);
            int count = stream.readNBytes(into, from, length);
            isKept = !isLast && count == length && keep(new Idle(stream, position + count));
            return count;
        } finally {
            if (!isKept) {
                IOUtils.closeQuietly(stream);
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        idle.forEach(unused -> IOUtils.closeQuietly(unused.stream()));
        idle.clear();
    }

    private static Object plugin(Object wrapped) {
        return wrapped instanceof WrappingProxy<?> proxy ? plugin(proxy.getWrappedDelegate()) : wrapped;
    }

    private synchronized @Nullable FSDataInputStream takeIdle(long position) {
        for (int index = 0; index < idle.size(); index++) {
            long gap = position - idle.get(index).position();
            if (gap <= 0 || gap > LONGEST_SKIP) {
                return idle.remove(index).stream();
            }
        }
        return null;
    }

    private synchronized boolean keep(Idle stream) {
        return !closed && idle.size() < MOST_IDLE_STREAMS && idle.add(stream);
    }
}
