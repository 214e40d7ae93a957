package io.github.simdjsonarrow.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;

/** A SQL session on the one cluster that all the tests in a JVM share. */
final class Sql {
    /** Adds a test to the run on the oldest Flink. */
    static final String EVERY_VERSION = "every-version";

    static final String OURS = "simdjson-arrow";
    static final String LOOPBACK = "127.0.0.1";

    /** How a job runs. */
    enum Mode {
        BATCH,
        STREAMING,
        STREAMING_WITH_REUSE
    }

    private static final MiniCluster CLUSTER = startCluster();

    final TableEnvironment tables;
    private int created;

    Sql(Mode mode, String... settings) {
        Configuration configuration = new Configuration();
        configuration.setString("execution.target", "remote");
        configuration.setString("rest.address", LOOPBACK);
        configuration.setString(
                "rest.port", "" + CLUSTER.getRestAddress().join().getPort());
        configuration.setString("execution.runtime-mode", mode == Mode.BATCH ? "batch" : "streaming");
        configuration.setString("pipeline.object-reuse", "" + (mode == Mode.STREAMING_WITH_REUSE));
        configuration.setString("parallelism.default", "1");
        configuration.setString("restart-strategy.type", "none");
        configuration.setString("table.local-time-zone", "UTC");
        configuration.setString("table.exec.resource.hash-agg.memory", "16m");
        for (int index = 0; index < settings.length; index += 2) {
            configuration.setString(settings[index], settings[index + 1]);
        }
        tables = TableEnvironment.create(configuration);
    }

    /** Creates a table on the filesystem connector, and returns its name. Each option is {@code key=value}. */
    String files(String format, String columns, Object path, String... options) {
        return create(
                "(" + columns + ")", List.of("connector=filesystem", "format=" + format, "path=" + path), options);
    }

    /** Creates a table on our connector. */
    String splitting(String columns, Object path, String... options) {
        return create("(" + columns + ")", List.of("connector=" + OURS, "path=" + path), options);
    }

    String create(String definition, List<String> options, String... more) {
        String name = "t" + created++;
        String with = Stream.concat(options.stream(), Stream.of(more))
                .map(option -> "'" + option.replaceFirst("=", "' = '") + "'")
                .collect(Collectors.joining(", "));
        tables.executeSql("CREATE TABLE " + name + " " + definition + " WITH (" + with + ")");
        return name;
    }

    void run(String statement) throws Exception {
        tables.executeSql(statement).await();
    }

    List<Row> rows(String query) throws Exception {
        List<Row> rows = new ArrayList<>();
        try (CloseableIterator<Row> results = tables.executeSql(query).collect()) {
            results.forEachRemaining(rows::add);
        }
        return rows;
    }

    /** The messages of all the causes of a statement's failure. */
    String failure(String statement) {
        Throwable failure = catchThrowable(() -> rows(statement));
        assertThat(failure).as("the failure of %s", statement).isNotNull();
        StringBuilder messages = new StringBuilder();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            assertThat(cause).isNotInstanceOf(VirtualMachineError.class);
            messages.append(cause.getMessage()).append('\n');
        }
        // A failure on the cluster comes back as text.
        assertThat(messages).doesNotContain("OutOfMemoryError", "StackOverflowError");
        return messages.toString();
    }

    static Path write(Path file, String... lines) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.write(file, List.of(lines));
    }

    static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }

    /** The finished files under a folder. Flink hides the others, or their folders, behind a dot. */
    static List<Path> parts(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(file -> Files.isRegularFile(file)
                            && !folder.relativize(file).toString().matches("(.*[/\\\\])?[.].*"))
                    .sorted()
                    .toList();
        }
    }

    static List<String> lines(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path part : parts(folder)) {
            lines.addAll(Files.readAllLines(part));
        }
        return lines;
    }

    private static MiniCluster startCluster() {
        Configuration configuration = Configuration.fromMap(Map.of(
                "rest.bind-port",
                "0",
                "rest.address",
                LOOPBACK,
                "rest.bind-address",
                LOOPBACK,
                "jobmanager.bind-host",
                LOOPBACK,
                "taskmanager.bind-host",
                LOOPBACK,
                "taskmanager.host",
                LOOPBACK,
                "taskmanager.memory.managed.size",
                "256m",
                "taskmanager.memory.network.min",
                "256m",
                "taskmanager.memory.network.max",
                "256m",
                "metrics.reporter.test.factory.class",
                CounterReporter.class.getName()));
        MiniCluster cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(configuration)
                .setNumSlotsPerTaskManager(4)
                .build());
        try {
            cluster.start();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> cluster.closeAsync().join()));
        return cluster;
    }
}
