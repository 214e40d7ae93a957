package io.github.simdjsonarrow.flink;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.RecoverableFsDataOutputStream;
import org.apache.flink.core.fs.local.LocalDataInputStream;
import org.apache.flink.core.fs.local.LocalDataOutputStream;
import org.apache.flink.core.fs.local.LocalFileStatus;
import org.apache.flink.core.fs.local.LocalFileSystem;
import org.apache.flink.core.fs.local.LocalRecoverableFsDataOutputStream;
import org.apache.flink.core.fs.local.LocalRecoverableWriter;

/** The local disk under another scheme. Every read is short, and words in a path bring on worse faults. */
final class FaultyFileSystem extends LocalFileSystem {
    /** Reading fails half way through the file. */
    static final String BAD_SECTOR = "bad-sector";
    /** The stream ends half way through the file. */
    static final String ENDS_EARLY = "ends-early";
    /** The folder cannot be listed. */
    static final String UNLISTED = "unlisted";
    /** A file that is written has room for this much. */
    static final int DISK_BYTES = 1000;

    /** The streams that have not been closed. */
    static final Set<AutoCloseable> OPEN = ConcurrentHashMap.newKeySet();

    private static final String SCHEME = "faulty";
    private static final int LONGEST_READ = 13;

    /** How Flink finds it. */
    public static final class Factory implements FileSystemFactory {
        @Override
        public String getScheme() {
            return SCHEME;
        }

        @Override
        public FileSystem create(URI uri) {
            return new FaultyFileSystem();
        }
    }

    static String uriOf(java.nio.file.Path local) {
        return SCHEME + "://" + local;
    }

    @Override
    public URI getUri() {
        return URI.create(SCHEME + ":///");
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        super.getFileStatus(path);
        return new LocalFileStatus(pathToFile(path), this);
    }

    @Override
    public FileStatus[] listStatus(Path folder) throws IOException {
        if (folder.getName().contains(UNLISTED)) {
            throw new IOException("Connection reset");
        }
        return super.listStatus(folder);
    }

    @Override
    public FSDataInputStream open(Path path) throws IOException {
        return new Reading(pathToFile(path));
    }

    @Override
    public FSDataOutputStream create(Path path, WriteMode mode) throws IOException {
        super.create(path, mode).close();
        return new Writing(pathToFile(path));
    }

    @Override
    public LocalRecoverableWriter createRecoverableWriter() {
        return new LocalRecoverableWriter(this) {
            @Override
            public RecoverableFsDataOutputStream open(Path path) throws IOException {
                File target = pathToFile(path);
                Files.createDirectories(target.toPath().getParent());
                return new WritingRecoverably(target);
            }
        };
    }

    private static void requireRoom(FSDataOutputStream stream, int length) throws IOException {
        if (stream.getPos() + length > DISK_BYTES) {
            throw new IOException("No space left on device");
        }
    }

    private static final class Reading extends LocalDataInputStream {
        private final String name;
        private final long half;

        Reading(File file) throws IOException {
            super(file);
            name = file.getName();
            half = file.length() / 2;
            OPEN.add(this);
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            long position = getPos();
            if (position >= half && name.contains(BAD_SECTOR)) {
                throw new IOException("Input/output error");
            }
            return position >= half && name.contains(ENDS_EARLY)
                    ? -1
                    : super.read(into, from, (int) Math.min(length, 1 + position % LONGEST_READ));
        }

        @Override
        public void close() throws IOException {
            OPEN.remove(this);
            super.close();
        }
    }

    private static final class Writing extends LocalDataOutputStream {
        Writing(File file) throws IOException {
            super(file);
            OPEN.add(this);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            requireRoom(this, length);
            super.write(bytes, from, length);
        }

        @Override
        public void close() throws IOException {
            OPEN.remove(this);
            super.close();
        }
    }

    private static final class WritingRecoverably extends LocalRecoverableFsDataOutputStream {
        WritingRecoverably(File target) throws IOException {
            super(target, LocalRecoverableWriter.generateStagingTempFilePath(target));
            OPEN.add(this);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            requireRoom(this, length);
            super.write(bytes, from, length);
        }

        @Override
        public void close() throws IOException {
            OPEN.remove(this);
            super.close();
        }
    }
}
