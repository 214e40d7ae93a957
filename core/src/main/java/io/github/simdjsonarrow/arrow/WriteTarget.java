package io.github.simdjsonarrow.arrow;

import java.io.IOException;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a writer puts whole rows.
 *
 * @param room how many more bytes fit
 * @param takeBack drops so many of the last bytes, or is null if that cannot be done
 */
record WriteTarget(Sink sink, IntSupplier room, @Nullable IntConsumer takeBack) {
    interface Sink {
        void write(byte[] bytes, int from, int length) throws IOException;
    }
}
