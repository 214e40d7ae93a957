package io.github.simdjsonarrow.spark;

import static io.github.simdjsonarrow.NdjsonException.UNKNOWN;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.NdjsonException.Location;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.block.Split;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.spark.sql.execution.datasources.CodecStreams;

/** Chooses how a file is read: through a codec, through Hadoop, or directly where Hadoop would add only a copy. */
final class Inputs {
    private static final Pattern ARCHIVE = Pattern.compile("\\.(zip|tar|tgz|tar\\.gz)$", Pattern.CASE_INSENSITIVE);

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

    /** A split, and the source to close after it. */
    record Range(Split split, Source source) implements Closeable {
        @Override
        public void close() throws IOException {
            source.close();
        }
    }

    boolean isCompressed(Path path) {
        // Besides Hadoop's codecs' own suffixes, those that Spark decompresses and the one that the core would.
        String name = path.getName().toLowerCase(Locale.ROOT);
        return codecs.getCodec(path) != null
                || name.endsWith(".gz")
                || name.endsWith(".gzip")
                || name.endsWith(".zstd");
    }

    boolean isSplittable(Path path) {
        return !isCompressed(path) || codecs.getCodec(path) instanceof BZip2Codec;
    }

    /** The lines that belong to a range of a file, whose length is taken from the listing. Nothing is opened yet. */
    Range range(Path path, long length, long start, long end, Options options) throws IOException {
        if (ARCHIVE.matcher(path.getName()).find() && readsArchives()) {
            // Not left to the parser, since PERMISSIVE would make rows of an archive's bytes.
            throw new NdjsonException(
                    options.host(),
                    "an archive cannot be read",
                    new Location(path.toString(), UNKNOWN, UNKNOWN, "", ""),
                    "unpack it first");
        }
        if (codecs.getCodec(path) instanceof BZip2Codec bzip2) {
            Source part = new Bzip2Part(stored(path, length), bzip2, start, end, options);
            return new Range(Split.whole(new CancellableInput(part)), part);
        }
        Source file = isCompressed(path) ? decompressed(path, length) : uncompressed(path, length);
        return new Range(new Split(new CancellableInput(file), start, end), file);
    }

    /** Whether the session asks for what only the built-in can do. Its settings are copied into Hadoop's. */
    private boolean readsArchives() {
        return hadoop.getBoolean("spark.sql.files.archive.reader.enabled", false);
    }

    private Source decompressed(Path path, long length) throws IOException {
        CompressionCodec codec = codecs.getCodec(path);
        return codec instanceof SnappyCodec || codec instanceof Lz4Codec
                ? new FramedInput(stored(path, length), codec)
                : new Compressed(path, hadoop);
    }

    private Source uncompressed(Path path, long length) throws IOException {
        LocalFileSystem local = LocalFiles.plain(path.getFileSystem(hadoop)).orElse(null);
        return local == null || local.pathToFile(local.getChecksumFile(path)).exists()
                ? stored(path, length)
                : new LocalInput(
                        path.toString(), length, Input.of(local.pathToFile(path).toPath()));
    }

    private HadoopInput stored(Path path, long length) throws IOException {
        return new HadoopInput(path, length, path.getFileSystem(hadoop));
    }

    private record Compressed(Path path, Configuration hadoop) implements Source {
        @Override
        public String name() {
            return path.toString();
        }

        @Override
        public long length() {
            return SEQUENTIAL;
        }

        @Override
        public InputStream open(long offset) {
            return CodecStreams.createInputStream(hadoop, path);
        }
    }
}
