package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.Options.Mode;
import io.github.simdjsonarrow.RecordCounts;
import io.github.simdjsonarrow.internal.column.MemoryBudget;
import io.github.simdjsonarrow.internal.column.StringColumn;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.decode.Faults.Fault;
import io.github.simdjsonarrow.internal.frame.Framing;
import io.github.simdjsonarrow.internal.frame.Gaps;
import io.github.simdjsonarrow.internal.frame.RecordFailure;
import io.github.simdjsonarrow.internal.frame.RecordFinder;
import io.github.simdjsonarrow.internal.frame.RecordSink;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.ScanFailure;
import io.github.simdjsonarrow.internal.scan.Utf8;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decodes records into one batch of columns at a time, and applies the mode to those with faults. */
public final class BatchDecoder implements RecordSink {
    /** A wide, sparse schema takes far more memory than its JSON, so its batches end at about this many blocks' worth. */
    private static final int BLOCKS_OF_MEMORY = 32;

    private static final int LEAST_BLOCKS_OF_MEMORY = 4;
    private static final int BATCH_MEMORY = 32 << 20;

    /** On a small heap, batches are smaller, so that those of many tasks fit together. */
    private static final int BATCHES_IN_HEAP = 64;

    /** A short bad line takes a hundred times its size once it is listed, so a batch ends at this many. */
    private static final int MOST_LISTED = 4096;

    private final RecordFinder finder;
    private final Session session;
    private final Faults faults;
    private final Mode mode;
    private final StructColumn columns;
    /** Null if records are wrapped in a column that is not selected. */
    private final @Nullable Decoder record;

    /** Null unless records are read as structs. */
    private final @Nullable Lockstep lockstep;

    private final boolean fitsRowOfNulls;
    private final Gaps recordsWithNoRow = new Gaps();
    private final @Nullable StringColumn corrupt;
    private final @Nullable StringColumn rescued;
    private final int mostRows;
    /** Lockstep needs rows to read into, and records that a filter refuses would never make the columns grow. */
    private final int spareRows;

    private final boolean finishesColumns;
    private final boolean listsBadRecords;
    private final List<BadRecord> listed = new ArrayList<>();

    private int rows;
    private int capacity;

    /** The count of rows at which the batch is full. */
    private int rowLimit;

    private int badRecords;
    private int droppedRecords;
    private int rescuedRecords;

    public BatchDecoder(ReadPlan plan) {
        this(plan, true);
    }

    private BatchDecoder(ReadPlan plan, boolean finishesColumns) {
        finder = new RecordFinder(
                plan.options(),
                plan.mode(),
                plan.rules().contains(ReadPlan.Rule.ANY_VALUE_IS_A_RECORD) ? Framing.ANY_VALUE : Framing.OBJECTS);
        this.finishesColumns = finishesColumns;
        Options options = plan.options();
        session = Session.of(
                plan,
                finder.lexer(),
                new MemoryBudget(usualMemory(options), options.get(Options.MAX_BATCH_MEMORY), () -> rows == 0));
        faults = session.state().faults;
        mode = plan.mode();
        listsBadRecords = plan.rules().contains(ReadPlan.Rule.LIST_BAD_RECORDS);
        DecoderTree tree = new DecoderTree(session);
        DecoderTree.Built root = tree.root();
        ChangeLog changeLog = plan.changeLog();
        Decoder outermost = changeLog == null
                ? root.decoder()
                : ChangeDecoder.of(changeLog, root.decoder(), tree.logicalDecoders(), finder);
        columns = (StructColumn) outermost.column;
        record = options.isSet(Options.WRAP_ROOT) ? root.fields().get(options.get(Options.WRAP_ROOT)) : outermost;
        lockstep = record instanceof StructDecoder struct ? new Lockstep(struct, columns) : null;
        fitsRowOfNulls = !root.decoder().hasFieldsThatRefuseNull();
        corrupt = plan.keepsCorruptRecords() ? reportColumn(root, Options.CORRUPT_RECORD_COLUMN) : null;
        rescued = plan.rescues() ? reportColumn(root, Options.RESCUED_DATA_COLUMN) : null;
        spareRows = plan.filters().isEmpty() ? 0 : Lanes.MOST;
        mostRows = (int) Math.max(1, session.budget().usual() / 2 / Math.max(1, columns.bytesPerRow()));
    }

    /** A decoder whose columns may end before the batch does, so that a batch of one row never visits absent fields. */
    public static BatchDecoder leavingColumnsUnfinished(ReadPlan plan) {
        return new BatchDecoder(plan, false);
    }

