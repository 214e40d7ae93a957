package io.github.simdjsonarrow.flink.file;

import static io.github.simdjsonarrow.flink.file.Emitted.ids;
import static io.github.simdjsonarrow.flink.file.Emitted.read;
import static io.github.simdjsonarrow.flink.file.Emitted.splits;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.flink.file.Resumption.Origin;
import io.github.simdjsonarrow.flink.row.FlinkProfile;
import io.github.simdjsonarrow.flink.row.RowForm;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.ddl.Ddl;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.filter.Comparison;
import io.github.simdjsonarrow.internal.filter.RowFilter;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Resumes from each position that the previous release stored for records which it read differently. Each fixture has a
 * line for each row that its reader gave, with the row's ID, the offset and the count. IDs rise through the input.
 */
class OldPositionsTest {
    private static final Path FOLDER = Path.of("src/test/resources/old-positions");

    @ParameterizedTest
    @CsvSource({
        "dropmalformed, false, false",
        "dropmalformed, false, true",
        "permissive, false, false",
        "permissive, false, true",
        "permissive, true, false",
        "permissive, true, true",
        "ignore-parse-errors, true, false",
        "ignore-parse-errors, false, true"
    })
    void resumesAfterTheSameRecord(String mode, boolean refusesNull, boolean filters) throws IOException {
        FileSourceSplit split =
                splits(FOLDER.resolve("records.jsonl"), Integer.MAX_VALUE).get(0);
        NdjsonBulkFormat format = format(mode, refusesNull, filters);
        List<Integer> all = ids(read(format, split));
        List<String> stored = Files.readAllLines(
                FOLDER.resolve(mode + (refusesNull ? "-not-null" : "") + (filters ? "-filtered" : "") + ".txt"));
        assertThat(stored).isNotEmpty();
        for (String row : stored) {
            String[] parts = row.split(" ", -1);
            var position = new CheckpointedPosition(Long.parseLong(parts[1]), Long.parseLong(parts[2]));
            assertThat(ids(read(format, split.updateWithCheckpointedPosition(position))).stream()
                            .filter(id -> id >= 0))
                    .as("after %s", row)
                    .isEqualTo(all.stream()
                            .filter(id -> id > Integer.parseInt(parts[0]))
                            .toList());
        }
    }

    private static NdjsonBulkFormat format(String mode, boolean refusesNull, boolean filters) throws IOException {
        String ddl = Files.readString(FOLDER.resolve("schema.txt"));
        Type.Struct table = Ddl.parse(ddl.replace("!", refusesNull ? " not null" : ""));
        Selection selection = new Selection(
                table,
                IntStream.range(0, table.fields().size())
                        .mapToObj(column -> new int[] {column})
                        .toArray(int[][]::new));
        boolean ignoresErrors = mode.equals("ignore-parse-errors");
        Set<ReadPlan.Rule> rules = new HashSet<>(Set.of(ReadPlan.Rule.SPLIT_TIMESTAMPS));
        if (ignoresErrors) {
            rules.add(ReadPlan.Rule.DROP_BROKEN_RECORDS);
        }
        Options options = FlinkProfile.DEFAULTS
                .with("mode", ignoresErrors ? "permissive" : mode)
                .with(Options.BLOCK_SIZE, 1024);
        return new NdjsonBulkFormat(
                new ReadPlan(table, selection.schema(), options)
                        .withRules(rules)
                        .withFilters(filters ? List.of(new RowFilter.OnInteger("n", Comparison.EQUAL, 1)) : List.of()),
                new Resumption(Origin.OLD_CONNECTOR, false, new JsonCount(ignoresErrors, false)),
                selection,
                RowForm.COLUMNAR,
                FileColumns.NONE,
                true,
                TypeInformation.of(RowData.class));
    }
}
