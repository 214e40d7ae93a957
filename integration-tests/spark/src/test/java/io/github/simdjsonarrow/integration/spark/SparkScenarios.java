package io.github.simdjsonarrow.integration.spark;

import static io.github.simdjsonarrow.integration.support.NumberedRecords.SPARK_SCHEMA;
import static io.github.simdjsonarrow.integration.support.NumberedRecords.assertExactlyOnce;
import static io.github.simdjsonarrow.integration.support.NumberedRecords.committedFiles;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.integration.spark.Application.TaskEnd;
import io.github.simdjsonarrow.integration.support.NumberedRecords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/** What the shipped jar must do on a Spark cluster, wherever that runs. Logs and data stay in {@code target/work}. */
abstract class SparkScenarios {
    private static final int RECORDS = 100_000;
    private static final int SPLITS = 4;
    /** Three quarters of the way through the third split. */
    private static final int STALLED_RECORD = RECORDS * 11 / 16;

    private static final int STALLED_SPLIT = 2;

    private Path folder;
    private Path input;
    private Path output;
    private SparkHost host;
    private Application application;

    abstract SparkHost host(Path folder) throws IOException;

    @BeforeEach
    void prepare(TestInfo test) throws IOException {
        Path work = Files.createDirectories(Path.of(System.getProperty("work.folder")));
        folder = Files.createTempDirectory(
                work, test.getTestMethod().orElseThrow().getName());
        input = folder.resolve("input/records.json");
        output = folder.resolve("output");
        NumberedRecords.write(input, 0, RECORDS);
        host = host(folder);
        application = new Application(host, folder);
        application.set("spark.sql.files.maxPartitionBytes", splitBytes(SPLITS));
    }

    @AfterEach
    void stop() {
        if (host != null) {
            host.close();
        }
    }

    @Test
    void pysparkReadsEachRowOnceThoughAnExecutorIsKilled() throws Exception {
        Future<Void> job = inBackground(() -> {
            application.python("read.py", input, Stall.at(STALLED_RECORD), output);
            return null;
        });
        host.kill(Stall.awaitExecutor(application, job));
        job.get();

        assertStalledTaskWasLostAndRunAgain();
        assertExactlyOnce(output, RECORDS);
    }

    @Test
    void sparkSqlWritesEachRowOnceThoughAnExecutorIsKilled() throws Exception {
        Future<Void> job = inBackground(() -> {
            application.sql("""
                    CREATE TABLE copied USING `simdjson-arrow` LOCATION '%s'
                    AS SELECT * FROM `simdjson-arrow`.`%s` WHERE %s;
                    """.formatted(output, input, Stall.at(STALLED_RECORD)));
            return null;
        });
        long executor = Stall.awaitExecutor(application, job);
        assertThat(Files.size(uncommittedFileOfStalledTask()))
                .as("bytes written before the kill")
                .isPositive();
        host.kill(executor);
        job.get();

        assertStalledTaskWasLostAndRunAgain();
        assertThat(committedFiles(output)).hasSize(SPLITS);
        assertExactlyOnce(output, RECORDS);
    }

    @Test
    void pysparkJsonFunctionsGiveSparksAnswersOnExecutors() throws Exception {
        application.set("spark.sql.extensions", "io.github.simdjsonarrow.spark.SimdjsonArrowExtensions");
        application.python("functions.py");
    }

    @Test
    void pysparkJobsOnLoadsAndViewsEndAsWithJson() throws Exception {
        // Only plans are at stake, and executors of their own would double the time.
        application.set("spark.master", "local[2]");
        application.set("spark.sql.shuffle.partitions", 1);
        application.python("beside_json.py", output);
    }

    @Test
    void s3ReadsAndWritesWithNoRequestForAFilesStatus() throws Exception {
        Path compressed = folder.resolve("records.json.gz");
        NumberedRecords.write(compressed, 0, RECORDS);
        try (ObjectStore store = new ObjectStore(folder.resolve("store"))) {
            store.connect(application);
            for (String name : List.of("large", "small", "random")) {
                store.upload(input, "in/" + name + "/records.json");
            }
            store.upload(compressed, "in/gzip/records.json.gz");

            application.python("s3.py", ObjectStore.ROOT, SPARK_SCHEMA, splitBytes(2), splitBytes(8));

            for (String name : List.of("large", "small", "random", "gzip")) {
                assertExactlyOnce(store.download("out/" + name, output), RECORDS);
            }
            assertThat(committedFiles(output.resolve("out/gzip")))
                    .singleElement()
                    .asString()
                    .endsWith(".json.gz");
            for (Map.Entry<String, Integer> read :
                    Map.of("large", 2, "small", 8, "random", 2).entrySet()) {
                int splits = read.getValue();
                assertThat(committedFiles(output.resolve("out/" + read.getKey())))
                        .hasSize(splits);
                assertThat(store.reads("in/" + read.getKey() + "/records.json"))
                        .as("requests for %s", read)
                        .containsOnly("GET");
            }
        }
    }

    private long splitBytes(int splits) throws IOException {
        return Files.size(input) / splits + 1;
    }

    private Path uncommittedFileOfStalledTask() throws IOException {
        // The other executor may be committing meanwhile, so only the stalled attempt's folder is entered.
        try (Stream<Path> attempts = Files.list(output.resolve("_temporary/0/_temporary"))) {
            Path attempt = attempts.filter(path -> path.toString().contains("_m_%06d_".formatted(STALLED_SPLIT)))
                    .findAny()
                    .orElseThrow();
            return committedFiles(attempt).get(0);
        }
    }

    private void assertStalledTaskWasLostAndRunAgain() throws IOException {
        List<TaskEnd> ends = application.taskEnds();
        assertThat(ends)
                .filteredOn(end -> end.reason().equals("ExecutorLostFailure"))
                .singleElement()
                .satisfies(lost -> {
                    assertThat(lost.partition()).isEqualTo(STALLED_SPLIT);
                    assertThat(ends)
                            .anyMatch(retry -> retry.reason().equals("Success")
                                    && retry.stage() == lost.stage()
                                    && retry.partition() == lost.partition()
                                    && retry.attempt() > lost.attempt()
                                    && !retry.executor().equals(lost.executor()));
                });
    }

    private static Future<Void> inBackground(Callable<Void> work) {
        FutureTask<Void> task = new FutureTask<>(work);
        new Thread(task, "spark-application").start();
        return task;
    }
}
