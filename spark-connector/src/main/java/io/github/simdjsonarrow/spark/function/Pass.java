package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.internal.frame.DocumentReader;
import java.io.Serializable;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * One reading of each value of a column, for all the expressions on it in a run of operators. Planning adds what each
 * expression needs. In a task, whichever comes to a value first reads it, so none is evaluated sooner than Spark would.
 *
 * @param <R> the kind of reader
 */
abstract class Pass<R extends DocumentReader> implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Storing a reference costs a collector's barrier, which is more than comparing so many bytes. */
    private static final int QUICK_TO_COMPARE = 256;

    private transient @Nullable R reader;
    private transient @Nullable UTF8String last;
    private transient boolean taken;

    abstract R newReader();

    /** The reader, which holds the value; or null if it has declined that. */
    @SuppressWarnings("ReferenceEquality") // It only spares the reader a comparison of the bytes.
    final @Nullable R read(UTF8String value) {
        if (reader == null) {
            reader = newReader();
        }
        if (value != last) {
            if (value.numBytes() > QUICK_TO_COMPARE) {
                last = value;
            } else if (last != null) {
                last = null;
            }
            if (value.getBaseObject() instanceof byte[] bytes) {
                int from = (int) (value.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET);
                taken = reader.read(bytes, from, from + value.numBytes());
            } else {
                taken = reader.read(value.getBytes(), 0, value.numBytes());
            }
        }
        return taken ? reader : null;
    }
}
