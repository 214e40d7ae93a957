package io.github.simdjsonarrow.integration.flink;

import io.github.simdjsonarrow.integration.support.Await;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;

/** A job on the cluster. Closing it cancels it, so that a failed test leaves the slots free. */
record Job(JobClient client, Rest rest) implements AutoCloseable {
    /** Fails at once if the job ends first. */
    void await(String description, Callable<Boolean> condition) throws InterruptedException {
        Await.until(description, () -> {
            JobStatus status = status();
            if (condition.call()) {
                return true;
            }
            if (status.isGloballyTerminalState()) {
                throw new AssertionError(
                        "The job is " + status + " before " + description + ": " + rest.get(path() + "/exceptions"));
            }
            return false;
        });
    }

    void awaitSuccess() throws InterruptedException {
        await("its success", () -> status() == JobStatus.FINISHED);
    }

    /** How many checkpoints were {@code completed}, or {@code restored}. */
    int checkpoints(String outcome) throws IOException {
        return rest.get(path() + "/checkpoints").path("counts").path(outcome).asInt();
    }

    /** Returns the savepoint's path. */
    String stopWithSavepoint(Path folder) throws Exception {
        String savepoint = client.stopWithSavepoint(false, folder.toUri().toString(), SavepointFormatType.CANONICAL)
                .get();
        awaitSuccess();
        return savepoint;
    }

    @Override
    public void close() throws Exception {
        if (!status().isGloballyTerminalState()) {
            client.cancel().get();
        }
    }

    private JobStatus status() throws IOException {
        return JobStatus.valueOf(rest.get(path() + "/status").path("status").asText());
    }

    private String path() {
        return "jobs/" + client.getJobID();
    }
}
