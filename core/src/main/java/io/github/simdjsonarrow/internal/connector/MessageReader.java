package io.github.simdjsonarrow.internal.connector;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.RecordCounts;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.decode.BadRecord;
import io.github.simdjsonarrow.internal.decode.BatchDecoder;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.frame.Messages;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one message at a time, reusing all that it has. A syntax error makes the rest of the message one bad record. */
public final class MessageReader {
    private final BatchDecoder decoder;
    private final Messages messages;
    private final boolean failsFast;

    /** Null unless bad records are set aside. */
    private final @Nullable BadRecordLog log;

    private RecordCounts counts = RecordCounts.NONE;

    /** A change's rows depend on its place in the message. */
    private final boolean mayReadAlone;

    /** Whether the last message was one clean record. If not, the next is likely to be parsed twice if it is tried as one. */
    private boolean wasPlain;

    /** Takes {@code badRecordsPath} for a local folder. */
    public MessageReader(ReadPlan plan) {
        this(plan, new LocalFolder(), "");
    }

    MessageReader(ReadPlan plan, BadRecordFolder folder, String source) {
        log = plan.options().isSet(Options.BAD_RECORDS_PATH) ? new BadRecordLog(folder, plan.options(), source) : null;
        decoder = BatchDecoder.leavingColumnsUnfinished(log == null ? plan : plan.listingBadRecords());
        messages = new Messages(plan.options());
        mayReadAlone = plan.changeLog() == null;
        failsFast = plan.mode() == Options.Mode.FAILFAST;
    }

    /**
     * Hands over the message's rows, if it has any, in unfinished columns that last until the consumer returns. What
     * is set aside is stored before this returns, since a format is not told of checkpoints.
     */
    public void read(byte[] message, Consumer<StructColumn> rows) {
        if (begin(message)) {
            parse(rows);
        }
        if (log != null) {
            log.store();
        }
    }

    /**
     * As {@link #read}, where a message is to give at most one row, so that one with several records is a bad record.
     *
     * @param remedy what the error then advises
     */
    public void readSingle(byte[] message, String remedy, Consumer<StructColumn> row) {
        messages.parseSingle(message, decoder, failsFast, remedy);
        handOver(row);
        decoder.trim();
    }

    /** Returns false if the message is not in the options' charset, and has been set aside. */
    private boolean begin(byte[] message) {
        try {
            messages.begin(message);
            return true;
        } catch (NdjsonException e) {
            if (log == null) {
                throw e;
            }
            log.add(List.of(new BadRecord(0, "", e.reason(), message)));
            counts = counts.plus(new RecordCounts(1, 1, 0));
            return false;
        }
    }

    private void parse(Consumer<StructColumn> rows) {
        if (wasPlain && messages.parseAlone(decoder)) {
            rows.accept(decoder.columns());
        } else {
            boolean more;
            do {
                more = messages.parse(decoder);
                handOver(rows);
            } while (more);
            wasPlain = mayReadAlone && decoder.columns().length() == 1 && !decoder.hadUncleanRecords();
        }
        decoder.trim();
    }

    private void handOver(Consumer<StructColumn> rows) {
        if (decoder.hadUncleanRecords()) {
            counts = counts.plus(decoder.counts());
            if (log != null) {
                log.add(decoder.badRecords());
            }
        }
        if (decoder.columns().length() > 0) {
            rows.accept(decoder.columns());
        }
    }

    /** The records so far that were not clean. */
    public RecordCounts counts() {
        return counts;
    }
}
