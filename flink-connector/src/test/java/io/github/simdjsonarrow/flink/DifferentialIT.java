package io.github.simdjsonarrow.flink;

import static io.github.simdjsonarrow.flink.Sql.OURS;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs that give the same result with our format as with flink-json. */
class DifferentialIT {
    @TempDir
    Path folder;

    @Tag(Sql.EVERY_VERSION)
    @ParameterizedTest
    @EnumSource
    void readsAndWritesEveryType(Sql.Mode mode) throws Exception {
        String[] lines = TypeMatrix.lines(120);
        Path input = Sql.write(folder.resolve("in"), lines);
        Sql sql = new Sql(mode);
        String columns = TypeMatrix.columns();
        String theirs = sql.files("json", columns, input);
        String ours = sql.files(OURS, columns, input, OURS + ".block-size=32k");
        String split = sql.splitting(columns, input, "source.split-size=100k");
        sql.tables
                .createStatementSet()
                .addInsertSql(copy(theirs, sql.files("json", columns, folder.resolve("reference"))))
                .addInsertSql(copy(theirs, sql.files(OURS, columns, folder.resolve("written"))))
                .addInsertSql(copy(ours, sql.files("json", columns, folder.resolve("read"))))
                .addInsertSql(copy(split, sql.splitting(columns, folder.resolve("both"))))
                .execute()
                .await();

        List<String> reference = Sql.lines(folder.resolve("reference"));
        assertThat(reference).hasSameSizeAs(lines);
        assertThat(Sql.lines(folder.resolve("read"))).isEqualTo(reference);
        assertThat(Sql.lines(folder.resolve("written"))).isEqualTo(reference);
        assertThat(Sql.lines(folder.resolve("both"))).containsExactlyInAnyOrderElementsOf(reference);
    }

    /** Operators that hash, compare, index and keep values see no difference between our rows and generic ones. */
    @ParameterizedTest
    @EnumSource
    void feedsOperators(Sql.Mode mode) throws Exception {
        Path input = Sql.write(
                folder.resolve("in"),
                IntStream.range(0, 3000)
                        .mapToObj(id ->
                                "{\"s\":\"name number %d\",\"a\":[%d,null],\"m\":{\"k\":\"v%d\"},\"r\":{\"d\":%d.5}}"
                                        .formatted(id * 7 % 1000, id % 3, id % 2, id % 5))
                        .toArray(String[]::new));
        Sql sql = new Sql(mode, "parallelism.default", "2");
        String columns = "s STRING, a ARRAY<INT>, m MAP<STRING, STRING>, r ROW<d DECIMAL(20,1)>";
        String both = "SELECT *, 1 AS side FROM %s UNION ALL SELECT *, -1 FROM %s"
                .formatted(sql.files("json", columns, input), sql.files(OURS, columns, input, OURS + ".block-size=1k"));
        List<Row> changes = sql.rows("SELECT s, a, m['k'], r, SUM(side), COUNT(*) FROM (" + both
                + ") GROUP BY s, a, m['k'], r HAVING COUNT(*) = 2");
        assertThat(changes).hasSize(3000).allMatch(row -> row.getField(4).equals(0));
    }

    @Tag(Sql.EVERY_VERSION)
    @ParameterizedTest
    @EnumSource(names = {"BATCH", "STREAMING"})
    @SuppressWarnings("InlineFormatString") // It is too long to stand inside a call.
    void keepsTheOrderOfMapsAndTheDigitsOfTimestamps(Sql.Mode mode) throws Exception {
        String line = "{\"m\":%s,\"l\":[%<s],\"s\":%<s,\"t0\":\"2026-03-01 10:00:00.500001\","
                + "\"t4\":\"1960-03-01 10:00:00.123456789\",\"t9\":\"9999-12-31 23:59:59.999999999Z\"}";
        Path input = Sql.write(
                folder.resolve("in"),
                IntStream.range(0, 110)
                        .mapToObj(size -> line.formatted(IntStream.range(0, size)
                                .mapToObj(key -> "\"ké%d\":%s".formatted(key * size, key == 2 ? null : key))
                                .collect(Collectors.joining(",", "{", "}"))))
                        .toArray(String[]::new));
        Sql sql = new Sql(mode);
        String columns = "m MAP<STRING, SMALLINT>, l ARRAY<MAP<STRING, BIGINT>>, s MAP<STRING, STRING>,"
                + " t0 TIMESTAMP(0), t4 TIMESTAMP(4), t9 TIMESTAMP_LTZ(9)";
        var inserts = sql.tables.createStatementSet();
        for (String format : List.of("json", OURS)) {
            inserts.addInsertSql(
                    copy(sql.files(format, columns, input), sql.files(format, columns, folder.resolve(format))));
        }
        inserts.execute().await();
        assertThat(Sql.lines(folder.resolve(OURS))).hasSize(110).isEqualTo(Sql.lines(folder.resolve("json")));
    }

