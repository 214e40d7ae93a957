package io.github.simdjsonarrow.spark.io;

import java.io.Serializable;
import java.net.URI;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A range of a file, and what the listing said about that file. */
public record FilePart(
        URI file, long fileLength, long modified, @Nullable String etag, long start, long end) implements Serializable {
    public static FilePart of(FileStatus file, long start, long end) {
        return new FilePart(
                file.getPath().toUri(), file.getLen(), file.getModificationTime(), etagOf(file), start, end);
    }

    public static @Nullable String etagOf(@Nullable FileStatus file) {
        String etag = file instanceof EtagSource tagged ? tagged.getEtag() : null;
        return etag == null || etag.isEmpty() ? null : etag;
    }

    public Path path() {
        return new Path(file);
    }
}
