package io.github.simdjsonarrow.spark.read;

import io.github.simdjsonarrow.spark.io.Failures;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.spark.SparkException;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.connector.read.PartitionReader;

/**
 * Treats a missing file as {@code json} does. Spark's second interface would skip one under {@code ignoreCorruptFiles},
 * and would not skip one that vanishes in mid-read under {@code ignoreMissingFiles}.
 */
record MayBeMissing<T>(PartitionReader<T> reader, FileSourceOptions options) implements PartitionReader<T> {
    static <T> PartitionReader<T> open(Supplier<PartitionReader<T>> opener, FileSourceOptions options) {
        try {
            return new MayBeMissing<>(opener.get(), options);
        } catch (Exception e) {
            throw e instanceof FileNotFoundException missing ? refusal(missing, options) : Failures.unchecked(e);
        }
    }

    @Override
    public boolean next() throws IOException {
        try {
            return reader.next();
        } catch (FileNotFoundException e) {
            if (options.ignoreMissingFiles()) {
                return false;
            }
            throw refusal(e, options);
        }
    }

    @Override
    public T get() {
        return reader.get();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    private static RuntimeException refusal(FileNotFoundException missing, FileSourceOptions options) {
        boolean wouldBeSwallowed = options.ignoreCorruptFiles() && !options.ignoreMissingFiles();
        return Failures.unchecked(wouldBeSwallowed ? new SparkException(missing.getMessage(), missing) : missing);
    }
}
