package io.github.simdjsonarrow.benchmarks.flink;

import io.github.simdjsonarrow.benchmarks.Contender;
import io.github.simdjsonarrow.benchmarks.Processes;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;

/** Confines this JVM to one core while a contender runs, with Linux's {@code taskset}. */
final class OneCore {
    private static final String PROCESS = Long.toString(ProcessHandle.current().pid());
    private static final int TRIES = 5;

    private OneCore() {}

    static Contender confine(Contender contender) {
        Callable<Double> run = () -> {
            String affinity =
                    Processes.output(List.of("taskset", "-cp", PROCESS)).strip();
            String cores = affinity.substring(affinity.lastIndexOf(' ') + 1);
            try {
                moveAllThreads(cores.split("[-,]", 2)[0], TRIES);
                return contender.run().call();
            } finally {
                moveAllThreads(cores, TRIES);
            }
        };
        return new Contender(contender.name() + " and one core", run, contender.checksums(), true);
    }

    /** It fails if a thread ends in the meantime. */
    private static void moveAllThreads(String cores, int tries) throws IOException, InterruptedException {
        try {
            Processes.output(List.of("taskset", "-acp", cores, PROCESS));
        } catch (IOException e) {
            if (tries == 1) {
                throw e;
            }
            moveAllThreads(cores, tries - 1);
        }
    }
}
