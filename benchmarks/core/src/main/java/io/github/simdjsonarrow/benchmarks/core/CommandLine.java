package io.github.simdjsonarrow.benchmarks.core;

import io.github.simdjsonarrow.benchmarks.Contender;
import io.github.simdjsonarrow.benchmarks.Processes;
import io.github.simdjsonarrow.benchmarks.Scratch;
import io.github.simdjsonarrow.benchmarks.data.Workload;
import io.github.simdjsonarrow.cli.Main;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowFileReader;

/** The commands that are measured, each in a new JVM whose start counts. */
final class CommandLine {
    private final Path json;
    private final Path arrow;
    private final String threads;

    CommandLine(Workload workload, Scratch scratch, int threads) throws IOException {
        this.json = workload.path();
        this.arrow = scratch.vacant("arrow");
        this.threads = "--threads=" + threads;
    }

    Contender toArrow(String name, BufferAllocator allocator) {
        Batches written = consumer -> Batches.drain(new ArrowFileReader(FileChannel.open(arrow), allocator), consumer);
        return new Contender(name, () -> convert("to-arrow", json, arrow), () -> ArrowChecksums.of(written), true);
    }

    /** Writes the workload as JSON, from the Arrow file that it makes on the first call. Returns the seconds. */
    double toJson(Path file) throws Exception {
        if (!Files.exists(arrow)) {
            convert("to-arrow", json, arrow);
        }
        return convert("to-json", arrow, file);
    }

    private double convert(String command, Path input, Path output) throws Exception {
        Files.deleteIfExists(output);
        // As from its jar, which cannot ask for the vector module.
        List<String> line = Processes.newJvm(Main.class, command, input.toString(), output.toString(), threads).stream()
                .filter(argument -> !argument.startsWith("--add-modules"))
                .toList();
        return Contender.secondsOf(() -> Processes.output(line));
    }
}
