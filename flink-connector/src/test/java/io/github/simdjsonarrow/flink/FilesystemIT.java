package io.github.simdjsonarrow.flink;

import static io.github.simdjsonarrow.flink.Sql.OURS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The format on the filesystem connector. */
public class FilesystemIT {
    private static final String CHECKPOINTS = "execution.checkpointing.interval";

    @TempDir
    Path folder;

    /** Slows a job down so that it takes checkpoints, and fails it once. */
    public static final class Stumble extends ScalarFunction {
        static final AtomicBoolean FAILED = new AtomicBoolean();

        public Integer eval(Integer id) throws InterruptedException {
            if (id % 10 == 0) {
                Thread.sleep(5);
            }
            if (id == 2500 && !FAILED.getAndSet(true)) {
                throw new IllegalStateException("the planned failure");
            }
            return id;
        }
    }

    @Tag(Sql.EVERY_VERSION)
    @Test
    void readsCompressedFilesPartitionsAndMetadata() throws Exception {
        Sql.write(folder.resolve("p=1/plain.json"), "{\"id\":1,\"s\":\"a\"}");
        Files.createFile(folder.resolve("p=1/empty.json.gz"));
        Files.write(folder.resolve("p=1/two.json.gz"), Sql.gzip("{\"id\":2}"));
        Files.write(folder.resolve("p=1/three.zst"), com.github.luben.zstd.Zstd.compress("{\"id\":3}".getBytes(UTF_8)));
        Sql sql = new Sql(Sql.Mode.BATCH);
        String table = sql.create(
                "(s STRING, p INT, id INT, name STRING METADATA FROM 'file.name') PARTITIONED BY (p)",
                List.of("connector=filesystem", "format=" + OURS, "path=" + folder));
        assertThat(sql.rows("SELECT name, id, p FROM " + table))
                .containsExactlyInAnyOrder(
                        Row.of("plain.json", 1, 1), Row.of("two.json.gz", 2, 1), Row.of("three.zst", 3, 1));
        assertThat(sql.rows("SELECT COUNT(*) FROM " + table)).containsExactly(Row.of(3L));
    }

