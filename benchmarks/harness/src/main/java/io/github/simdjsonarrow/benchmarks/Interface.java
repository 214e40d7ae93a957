package io.github.simdjsonarrow.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A way into the engine. Each has a module here, and runs in a JVM of its own with the flags that its users have. */
public enum Interface {
    CORE("Core", "java.nio"),
    SPARK(
            "Spark",
            "java.lang java.lang.invoke java.lang.reflect java.io java.net java.nio java.util java.util.concurrent "
                    + "java.util.concurrent.atomic jdk.internal.ref sun.nio.ch sun.nio.cs sun.util.calendar"),
    FLINK("Flink", "");

    /** The JDK to start, whether to give it the vector module where users would, and any more flags. */
    record Jvm(Path home, boolean vector, List<String> flags) {
        static final Jvm DEFAULT = new Jvm(Path.of(System.getProperty("java.home")), true, List.of());
    }

    private static final String HOME_PROPERTY = "benchmarks.home";
    private static final Path HOME = Path.of(System.getProperty(HOME_PROPERTY, "benchmarks"));

    private final String title;
    private final String openedPackages;

    Interface(String title, String openedPackages) {
        this.title = title;
        this.openedPackages = openedPackages;
    }

    /** Where generated files are kept by default. */
    public static Path dataFolder() {
        return HOME.resolve("target/data");
    }

    /** A file or folder that the build of its module has made. */
    public Path built(String name) {
        return HOME.resolve(this + "/target/" + name);
    }

    /** The name of one of its module's classes, such as {@code SparkDemo} for {@code Demo}. */
    String className(String role) {
        return Interface.class.getPackageName() + "." + this + "." + title + role;
    }

    /** Runs a main class on this interface's class path, and returns its exit code. */
    int run(Jvm jvm, String mainClass, List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(jvm.home().resolve("bin/java").toString());
        Stream.of(openedPackages.split(" "))
                .filter(name -> !name.isEmpty())
                .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        if (this != FLINK && jvm.vector()) {
            command.add("--add-modules=jdk.incubator.vector");
        }
        command.addAll(jvm.flags());
        command.add("-D" + HOME_PROPERTY + "=" + HOME);
        ProcessBuilder process = new ProcessBuilder(Stream.of(command, List.of(mainClass), arguments)
                .flatMap(List::stream)
                .toList());
        // Spark's is too long for the command line of some systems.
        String classPath = Files.readString(built("class-path")).strip();
        process.environment().put("CLASSPATH", built("classes") + File.pathSeparator + classPath);
        return process.inheritIO().start().waitFor();
    }

    @Override
    public String toString() {
        return title.toLowerCase(Locale.ROOT);
    }
}
