package io.github.simdjsonarrow.spark;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.TaskContext;

/** Local files under the scheme {@code faulty}, which go wrong past their first bytes in the way that the path names. */
public final class FaultyFileSystem extends RawLocalFileSystem {
    static final Map<String, String> SETTINGS = Map.of("fs.faulty.impl", FaultyFileSystem.class.getName());
    static final int SOUND_BYTES = 100_000;
    static final String JOB_GROUP = "cancelled";
    static final AtomicInteger OPEN_STREAMS = new AtomicInteger();
    static final AtomicInteger OPENINGS = new AtomicInteger();
    static final AtomicLong BYTES_READ = new AtomicLong();

    @Override
    public URI getUri() {
        return URI.create("faulty:///");
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        FileStatus local = super.getFileStatus(path);
        return new FileStatus(
                local.getLen(),
                local.isDirectory(),
                1,
                local.getBlockSize(),
                local.getModificationTime(),
                local.getPath());
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        return new FSDataInputStream(new Reading(super.open(path, bufferSize), path.getName()));
    }

    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, FsPermission permission)
            throws IOException {
        return new Filling(super.createOutputStreamWithMode(path, append, permission));
    }

    private static final class Reading extends FSInputStream {
        private final FSDataInputStream file;
        private final String name;
        private boolean closed;

        Reading(FSDataInputStream file, String name) {
            this.file = file;
            this.name = name;
            OPEN_STREAMS.incrementAndGet();
            OPENINGS.incrementAndGet();
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            if (getPos() >= SOUND_BYTES && name.startsWith("broken")) {
                throw new IOException("Input/output error");
            }
            if (getPos() >= SOUND_BYTES && name.startsWith("cancelling")) {
                Sparks.SPARK.sparkContext().cancelJobGroup(JOB_GROUP);
                while (!TaskContext.get().isInterrupted()) {
                    Thread.onSpinWait();
                }
            }
            int most = name.startsWith("short") ? 1 + (int) (getPos() % 7) : 4096;
            int count = file.read(into, from, Math.min(length, most));
            BYTES_READ.addAndGet(Math.max(count, 0));
            return count;
        }

        @Override
        public int read() throws IOException {
            return file.read();
        }

        @Override
        public void seek(long position) throws IOException {
            file.seek(position);
        }

        @Override
        public long getPos() throws IOException {
            return file.getPos();
        }

        @Override
        public boolean seekToNewSource(long position) {
            return false;
        }

        @Override
        public void close() throws IOException {
            file.close();
            OPEN_STREAMS.addAndGet(closed ? 0 : -1);
            closed = true;
        }
    }

    private static final class Filling extends FilterOutputStream {
        private long written;
        private boolean closed;

        Filling(OutputStream file) {
            super(file);
            OPEN_STREAMS.incrementAndGet();
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            written += length;
            if (written > SOUND_BYTES) {
                throw new IOException("No space left on device");
            }
            out.write(bytes, from, length);
        }

        @Override
        public void close() throws IOException {
            out.close();
            OPEN_STREAMS.addAndGet(closed ? 0 : -1);
            closed = true;
        }
    }
}
