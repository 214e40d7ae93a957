package io.github.simdjsonarrow.integration.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import io.github.simdjsonarrow.integration.support.NumberedRecords;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The scenarios on forked JVMs, a database's changes, and a long session. */
class ProcessesIT extends Scenarios<Processes> {
    private static final int JOBS = 50;
    private static final int WARM_UP_JOBS = 4;
    /** Enough for the connector's file to be mapped. */
    private static final int ROWS = 10_000;

    // Flink's own pools and caches vary by less than these, and one thing left by each job would pass them.
    private static final int CLASS_LOADER_SLACK = 3;
    private static final int THREAD_SLACK = 15;
    private static final int BUFFER_SLACK = 40;
    private static final long HEAP_SLACK_BYTES = 3 << 20;

    @Override
    Processes deploy(Path folder) throws Exception {
        return new Processes(folder);
    }

    @Test
    void followsADatabasePastAKilledTaskManager() throws Exception {
        String format = "debezium-" + Copy.OURS;
        Copy copy = new Copy(
                Map.of(
                        "connector",
                        "kafka",
                        "topic",
                        Debezium.TOPIC,
                        "properties.bootstrap.servers",
                        deployment.kafkaAddressForJobs(),
                        "scan.startup.mode",
                        "earliest-offset",
                        "format",
                        format,
                        format + ".schema-include",
                        "true"),
                folder.resolve("orders-output"),
                folder.resolve("orders-release"));
        Map<String, String> settings = withCheckpoints();
        settings.put("table.local-time-zone", "Asia/Tokyo");
        try (Postgres postgres = new Postgres();
                Connection connection = postgres.connect()) {
            Orders orders = new Orders(connection);
            orders.change();
            try (Debezium debezium = new Debezium(postgres, deployment.kafkaAddressForTests());
                    Job job = copy.submit(deployment, settings, Orders.FLINK_SCHEMA, format)) {
                job.await("the snapshot", () -> {
                    debezium.assertRunning();
                    return !NumberedRecords.committedLines(copy.output()).isEmpty();
                });
                orders.change();
                orders.change();
                awaitProgress(job, copy);
                assertThat(job.checkpoints("restored")).isZero();
                deployment.killAndReplaceTaskManager();
                orders.alter();
                orders.change();
                job.await("a restore", () -> job.checkpoints("restored") > 0);
                assertThat(orders.differencesFrom(NumberedRecords.committedLines(copy.output())))
                        .isPositive();
                Files.createFile(copy.release());
                job.await("a table equal to the database's", () -> {
                    debezium.assertRunning();
                    return orders.differencesFrom(NumberedRecords.committedLines(copy.output())) == 0;
                });
                job.stopWithSavepoint(folder.resolve("savepoints"));
                assertThat(orders.differencesFrom(NumberedRecords.committedLines(copy.output())))
                        .isZero();
            }
        }
    }

    @Test
    void fiftyJobsLeaveNothingBehind() throws Exception {
        List<Copy> copies =
                List.of(copy("many-format", Source.FORMAT, ROWS), copy("many-connector", Source.CONNECTOR, ROWS));
        for (Copy copy : copies) {
            Files.createFile(copy.release());
        }
        run(copies, WARM_UP_JOBS);
        List<Footprint> before = footprints();
        run(copies, JOBS);
        List<Footprint> after = footprints();
        assertSoftly(softly -> {
            for (int jvm = 0; jvm < before.size(); jvm++) {
                Footprint first = before.get(jvm);
                Footprint last = after.get(jvm);
                softly.assertThat(last.classLoaders())
                        .as("class loaders in JVM %d", jvm)
                        .isLessThanOrEqualTo(first.classLoaders() + CLASS_LOADER_SLACK);
                softly.assertThat(last.threads())
                        .as("threads in JVM %d", jvm)
                        .isBetween(1L, first.threads() + THREAD_SLACK);
                softly.assertThat(last.buffers())
                        .as("buffers in JVM %d", jvm)
                        .isBetween(1L, first.buffers() + BUFFER_SLACK);
                softly.assertThat(last.heapBytes())
                        .as("heap of JVM %d", jvm)
                        .isBetween(1L, first.heapBytes() + HEAP_SLACK_BYTES);
            }
        });
    }

    /** Goes through each copy in batch and in streaming mode. */
    private void run(List<Copy> copies, int jobs) throws Exception {
        for (int index = 0; index < jobs; index++) {
            Copy template = copies.get(index % copies.size());
            Copy copy = new Copy(template.source(), Files.createTempDirectory(folder, "output"), template.release());
            String mode = index / copies.size() % 2 == 0 ? "batch" : "streaming";
            try (Job job = copy.submit(
                    deployment, Map.of("execution.runtime-mode", mode, "jobmanager.scheduler", "default"))) {
                job.awaitSuccess();
            }
            NumberedRecords.assertExactlyOnce(copy.output(), ROWS);
        }
    }

    private List<Footprint> footprints() throws Exception {
        List<Footprint> footprints = new ArrayList<>();
        for (ProcessHandle jvm : deployment.flinkProcesses()) {
            footprints.add(Footprint.of(jvm));
        }
        return footprints;
    }
}
