package io.github.simdjsonarrow.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

/** Starts a JVM for each interface that has chosen cells, and prints one table of their results. */
public final class Main {
    private static final int FAILED = 1;
    private static final int BAD_USAGE = 2;

    private Main() {}

    public static void main(String[] arguments) throws Exception {
        List<String> all = List.of(arguments);
        if (all.indexOf("jmh") == 0) {
            System.exit(Interface.CORE.run(Interface.Jvm.DEFAULT, "org.openjdk.jmh.Main", all.subList(1, all.size())));
        }
        try {
            Settings settings = Settings.parse(arguments);
            if (settings.help) {
                CommandLine.usage(new Settings(), System.out);
            } else {
                System.exit(run(settings, all));
            }
        } catch (CommandLine.ParameterException e) {
            System.err.println(e.getMessage());
            System.exit(BAD_USAGE);
        }
    }

    private static int run(Settings settings, List<String> arguments) throws Exception {
        if (settings.corpus == null) {
            System.err.println("With no --corpus, the cells of gh, gh6 and other real data are left out.");
        } else if (!Files.isDirectory(settings.corpus)) {
            System.err.println("--corpus " + settings.corpus + " is not a folder");
            return BAD_USAGE;
        }
        List<Report> reports = new ArrayList<>();
        for (Interface owner : Interface.values()) {
            if (settings.selection().mayInclude(owner)) {
                runSuite(owner, settings, arguments, reports);
            }
        }
        if (reports.isEmpty()) {
            if (settings.list) {
                return 0;
            }
            System.err.println("No cell matches. --list --matrix prints their names.");
            return BAD_USAGE;
        }
        List<Result> results =
                reports.stream().flatMap(report -> report.results().stream()).toList();
        System.out.println("\n" + (settings.matrix ? Matrix.of(results) : Table.of(results)));
        System.out.printf(
                "- %d MB inputs, %d thread(s), best warm run%n- %s%n",
                settings.megabytes, settings.threads, hardware());
        reports.forEach(report -> System.out.println("- " + report.environment()));
        if (settings.chart != null) {
            Files.writeString(settings.chart, Chart.of(results));
        }
        return results.stream().anyMatch(Result::failed) ? FAILED : 0;
    }

    private static void runSuite(Interface owner, Settings settings, List<String> arguments, List<Report> reports)
            throws Exception {
        try (Scratch scratch = new Scratch()) {
            Path report = scratch.vacant("report");
            List<String> passed = new ArrayList<>(List.of("--report=" + report));
            passed.addAll(arguments);
            int exit = owner.run(settings.jvm(), owner.className("Suite"), passed);
            if (Files.exists(report)) {
                reports.add(Report.load(report));
            }
            if (exit != 0) {
                Result crash = Result.failure(owner.toString(), "FAILED: its JVM exited with " + exit);
                reports.add(new Report(owner + ": did not finish", List.of(crash)));
            }
        }
    }

    private static String hardware() throws IOException {
        // Linux names the model there on x86, and gives only a part number on ARM.
        Path details = Path.of("/proc/cpuinfo");
        List<String> lines = Files.isReadable(details) ? Files.readAllLines(details) : List.of();
        String model = lines.stream()
                .filter(line -> line.startsWith("model name") || line.startsWith("CPU part"))
                .map(line -> ", " + line.replaceAll("^model name\\s*: |\\s*:", ""))
                .findFirst()
                .orElse("");
        return "%s %s, %d cores%s"
                .formatted(
                        System.getProperty("os.name"),
                        System.getProperty("os.arch"),
                        Runtime.getRuntime().availableProcessors(),
                        model);
    }
}
