package io.github.simdjsonarrow.flink.file;

import static io.github.simdjsonarrow.flink.file.Emitted.ids;
import static io.github.simdjsonarrow.flink.file.Emitted.read;
import static io.github.simdjsonarrow.flink.file.Emitted.splits;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apache.flink.table.api.DataTypes.ARRAY;
import static org.apache.flink.table.api.DataTypes.BOOLEAN;
import static org.apache.flink.table.api.DataTypes.BYTES;
import static org.apache.flink.table.api.DataTypes.DATE;
import static org.apache.flink.table.api.DataTypes.DECIMAL;
import static org.apache.flink.table.api.DataTypes.DOUBLE;
import static org.apache.flink.table.api.DataTypes.FIELD;
import static org.apache.flink.table.api.DataTypes.INT;
import static org.apache.flink.table.api.DataTypes.MAP;
import static org.apache.flink.table.api.DataTypes.ROW;
import static org.apache.flink.table.api.DataTypes.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.flink.file.Resumption.Origin;
import io.github.simdjsonarrow.flink.row.FlinkProfile;
import io.github.simdjsonarrow.flink.row.FlinkTypes;
import io.github.simdjsonarrow.flink.row.RowForm;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.filter.Comparison;
import io.github.simdjsonarrow.internal.filter.RowFilter;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.table.DeserializationSchemaAdapter;
import org.apache.flink.formats.common.TimestampFormat;
import org.apache.flink.formats.json.JsonParserRowDataDeserializationSchema;
import org.apache.flink.formats.json.JsonRowDataDeserializationSchema;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under {@code ignore-parse-errors}, damaged lines between sound records must not move a position, in either direction. */
@Tag("every-version")
class DamagedInputIT {
    private static final int FIRST_SOUND_ID = 100_000;

    private static final DataType TABLE = ROW(
            FIELD("id", INT()),
            FIELD("n", INT()),
            FIELD("x", DOUBLE()),
            FIELD("s", STRING()),
            FIELD("b", BOOLEAN()),
            FIELD("y", BYTES()),
            FIELD("d", DECIMAL(9, 2)),
            FIELD("t", DATE()),
            FIELD("a", ARRAY(INT())),
            FIELD("m", MAP(STRING(), STRING())),
            FIELD("r", ROW(FIELD("p", INT()), FIELD("q", INT()))));

    /** Each character is a byte. */
    private static final List<String> VALUES = List.of("""
            1|-2|-2.5|true|null|"a"|""|"YQ=="|"YQ"|"YQ="|"Y Q = ="|"2026-03-01"|NaN|-Infinity|+INF|[]|[1]|[1,2]|[1,2,3]|[[1],2]|\
            [NaN]|{}|{"p":1}|{"p":[1,2],"q":2}|{"p":1,"q":[1,2]}|{"q":{"p":1}}|{"n":1,"x":2}|[{"p":1},{"p":2}]|\
            [{"key":"a","value":"b"}]|"\\ud83d"|{"\\ud83d":1}|{"\\ude00":1}|"\\x"|"\u00c0\u0080"|"\u00ed\u00a0\u0080"|\
            "\u00ff"|"\u00c3\u00a9"|"\t"|"\r"|01|1.|1e999""".split("\\|"));

    private static final List<String> DAMAGE =
            List.of("{|}|[|]|,|:|\"|\\| |\r|\n|\0|\u001e|\u00ef\u00bb\u00bf|}{|x|7|//".split("\\|"));

    @TempDir
    Path folder;

    private int nextId = FIRST_SOUND_ID;

    @ParameterizedTest
    @CsvSource({"1, 4096, false, false", "2, 256, false, false", "3, 65536, true, false", "4, 1024, false, true"})
    void positionsMeanTheSame(long seed, int blockSize, boolean isNarrowed, boolean readsTrees) throws IOException {
        Random random = new Random(seed);
        FileSourceSplit split = write(IntStream.range(0, 3000)
                .mapToObj(line -> sound() + "\n" + runOf(random.nextInt(10) == 0 ? 20 : 0) + line(random))
                .collect(Collectors.joining("\n", "", "\n" + sound())));
        List<Emitted> theirs = onlySound(read(json(readsTrees), split));
        NdjsonBulkFormat format = ours(TABLE, blockSize, isNarrowed, readsTrees);
        List<Emitted> ours = onlySound(read(format, split));
        Map<Integer, Long> counts = theirs.stream()
                .collect(Collectors.toMap(Emitted::id, row -> row.position().getRecordsAfterOffset()));
        List<Emitted> shared =
                ours.stream().filter(row -> counts.containsKey(row.id())).toList();
        assertThat(shared).hasSizeGreaterThan(3000);
        for (Emitted row : shared) {
            assertThat(row.position().getRecordsAfterOffset())
                    .as("json's count after %d", row.id())
                    .isEqualTo(counts.get(row.id()));
        }
        for (int restore = 0; restore < 3; restore++) {
            Emitted last = shared.get(random.nextInt(shared.size()));
            Emitted jsons = theirs.get(ids(theirs).indexOf(last.id()));
            for (Emitted stop : List.of(last, jsons)) {
                FileSourceSplit rest = split.updateWithCheckpointedPosition(stop.position());
                assertThat(onlySound(read(format, rest)))
                        .extracting(row -> List.of(row.id(), row.position().getRecordsAfterOffset()))
                        .isEqualTo(ours.stream()
                                .skip(ours.indexOf(last) + 1L)
                                .map(row -> List.of(row.id(), row.position().getRecordsAfterOffset()))
                                .toList());
            }
        }
    }

