package io.github.simdjsonarrow.flink;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.flink.History.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.connector.file.table.DeserializationSchemaAdapter;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file of changes, resumed from the position after each of its rows. Many of those lie inside a change. */
class ChangeLogRestoreTest {
    private record Emitted(String row, CheckpointedPosition after) {}

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"CANAL, false", "CANAL_OF_MANY_TABLES, true", "DEBEZIUM_WITH_SCHEMA, false"})
    void goesOnWithTheNextRowInEitherFormat(Tool tool, boolean compressed) throws IOException {
        String text = String.join("\n", History.lines(tool, 5, 16));
        Path file = compressed
                ? Files.write(folder.resolve("log.gz"), Sql.gzip(text))
                : Files.writeString(folder.resolve("log"), text);
        var ours = table(tool, Sql.OURS, "block-size=1k").files();
        var otherBlocks = table(tool, Sql.OURS, "block-size=3k").files();
        var flinks = new DeserializationSchemaAdapter(table(tool, "json").deserializer());

        List<Emitted> all = read(ours, file, null);
        List<Emitted> theirs = read(flinks, file, null);
        assertThat(rows(all)).isEqualTo(rows(theirs)).anyMatch(row -> row.startsWith("-U"));
        for (int index = 0; index < all.size(); index++) {
            List<Emitted> rest = all.subList(index + 1, all.size());
            List<Emitted> resumed = read(otherBlocks, file, all.get(index).after());
            assertThat(rows(resumed)).isEqualTo(rows(rest));
            assertThat(counts(resumed)).isEqualTo(counts(rest));
            if (!resumed.isEmpty()) {
                assertThat(rows(read(ours, file, resumed.get(0).after())))
                        .isEqualTo(rows(rest.subList(1, rest.size())));
            }
            assertThat(rows(read(ours, file, theirs.get(index).after()))).isEqualTo(rows(rest));
            assertThat(rows(read(flinks, file, all.get(index).after()))).isEqualTo(rows(rest));
        }
    }

    @Test
    void resumesNearItsPositionWhateverTheModeWas() throws IOException {
        Path file = Sql.write(
                folder.resolve("log"),
                Stream.concat(Stream.of("{\"op\":\"t\"}"), Stream.of(History.lines(Tool.DEBEZIUM, 6, 60)))
                        .toArray(String[]::new));
        List<Emitted> all = read(
                table(Tool.DEBEZIUM, Sql.OURS, "bad-records-path=" + folder.resolve("bad"), "block-size=1k")
                        .files(),
                file,
                null);
        assertThat(Sql.lines(folder.resolve("bad"))).singleElement().asString().contains("\"field\":\"/op\"");
        int half = all.size() / 2;
        // This reader would stop at the first line.
        assertThat(rows(read(
                        table(Tool.DEBEZIUM, Sql.OURS).files(),
                        file,
                        all.get(half).after())))
                .isEqualTo(rows(all.subList(half + 1, all.size())));
    }

    /** Savepoints hold these numbers. */
    @Test
    void keepsTheFormOfItsPositions() throws IOException {
        String update = "{\"op\":\"u\",\"before\":{\"id\":1},\"after\":{\"id\":2}}";
        Path file = Sql.write(folder.resolve("log"), update, update);
        assertThat(read(table(Tool.DEBEZIUM, Sql.OURS).files(), file, null))
                .extracting(Emitted::after)
                .containsExactly(
                        new CheckpointedPosition(0, 1),
                        new CheckpointedPosition(1 << 6 | 1, 2),
                        new CheckpointedPosition(46 << 6 | 6, 3),
                        new CheckpointedPosition(47 << 6 | 6, 4));
    }

    private static DirectTable table(Tool tool, String family, String... options) {
        return new DirectTable(
                tool.format(family),
                History.COLUMNS,
                Stream.concat(tool.options().stream(), Stream.of(options)).toArray(String[]::new));
    }

    private static List<Emitted> read(BulkFormat<RowData, FileSourceSplit> format, Path file, CheckpointedPosition from)
            throws IOException {
        long size = Files.size(file);
        FileSourceSplit split = new FileSourceSplit(
                "0", new org.apache.flink.core.fs.Path(file.toUri()), 0, size, 0, size, new String[0], from);
        DataStructureConverter<Object, Object> converter = DirectTable.toRows(format.getProducedType());
        List<Emitted> emitted = new ArrayList<>();
        try (var reader = from == null
                ? format.createReader(new Configuration(), split)
                : format.restoreReader(new Configuration(), split)) {
            for (var batch = reader.readBatch(); batch != null; batch = reader.readBatch()) {
                for (var next = batch.next(); next != null; next = batch.next()) {
                    emitted.add(new Emitted(
                            converter.toExternal(next.getRecord()).toString(),
                            new CheckpointedPosition(next.getOffset(), next.getRecordSkipCount())));
                }
                batch.releaseBatch();
            }
        }
        return emitted;
    }

    private static List<String> rows(List<Emitted> emitted) {
        return emitted.stream().map(Emitted::row).toList();
    }

    private static List<Long> counts(List<Emitted> emitted) {
        return emitted.stream().map(row -> row.after().getRecordsAfterOffset()).toList();
    }
}
