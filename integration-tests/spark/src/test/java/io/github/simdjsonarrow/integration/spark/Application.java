package io.github.simdjsonarrow.integration.spark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.simdjsonarrow.integration.support.NumberedRecords;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One Spark application with two executor JVMs, given the shipped jar through {@code --jars}. */
final class Application {
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    private final SparkHost host;
    private final Path folder;
    private final Path jar;
    private final Path events;
    private final Path executorTemporaryFolder;
    private final Map<String, String> settings = new TreeMap<>();

    /** How an attempt at a task ended, from Spark's event log. */
    record TaskEnd(int stage, int partition, int attempt, String executor, String reason) {}

    Application(SparkHost host, Path folder) throws IOException {
        this.host = host;
        this.folder = folder;
        this.jar = Files.copy(Path.of(System.getProperty("shipped.jar")), folder.resolve("simdjson-arrow.jar"));
        this.events = Files.createDirectory(folder.resolve("events"));
        this.executorTemporaryFolder = Files.createDirectory(folder.resolve("executor-temporary"));
        set("spark.master", "local-cluster[2,1,1024]");
        set("spark.ui.enabled", false);
        set("spark.log.level", "WARN");
        set("spark.eventLog.enabled", true);
        set("spark.eventLog.dir", events.toUri());
        set("spark.eventLog.compress", false);
        set("spark.eventLog.rolling.enabled", false);
        set("spark.sql.catalogImplementation", "in-memory");
        set("spark.driver.extraJavaOptions", QUICK_START);
        set("spark.executor.extraJavaOptions", QUICK_START + " -Djava.io.tmpdir=" + executorTemporaryFolder);
    }

    void set(String key, Object value) {
        settings.put(key, value.toString());
    }

    void addS3a() {
        String jars = System.getProperty("s3a.folder") + "/*";
        set("spark.driver.extraClassPath", jars);
        set("spark.executor.extraClassPath", jars);
    }

    Path executorTemporaryFolder() {
        return executorTemporaryFolder;
    }

    /** Runs a PySpark program from the test resources. */
    void python(String name, Object... arguments) throws IOException, InterruptedException {
        Path program = folder.resolve(name);
        try (InputStream source = Application.class.getResourceAsStream("/" + name)) {
            Files.copy(source, program);
        }
        python(program, arguments);
    }

    void python(Path program, Object... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(program.toString()));
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        run("spark-submit", command);
    }

    void sql(String statements) throws IOException, InterruptedException {
        Path script = Files.writeString(folder.resolve("script.sql"), statements);
        run("spark-sql", List.of("-f", script.toString()));
    }

    List<TaskEnd> taskEnds() throws IOException {
        ObjectMapper jackson = new ObjectMapper();
        List<TaskEnd> ends = new ArrayList<>();
        for (String line : NumberedRecords.committedLines(events)) {
            JsonNode event = jackson.readTree(line);
            if (event.path("Event").asText().equals("SparkListenerTaskEnd")) {
                JsonNode task = event.required("Task Info");
                ends.add(new TaskEnd(
                        event.required("Stage ID").asInt(),
                        task.required("Partition ID").asInt(),
                        task.required("Attempt").asInt(),
                        task.required("Executor ID").asText(),
                        event.requiredAt("/Task End Reason/Reason").asText()));
            }
        }
        return ends;
    }

    private void run(String script, List<String> program) throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of("--jars", jar.toString()));
        settings.forEach((key, value) -> arguments.addAll(List.of("--conf", key + "=" + value)));
        arguments.addAll(program);
        host.run(script, arguments, folder.resolve("driver.log"));
    }
}
