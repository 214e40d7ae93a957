package io.github.simdjsonarrow.spark.io;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import org.apache.commons.io.function.Erase;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hadoop.util.VersionUtil;
import org.apache.hadoop.util.functional.FutureIO;

/** The only read for which s3a's analytics stream fetches just what was asked for. */
final class VectoredRead {
    private VectoredRead() {}

    static boolean isExactOnAnalyticsStream() {
        return VersionUtil.compareVersions(VersionInfo.getVersion(), "3.4.3") >= 0;
    }

    /** Fills the start of an array, and returns the length. By reflection, since the Hadoop of Spark 3.5 lacks it. */
    static int read(FSDataInputStream stream, long position, byte[] into, int length) throws IOException {
        try {
            Class<?> type = Class.forName("org.apache.hadoop.fs.FileRange");
            Object range =
                    type.getMethod("createFileRange", long.class, int.class).invoke(null, position, length);
            IntFunction<ByteBuffer> buffer = size -> ByteBuffer.wrap(into, 0, size);
            FSDataInputStream.class
                    .getMethod("readVectored", List.class, IntFunction.class)
                    .invoke(stream, List.of(range), buffer);
            FutureIO.awaitFuture((Future<?>) type.getMethod("getData").invoke(range));
            return length;
        } catch (InvocationTargetException e) {
            throw Erase.rethrow(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Hadoop has no vectored reads", e);
        }
    }
}
