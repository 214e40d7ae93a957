package io.github.simdjsonarrow.internal.frame;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a {@link RecordFinder} hands records to: decoding, or inference. It holds the output of one block at a time. */
public interface RecordSink {
    /** What {@link #readRecord} returns when the output cannot take the record. */
    int NO_ROOM = -1;

    /** The finder that feeds it, and whose lexer it shares. */
    RecordFinder finder();

    void beginOutput();

    /**
     * Reads the record at {@code start}, and returns its end or {@link #NO_ROOM}. It must call
     * {@link RecordFinder#checkSize} before it keeps anything for good.
     */
    int readRecord(byte[] json, int start);

    /** May read several clean records at once, a line each from {@code start} on. Returns null if it read none. */
    default @Nullable Run readLines(byte[] json, int start, int limit) {
        return null;
    }

    /** Makes the whole output from a padded text, with no finder and no mode. Returns false unless that is just one clean record. */
    default boolean readAlone(byte[] json, int length) {
        return false;
    }

    /** Forgets what {@link #readRecord} had read when it threw. */
    void undoRecord();

    /** Takes text that is no record, in a mode that goes on. Returns false if the output has no room for it. */
    boolean takeBadRecord(byte[] json, int start, int end, Supplier<RecordFailure> why);

    /** Counts a record that is neither bad nor a row. */
    default void passRecord() {}

    default void finishOutput() {}

    /** Some records that were read together, and where the last one ends. */
    record Run(int records, int end) {}
}