    /** The batch: one field for each selected one. It is overwritten when this decoder is used again. */
    public StructColumn columns() {
        return columns;
    }

    public RecordCounts counts() {
        return new RecordCounts(badRecords, droppedRecords, rescuedRecords);
    }

    /** The batch's bad records in input order, if the plan lists them. */
    public List<BadRecord> badRecords() {
        return List.copyOf(listed);
    }

    /** A row's index among the batch's records. For the row after the last, that is the count of records. */
    public int recordIndex(int row) {
        return row + recordsWithNoRow.before(row);
    }

    public boolean isLarge() {
        return session.budget().isLarge();
    }

    /** Gives back the memory of a large record, once its batch is no longer in use. */
    public void trim() {
        if (isLarge()) {
            releaseColumns();
        }
    }

    public boolean hadUncleanRecords() {
        return badRecords + rescuedRecords > 0;
    }

    @Override
    public RecordFinder finder() {
        return finder;
    }

    @Override
    public void beginOutput() {
        rows = 0;
        rowLimit = mostRows;
        listed.clear();
        badRecords = 0;
        droppedRecords = 0;
        rescuedRecords = 0;
        recordsWithNoRow.clear();
        trim();
        undoRecord();
    }

    @Override
    public int readRecord(byte[] json, int start) {
        if (rows >= rowLimit) {
            return NO_ROOM;
        }
        try {
            return decodeRecord(json, start);
        } catch (MemoryBudget.Exhausted e) {
            return retryInEmptyBatch(start, () -> decodeRecord(json, start));
        }
    }

    @Override
    public boolean readAlone(byte[] json, int length) {
        rows = 0;
        undoRecord();
        Lexer lexer = finder.lexer();
        lexer.begin(length, true);
        try {
            return lexer.skipWhitespace(json, decodeRow(json, 0)) == length && settleAlone();
        } catch (ScanFailure | MemoryBudget.Exhausted e) {
            return false;
        }
    }

    @Override
    public @Nullable Run readLines(byte[] json, int start, int limit) {
        int lines = lockstep == null ? 0 : lockstep.findLines(json, start, limit, capacity - rows);
        if (lockstep == null || lines == 0) {
            return null;
        }
        int whole = lockstep.read(json, lines, rows);
        if (lockstep.wereRefused()) {
            recordsWithNoRow.add(rows, whole);
        } else {
            rows += whole;
        }
        undoRecord();
        return whole == 0 ? null : new Run(whole, lockstep.end());
    }

    @Override
    public boolean takeBadRecord(byte[] json, int start, int end, Supplier<RecordFailure> why) {
        if (!fitsRowOfNulls && session.rules().plan.keepsEveryRecord()) {
            throw Mismatches.cannotKeepBrokenRecord(session.rules().options, start, end);
        }
        boolean keep =
                mode == Mode.PERMISSIVE && fitsRowOfNulls && !session.rules().has(ReadPlan.Rule.DROP_BROKEN_RECORDS);
        IntSupplier take = () -> {
            if (keep) {
                claimRow();
                rescueText(json, start, end);
            }
            endBadRecord(keep, start, end, why);
            return end;
        };
        try {
            return rows < rowLimit && take.getAsInt() == end;
        } catch (MemoryBudget.Exhausted e) {
            return retryInEmptyBatch(start, take) == end;
        }
    }

    @Override
    public void passRecord() {
        recordsWithNoRow.add(rows);
    }

    @Override
    public void undoRecord() {
        columns.truncate(rows);
        session.state().clear();
    }

    @Override
    public void finishOutput() {
        if (finishesColumns) {
            columns.finish(rows);
        }
    }

    private boolean settleAlone() {
        rows = faults.any() || session.state().filteredOut ? 0 : 1;
        return rows == 1;
    }

    private int decodeRecord(byte[] json, int start) {
        int end = decodeRow(json, start);
        finder.checkSize(start, end);
        if (session.state().filteredOut
                && (!faults.any()
                        || mode != Mode.FAILFAST
                        || session.rules().plan.rescues())) {
            undoRecord();
            recordsWithNoRow.add(rows);
        } else if (faults.any()) {
            settleFaults(json, start, end);
        } else {
            rows++;
        }
        return end;
    }

    private int decodeRow(byte[] json, int start) {
        claimRow();
        if (record == null) {
            return session.scan().skipper.skip(json, start, 0);
        }
        record.column.claim(rows);
        return record.decode(json, start, rows);
    }

