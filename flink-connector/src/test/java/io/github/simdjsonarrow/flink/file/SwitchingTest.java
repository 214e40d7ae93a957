package io.github.simdjsonarrow.flink.file;

import static io.github.simdjsonarrow.flink.file.Emitted.ids;
import static io.github.simdjsonarrow.flink.file.Emitted.read;
import static io.github.simdjsonarrow.flink.file.Emitted.splits;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.flink.file.Resumption.Origin;
import io.github.simdjsonarrow.flink.row.FlinkProfile;
import io.github.simdjsonarrow.flink.row.RowForm;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.filter.Comparison;
import io.github.simdjsonarrow.internal.filter.RowFilter;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.connector.file.table.DeserializationSchemaAdapter;
import org.apache.flink.formats.common.TimestampFormat;
import org.apache.flink.formats.json.JsonParserRowDataDeserializationSchema;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hands positions between flink-json's reader and ours. Each selects {@code id}, and ignores parse errors. */
class SwitchingTest {
    private static final Type.Struct TABLE =
            new Type.Struct(List.of(new Field("id", Type.Scalar.INT32), new Field("key", Type.Scalar.INT32, false)));

    /** Each {@code @} is a whole record, and each {@code #} an ID. */
    private static final String UNTIDY = """
            @

            [@,@,@]
            {"id":#}
            @@ @
            not json
            []
              @\r
            [@][@]@
            [@,7,@]
            {"id":#,"key":"x"}
            {"id":#,"key":
            @ junk
            7 @
            [@,@
            """;

