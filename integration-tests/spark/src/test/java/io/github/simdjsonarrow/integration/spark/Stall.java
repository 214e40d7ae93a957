package io.github.simdjsonarrow.integration.spark;

import io.github.simdjsonarrow.integration.support.Await;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.OptionalLong;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Holds a task still at a chosen record, so that a kill needs no luck. It is plain SQL, and so needs no second jar. */
final class Stall {
    private Stall() {}

    /**
     * A condition that every row meets. On the first attempt at the record, it leaves a temporary file that names the
     * executor's process, and sleeps. A task's thread is named for its attempt, as in "task 3.0 in stage 1.0".
     */
    static String at(int id) {
        return """
                CASE WHEN id = %d AND reflect('java.lang.Thread', 'currentThread') RLIKE '[.]0 in stage [0-9]+[.]0 '
                THEN concat(
                    reflect('java.io.File', 'createTempFile', 'stalled', '.' || reflect('java.lang.ProcessHandle', 'current')),
                    reflect('java.lang.Thread', 'sleep', %dL)) IS NOT NULL
                ELSE true END""".formatted(id, Await.PATIENCE.toMillis());
    }

    /** Waits until a task has stalled, and returns its executor's process id. */
    static long awaitExecutor(Application application, Future<?> job)
            throws IOException, InterruptedException, ExecutionException {
        Path folder = application.executorTemporaryFolder();
        Await.until("a task to stall", () -> job.isDone() || executor(folder).isPresent());
        if (job.isDone()) {
            job.get();
        }
        return executor(folder).orElseThrow(() -> new AssertionError("The job ended, and no task stalled"));
    }

    private static OptionalLong executor(Path folder) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "stalled*")) {
            Iterator<Path> markers = files.iterator();
            if (!markers.hasNext()) {
                return OptionalLong.empty();
            }
            String name = markers.next().toString();
            return OptionalLong.of(Long.parseLong(name.substring(name.lastIndexOf('.') + 1)));
        }
    }
}
