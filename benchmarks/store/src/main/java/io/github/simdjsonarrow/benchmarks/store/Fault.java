package io.github.simdjsonarrow.benchmarks.store;

/** What goes wrong with the reply to a read. */
public enum Fault {
    NONE,
    /** Status 500. */
    ERROR,
    /** The connection is closed half way through. */
    HANG_UP,
    /** The reply is well formed, but has only the first half of the range. */
    SHORT,
    /** Nothing more comes after the first half, until the client hangs up. */
    STALL
}
