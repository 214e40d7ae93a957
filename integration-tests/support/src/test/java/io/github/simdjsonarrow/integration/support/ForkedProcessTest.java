package io.github.simdjsonarrow.integration.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class ForkedProcessTest {
    @TempDir
    Path folder;

    @Test
    void aFailureShowsTheLog() {
        assertThatThrownBy(() -> ForkedProcess.run(shell("echo the cause >&2; exit 3"), folder.resolve("log")))
                .hasMessageContainingAll("Exit status 3", "the cause");
    }

    @Test
    void closingEndsDescendants() throws Exception {
        List<ProcessHandle> descendants;
        try (ForkedProcess forked =
                ForkedProcess.start(shell("sleep 600 & echo started; wait"), folder.resolve("log"))) {
            forked.await("the child", () -> forked.log().contains("started"));
            descendants = forked.handle().descendants().toList();
        }
        assertThat(descendants).hasSize(1);
        // An orphan that nothing reaps counts as alive, but has no command any more.
        Await.until(
                "the child to end", () -> descendants.get(0).info().command().isEmpty());
    }

    private static ProcessBuilder shell(String script) {
        return new ProcessBuilder("sh", "-c", script);
    }
}
