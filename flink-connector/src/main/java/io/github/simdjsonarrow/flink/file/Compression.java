package io.github.simdjsonarrow.flink.file;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.flink.core.fs.Path;
import org.tukaani.xz.XZInputStream;

/** The codecs, by file extension. Flink's own stop after a first bzip2 member, and need jars that it does not ship. */
enum Compression {
    GZIP,
    BZIP2,
    XZ,
    DEFLATE,
    ZSTANDARD;

    private static final int BUFFER_BYTES = 64 << 10;
    /** A file's header says how much to allocate for it, up to gigabytes. It may have half of the heap. */
    private static final int XZ_MEMORY_KIBIBYTES =
            (int) Math.min(Runtime.getRuntime().maxMemory() / 2 / 1024, Integer.MAX_VALUE);

    static Optional<Compression> of(Path file) {
        String name = file.getName().toLowerCase(Locale.ROOT);
        return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
            case ".gz", ".gzip" -> Optional.of(GZIP);
            case ".bz2" -> Optional.of(BZIP2);
            case ".xz" -> Optional.of(XZ);
            case ".deflate" -> Optional.of(DEFLATE);
            case ".zst" -> Optional.of(ZSTANDARD);
            default -> Optional.empty();
        };
    }

    InputStream decompress(InputStream compressed) throws IOException {
        InputStream buffered = new BufferedInputStream(compressed, BUFFER_BYTES);
        return switch (this) {
            case GZIP -> new GzipCompressorInputStream(buffered, true);
            case BZIP2 -> new BZip2CompressorInputStream(buffered, true);
            case XZ -> new XZInputStream(buffered, XZ_MEMORY_KIBIBYTES);
            case DEFLATE -> new DeflateStream(buffered, BUFFER_BYTES);
            case ZSTANDARD -> new ZstdInputStream(buffered);
        };
    }
}
