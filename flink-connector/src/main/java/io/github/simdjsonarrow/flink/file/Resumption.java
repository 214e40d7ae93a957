package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.connector.Batch;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.option.Profile;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;

/**
 * Finds where a split goes on. A position with no mark counts the rows of another reader, so the split is read again as
 * that one did.
 *
 * @param hidesFilters whether the query has filters that the connector would put in the plan, but the format does not
 */
public record Resumption(Origin origin, boolean hidesFilters, JsonCount jsonCount) implements Serializable {
    public static final String OPTION = "restore-from";

    /** What stored the positions that have no mark. The old format and connector are ours, from before the marks. */
    public enum Origin {
        AUTO,
        JSON,
        OLD_FORMAT,
        OLD_CONNECTOR
    }

    /** Takes an {@link Position#upgraded} split. */
    Position find(FileSourceSplit split, ReadPlan plan) throws IOException {
        CheckpointedPosition stored = split.getReaderPosition().orElse(null);
        if (stored == null || Position.isMarked(stored)) {
            return stored == null ? Position.START : Position.of(stored, split.fileSize());
        }
        long offset = Position.oldOffset(stored);
        long rows = stored.getRecordsAfterOffset();
        boolean mayBeJsons = offset == CheckpointedPosition.NO_OFFSET;
        if (origin == Origin.JSON && mayBeJsons) {
            return afterJsonRows(split, rows, plan);
        }
        if (origin == Origin.OLD_CONNECTOR || (origin != Origin.OLD_FORMAT && Position.isOldConnectors(stored))) {
            if (hidesFilters) {
                throw refusal(
                        split,
                        "an earlier build of the connector may have counted only the rows that passed its filters. Restore"
                                + " once with 'connector' = 'simdjson-arrow', or if it pushed no filter down");
            }
            return afterOldRows(split, offset, rows, plan);
        }
        ReadPlan unfiltered = plan.withFilters(List.of());
        if (origin == Origin.OLD_FORMAT || !mayBeJsons) {
            return afterOldRows(split, offset, rows, unfiltered);
        }
        Position jsons = afterJsonRows(split, rows, plan);
        OptionalLong oldEnd = oldEndWithNoOffset(split, rows, unfiltered);
        if (oldEnd.isEmpty() || jsons.equals(afterOffset(split, Position.START, oldEnd.getAsLong(), plan))) {
            return jsons;
        }
        throw refusal(
                split,
                "json and an earlier build of this format count its glued or bad records differently. If json stored"
                        + " it, set " + OPTION + " to 'json'; otherwise");
    }

    private Position afterJsonRows(FileSourceSplit split, long rows, ReadPlan plan) throws IOException {
        return first(split, Position.START, passing(plan), (batch, records, place) -> place.jsonRows() >= rows);
    }

    private Position afterOldRows(FileSourceSplit split, long offset, long rows, ReadPlan plan) throws IOException {
        Position line = offset <= 0 ? Position.START : new Position(offset, 0, jsonRowsBefore(split, offset, plan));
        return afterOffset(
                split, line, OldRows.endOf(rows, line, true, split, plan).orElseThrow(), plan);
    }

    /** Empty if the old format cannot have stored that count by itself, as it stored a line's offset wherever there was one. */
    private static OptionalLong oldEndWithNoOffset(FileSourceSplit split, long rows, ReadPlan plan) throws IOException {
        try {
            return OldRows.endOf(rows, Position.START, false, split, plan);
        } catch (NdjsonException e) {
            // It would have stopped before it got there.
            return OptionalLong.empty();
        }
    }

    /** The place after the records that end at or before an offset. */
    private Position afterOffset(FileSourceSplit split, Position line, long offset, ReadPlan plan) throws IOException {
        ReadPlan passing = passing(plan);
        Profile profile = Profile.of(plan.options()).withTrait(Profile.Trait.NOTES_RECORD_ENDS, true);
        return first(
                split,
                line,
                passing.withOptions(passing.options().with(Profile.OPTION, profile)),
                (batch, records, place) -> (records > 0 && batch.recordEnd(records - 1) == offset)
                        || (records < batch.records() && batch.recordEnd(records) > offset));
    }

    private long jsonRowsBefore(FileSourceSplit split, long line, ReadPlan plan) throws IOException {
        FileSourceSplit before = new FileSourceSplit(
                split.splitId(), split.path(), split.offset(), line - 1 - split.offset(), 0, split.fileSize());
        return first(before, Position.START, passing(plan), (batch, records, place) -> false)
                .jsonRows();
    }

    /** A plan that finds the same records, and that no bad one stops. */
    private ReadPlan passing(ReadPlan plan) throws IOException {
        return jsonCount.exact(plan.withOptions(plan.options().with(Options.MODE, Options.Mode.DROPMALFORMED)));
    }

    private interface Goal {
        /** Tests the place after that many of a batch's records. */
        boolean isAt(Batch batch, int records, Position place);
    }

    /** The first place from a line on that is the goal, or the split's end. */
    private static Position first(FileSourceSplit split, Position line, ReadPlan plan, Goal goal) throws IOException {
        try (SplitCursor cursor = new SplitCursor(split, line, Engine.fileReaders(plan), plan.options())) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                for (int records = 0; records <= batch.records(); records++) {
                    Position place = cursor.after(batch, records);
                    if (goal.isAt(batch, records, place)) {
                        return place;
                    }
                }
                batch.release();
            }
            return cursor.end();
        }
    }

    private static IOException refusal(FileSourceSplit split, String reason) {
        return new IOException("the stored position in %s is ambiguous: %s set %s to 'old_format'"
                .formatted(Printable.of(split.path().toString()), reason, OPTION));
    }
}
