package io.github.simdjsonarrow.spark.io;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.connector.Engine;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.hdfs.BlockMissingException;
import org.apache.hadoop.security.AccessControlException;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.unsafe.Platform;

/** Throws checked exceptions through Spark's Scala interfaces, which declare none but tell them apart by class. */
public final class Failures {
    private Failures() {}

    /** Throws the failure as it is. The result is only there for the caller to write {@code throw}. */
    public static RuntimeException unchecked(Exception failure) {
        Platform.throwException(failure);
        return new IllegalStateException(failure);
    }

    /** Throws a bad record as a checked exception, since {@code ignoreCorruptFiles} would swallow an unchecked one. */
    public static RuntimeException fatal(NdjsonException failure) {
        return unchecked(new SparkException(failure.getMessage(), failure));
    }

    /**
     * Throws a failure to read, without the core's wrapping if Spark knows it by its class. A
     * cancelled read is no {@link IOException}, or {@code ignoreCorruptFiles} would take the rows so far for all.
     */
    public static RuntimeException inFile(String file, Exception failure) {
        if (isCancelled()) {
            InterruptedException cancelled = new InterruptedException("cancelled while reading " + Printable.of(file));
            cancelled.initCause(failure);
            return unchecked(cancelled);
        }
        return unchecked(isDamage(failure) ? failure : Engine.withoutFileName(failure));
    }

    /** Whether this thread's task has been cancelled, which Spark may do with an interrupt or without. */
    static boolean isCancelled() {
        TaskContext task = TaskContext.get();
        return Thread.currentThread().isInterrupted() || (task != null && task.isInterrupted());
    }

    /** Whether a failure to read counts as a corrupt file, rather than one that is missing or out of reach. */
    public static boolean isDamage(Exception thrown) {
        Exception failure = Engine.withoutFileName(thrown);
        return !(isCancelled()
                || failure instanceof FileNotFoundException
                || failure instanceof InterruptedIOException
                || failure instanceof AccessControlException
                || failure instanceof BlockMissingException);
    }

    /** The bad record behind a failure, if there is one, since Spark's wrapping says only that a file was not read. */
    public static Exception unwrapped(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof NdjsonException bad) {
                return bad;
            }
        }
        return failure;
    }
}
