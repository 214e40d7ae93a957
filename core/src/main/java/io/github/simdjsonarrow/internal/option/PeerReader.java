package io.github.simdjsonarrow.internal.option;

import java.io.Serializable;
import java.util.function.IntConsumer;

/**
 * A host's own reader of one value a line, with which a job may exchange counts of rows. It is taken to give a row for
 * each plain object, so it is asked only about the rare lines that hold anything else.
 */
public interface PeerReader extends Serializable {
    /** Reports in order where each row that it would give starts. The line has no line feed. */
    void findRows(byte[] text, int from, int to, IntConsumer rowStarts);

    /** Whether a plain object in a top-level array gives a row, whatever follows it. */
    boolean streamsArrays();
}
