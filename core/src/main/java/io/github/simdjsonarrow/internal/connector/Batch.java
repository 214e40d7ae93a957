package io.github.simdjsonarrow.internal.connector;

import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.decode.BadRecord;
import io.github.simdjsonarrow.internal.decode.BatchDecoder;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.frame.ParserPool;
import java.util.List;

/** Some rows, in columns that stay valid until they are released. */
public final class Batch {
    private final BatchDecoder decoder;
    private final ParserPool<BatchDecoder> pool;
    private final long resumeOffset;

    Batch(BatchDecoder decoder, ParserPool<BatchDecoder> pool, long resumeOffset) {
        this.decoder = decoder;
        this.pool = pool;
        this.resumeOffset = resumeOffset;
    }

    /** One field for each selected one. Batches reuse a few sets of columns, so a wrapper around them can be kept. */
    public StructColumn columns() {
        return decoder.columns();
    }

    public int rows() {
        return decoder.columns().length();
    }

    /** The records that it covers, good and bad, with a row or not. No filter, selection or mode changes them. */
    public int records() {
        return decoder.recordIndex(rows());
    }

    /** Its bad records in input order, under {@link ReadPlan#listingBadRecords}. A batch with no rows may have some. */
    public List<BadRecord> badRecords() {
        return decoder.badRecords();
    }

    /** A row's index among the records. */
    public int recordIndex(int row) {
        return decoder.recordIndex(row);
    }

    /** How many rows the host's own reader of one value a line gives for that many of its first records. */
    public int leadingRecords(int records) {
        return decoder.finder().leadingRecords(records);
    }

    /** The offset at which a record ends, if the profile has the trait that notes it. */
    public long recordEnd(int record) {
        return decoder.finder().recordEnd(record);
    }

    /** The offset of a line from which a split of a divisible input reads this batch again, after any others with this offset. */
    public long resumeOffset() {
        return resumeOffset;
    }

    /** Whether it holds a large record, so that releasing it frees memory which wrappers should not keep. */
    public boolean isLarge() {
        return decoder.isLarge();
    }

    /** Lets the columns be used for another batch. Any thread may call it, once, even after the reader is closed. */
    public void release() {
        decoder.trim();
        pool.release(decoder);
    }
}
