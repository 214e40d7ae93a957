package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.connector.Batch;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.filter.RowFilter;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.option.Profile.Trait;
import java.io.IOException;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.apache.flink.connector.file.src.FileSourceSplit;

/** Reads a split as the previous release did, whose positions count the rows that it gave. */
final class OldRows {
    private OldRows() {}

    /**
     * The offset at which the record of the last of so many rows from a line ends.
     *
     * @param mayPassLine if not, the result is empty when that release would have counted from a later line
     */
    static OptionalLong endOf(long rows, Position line, boolean mayPassLine, FileSourceSplit split, ReadPlan today)
            throws IOException {
        if (rows == 0) {
            return OptionalLong.of(0);
        }
        ReadPlan plan = asOld(today);
        try (SplitCursor cursor = new SplitCursor(split, line, Engine.fileReaders(plan), plan.options())) {
            long left = rows;
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                if (!mayPassLine && cursor.end().line() != line.line()) {
                    return OptionalLong.empty();
                }
                if (batch.rows() >= left) {
                    return OptionalLong.of(batch.recordEnd(batch.recordIndex((int) left - 1)));
                }
                left -= batch.rows();
                batch.release();
            }
            return mayPassLine ? OptionalLong.of(Long.MAX_VALUE) : OptionalLong.empty();
        }
    }

    /**
     * Beside what the trait stands for, it held a timestamp in 64 bits, minded no NOT NULL column that was not selected,
     * and did not filter where a key might repeat.
     */
    private static ReadPlan asOld(ReadPlan today) {
        Options options = today.options();
        boolean keepsLast = options.get(Options.DUPLICATE_KEYS) == Options.DuplicateKeys.LAST;
        boolean readsSelected = today.mode() == Options.Mode.PERMISSIVE
                && !today.checksWholeSchema()
                && !options.isSet(Options.WRAP_ROOT);
        Profile profile =
                Profile.of(options).withTrait(Trait.PREVIOUS_RELEASE, true).withTrait(Trait.NOTES_RECORD_ENDS, true);
        return new ReadPlan(
                        readsSelected ? today.selected() : today.table(),
                        today.selected(),
                        options.with(Profile.OPTION, profile))
                .withRules(today.rules().stream()
                        .filter(rule -> rule != ReadPlan.Rule.SPLIT_TIMESTAMPS)
                        .collect(Collectors.toSet()))
                .withFilters(today.filters().stream()
                        .filter(filter -> !keepsLast && isComparison(filter))
                        .toList());
    }

    /** Those are all that its connector pushed down. */
    private static boolean isComparison(RowFilter filter) {
        return filter instanceof RowFilter.AnyOf any
                ? any.choices().stream().allMatch(OldRows::isComparison)
                : !(filter instanceof RowFilter.Not || filter instanceof RowFilter.Like);
    }
}
