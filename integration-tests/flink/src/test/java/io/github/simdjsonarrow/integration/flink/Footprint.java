package io.github.simdjsonarrow.integration.flink;

import io.github.simdjsonarrow.integration.support.ForkedProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * What a JVM holds after a full collection, as {@code jcmd} reports it.
 *
 * @param classLoaders those that Flink made for jobs
 * @param buffers direct and mapped ones, which stand for memory outside the heap
 */
record Footprint(long classLoaders, long threads, long buffers, long heapBytes) {
    static Footprint of(ProcessHandle jvm) throws IOException, InterruptedException {
        // The first collection only queues what has a cleaner or a finalizer.
        jcmd(jvm, "GC.run");
        String histogram = jcmd(jvm, "GC.class_histogram");
        return new Footprint(
                sum(histogram, "(\\d+) +\\d+ +org.apache.flink.util.ChildFirstClassLoader$"),
                jcmd(jvm, "Thread.print")
                        .lines()
                        .filter(line -> line.startsWith("\""))
                        .count(),
                sum(histogram, "(\\d+) +\\d+ +java.nio.DirectByteBufferR? "),
                sum(histogram, "^Total +\\d+ +(\\d+)"));
    }

    private static long sum(String histogram, String pattern) {
        return Pattern.compile(pattern, Pattern.MULTILINE)
                .matcher(histogram)
                .results()
                .mapToLong(match -> Long.parseLong(match.group(1)))
                .sum();
    }

    private static String jcmd(ProcessHandle jvm, String command) throws IOException, InterruptedException {
        String tool = Path.of(ForkedProcess.JAVA).resolveSibling("jcmd").toString();
        return ForkedProcess.run(
                new ProcessBuilder(tool, Long.toString(jvm.pid()), command),
                Processes.LOGS.resolve(jvm.pid() + "-" + command + ".log"));
    }
}
