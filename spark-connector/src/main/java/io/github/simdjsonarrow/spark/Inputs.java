package io.github.simdjsonarrow.spark;

import io.github.simdjsonarrow.Input;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.spark.sql.execution.datasources.CodecStreams;
import org.jspecify.annotations.Nullable;

/** Opens files through Hadoop, or directly where that would add nothing but a copy. */
final class Inputs {
    /** Besides Hadoop's codecs' own suffixes, those that Spark decompresses and the one that the core would. */
    private static final List<String> COMPRESSED = List.of(".gz", ".gzip", ".zstd");

    private final Configuration hadoop;
    private final CompressionCodecFactory codecs;

    Inputs(Configuration hadoop) {
        this.hadoop = hadoop;
        this.codecs = new CompressionCodecFactory(hadoop);
    }

    /** An input that may keep its file open between streams, until it is closed itself. */
    interface Source extends Input, Closeable {
        @Override
        default void close() throws IOException {}
    }

    boolean isCompressed(Path path) {
        String name = path.getName().toLowerCase(Locale.ROOT);
        return codecs.getCodec(path) != null || COMPRESSED.stream().anyMatch(name::endsWith);
    }

    /** The file, whose length is taken from the listing. Nothing is opened yet. */
    Source of(Path path, long length) throws IOException {
        if (isCompressed(path)) {
            return new Compressed(path.toString(), path, hadoop);
        }
        FileSystem files = path.getFileSystem(hadoop);
        LocalFileSystem local = LocalFiles.plain(files).orElse(null);
        if (local != null && !local.pathToFile(local.getChecksumFile(path)).exists()) {
            return new Local(
                    path.toString(), length, Input.of(local.pathToFile(path).toPath()));
        }
        return new Seekable(path, length, files);
    }

    private record Compressed(String name, Path path, Configuration hadoop) implements Source {
        @Override
        public long length() {
            return SEQUENTIAL;
        }

        @Override
        public InputStream open(long offset) {
            return CodecStreams.createInputStream(hadoop, path);
        }
    }

    private record Local(String name, long length, Input file) implements Source {
        @Override
        public InputStream open(long offset) throws IOException {
            try {
                return new Counted(file.open(offset));
            } catch (NoSuchFileException e) {
                // The only kind that Spark takes for a missing file.
                throw new FileNotFoundException(name + " does not exist");
            }
        }
    }

    /** Adds to Hadoop's statistics, from which Spark takes a task's input size. */
    private static final class Counted extends FilterInputStream {
        @SuppressWarnings("deprecation")
        private final FileSystem.Statistics statistics = FileSystem.getStatistics("file", RawLocalFileSystem.class);

        Counted(InputStream stream) {
            super(stream);
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            int count = in.read(into, from, length);
            statistics.incrementBytesRead(Math.max(count, 0));
            return count;
        }
    }

    /** Opens the file once, though a split looks at the file's start before it reads its own range. */
    private static final class Seekable implements Source {
        private final Path path;
        private final long length;
        private final FileSystem files;
        private @Nullable FSDataInputStream stream;

        Seekable(Path path, long length, FileSystem files) {
            this.path = path;
            this.length = length;
            this.files = files;
        }

        @Override
        public String name() {
            return path.toString();
        }

        @Override
        public long length() {
            return length;
        }

        @Override
        public InputStream open(long offset) throws IOException {
            if (stream == null) {
                stream = files.open(path);
            }
            stream.seek(offset);
            return CloseShieldInputStream.wrap(stream);
        }

        @Override
        public void close() throws IOException {
            if (stream != null) {
                stream.close();
            }
        }
    }
}