    @Test
    void countsNoRowPastJacksonsLimits() throws IOException {
        String deep = "{\"z\":" + "[".repeat(1010) + "]".repeat(1010) + "}\n";
        FileSourceSplit split = write(deep + "{\"" + "k".repeat(60_000) + "\":1}\n" + sound());
        assertThat(onlySound(read(ours(TABLE, 4096, false, false), split))
                        .get(0)
                        .position()
                        .getRecordsAfterOffset())
                .isEqualTo(read(json(false), split).size());
    }

    /** On the first line flink-json runs out of memory, and on the second it never ends. */
    @Test
    void getsPastLinesOnWhichFlinkJsonLosesItsWayForGood() throws IOException {
        DataType table = ROW(
                FIELD("id", INT()),
                FIELD("l", ARRAY(ROW(FIELD("p", INT()), FIELD("q", INT())))),
                FIELD("m", MAP(STRING(), INT())));
        FileSourceSplit split =
                write("{\"l\":[{\"p\":[1,2]}]}\n{\"m\":{\"a\":[1,2]},\"id\":{\"b\":[]},\"c\":[1]}\n" + sound());
        assertThat(read(ours(table, 4096, false, false), split))
                .extracting(row -> row.position().getRecordsAfterOffset())
                .containsExactly(0L, 0L, 1L);
    }

    private String sound() {
        return "{\"id\":" + nextId++ + ",\"n\":1}";
    }

    /** Enough lines alike to be read in lockstep, of which some are dropped by flink-json alone. */
    private String runOf(int lines) {
        return IntStream.range(0, lines)
                .mapToObj(line -> sound().replace("}", line % 7 == 3 ? ",\"x\":NaN}\n" : ",\"x\":1.5}\n"))
                .collect(Collectors.joining());
    }

    private String line(Random random) {
        return switch (random.nextInt(8)) {
            case 0 -> "[" + sound() + "," + record(random) + "," + sound() + "," + sound() + "]";
            case 1 -> record(random) + sound();
            default -> record(random);
        };
    }

    private static String record(Random random) {
        StringBuilder text = new StringBuilder(IntStream.range(0, 1 + random.nextInt(3))
                .mapToObj(member -> "\"%c\":%s"
                        .formatted(
                                "nxsbydtamrrz".charAt(random.nextInt(12)), VALUES.get(random.nextInt(VALUES.size()))))
                .collect(Collectors.joining(",", "{", "}")));
        int at = random.nextInt(3) == 0 ? 0 : random.nextInt(text.length() + 1);
        switch (random.nextInt(8)) {
            case 0, 1 -> text.insert(at, DAMAGE.get(random.nextInt(DAMAGE.size())));
            case 2 -> text.setLength(at);
            case 3 -> text.delete(at, at + 1);
            default -> {}
        }
        return text.toString();
    }

    private FileSourceSplit write(String bytes) throws IOException {
        return splits(Files.writeString(folder.resolve("data"), bytes, ISO_8859_1), Integer.MAX_VALUE)
                .get(0);
    }

    private static List<Emitted> onlySound(List<Emitted> rows) {
        return rows.stream().filter(row -> row.id() >= FIRST_SOUND_ID).toList();
    }

    private static BulkFormat<RowData, FileSourceSplit> json(boolean readsTrees) {
        RowType type = (RowType) TABLE.getLogicalType();
        TypeInformation<RowData> rows = TypeInformation.of(RowData.class);
        return new DeserializationSchemaAdapter(
                readsTrees
                        ? new JsonRowDataDeserializationSchema(type, rows, false, true, TimestampFormat.SQL)
                        : new JsonParserRowDataDeserializationSchema(type, rows, false, true, TimestampFormat.SQL));
    }

    /** If it is narrowed, it has a filter and selects a part of the last column, as only the connector can. */
    private static NdjsonBulkFormat ours(DataType type, int blockSize, boolean isNarrowed, boolean readsTrees) {
        Type.Struct table = FlinkTypes.toSchema(type);
        int last = table.fields().size() - 1;
        Selection selection = new Selection(
                table,
                IntStream.rangeClosed(0, last)
                        .mapToObj(column -> isNarrowed && column == last ? new int[] {column, 0} : new int[] {column})
                        .toArray(int[][]::new));
        Options options = FlinkProfile.DEFAULTS
                .with(Options.MODE, Options.Mode.PERMISSIVE)
                .with(Options.BLOCK_SIZE, blockSize);
        return new NdjsonBulkFormat(
                new ReadPlan(table, selection.schema(), options)
                        .withRules(Set.of(ReadPlan.Rule.DROP_BROKEN_RECORDS))
                        .withFilters(
                                isNarrowed ? List.of(new RowFilter.OnInteger("n", Comparison.GREATER, 0)) : List.of()),
                new Resumption(Origin.JSON, false, new JsonCount(true, readsTrees)),
                selection,
                RowForm.COLUMNAR,
                FileColumns.NONE,
                true,
                TypeInformation.of(RowData.class));
    }
}
