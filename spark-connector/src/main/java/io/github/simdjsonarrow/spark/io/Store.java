package io.github.simdjsonarrow.spark.io;

import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file system, and how its streams behave.
 *
 * @param servesRanges whether a range can be read without much more being fetched
 * @param pins whether a stream that was opened with an etag refuses any other version
 * @param isAnalytics whether it is s3a with the analytics stream, which without an etag asks for one, a file at a
 *     time, and may remember the answer for a day
 */
record Store(FileSystem files, boolean servesRanges, boolean pins, boolean isAnalytics) {
    private static final String S3A = "org.apache.hadoop.fs.s3a.";
    private static final String STREAM_TYPE = "fs.s3a.input.stream.type.";
    private static final Set<String> OTHERS_WITH_RANGES = Set.of("abfs", "abfss", "gs");

    static Store of(Path path, Configuration hadoop) throws IOException {
        FileSystem files = path.getFileSystem(hadoop);
        if (Stream.<Class<?>>iterate(files.getClass(), Objects::nonNull, Class::getSuperclass)
                .noneMatch(type -> type.getName().equals(S3A + "S3AFileSystem"))) {
            return new Store(
                    files,
                    OTHERS_WITH_RANGES.contains(String.valueOf(path.toUri().getScheme())),
                    false,
                    false);
        }
        if (files.hasPathCapability(path, STREAM_TYPE + "analytics")) {
            return new Store(files, AnalyticsStream.hasVectoredReads(), true, true);
        }
        Configuration settings = files.getConf();
        boolean prefetches = settings.getBoolean("fs.s3a.prefetch.enabled", false)
                || files.hasPathCapability(path, STREAM_TYPE + "prefetch");
        String mode = settings.getTrimmed("fs.s3a.change.detection.mode", "server");
        boolean pins = Set.of("server", "client").contains(mode.toLowerCase(Locale.ROOT))
                && settings.getTrimmed("fs.s3a.change.detection.source", "etag").equalsIgnoreCase("etag");
        return new Store(files, !prefetches, pins, false);
    }

    /** The status that s3a gave in the listing, if that pins a stream. It takes an etag only from its own class. */
    @Nullable
    FileStatus listedStatus(FilePart part) {
        if (!pins || part.etag() == null) {
            return null;
        }
        try {
            return Class.forName(S3A + "S3AFileStatus", true, files.getClass().getClassLoader())
                    .asSubclass(FileStatus.class)
                    .getConstructor(
                            long.class, long.class, Path.class, long.class, String.class, String.class, String.class)
                    .newInstance(part.fileLength(), part.modified(), part.path(), 0, null, part.etag(), null);
        } catch (ReflectiveOperationException unknownVersion) {
            return null;
        }
    }
}
