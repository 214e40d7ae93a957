package io.github.simdjsonarrow.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Measurements that another process takes and prints. */
public final class Processes {
    private Processes() {}

    /** The command that runs a main class in a new JVM with this one's flags and class path. */
    public static List<String> newJvm(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Interface.Jvm.DEFAULT.home().resolve("bin/java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.add(main.getName());
        command.addAll(List.of(arguments));
        return command;
    }

    /** Runs a command, and returns the number that it prints before a unit. */
    public static double figure(List<String> command, String unit) throws IOException, InterruptedException {
        String output = output(command);
        Matcher figure =
                Pattern.compile("(\\d[\\d.E-]*) " + Pattern.quote(unit)).matcher(output);
        if (!figure.find()) {
            throw new IOException(command.get(0) + " gave no " + unit + ": " + output);
        }
        return Double.parseDouble(figure.group(1));
    }

    /** Runs a command that must succeed, and returns what it prints. */
    public static String output(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command.get(0) + " failed: " + output);
        }
        return output;
    }
}
