package io.github.simdjsonarrow.benchmarks;

import io.github.simdjsonarrow.benchmarks.data.Workloads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark's command line, which the launcher and each interface's JVM both read. */
@Command(
        name = "benchmarks/run",
        description = "Runs simdjson-arrow beside its peers, checks that they agree, and prints a table of ratios.",
        footer = "%nbenchmarks/run jmh [JMH OPTIONS] runs the core's JMH benchmarks instead.",
        sortOptions = false,
        usageHelpWidth = 110)
public final class Settings {
    @Parameters(
            paramLabel = "CELL",
            description = "INTERFACE[/WORK[/SHAPE]], where a part may hold * or alternatives with commas: "
                    + "spark, '*/read', core/read,write/flat. It picks among the headline cells or the matrix; "
                    + "with all three parts and no *, among all cells.")
    List<String> patterns = new ArrayList<>();

    @Option(names = "--matrix", description = "Add every shape to the headline cells, and print only the ratios.")
    boolean matrix;

    @Option(names = "--list", description = "Print the names of the chosen cells, and run nothing.")
    boolean list;

    @Option(names = "--size", paramLabel = "MB", description = "Of each input. Default: ${DEFAULT-VALUE}.")
    int megabytes = 300;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Runs after warm-up, as far as they fit in N seconds. Default: ${DEFAULT-VALUE}.")
    int rounds = 3;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "For each side; with 0 it runs once, to check the data. Default: ${DEFAULT-VALUE}.")
    double warmUpSeconds = 2;

    @Option(names = "--threads", paramLabel = "N", description = "For us and the peers. Default: ${DEFAULT-VALUE}.")
    int threads = 1;

    @Option(names = "--corpus", paramLabel = "FOLDER", description = "Of *.ndjson.gz files; gh needs gharchive.")
    @Nullable
    Path corpus;

    @Option(names = "--data", paramLabel = "FOLDER", description = "Keeps the inputs. Default: benchmarks/target/data.")
    @Nullable
    Path data;

    @Option(names = "--java", paramLabel = "HOME", description = "The JDK to measure on.")
    Path javaHome = Interface.Jvm.DEFAULT.home();

    @Option(names = "--no-vector", description = "Leave out jdk.incubator.vector, as Flink always does.")
    boolean noVector;

    @Option(names = "--jvm-flag", paramLabel = "FLAG", description = "For the measured JVMs. It may be repeated.")
    List<String> jvmFlags = new ArrayList<>();

    @Option(
            names = "--native-peer",
            paramLabel = "PROGRAM",
            description = "Called as PROGRAM FILE flat|gh6, and prints '... N MB/s'.")
    @Nullable
    String nativePeer;

    @Option(names = "--chart", paramLabel = "FILE", description = "Draw the ratios as SVG.")
    @Nullable
    Path chart;

    @Option(names = "--report", hidden = true, description = "Where an interface's JVM leaves its results.")
    @Nullable
    Path report;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Print this.")
    boolean help;

    /** Reads a command line, or throws {@link CommandLine.ParameterException}. */
    public static Settings parse(String... arguments) {
        Settings settings = new Settings();
        CommandLine line = new CommandLine(settings);
        line.parseArgs(arguments);
        if (settings.megabytes < 1 || settings.rounds < 1 || settings.threads < 1) {
            throw new CommandLine.ParameterException(line, "--size, --rounds and --threads must be at least 1");
        }
        return settings;
    }

    public int threads() {
        return threads;
    }

    public Optional<String> nativePeer() {
        return Optional.ofNullable(nativePeer);
    }

    Interface.Jvm jvm() {
        return new Interface.Jvm(javaHome, !noVector, jvmFlags);
    }

    Selection selection() {
        return new Selection(patterns, matrix);
    }

    public int megabytes() {
        return megabytes;
    }

    public Workloads workloads() {
        return new Workloads(data == null ? Interface.dataFolder() : data, corpus);
    }
}
