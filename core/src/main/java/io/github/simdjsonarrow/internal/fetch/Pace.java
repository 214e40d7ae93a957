package io.github.simdjsonarrow.internal.fetch;

import java.util.concurrent.atomic.AtomicLong;

/** What the tasks of one scan in one JVM have shown so far, which spares the later ones a careful start. */
public final class Pace {
    /** The most bytes that any one task has read. A query that stops early never makes it large. */
    final AtomicLong furthest = new AtomicLong();

    /** Whether the last split of a larger file held just its own lines, which that of a multi-line file does not. */
    volatile boolean filesDivide;
}
