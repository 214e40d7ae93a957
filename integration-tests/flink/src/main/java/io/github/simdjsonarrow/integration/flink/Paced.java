package io.github.simdjsonarrow.integration.flink;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.table.functions.ScalarFunction;

/** Lets rows through slowly until a file exists, so that a job is still at work when a test disturbs it. */
public final class Paced extends ScalarFunction {
    private static final long serialVersionUID = 1L;
    private static final long MILLISECONDS_PER_ROW = 5;

    private transient boolean released;

    public Long eval(Long id, String releaseFile) throws InterruptedException {
        if (!released) {
            Thread.sleep(MILLISECONDS_PER_ROW);
            released = Files.exists(Path.of(releaseFile));
        }
        return id;
    }
}