    @Tag(Sql.EVERY_VERSION)
    @Test
    void writesWithFlinkJsonsOptions() throws Exception {
        Sql sql = new Sql(Sql.Mode.BATCH, "table.local-time-zone", "Asia/Tokyo");
        String columns = "t TIMESTAMP(3), z TIMESTAMP_LTZ(3), m MAP<STRING, INT>, n INT, d DECIMAL(6,0), c TIME(0)";
        String values =
                "SELECT TIMESTAMP '2026-03-01 10:00:00.120', CAST(TIMESTAMP '2026-03-01 10:00:00' AS TIMESTAMP_LTZ(3)), MAP[CAST(NULL AS STRING), 1], CAST(NULL AS INT), 1000, TIME '10:00:00'";
        List<List<String>> settings = List.of(
                List.of(
                        "timestamp-format.standard=ISO-8601",
                        "map-null-key.mode=LITERAL",
                        "map-null-key.literal=\"none\""),
                List.of(
                        "encode.ignore-null-fields=true",
                        "map-null-key.mode=drop",
                        "decode.json-parser.enabled=false"));
        var inserts = sql.tables.createStatementSet();
        for (int index = 0; index < settings.size(); index++) {
            for (String format : List.of("json", OURS)) {
                String[] options = Stream.concat(
                                settings.get(index).stream(), Stream.of("encode.decimal-as-plain-number=true"))
                        .map(option -> format + "." + option)
                        .toArray(String[]::new);
                inserts.addInsertSql("INSERT INTO "
                        + sql.files(format, columns, folder.resolve(format + index), options) + " " + values);
            }
        }
        inserts.execute().await();
        for (int index = 0; index < settings.size(); index++) {
            assertThat(Sql.lines(folder.resolve(OURS + index)))
                    .hasSize(1)
                    .isEqualTo(Sql.lines(folder.resolve("json" + index)));
        }
        assertThat(sql.failure("INSERT INTO " + sql.files(OURS, columns, folder.resolve("fails")) + " " + values))
                .contains("null key", "/m");
    }

    @ParameterizedTest
    @EnumSource
    void readsJavasFloatsCommentsAndTheDigitsOfNestedTimestamps(Sql.Mode mode) throws Exception {
        String time = "\"2026-03-01 10:00:00.123456789\"";
        Path input = Sql.write(
                folder.resolve("in"),
                "{\"x\":[\"1.5f\",\" -2D\",\"1e2d\",\"0x1.8p1\",\"0X.8P0f\"],\"f\":\"0.1f\"} // as in Java",
                "{\"a\":[%s,null],\"m\":{\"k\":%<s},\"l\":[{\"s\":\"a\",\"t\":[%<s]}]} # {}".formatted(time));
        Sql sql = new Sql(mode);
        String columns = "x ARRAY<DOUBLE>, f FLOAT, a ARRAY<TIMESTAMP(3)>, m MAP<STRING, TIMESTAMP(0)>,"
                + " l ARRAY<ROW<s STRING, t ARRAY<TIMESTAMP(3)>>>";
        String query = "SELECT x, f, a[1] > TIMESTAMP '2026-03-01 10:00:00.123', CAST(a[1] AS TIMESTAMP(9)),"
                + " CAST(m['k'] AS TIMESTAMP(9)), CAST(l[1].t[1] AS TIMESTAMP(9)), l[1].s FROM ";
        List<Row> theirs = sql.rows(query + sql.files("json", columns, input));
        assertThat(theirs.get(1).toString()).contains("true", ".123456789");
        assertThat(sql.rows(query + sql.files(OURS, columns, input))).isEqualTo(theirs);
    }

    @Test
    void readsWithFlinkJsonsOptions() throws Exception {
        Sql sql = new Sql(Sql.Mode.BATCH);
        Path dirty =
                Sql.write(folder.resolve("dirty"), "{\"a\":1,\"b\":2}", "{\"a\":\"x\",\"b\":3}", "broken", "7", "{}");
        Path nulls = Sql.write(folder.resolve("nulls"), "{\"a\":null,\"b\":2}");
        Path missing = Sql.write(folder.resolve("missing"), "{\"b\":2}");
        for (String format : List.of("json", OURS)) {
            assertThat(sql.rows(
                            "TABLE " + sql.files(format, "a INT, b INT", dirty, format + ".ignore-parse-errors=true")))
                    .as(format)
                    .containsExactly(Row.of(1, 2), Row.of(null, 3), Row.of(null, null));
            String strict = format + ".fail-on-missing-field=true";
            assertThat(sql.rows("TABLE " + sql.files(format, "a INT, b INT", nulls, strict)))
                    .containsExactly(Row.of(null, 2));
            assertThat(sql.failure("TABLE " + sql.files(format, "a INT, b INT", missing, strict)))
                    .contains("missing");
        }
    }

    private static String copy(String from, String to) {
        return "INSERT INTO " + to + " SELECT * FROM " + from;
    }
}
