package io.github.simdjsonarrow.internal.frame;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.Options.Mode;
import io.github.simdjsonarrow.internal.frame.Block.ArrayState;
import io.github.simdjsonarrow.internal.frame.Block.Outcome;
import io.github.simdjsonarrow.internal.frame.RecordSink.Run;
import io.github.simdjsonarrow.internal.option.DialectRewriter;
import io.github.simdjsonarrow.internal.option.DialectRewriter.Rewritten;
import io.github.simdjsonarrow.internal.option.HostOptions;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.ScanFailure;
import io.github.simdjsonarrow.internal.scan.ScanFailure.Problem;
import io.github.simdjsonarrow.internal.scan.Skipper;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records in a block, hands each to a sink, and applies the mode to all that is not one. It does no I/O, and
 * its verdicts do not depend on where the block was cut.
 */
public final class RecordFinder {

    private final Lexer lexer;
    private final Skipper validator;
    private final Framing framing;
    private final Recovery recovery;
    private final @Nullable DialectRewriter rewriter;
    private final boolean allowsComments;
    private final Profile profile;
    private final boolean failsFast;
    private final int maxRecordSize;
    private final @Nullable LineSeparator separator;
    private final PeerRows peerRows;
    private final boolean readsRuns;
    private final boolean allowsRemarks;

    /** Only whitespace separated that release's records, and a syntax error spoilt all the rest of its line. */
    private final boolean asPreviousRelease;

    /** Null unless they are noted. */
    private final @Nullable List<Long> recordEnds;

    private Block block = new Block();

    public RecordFinder(Options options, Mode mode, Framing framing) {
        this.lexer = new Lexer(options);
        this.validator = new Skipper(lexer, true);
        this.profile = Profile.of(options);
        this.framing = LoweredLimits.around(Envelope.around(framing, options, lexer), options, lexer);
        this.rewriter = profile.rewriter();
        this.allowsComments = rewriter != null && rewriter.allowsComments();
        this.failsFast = mode == Mode.FAILFAST;
        this.maxRecordSize = options.get(Options.MAX_RECORD_SIZE);
        this.asPreviousRelease = profile.has(Profile.Trait.PREVIOUS_RELEASE);
        this.allowsRemarks = profile.has(Profile.Trait.TRAILING_REMARKS) && !asPreviousRelease;
        this.recovery = new Recovery(lexer, maxRecordSize, !asPreviousRelease);
        this.separator = LineSeparator.of(options);
        this.peerRows = new PeerRows(options.find(HostOptions.PEER).orElse(null));
        this.recordEnds = profile.has(Profile.Trait.NOTES_RECORD_ENDS) ? new ArrayList<>() : null;
        this.readsRuns = recordEnds == null && !LoweredLimits.areSet(options);
    }

    public Lexer lexer() {
        return lexer;
    }

    /** The index in the sink's output of the record in hand. */
    public int recordIndex() {
        return block.records;
    }

    /** How many rows the host's own reader gives for that many of the output's first records. */
    public int leadingRecords(int records) {
        return peerRows.among(records);
    }

    /** The offset in the input at which one of the output's records ends, under the trait that notes it. */
    public long recordEnd(int record) {
        return Objects.requireNonNull(recordEnds).get(record);
    }

    /** The offset in the input of a position in the bytes being parsed. */
    public long offsetOf(int position) {
        return block.offsetOf(position);
    }

    /** A record's text as it was in the input, even if it has been rewritten from a looser dialect. */
    public byte[] originalText(int start, int end) {
        return block.text(start, end);
    }

    public void checkSize(int start, int end) {
        if (end - start > maxRecordSize) {
            String option = profile.spell(Options.MAX_RECORD_SIZE);
            throw new RecordFailure(
                    "a record is larger than %s, %d bytes".formatted(option, maxRecordSize),
                    "raise " + option,
                    start,
                    "",
                    end);
        }
    }

    /** Whether a block that turns out to be one clean value is one record, about which this finder has nothing to say. */
    @SuppressWarnings("ReferenceEquality") // Any other framing looks inside the value.
    boolean mayBeBypassedFor(Block whole) {
        return framing == Framing.OBJECTS
                && separator == null
                && recordEnds == null
                && whole.bytes[0] == '{'
                && whole.length <= maxRecordSize;
    }

