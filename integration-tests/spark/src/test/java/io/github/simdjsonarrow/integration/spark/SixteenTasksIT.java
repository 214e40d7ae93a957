package io.github.simdjsonarrow.integration.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.benchmarks.store.Gathering;
import io.github.simdjsonarrow.benchmarks.store.LoopbackStore;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Tasks that could each fetch all of their file at once, which together would be more than their executor's heap. */
class SixteenTasksIT {
    private static final int TASKS = 16;
    private static final int LINES = 80_000;
    /** The budget, and the one that each task may make whatever is left of that. */
    private static final int MOST_REQUESTS = 48 + TASKS;

    @Test
    void sixteenTasksReadFromAStoreInAnExecutorOfOneGigabyte() throws Exception {
        Path work = Files.createDirectories(Path.of(System.getProperty("work.folder")));
        Path folder = Files.createTempDirectory(work, "sixteenTasks");
        Path bucket = folder.resolve("bucket");
        Path records = write(Files.createDirectories(bucket.resolve("one")).resolve("records.json"));
        Path many = Files.createDirectory(bucket.resolve("many"));
        for (int file = 0; file < TASKS; file++) {
            Files.createSymbolicLink(many.resolve(file + ".json"), records);
        }
        try (LoopbackStore store = new LoopbackStore(bucket, LoopbackStore.LATENCY);
                SparkHost host = new InstalledSpark(folder)) {
            Gathering allRunAtOnce = new Gathering(TASKS, read -> read.start() == 0);
            store.sabotage(allRunAtOnce);
            Application application = new Application(host, folder);
            application.addS3a();
            store.s3aSettings().forEach((key, value) -> application.set("spark.hadoop." + key, value));
            application.set("spark.hadoop.fs.s3a.bucket.classic.input.stream.type", "classic");
            application.set("spark.hadoop.fs.s3a.bucket.analytics.input.stream.type", "analytics");
            application.set("spark.master", "local-cluster[1," + TASKS + ",1024]");
            application.set("spark.executor.memory", "1g");
            application.set("spark.sql.files.minPartitionNum", TASKS);

            application.python("sixteen_tasks.py", TASKS, LINES);

            assertThat(allRunAtOnce.tookPlace()).isTrue();
            assertThat(application.taskEnds()).allMatch(end -> end.reason().equals("Success"));
            assertThat(store.mostRunning()).isBetween(TASKS + 1, MOST_REQUESTS);
            assertThat(store.bytesSent()).isLessThan((TASKS + 1) * Files.size(records) * 105 / 100);
        } finally {
            Files.delete(records);
        }
    }

    private static Path write(Path file) throws IOException {
        try (Writer lines = Files.newBufferedWriter(file)) {
            for (int k = 0; k < LINES; k++) {
                lines.write("{\"k\":" + k + ",\"text\":\"" + "x".repeat(1000) + "\"}\n");
            }
        }
        return file;
    }
}