    private void claimRow() {
        if (capacity - rows <= spareRows && capacity < mostRows) {
            long grown = Math.min(StructColumn.capacityAfter(capacity), mostRows);
            columns.growTo(grown);
            capacity = (int) grown;
        }
        columns.claim(rows);
    }

    private void settleFaults(byte[] json, int start, int end) {
        finder.lexer().noteUnusual();
        if (faults.hasRepeatedKey() || session.state().metInexactKey) {
            undoRecord();
            session.state().careful = true;
            decodeRow(json, start);
            session.state().careful = false;
        }
        Fault newKey = faults.newKey();
        if (newKey != null) {
            throw Mismatches.describe(newKey, json, start, end);
        }
        Fault breach = faults.breach();
        if (faults.all().isEmpty()) {
            rows++;
        } else if (session.rules().plan.rescues() && breach == null) {
            rescue(json, start);
        } else if (mode == Mode.FAILFAST
                || (breach != null && session.rules().plan.keepsEveryRecord())) {
            throw describeFaults(json, start, end);
        } else {
            boolean keep = mode == Mode.PERMISSIVE && breach == null;
            endBadRecord(keep, start, end, () -> describeFaults(json, start, end));
        }
        faults.clear();
    }

    private RecordFailure describeFaults(byte[] json, int start, int end) {
        Fault breach = faults.breach();
        boolean othersAreAllowed =
                mode == Mode.PERMISSIVE || session.rules().plan.rescues();
        Fault cause = breach != null && othersAreAllowed ? breach : faults.all().get(0);
        return Mismatches.describe(cause, json, start, end);
    }

    private void rescue(byte[] json, int start) {
        if (rescued != null) {
            rescued.claim(rows);
            Rescuer.append(faults.all(), json, start, finder.lexer(), rescued.data());
            rescued.endRow(rows);
        }
        rescuedRecords++;
        rows++;
    }

    /** With no corrupt-record column, the rescued one keeps the text of a broken record. */
    private void rescueText(byte[] json, int start, int end) {
        if (rescued != null && !session.rules().plan.keepsCorruptRecords()) {
            rescued.claim(rows);
            Rescuer.appendText(json, start, end, rescued.data());
            rescued.endRow(rows);
        }
    }

    private void endBadRecord(boolean keep, int start, int end, Supplier<RecordFailure> why) {
        RecordFailure failure = listsBadRecords ? why.get() : null;
        if (!keep) {
            undoRecord();
            recordsWithNoRow.add(rows);
            droppedRecords++;
        } else {
            if (corrupt != null) {
                // The record may have had a key of this name, which its text includes.
                corrupt.truncate(rows);
                corrupt.claim(rows);
                byte[] text = finder.originalText(start, end);
                Utf8.appendReplacing(corrupt.data(), text, 0, text.length);
                corrupt.endRow(rows);
            }
            rows++;
        }
        badRecords++;
        if (failure != null) {
            listed.add(new BadRecord(
                    finder.offsetOf(start), failure.field(), failure.reason(), finder.originalText(start, end)));
            rowLimit = listed.size() < MOST_LISTED ? rowLimit : rows;
        }
    }

    /** Ends the batch early if it has rows. Otherwise the record gets all the memory, and is refused if that is too little. */
    private int retryInEmptyBatch(int start, IntSupplier decode) {
        undoRecord();
        if (rows > 0) {
            return NO_ROOM;
        }
        releaseColumns();
        session.budget().awaitLimit();
        try {
            return decode.getAsInt();
        } catch (MemoryBudget.Exhausted e) {
            releaseColumns();
            String option = Profile.of(session.rules().options).spell(Options.MAX_BATCH_MEMORY);

            throw new RecordFailure(
                    "one record's columns need more than %s, %d bytes, or than the heap has free"
                            .formatted(option, session.budget().limit()),
                    "raise " + option + " or the heap",
                    start,
                    "",
                    start + 1);
        }
    }

    private void releaseColumns() {
        columns.release();
        session.budget().reset();
        capacity = 0;
    }

    private static long usualMemory(Options options) {
        long block = options.get(Options.BLOCK_SIZE);
        long wanted = Math.max(BATCH_MEMORY, BLOCKS_OF_MEMORY * block);
        return Math.max(
                LEAST_BLOCKS_OF_MEMORY * block,
                Math.min(wanted, Runtime.getRuntime().maxMemory() / BATCHES_IN_HEAP));
    }

    private @Nullable StringColumn reportColumn(DecoderTree.Built root, Option<String> name) {
        Decoder decoder = root.fields().get(session.rules().options.get(name));
        return decoder == null ? null : (StringColumn) decoder.column;
    }
}