    /** Parses from the block's position until the block ends, the output is full, or a failure stops it. */
    void parse(Block next, RecordSink sink) {
        block = next;
        block.records = 0;
        peerRows.clear();
        if (recordEnds != null) {
            recordEnds.clear();
        }
        sink.beginOutput();
        try {
            next.outcome = separator != null && next.lineEnds == LineEnds.SEPARATED
                    ? parsePieces(next, separator, sink)
                    : parseAndRecover(sink);
        } catch (RecordFailure failure) {
            sink.undoRecord();
            next.failure = failure;
            next.outcome = Outcome.FAILED;
        }
        next.records = block.records;
        sink.finishOutput();
    }

    private Outcome parsePieces(Block whole, LineSeparator separator, RecordSink sink) {
        block = whole.piece();
        block.records = 0;
        while (whole.isInPiece || separator.takePiece(whole, block)) {
            whole.isInPiece = true;
            if (parseAndRecover(sink) == Outcome.FULL) {
                return Outcome.FULL;
            }
            whole.isInPiece = false;
        }
        whole.records = block.records;
        block = whole;
        return whole.isLast ? Outcome.DONE : needMore();
    }

    private Outcome parseAndRecover(RecordSink sink) {
        while (true) {
            lexer.begin(block.length, block.lineEnds.spansLines());
            try {
                return parseRecords(sink);
            } catch (ScanFailure failure) {
                sink.undoRecord();
                Outcome outcome = recover(failure, sink);
                if (outcome != null) {
                    return outcome;
                }
            }
        }
    }

    private Outcome parseRecords(RecordSink sink) {
        byte[] json = block.bytes;
        if (block.discarding) {
            block.position = block.lineEnd();
            block.discarding = block.position == block.length;
        }
        int position = block.position;
        while (true) {
            position = findRecord(json, position);
            boolean outside = block.arrayState == ArrayState.OUTSIDE_ARRAY;
            if (position == block.length && (outside || !block.isLast)) {
                return Outcome.DONE;
            }
            boolean isObject = json[position] == '{';
            String objection = framing.objection(json, position, !outside);
            Run run = readsRuns && outside && !block.trailing && objection == null
                    ? sink.readLines(json, position, block.length)
                    : null;
            int end;
            if (run != null) {
                end = run.end();
                peerRows.countRun(block, position, run, lexer.takeUnusual());
            } else {
                end = isObject && objection == null ? sink.readRecord(json, position) : readOtherValue(objection, sink);
                if (end == RecordSink.NO_ROOM) {
                    return Outcome.FULL;
                }
                count(position, end, isObject);
            }
            if (outside) {
                block.trailing = json[end] != '\n';
                position = block.trailing ? end : end + 1;
            } else {
                block.arrayState = ArrayState.AFTER_ELEMENT;
                position = end;
            }
        }
    }

    private void count(int start, int end, boolean isObject) {
        peerRows.count(block, start, end, isObject, lexer.takeUnusual());
        if (recordEnds != null) {
            recordEnds.add(block.offsetOf(end));
        }
    }

    /** Passes what lies between records, and leaves the block's position at the next one. */
    private int findRecord(byte[] json, int from) {
        int position = from;
        while (true) {
            boolean outside = block.arrayState == ArrayState.OUTSIDE_ARRAY;
            int skipped = position;
            position = outside ? Separators.skip(json, position, block.length) : lexer.skipWhitespace(json, position);
            if (skipped < position) {
                noteSeparators(json, skipped, position);
            }
            block.position = position;
            if (allowsComments && json[position] == '/') {
                position = passComment(json, position);
            } else if (outside) {
                int firstElement = framing.enterArray(json, position);
                if (firstElement == Framing.NO_ARRAY) {
                    return position;
                }
                block.arrayState = ArrayState.ARRAY_START;
                position = firstElement;
            } else if (json[position] == ']' && block.arrayState != ArrayState.AFTER_COMMA) {
                int end = framing.leaveArray(json, position + 1);
                block.arrayState = end < 0 ? ArrayState.ARRAY_START : ArrayState.OUTSIDE_ARRAY;
                block.trailing = true;
                position = end < 0 ? ~end : end;
            } else if (block.arrayState != ArrayState.AFTER_ELEMENT) {
                return position;
            } else if (json[position] == ',') {
                block.arrayState = ArrayState.AFTER_COMMA;
                position++;
            } else {
                throw new ScanFailure(Problem.ARRAY_END, position);
            }
        }
    }

    /** A reader of one value a line finds none after anything but whitespace, or a byte order mark that opens the line. */
    private void noteSeparators(byte[] json, int from, int to) {
        for (int position = from; position < to; position++) {
            byte next = json[position];
            if (next == '\n') {
                block.trailing = false;
            } else if (next == ',' || Separators.isControl(next)) {
                if (asPreviousRelease) {
                    block.position = position;
                    throw new ScanFailure(Problem.VALUE, position);
                }
                block.trailing = true;
            } else if (position > 0 && json[position - 1] != '\n' && Separators.isByteOrderMark(json, position)) {
                block.trailing = true;
            }
        }
    }

