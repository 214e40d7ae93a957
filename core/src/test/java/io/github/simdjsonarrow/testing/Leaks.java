package io.github.simdjsonarrow.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.OS;

/** Finds the engine's threads and spools, and on Linux the descriptors and mappings of spools and of a folder's files. */
public final class Leaks {
    private final String folder;
    private final List<String> before;

    public Leaks(Path folder) throws IOException {
        this.folder = folder.toRealPath() + "/";
        before = held();
    }

    /** Waits, since a thread takes a moment to end and a spool may be another process's. */
    public void assertNone() throws IOException, InterruptedException {
        List<String> held = held();
        for (int waits = 0; waits < 1000 && !before.containsAll(held); waits++) {
            Thread.sleep(20);
            held = held();
        }
        assertThat(held).isSubsetOf(before);
    }

    private List<String> held() throws IOException {
        List<String> held = new ArrayList<>(List.of(new File(System.getProperty("java.io.tmpdir")).list()));
        held.removeIf(name -> !name.endsWith(".spool"));
        Thread.getAllStackTraces().keySet().forEach(thread -> held.add(thread.getName() + " " + thread.hashCode()));
        if (OS.LINUX.isCurrentOs()) {
            held.addAll(Files.readAllLines(Path.of("/proc/self/maps")));
            for (File descriptor : new File("/proc/self/fd").listFiles()) {
                try {
                    held.add(Files.readSymbolicLink(descriptor.toPath()).toString());
                } catch (NoSuchFileException e) {
                    // The listing's own.
                }
            }
        }
        held.removeIf(
                name -> !name.startsWith("simdjson-arrow-") && !name.contains(".spool") && !name.contains(folder));
        return held;
    }
}
