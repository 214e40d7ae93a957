package io.github.simdjsonarrow.arrow;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import org.jspecify.annotations.Nullable;

/** Encodes one range of rows at a time into its own buffer. It passes between threads, but one has it at a time. */
final class WriteLane {
    private final ByteBuilder json = new ByteBuilder();
    private @Nullable WriteBinding binding;

    private @Nullable NdjsonException failure;
    private int next;
    private int end;

    void assign(int from, int to) {
        failure = null;
        next = from;
        end = to;
    }

    /** Replaces the buffer's content with the next rows, until the range ends, a row fails, or there are enough bytes. */
    void fill(WriteBatch batch, int enoughBytes) {
        json.setLength(0);
        try {
            if (binding == null || !binding.moveTo(batch)) {
                binding = new WriteBinding(batch);
            }

            while (next < end && json.length() < enoughBytes) {
                next = binding.encoder().appendLines(next, end, batch.firstRow(), json);
            }
        } catch (NdjsonException e) {
            failure = e;
        }
    }

    ByteBuilder json() {
        return json;
    }

    /** The first row that has not been encoded. */
    int next() {
        return next;
    }

    /** Whether rows are left in the range. Throws the failure of the next one, if it was tried. */
    boolean hasMore() {
        if (failure != null) {
            throw failure;
        }
        return next < end;
    }
}