    private int passComment(byte[] json, int start) {
        int limit = block.lineEnd();
        int end = Separators.commentEnd(json, start, limit);
        if (end == start || end > limit || block.mayBeCutAt(end)) {
            throw new ScanFailure(Problem.VALUE, Math.min(end, limit));
        }
        return end;
    }

    private int readOtherValue(@Nullable String objection, RecordSink sink) {
        byte[] json = block.bytes;
        int start = block.position;
        int end = validator.skip(json, start, 0);
        // A log's line may open with a date or word that only looks like a value, and a cut may end a number early.
        boolean runsOn = json[end] > ' ' && "{[],".indexOf(json[end]) < 0;
        if (runsOn || block.mayBeCutAt(end)) {
            throw new ScanFailure(Problem.RECORD_END, end);
        }
        checkSize(start, end);
        if (objection == null) {
            return sink.readRecord(json, start);
        }
        Supplier<RecordFailure> why = () -> new RecordFailure(objection, otherModes(), start, "", end);
        if (failsFast) {
            throw why.get();
        }
        return sink.takeBadRecord(json, start, end, why) ? end : RecordSink.NO_ROOM;
    }

    /** Returns null if parsing can go on from the block's position. */
    private @Nullable Outcome recover(ScanFailure failure, RecordSink sink) {
        int start = block.position;
        if (block.mayBeCutAt(failure.position())) {
            return needMore();
        }
        checkSize(start, failure.position());
        if (rewriter != null && !block.isRewritten(start) && block.arrayState != ArrayState.AFTER_ELEMENT) {
            Rewritten strict = rewriter.rewrite(block.bytes, start, failure.position(), block.length);
            boolean leavesLine =
                    !block.lineEnds.spansLines() && Lexer.lineEnd(block.bytes, start, strict.end()) < strict.end();
            checkSize(start, leavesLine ? start : strict.end());
            if (!leavesLine && block.mayBeCutAt(strict.end())) {
                return needMore();
            }
            if (!leavesLine && strict.json() != null) {
                block.rewrite(strict.end(), strict.json());
                return null;
            }
        }
        boolean isBetweenTokensAtLineEnd = Lexer.isLineEnd(block.bytes[failure.position()])
                && failure.problem().isBetweenTokens();
        if (failsFast && block.lineEnds == LineEnds.LINES_SO_FAR && isBetweenTokensAtLineEnd) {
            block.lineEnds = LineEnds.SPANNING;
            return null;
        }
        Supplier<RecordFailure> why = () -> new SyntaxErrors(profile, lexer)
                .describe(
                        failure,
                        block,
                        block.lineEnds.isWholeFile() || block.arrayState != ArrayState.OUTSIDE_ARRAY
                                ? ""
                                : otherModes());
        boolean mayBeRemark = allowsRemarks
                && block.trailing
                && block.arrayState == ArrayState.OUTSIDE_ARRAY
                && !block.lineEnds.isWholeFile()
                && Separators.opensRemark(block.bytes[start]);
        if ((failsFast && !mayBeRemark) || failure.problem().isLimit()) {
            throw why.get();
        }
        Recovery.Extent bad = recovery.extent(block, failure.position());
        if (bad == null) {
            return Outcome.NEEDS_MORE;
        }
        checkSize(start, bad.end());
        if (mayBeRemark && bad.end() == block.lineEnd() && Separators.isRemark(block.bytes, start, bad.end())) {
            sink.passRecord();
        } else if (failsFast) {
            throw why.get();
        } else if (!sink.takeBadRecord(
                block.bytes, start, bad.end(), bad.goesOn() ? () -> why.get().cutShort() : why)) {
            return Outcome.FULL;
        }
        count(start, bad.end(), false);
        block.position = bad.end();
        block.arrayState = bad.arrayState();
        block.lineEnds = bad.lineEnds();
        block.discarding = bad.goesOn();
        return null;
    }

    /** A file whose very start is no record is likely to have none, and going on would give no rows and no error. */
    private String otherModes() {
        boolean isFirst = block.offsetOf(block.position) == 0;
        return isFirst && block.lineEnds != LineEnds.MESSAGE ? "" : RecordFailure.otherModes(profile);
    }

    private Outcome needMore() {
        checkSize(block.position, block.length - Block.CUT_MARGIN);
        return Outcome.NEEDS_MORE;
    }
}