    private static final BulkFormat<RowData, FileSourceSplit> JSON =
            new DeserializationSchemaAdapter(new JsonParserRowDataDeserializationSchema(
                    RowType.of(new LogicalType[] {new IntType()}, new String[] {"id"}),
                    TypeInformation.of(RowData.class),
                    false,
                    true,
                    TimestampFormat.SQL));

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"untidy, 100000", "untidy, 150", "untidy.gz, 100000", "even, 100000", "even, 380"})
    void aPositionMeansTheSameToEachReader(String name, long splitBytes) throws IOException {
        // Even lines have 19 bytes, so their splits meet just where a line starts.
        Path file = write(name, name.equals("even") ? "@\n".repeat(80) : UNTIDY.repeat(3));
        List<BulkFormat<RowData, FileSourceSplit>> readers = List.of(
                JSON, ours(Origin.JSON, 50, false), ours(Origin.JSON, 4096, false), ours(Origin.JSON, 90, true));
        for (FileSourceSplit split : splits(file, splitBytes)) {
            for (var first : readers) {
                List<Emitted> emitted = read(first, split);
                for (var second : readers) {
                    List<Integer> all = ids(read(second, split));
                    for (Emitted last : emitted) {
                        List<Emitted> rest = read(second, split.updateWithCheckpointedPosition(last.position()));
                        assertThat(ids(rest))
                                .as("after %s", last)
                                .isEqualTo(all.stream()
                                        .filter(id -> id > last.id())
                                        .toList());
                        if (!second.equals(JSON)) {
                            assertRollsBack(split, rest);
                        }
                    }
                }
            }
        }
    }

    @Test
    void splitsHoldTheLinesThatFlinkJsonsDo() throws IOException {
        for (FileSourceSplit split : splits(write("even", "@\n".repeat(80)), 380)) {
            assertThat(ids(read(ours(Origin.AUTO, 50, false), split))).isEqualTo(ids(read(JSON, split)));
        }
    }

    @Test
    void takesACountThatJsonAndTheOldFormatAgreeOn() throws IOException {
        // Neither minded the key, since it is not selected.
        FileSourceSplit split = at(
                splits(write("data.gz", "{\"id\":#}\nbad\n@\n@\n@\n@\n"), 1000).get(0), -1, 3);
        assertThat(ids(read(ours(Origin.AUTO, 50, true), split))).containsExactly(13);
    }

    @Test
    void refusesACountThatJsonAndTheOldFormatWouldReadDifferently() throws IOException {
        FileSourceSplit split =
                at(splits(write("data.gz", "@@\n@\n@\n@\n"), 1000).get(0), -1, 3);
        assertThatThrownBy(() -> read(ours(Origin.AUTO, 50, false), split))
                .hasMessageContainingAll("data.gz", "ambiguous", "restore-from to 'json'", "'old_format'");
        assertThat(ids(read(ours(Origin.JSON, 50, false), split))).containsExactly(14);
        assertThat(ids(read(ours(Origin.OLD_FORMAT, 50, false), split))).containsExactly(13, 14);
    }

    @Test
    void takesACountPastAPlainFilesFirstBlockForJsons() throws IOException {
        FileSourceSplit split =
                at(splits(write("data", "@@\n" + "@\n".repeat(8)), 1000).get(0), -1, 7);
        assertThat(ids(read(ours(Origin.AUTO, 50, false), split))).containsExactly(18, 19);
    }

    @Test
    void countsAsTheOldReadersDid() throws IOException {
        FileSourceSplit formats =
                splits(write("data", "@\n{\"id\":#}\n" + "@\n".repeat(8)), 1000).get(0);
        // From the second line on, the old format gave 11, 12 and 13, and the old connector 12, 13 and 15.
        List<Emitted> rest = read(ours(Origin.AUTO, 50, true), at(formats, 19, 3));
        assertThat(ids(rest)).containsExactly(15, 18);
        assertRollsBack(formats, rest);
        FileSourceSplit connectors =
                new FileSourceSplit(formats.path() + "@0", formats.path(), 0, formats.length(), 0, formats.fileSize());
        rest = read(ours(Origin.AUTO, 50, true), at(connectors, 19, 3));
        assertThat(ids(rest)).containsExactly(18);
        assertRollsBack(formats, rest);

        assertThat(ids(read(ours(Origin.OLD_CONNECTOR, 50, true), at(formats, 19, 3))))
                .containsExactly(18);

        // Once the connector has restored the split, a count that json stores in it is not taken for a filtered one.
        FileSourceSplit restored = Position.upgraded(at(connectors, -1, 2));
        assertThat(ids(read(ours(Origin.AUTO, 4096, true), restored))).containsExactly(15, 18);
        assertThat(ids(read(ours(Origin.AUTO, 4096, true), at(restored, -1, 2))))
                .containsExactly(12, 13, 15, 18);
    }

    /** Such positions are in checkpoints: never change them. */
    @Test
    void storesItsOwnPlaceBesideJsonsCount() throws IOException {
        FileSourceSplit split = splits(write("data", "@\n@@\n"), 1000).get(0);
        assertThat(read(ours(Origin.AUTO, 20, false), split))
                .extracting(Emitted::position)
                .containsExactly(
                        new CheckpointedPosition(0x4000_0000_0000_0000L + 1, 1),
                        new CheckpointedPosition(0x6000_0000_0000_0000L + 56 + 19, 2),
                        new CheckpointedPosition(0x6000_0000_0000_0000L + 2 * 56 + 19, 2));
    }

    /** The manual warns of this. */
    @Test
    void flinkJsonCountsFromZeroAgainAfterARestore() throws IOException {
        FileSourceSplit split = at(splits(write("data", "@\n@\n@\n"), 1000).get(0), -1, 2);
        assertThat(read(JSON, split)).containsExactly(new Emitted(12, new CheckpointedPosition(-1, 1)));
    }

    /** A position taken after a restore must hold for flink-json too. */
    private static void assertRollsBack(FileSourceSplit split, List<Emitted> rest) throws IOException {
        for (Emitted next : rest.stream().limit(1).toList()) {
            assertThat(ids(read(JSON, split.updateWithCheckpointedPosition(next.position()))))
                    .isEqualTo(ids(read(JSON, split)).stream()
                            .filter(id -> id > next.id())
                            .toList());
        }
    }

    private Path write(String name, String pattern) throws IOException {
        int[] id = {10};
        String text = pattern.replace("@", "{\"id\":#,\"key\":10}")
                .chars()
                .mapToObj(unit -> unit == '#' ? Integer.toString(id[0]++) : Character.toString(unit))
                .collect(Collectors.joining());
        Path file = folder.resolve(name);
        try (OutputStream plain = Files.newOutputStream(file);
                OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
            out.write(text.getBytes(UTF_8));
        }
        return file;
    }

    private static FileSourceSplit at(FileSourceSplit split, long offset, long rows) {
        return split.updateWithCheckpointedPosition(new CheckpointedPosition(offset, rows));
    }

    /** The filter passes 13 and the multiples of 3. */
    private static NdjsonBulkFormat ours(Origin origin, int blockSize, boolean filters) {
        Selection selection = new Selection(TABLE, new int[][] {{0}});
        Options options = FlinkProfile.DEFAULTS
                .with(Options.MODE, Options.Mode.PERMISSIVE)
                .with(Options.BLOCK_SIZE, blockSize);
        var filter = new RowFilter.AnyOf(IntStream.range(0, 100)
                .filter(id -> id % 3 == 0 || id == 13)
                .<RowFilter>mapToObj(id -> new RowFilter.OnInteger("id", Comparison.EQUAL, id))
                .toList());
        return new NdjsonBulkFormat(
                new ReadPlan(TABLE, selection.schema(), options)
                        .withRules(Set.of(ReadPlan.Rule.DROP_BROKEN_RECORDS))
                        .withFilters(filters ? List.of(filter) : List.of()),
                new Resumption(origin, false, new JsonCount(false, false)),
                selection,
                RowForm.COLUMNAR,
                FileColumns.NONE,
                true,
                TypeInformation.of(RowData.class));
    }
}
