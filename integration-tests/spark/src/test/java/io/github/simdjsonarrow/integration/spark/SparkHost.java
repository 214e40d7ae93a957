package io.github.simdjsonarrow.integration.spark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A place where a Spark distribution is installed. It sees the tests' files, and their loopback, as they do. */
interface SparkHost extends AutoCloseable {
    /** Keeps Spark on loopback, and the AWS SDK from looking for settings or a metadata service. */
    Map<String, String> ENVIRONMENT = Map.of(
            "SPARK_LOCAL_IP", "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME", "127.0.0.1",
            "SPARK_SCALA_VERSION", "2.13",
            "AWS_EC2_METADATA_DISABLED", "true",
            "AWS_CONFIG_FILE", "/dev/null",
            "AWS_SHARED_CREDENTIALS_FILE", "/dev/null");

    /** Runs a script of Spark's {@code bin} folder to a successful end. */
    void run(String script, List<String> arguments, Path log) throws IOException, InterruptedException;

    /** Sends SIGKILL to a process that the running script started. */
    void kill(long pid) throws IOException, InterruptedException;

    @Override
    void close();
}
