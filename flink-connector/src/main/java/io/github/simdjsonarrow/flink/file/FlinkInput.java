package io.github.simdjsonarrow.flink.file;

import io.airlift.compress.MalformedInputException;
import io.github.simdjsonarrow.BulkStream;
import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Printable;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file on any of Flink's file systems, decompressed if its name says so. Its I/O errors name it. */
public final class FlinkInput implements Input {
    private final Path file;
    private final long size;
    private final @Nullable Compression compression;
    /** A plain local file is left to the core, which maps it. */
    private final @Nullable Input local;

    FlinkInput(Path file, long size) throws IOException {
        this.file = file;
        this.size = size;
        this.compression = size == 0 ? null : Compression.of(file).orElse(null);
        boolean isLocal = "file".equals(file.getFileSystem().getUri().getScheme());
        this.local = compression == null && size > 0 && isLocal ? Input.of(new File(file.getPath()).toPath()) : null;
    }

    /** The split's whole file. */
    public static Input of(FileSourceSplit split) throws IOException {
        return new FlinkInput(split.path(), split.fileSize());
    }

    @Override
    public String name() {
        return local == null ? file.toString() : local.name();
    }

    /** The size when the file was listed, which its splits share out. */
    @Override
    public long length() {
        return compression == null ? size : SEQUENTIAL;
    }

    @Override
    public InputStream open(long offset) throws IOException {
        try {
            return new Content(local == null ? openThroughFlink(offset) : local.open(offset), offset);
        } catch (IOException e) {
            throw named(e);
        }
    }

    private InputStream openThroughFlink(long offset) throws IOException {
        FSDataInputStream stream = file.getFileSystem().open(file);
        try {
            if (offset > 0) {
                stream.seek(offset);
            }
            return compression == null ? stream : compression.decompress(stream);
        } catch (IOException | RuntimeException e) {
            stream.close();
            throw e;
        }
    }

    private IOException named(Exception cause) {
        String reason = cause instanceof EOFException && compression != null
                ? "the compressed data is cut off"
                : cause.toString();
        return new IOException("cannot read " + Printable.of(name()) + ": " + reason, cause);
    }

    /** Refuses to end before the listed size, so that what is left of a file does not pass for all of it. */
    private final class Content extends BulkStream {
        private final InputStream stream;
        private long position;

        Content(InputStream stream, long position) {
            this.stream = stream;
            this.position = position;
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            try {
                int count = stream.read(into, from, length);
                if (count < 0 && position < length()) {
                    throw new EOFException(
                            "it had %d bytes when it was listed, but ends after %d".formatted(size, position));
                }
                position += Math.max(count, 0);
                return count;
            } catch (IOException | MalformedInputException e) {
                throw named(e);
            }
        }

        @Override
        public void close() throws IOException {
            stream.close();
        }
    }
}
