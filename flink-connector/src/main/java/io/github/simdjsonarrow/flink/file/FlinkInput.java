package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.io.Codec;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/** The stored bytes of a file on any of Flink's file systems. */
final class FlinkInput implements Input {
    private final Path file;
    private final long size;
    /** A local file is left to the core, which maps it. */
    private final @Nullable Input local;

    FlinkInput(Path file, long size) throws IOException {
        this.file = file;
        this.size = size;
        boolean isLocal = "file".equals(file.getFileSystem().getUri().getScheme());
        this.local = size > 0 && isLocal ? Engine.localFile(new File(file.getPath()).toPath()) : null;
    }

    /** The content of the split's whole file, with nothing fetched ahead. */
    static Input of(FileSourceSplit split) throws IOException {
        return Engine.file(new FlinkInput(split.path(), split.fileSize()), null);
    }

    /** By its name. Such a file is one split, bzip2 too, since a stored position counts rows from its start. */
    static boolean isCompressed(Path file) {
        return Codec.choose(file.getName(), null) != null;
    }

    @Override
    public String name() {
        return local == null ? file.toString() : local.name();
    }

    /** The size when the file was listed, which its splits share out. */
    @Override
    public long length() {
        return size;
    }

    @Override
    public InputStream open(long offset) throws IOException {
        if (local != null) {
            return local.open(offset);
        }
        FSDataInputStream stream = file.getFileSystem().open(file);
        try {
            if (offset > 0) {
                stream.seek(offset);
            }
            return stream;
        } catch (IOException | RuntimeException e) {
            stream.close();
            throw e;
        }
    }
}
