package io.github.simdjsonarrow.spark.io;

import static io.github.simdjsonarrow.NdjsonException.UNKNOWN;

import io.github.simdjsonarrow.NdjsonException.Location;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.frame.Split;
import io.github.simdjsonarrow.internal.io.Codec;
import io.github.simdjsonarrow.internal.io.FileInput;
import java.io.Closeable;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** Hands files to the core, each with the codec that Hadoop has for it. */
public final class Inputs {
    private static final Pattern ARCHIVE = Pattern.compile("\\.(zip|tar|tgz|tar\\.gz)$", Pattern.CASE_INSENSITIVE);

    private final Configuration hadoop;
    private final CompressionCodecFactory codecs;

    public Inputs(Configuration hadoop) {
        this.hadoop = hadoop;
        this.codecs = new CompressionCodecFactory(hadoop);
    }

    /** A split, and the source to close after it. */
    public record Range(Split split, Closeable source) implements Closeable {
        @Override
        public void close() throws IOException {
            source.close();
        }
    }

    public boolean isCompressed(Path path) {
        return Codec.choose(path.getName(), hadoopCodec(path)) != null;
    }

    public boolean isSplittable(Path path) {
        return Codec.isSplittable(Codec.choose(path.getName(), hadoopCodec(path)));
    }

    /** The lines that belong to a range of a file, whose length is taken from the listing. Nothing is opened yet. */
    public Range range(Path path, long length, long start, long end, Options options) throws IOException {
        if (ARCHIVE.matcher(path.getName()).find() && readsArchives()) {
            // Not left to the parser, since PERMISSIVE would make rows of an archive's bytes.
            throw Engine.profileOf(options)
                    .failure(
                            "an archive cannot be read",
                            new Location(path.toString(), UNKNOWN, UNKNOWN, "", ""),
                            "unpack it first");
        }
        HadoopInput stored = new HadoopInput(path, length, path.getFileSystem(hadoop));
        FileInput file = Engine.file(stored, hadoopCodec(path));
        return new Range(Split.ofStored(file, start, end), stored);
    }

    /** Whether the session asks for what only the built-in can do. Its settings are copied into Hadoop's. */
    private boolean readsArchives() {
        return hadoop.getBoolean("spark.sql.files.archive.reader.enabled", false);
    }

    private @Nullable Codec hadoopCodec(Path path) {
        return HadoopCodec.of(codecs.getCodec(path));
    }
}
