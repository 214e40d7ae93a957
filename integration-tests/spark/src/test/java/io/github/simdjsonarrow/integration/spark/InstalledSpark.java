package io.github.simdjsonarrow.integration.spark;

import io.github.simdjsonarrow.integration.support.ForkedProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The distribution at {@code SPARK_HOME}, run as child processes. */
final class InstalledSpark implements SparkHost {
    private final Path folder;
    private final Path home;
    private volatile ForkedProcess driver;

    InstalledSpark(Path folder) throws IOException {
        Path installed =
                Path.of(Objects.requireNonNull(System.getenv("SPARK_HOME"), "Set SPARK_HOME, as .ci/run does"));
        this.folder = folder;
        // Workers write under Spark's home, so they get one of links.
        this.home = Files.createDirectory(folder.resolve("spark"));
        for (String part : List.of("bin", "jars", "python")) {
            Files.createSymbolicLink(home.resolve(part), installed.resolve(part).toAbsolutePath());
        }
    }

    @Override
    public void run(String script, List<String> arguments, Path log) throws IOException, InterruptedException {
        ProcessBuilder command =
                new ProcessBuilder(home.resolve("bin").resolve(script).toString()).directory(folder.toFile());
        command.command().addAll(arguments);
        Map<String, String> environment = command.environment();
        environment.keySet().retainAll(Set.of("PATH", "PYSPARK_PYTHON"));
        environment.putAll(ENVIRONMENT);
        environment.put("SPARK_HOME", home.toString());
        environment.put("JAVA_HOME", System.getenv().getOrDefault("SPARK_JAVA_HOME", System.getProperty("java.home")));
        driver = ForkedProcess.start(command, log);
        driver.awaitSuccess();
    }

    @Override
    public void kill(long pid) {
        driver.handle()
                .descendants()
                .filter(process -> process.pid() == pid)
                .findAny()
                .orElseThrow(() -> new AssertionError("The driver did not start process " + pid))
                .destroyForcibly();
    }

    @Override
    public void close() {
        if (driver != null) {
            driver.close();
        }
    }
}