    @Test
    void estimatesRowsForThePlanner() throws Exception {
        Path input = folder.resolve("in");
        for (String name : List.of("a", "b", "_hidden", "below/c", "below/d", "alone/e")) {
            Sql.write(
                    input.resolve(name),
                    Collections.nCopies(10_000, "{\"id\":1}").toArray(String[]::new));
        }
        Sql sql = new Sql(Sql.Mode.BATCH);
        for (String table : List.of(sql.files(OURS, "id INT", input), sql.splitting("id INT", input))) {
            assertThat(sql.tables.explainSql(
                            "SELECT * FROM " + table, org.apache.flink.table.api.ExplainDetail.ESTIMATED_COST))
                    .contains("rowcount = 50000.0");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void monitorsAFolderWithALargeFile(boolean ownConnector) throws Exception {
        String padding = "x".repeat(1000);
        int rows = 40_000;
        Sql.write(
                folder.resolve("in/large"),
                IntStream.range(0, rows)
                        .mapToObj(id -> "{\"id\":%d,\"pad\":\"%s\"}".formatted(id, padding))
                        .toArray(String[]::new));
        Path late = Sql.write(folder.resolve("late"), "{\"id\":" + rows + "}");
        Sql sql = new Sql(Sql.Mode.STREAMING);
        String monitor = "source.monitor-interval=100ms";
        String table = ownConnector
                ? sql.splitting("id INT", folder.resolve("in"), monitor)
                : sql.files(OURS, "id INT", folder.resolve("in"), monitor);
        try (CloseableIterator<Row> results = sql.tables
                .executeSql("SELECT id FROM " + table + " WHERE MOD(id, 1000) = 0")
                .collect()) {
            for (int id = 0; id <= rows; id += 1000) {
                if (id == rows) {
                    Files.move(late, folder.resolve("in/late"));
                }
                assertThat(results.next()).isEqualTo(Row.of(id));
            }
        }
    }

    @Tag(Sql.EVERY_VERSION)
    @Test
    void survivesAFailureAndDoesNotRollAtCheckpoints() throws Exception {
        String[] lines =
                IntStream.range(0, 3000).mapToObj(id -> "{\"id\":" + id + "}").toArray(String[]::new);
        Sql sql = new Sql(
                Sql.Mode.STREAMING,
                CHECKPOINTS,
                "100ms",
                "restart-strategy.type",
                "fixed-delay",
                "restart-strategy.fixed-delay.delay",
                "0s");
        sql.tables.createTemporarySystemFunction("stumble", Stumble.class);
        String source = sql.files(OURS, "id INT", Sql.write(folder.resolve("in"), lines), OURS + ".block-size=1k");
        sql.run("INSERT INTO " + sql.files(OURS, "id INT", folder.resolve("out"), "sink.rolling-policy.file-size=20k")
                + " SELECT stumble(id) FROM " + source);
        assertThat(Stumble.FAILED).isTrue();
        assertThat(Sql.lines(folder.resolve("out"))).containsExactlyInAnyOrder(lines);
        assertThat(Sql.parts(folder.resolve("out"))).hasSize(2);
    }

    @Test
    void compactionKeepsEveryColumn() throws Exception {
        String[] lines = IntStream.range(0, 40)
                .mapToObj(id -> "{\"id\":%d,\"_corrupt_record\":\"a\"}".formatted(id))
                .toArray(String[]::new);
        Sql sql = new Sql(Sql.Mode.STREAMING, CHECKPOINTS, "1s");
        String columns = "id INT, _corrupt_record STRING";
        String table = sql.files(
                OURS,
                columns,
                folder.resolve("out"),
                "auto-compaction=true",
                "sink.rolling-policy.file-size=1b",
                "compaction.file-size=1m");
        sql.run("INSERT INTO " + table + " SELECT * FROM "
                + sql.files("json", columns, Sql.write(folder.resolve("in"), lines)));
        assertThat(Sql.parts(folder.resolve("out"))).hasSizeLessThan(lines.length / 2);
        assertThat(Sql.lines(folder.resolve("out"))).containsExactlyInAnyOrder(lines);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "blocksize=1k | unknown simdjson-arrow option 'blocksize'",
                "threads=2 | unknown simdjson-arrow option 'threads'",
                "mode=FAILFST | FAILFST",
                "block-size=0 | option block-size takes a size",
                "ignore-parse-errors=yes | ignore-parse-errors",
                "timestamp-format.standard=iso | takes SQL or ISO-8601",
                "map-null-key.mode=skip | map-null-key.mode",
                "rescued-data-column=extra | needs a nullable string column named 'extra'"
            })
    void refusesABadOption(String option, String message) {
        Sql sql = new Sql(Sql.Mode.BATCH);
        assertThat(sql.failure("TABLE " + sql.files(OURS, "id INT", folder, OURS + "." + option)))
                .contains(message);
    }

    @ParameterizedTest
    @EnumSource(names = {"BATCH", "STREAMING"})
    void readsAndWritesVariants(Sql.Mode mode) throws Exception {
        String[] lines = {"{\"v\":{\"a\":[1,\"x\",true],\"b\":1.5},\"l\":[7,\"text\"]}", "{\"v\":null,\"l\":[]}"};
        Sql sql = new Sql(mode);
        String columns = "v VARIANT, l ARRAY<VARIANT>";
        String source = sql.files(OURS, columns, Sql.write(folder.resolve("in"), lines[0], "{\"l\":[]}"));
        assertThat(sql.rows("SELECT JSON_STRING(v), JSON_STRING(l[2]) FROM " + source + " LIMIT 1"))
                .containsExactly(Row.of("{\"a\":[1,\"x\",true],\"b\":1.5}", "\"text\""));
        sql.run("INSERT INTO " + sql.files(OURS, columns, folder.resolve("out")) + " SELECT * FROM " + source);
        sql.run("INSERT INTO " + sql.files(OURS, "v VARIANT", folder.resolve("out"))
                + " SELECT PARSE_JSON('{\"k\":[2,0.25]}')");
        assertThat(Sql.lines(folder.resolve("out")))
                .containsExactlyInAnyOrder(lines[0], lines[1], "{\"v\":{\"k\":[2,0.25]}}");
    }
}
