package io.github.simdjsonarrow.benchmarks.flink;

import io.github.simdjsonarrow.benchmarks.Checksums;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.locks.LockSupport;

/**
 * What the tasks of one job report from inside it, which leaves planning and the cluster's start out of the time. They
 * run in this JVM, one job at a time.
 */
final class Probe {
    private static final Duration QUIET_STEP = Duration.ofMillis(40);
    private static final int MOST_QUIET_STEPS = 25;

    private static volatile Probe current = new Probe();

    private final LongSummaryStatistics moments = new LongSummaryStatistics();
    private final List<Checksums> parts = new ArrayList<>();
    private boolean quiet;

    private Probe() {}

    static Probe forNextJob() {
        current = new Probe();
        return current;
    }

    static Probe current() {
        return current;
    }

    /**
     * Holds the job's tasks until the JVM has gone quiet. Planning leaves the JIT compiler a backlog, which on a small
     * machine would take a core from them.
     */
    synchronized void awaitQuiet() {
        for (int step = 0; !quiet && step < MOST_QUIET_STEPS; step++) {
            Duration before = processorTime();
            LockSupport.parkNanos(QUIET_STEP.toNanos());
            quiet = processorTime().minus(before).compareTo(QUIET_STEP.dividedBy(2)) < 0;
        }
        quiet = true;
    }

    /** Notes that a task starts or ends now. */
    synchronized void mark() {
        moments.accept(System.nanoTime());
    }

    synchronized void add(Checksums part) {
        parts.add(part);
    }

    /** From the first task's start to the last one's end. */
    synchronized double seconds() {
        return (moments.getMax() - moments.getMin()) / 1e9;
    }

    synchronized Checksums checksums() {
        return parts.stream().reduce(Checksums::merge).orElseThrow();
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }
}
