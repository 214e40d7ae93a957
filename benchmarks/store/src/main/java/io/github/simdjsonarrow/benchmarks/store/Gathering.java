package io.github.simdjsonarrow.benchmarks.store;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Holds some reads back until enough of them are under way at once, which shows that a client makes them in parallel. */
public final class Gathering implements LoopbackStore.Saboteur {
    private static final int PATIENCE_SECONDS = 60;

    private final AtomicInteger missing;
    private final Predicate<Request> counts;
    private final CompletableFuture<Boolean> complete = new CompletableFuture<>();

    public Gathering(int reads, Predicate<Request> counts) {
        this.missing = new AtomicInteger(reads);
        this.counts = counts;
    }

    @Override
    public Fault before(Request read) {
        if (counts.test(read)) {
            if (missing.decrementAndGet() == 0) {
                complete.complete(true);
            }
            complete.completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
        return Fault.NONE;
    }

    public boolean tookPlace() {
        return complete.getNow(false);
    }
}
