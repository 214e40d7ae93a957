package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.internal.fetch.RangeSource;
import java.io.IOException;
import java.io.InputStream;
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

    private final Path file;
    private final Version listed;
    /** Looked up on the task's thread, so that its safety net also closes the streams that other threads open. */
    private final FileSystem files;

    private final IdleStreams idle;
    private final boolean ownsStreams;

    /** Takes the streams that it shares with the task's other splits, or null to have its own. */
    FlinkObject(FileSourceSplit split, @Nullable IdleStreams shared) throws IOException {
        this.idle = shared == null ? new IdleStreams() : shared;
        this.ownsStreams = shared == null;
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
        FSDataInputStream reused = idle.take(file, listed, position);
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
            if (!isLast && count == length) {
                idle.keep(file, listed, stream, position + count);
                isKept = true;
            }
            return count;
        } finally {
            if (!isKept) {
                IOUtils.closeQuietly(stream);
            }
        }
    }

    @Override
    public void close() {
        if (ownsStreams) {
            idle.close();
        }
    }

    private static Object plugin(Object wrapped) {
        return wrapped instanceof WrappingProxy<?> proxy ? plugin(proxy.getWrappedDelegate()) : wrapped;
    }
}
