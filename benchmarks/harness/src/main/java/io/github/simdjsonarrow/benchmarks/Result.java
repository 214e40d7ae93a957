package io.github.simdjsonarrow.benchmarks;

import java.io.Serializable;

/**
 * How we did in one cell against one peer.
 *
 * @param ourSeconds our best time, or 0 if we have none
 * @param peerSeconds the peer's best time, or 0 if it has none
 * @param remark what went wrong, or empty
 * @param failed whether we did not run, or the two disagreed
 */
public record Result(
        String cell,
        long bytes,
        double ourSeconds,
        String peer,
        double peerSeconds,
        Target target,
        String remark,
        boolean failed)
        implements Serializable {

    static Result failure(String cell, String remark) {
        return new Result(cell, 0, 0, "", 0, Target.NONE, remark, true);
    }

    String owner() {
        return part(0);
    }

    String work() {
        return part(1);
    }

    String shape() {
        return part(2);
    }

    private String part(int index) {
        String[] parts = cell.split("/", -1);
        return index < parts.length ? parts[index] : "";
    }

    /** How many times faster we were, or 0 if there is no comparison. */
    public double ratio() {
        return ourSeconds > 0 ? peerSeconds / ourSeconds : 0;
    }
}
