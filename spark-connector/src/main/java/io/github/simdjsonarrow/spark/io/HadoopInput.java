package io.github.simdjsonarrow.spark.io;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.internal.connector.Engine;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.NoSuchFileException;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FutureDataInputStreamBuilder;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.util.functional.FutureIO;
import org.jspecify.annotations.Nullable;

/**
 * A file's bytes as they are stored, read through Hadoop, or directly where Hadoop would add only a copy. Hadoop opens it
 * once, though a split looks at its start before its own range.
 */
final class HadoopInput implements Input, Closeable {
    static final String LENGTH = "fs.option.openfile.length";
    static final String POLICY = "fs.option.openfile.read.policy";

    private final Path path;
    private final long length;
    private final @Nullable Input local;
    private final IOSupplier<FSDataInputStream> opener;
    private @Nullable FSDataInputStream stream;

    HadoopInput(Path path, long length, FileSystem files) {
        // The length saves an object store a request.
        this(
                path,
                length,
                files,
                () -> FutureIO.awaitFuture(sequentially(files, path)
                        .opt(LENGTH, Long.toString(length))
                        .build()));
    }

    HadoopInput(Path path, long length, FileSystem files, IOSupplier<FSDataInputStream> opener) {
        this.path = path;
        this.length = length;
        this.opener = opener;
        this.local = LocalFiles.plain(files)
                .filter(disk -> !disk.pathToFile(disk.getChecksumFile(path)).exists())
                .map(disk -> Engine.localFile(disk.pathToFile(path).toPath()))
                .orElse(null);
    }

    /** The policy keeps an object store from fetching in small ranges. */
    static FutureDataInputStreamBuilder sequentially(FileSystem files, Path path) throws IOException {
        return files.openFile(path).opt(POLICY, "sequential");
    }

    @Override
    public String name() {
        return path.toString();
    }

    @Override
    public long length() {
        return length;
    }

    /** The stream stops when its task is cancelled. Spark looks only between rows, and a long run of records may give none. */
    @Override
    public InputStream open(long offset) throws IOException {
        return new ProxyInputStream(local == null ? openThroughHadoop(offset) : openDirectly(local, offset)) {
            @Override
            protected void beforeRead(int wanted) throws IOException {
                if (Failures.isCancelled()) {
                    throw new InterruptedIOException("the task was cancelled");
                }
            }
        };
    }

    /** Makes it look to Spark as if Hadoop had read the file, from whose statistics it takes a task's input size. */
    private InputStream openDirectly(Input file, long offset) throws IOException {
        @SuppressWarnings("deprecation")
        FileSystem.Statistics statistics = FileSystem.getStatistics("file", RawLocalFileSystem.class);
        try {
            return new ProxyInputStream(file.open(offset)) {
                @Override
                protected void afterRead(int count) {
                    statistics.incrementBytesRead(Math.max(count, 0));
                }
            };
        } catch (NoSuchFileException e) {
            // The only kind that Spark takes for a missing file.
            throw new FileNotFoundException(path + " does not exist");
        }
    }

    private InputStream openThroughHadoop(long offset) throws IOException {
        if (stream == null) {
            stream = opener.get();
        }
        if (offset != stream.getPos()) {
            stream.seek(offset);
        }
        return CloseShieldInputStream.wrap(stream);
    }

    @Override
    public void close() throws IOException {
        if (stream != null) {
            stream.close();
            stream = null;
        }
    }
}
