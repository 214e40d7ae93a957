package io.github.simdjsonarrow.integration.flink;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.integration.support.NumberedRecords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Jobs that are disturbed part way, and must still write each row once. Rows are committed before the fault, and more
 * but not all after it, which shows that it came while they flowed.
 *
 * @param <D> where the jobs run
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Scenarios<D extends Deployment> {
    /** Minutes of work until a job is released, and a second or two after. */
    private static final int ROWS = 60_000;

    Path folder;
    D deployment;

    abstract D deploy(Path folder) throws Exception;

    @BeforeAll
    final void start(@TempDir Path shared) throws Exception {
        folder = shared;
        deployment = deploy(shared);
    }

    @AfterAll
    final void stop() throws Exception {
        if (deployment != null) {
            deployment.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    final void survivesAKilledTaskManager(Source source) throws Exception {
        Copy copy = copy("killed-" + source, source, ROWS);
        try (Job job = copy.submit(deployment, withCheckpoints())) {
            awaitProgress(job, copy);
            assertThat(job.checkpoints("restored")).isZero();
            deployment.killAndReplaceTaskManager();
            finishAfterRestore(job, copy);
        }
    }

    @ParameterizedTest
    @EnumSource
    final void resumesFromASavepoint(Source source) throws Exception {
        Copy copy = copy("stopped-" + source, source, ROWS);
        Map<String, String> settings = withCheckpoints();
        try (Job job = copy.submit(deployment, settings)) {
            awaitProgress(job, copy);
            settings.put("execution.state-recovery.path", job.stopWithSavepoint(folder.resolve("savepoints")));
        }
        try (Job job = copy.submit(deployment, settings)) {
            finishAfterRestore(job, copy);
        }
    }

    final Copy copy(String name, Source source, int rows) throws Exception {
        return new Copy(
                source.fill(deployment, folder.resolve(name), rows),
                folder.resolve(name + "-output"),
                folder.resolve(name + "-release"));
    }

    final Map<String, String> withCheckpoints() {
        return new HashMap<>(Map.of(
                "execution.checkpointing.interval", "300ms",
                "execution.checkpointing.dir",
                        folder.resolve("checkpoints").toUri().toString(),
                "restart-strategy.type", "fixed-delay",
                "restart-strategy.fixed-delay.attempts", "10",
                "restart-strategy.fixed-delay.delay", "1s"));
    }

    private void finishAfterRestore(Job job, Copy copy) throws Exception {
        job.await("a restore", () -> job.checkpoints("restored") > 0);
        awaitProgress(job, copy);
        Files.createFile(copy.release());
        if (copy.readsKafka()) {
            job.await("the last rows", () -> committedRows(copy) >= ROWS);
            job.stopWithSavepoint(folder.resolve("savepoints"));
        }
        job.awaitSuccess();
        NumberedRecords.assertExactlyOnce(copy.output(), ROWS);
    }

    static void awaitProgress(Job job, Copy copy) throws Exception {
        int checkpoints = job.checkpoints("completed");
        int rows = committedRows(copy);
        job.await(
                "a checkpoint that commits rows",
                () -> job.checkpoints("completed") > checkpoints && committedRows(copy) > rows);
        assertThat(committedRows(copy))
                .as("rows committed while the job is held back")
                .isLessThan(ROWS);
    }

    private static int committedRows(Copy copy) throws IOException {
        return Files.exists(copy.output())
                ? NumberedRecords.committedLines(copy.output()).size()
                : 0;
    }
}
