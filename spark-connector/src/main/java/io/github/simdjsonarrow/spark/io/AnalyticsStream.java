package io.github.simdjsonarrow.spark.io;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Erase;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hadoop.util.VersionUtil;
import org.apache.hadoop.util.functional.FutureIO;

/** Reads a range through s3a's analytics stream, which fetches 128 MiB for any read but a vectored one. */
final class AnalyticsStream {
    /** It fetches all of an object of this size as soon as that is opened. */
    static final int SMALL_OBJECT = 8 << 20;

    /**
     * An object's streams share its etag and its bytes in a cache, and each drops both when it is closed. One that is
     * just being opened would then take whatever version there is, or fetch its range twice.
     */
    private static final List<Object> LOCKS =
            Stream.generate(Object::new).limit(64).toList();

    private AnalyticsStream() {}

    static boolean hasVectoredReads() {
        return VersionUtil.compareVersions(VersionInfo.getVersion(), "3.4.3") >= 0;
    }

    /** Fills the start of an array. */
    static void read(Path path, IOSupplier<FSDataInputStream> opener, long position, byte[] into, int length)
            throws IOException {
        Object lock = LOCKS.get(Math.floorMod(path.hashCode(), LOCKS.size()));
        FSDataInputStream stream = null;
        try {
            Future<?> filled;
            synchronized (lock) {
                stream = opener.get();
                filled = readVectored(stream, position, into, length);
            }
            FutureIO.awaitFuture(filled);
        } finally {
            synchronized (lock) {
                IOUtils.closeQuietly(stream);
            }
        }
    }

    /** By reflection, since the Hadoop of Spark 3.5 lacks it. */
    private static Future<?> readVectored(FSDataInputStream stream, long position, byte[] into, int length) {
        try {
            Class<?> type = Class.forName("org.apache.hadoop.fs.FileRange");
            Object range =
                    type.getMethod("createFileRange", long.class, int.class).invoke(null, position, length);
            IntFunction<ByteBuffer> buffer = size -> ByteBuffer.wrap(into, 0, size);
            FSDataInputStream.class
                    .getMethod("readVectored", List.class, IntFunction.class)
                    .invoke(stream, List.of(range), buffer);
            return (Future<?>) type.getMethod("getData").invoke(range);
        } catch (InvocationTargetException e) {
            throw Erase.rethrow(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Hadoop has no vectored reads", e);
        }
    }
}
