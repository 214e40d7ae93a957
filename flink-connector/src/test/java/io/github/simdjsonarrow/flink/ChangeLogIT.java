package io.github.simdjsonarrow.flink;

import static io.github.simdjsonarrow.flink.SharedBroker.BROKER;
import static io.github.simdjsonarrow.flink.Sql.OURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.flink.Broker.Message;
import io.github.simdjsonarrow.flink.History.Tool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole jobs on change logs, beside the same jobs with Flink's four formats. */
class ChangeLogIT {
    private static final List<String> FAMILIES = List.of("json", OURS);
    private static final int STATEMENTS = 80;

    @TempDir
    Path folder;

    /** Not UTC, so that a timestamp which was moved to the session's zone shows. */
    private final Sql sql = new Sql(Sql.Mode.STREAMING, "table.local-time-zone", "Asia/Tokyo");

    @Tag(Sql.EVERY_VERSION)
    @Test
    void givesFlinksRowsAndMetadataFromKafkaAndFiles() throws Exception {
        List<String> queries = new ArrayList<>();
        for (Tool tool : Tool.values()) {
            BROKER.send(
                    "history-" + tool,
                    History.messages(tool, 1, STATEMENTS).stream()
                            .map(value -> new Message(null, value))
                            .toArray(Message[]::new));
            Path file = Sql.write(folder.resolve(tool.name()), History.lines(tool, 2, STATEMENTS));
            String metadata = IntStream.range(0, tool.metadata().size())
                    .mapToObj(index -> {
                        String[] keyAndType = tool.metadata().get(index).split(" ", 2);
                        return ", m%d %s METADATA FROM 'value.%s' VIRTUAL"
                                .formatted(index, keyAndType[1], keyAndType[0]);
                    })
                    .collect(Collectors.joining());
            String metadataAsText = IntStream.range(0, tool.metadata().size())
                    .mapToObj("CAST(m%d AS STRING)"::formatted)
                    .collect(Collectors.joining(", ", "ARRAY[", "]"));
            for (String family : FAMILIES) {
                String format = tool.format(family);
                String[] options = prefixed(format, tool.options());
                String select =
                        "SELECT '%s %s', '%s', id, name, price, score, active, born, seen, tags, place, note, %s FROM %s";
                queries.add(select.formatted(
                        tool,
                        "kafka",
                        family,
                        metadataAsText,
                        topic("history-" + tool, History.COLUMNS + metadata, format, options)));
                queries.add(select.formatted(
                        tool, "file", family, "ARRAY['']", sql.files(format, History.COLUMNS, file, options)));
            }
        }
        assertBothFamiliesAgree(sql.rows(String.join(" UNION ALL ", queries)), 2 * Tool.values().length);
    }

    @Test
    void readsOnlyTheColumnsOfAQueryAndTheirPartitionsFromFiles() throws Exception {
        Sql reusing = new Sql(Sql.Mode.STREAMING_WITH_REUSE);
        List<String> queries = new ArrayList<>();
        for (Tool tool : List.of(Tool.DEBEZIUM_WITH_SCHEMA, Tool.CANAL)) {
            Sql.write(folder.resolve(tool + "/part=7/changes"), History.lines(tool, 3, STATEMENTS));
            for (String family : FAMILIES) {
                String format = tool.format(family);
                // No query selects the price, so its wrong type must not matter.
                String table = reusing.create(
                        "(" + History.COLUMNS.replace("DECIMAL(10,2)", "DATE") + ", part INT) PARTITIONED BY (part)",
                        List.of("connector=filesystem", "format=" + format, "path=" + folder.resolve(tool.name())),
                        prefixed(format, tool.options()));
                queries.add("SELECT '%s', '%s', place.zip, part, name, id FROM %s".formatted(tool, family, table));
            }
        }
        assertBothFamiliesAgree(reusing.rows(String.join(" UNION ALL ", queries)), 2);
    }

    @Tag(Sql.EVERY_VERSION)
    @Test
    void writesFlinksTextToKafkaAndFiles() throws Exception {
        Path input = Sql.write(folder.resolve("input"), History.lines(Tool.DEBEZIUM, 4, STATEMENTS));
        String source = sql.files("debezium-json", History.COLUMNS, input);
        List<Tool> tools = List.of(Tool.DEBEZIUM, Tool.CANAL, Tool.MAXWELL, Tool.OGG);
        StatementSet job = sql.tables.createStatementSet();
        for (String format : tools.stream()
                .flatMap(tool -> FAMILIES.stream().map(tool::format))
                .toList()) {
            for (String target : List.of(
                    topic(format, History.COLUMNS, format),
                    sql.files(
                            format,
                            History.COLUMNS,
                            folder.resolve(format),
                            format + ".encode.ignore-null-fields=true"))) {
                job.addInsertSql("INSERT INTO %s SELECT * FROM %s".formatted(target, source));
            }
        }
        job.execute().await();
        for (Tool tool : tools) {
            assertThat(BROKER.messages(tool.format(OURS)))
                    .hasSizeGreaterThan(STATEMENTS)
                    .isEqualTo(BROKER.messages(tool.format("json")));
            assertThat(Sql.lines(folder.resolve(tool.format(OURS))))
                    .hasSizeGreaterThan(STATEMENTS)
                    .isEqualTo(Sql.lines(folder.resolve(tool.format("json"))));
        }
    }

    @Test
    void compactsAndCompressesWhatItWrote() throws Exception {
        Sql checkpointed = new Sql(Sql.Mode.STREAMING, "execution.checkpointing.interval", "100ms");
        String format = Tool.CANAL.format(OURS);
        String target = checkpointed.files(
                format,
                "k INT, n BIGINT",
                folder,
                "auto-compaction=true",
                format + ".table.include=only-for-reading",
                format + ".compression=gzip");
        checkpointed.run("INSERT INTO " + target + " SELECT k, COUNT(*) FROM (VALUES (7), (7)) AS t(k) GROUP BY k");
        assertThat(Sql.parts(folder))
                .allSatisfy(part -> assertThat(Files.readAllBytes(part)).startsWith(0x1F));
        assertThat(sql.rows("TABLE " + sql.files(format, "k INT, n BIGINT", folder)))
                .containsExactlyInAnyOrder(Row.of(7, 1L), Row.ofKind(RowKind.DELETE, 7, 1L), Row.of(7, 2L));
    }

    /** The page's messages go to its topic, its SQL runs, and its table shows the rows of its query. */
    @Test
    void theManualsExampleRuns() throws Exception {
        Manual manual = new Manual("flink-change-logs.md");
        BROKER.send(
                "shop.public.orders",
                manual.blocks("json")
                        .get(0)
                        .lines()
                        .map(line -> new Message(null, line))
                        .toArray(Message[]::new));
        List<String> statements = manual.blocks("sql").stream()
                .flatMap(block -> Stream.of(block.strip().split(";")))
                .map(statement -> statement
                        .replace("'localhost:9092'", "'" + BROKER.address + "', 'scan.bounded.mode' = 'latest-offset'")
                        .replace("/data", folder.toString()))
                .toList();
        List<String> printed = new ArrayList<>();
        for (String statement : statements) {
            if (statement.strip().startsWith("SELECT")) {
                sql.rows(statement).forEach(row -> printed.add(row.toString()));
            } else {
                sql.run(statement);
            }
        }
        assertThat(printed)
                .containsExactlyElementsOf(manual.blocks("text").get(0).lines().toList());
        assertThat(Sql.lines(folder.resolve("totals")))
                .containsExactlyElementsOf(manual.blocks("json").get(1).lines().toList());
        assertThat(Sql.lines(folder.resolve("bad-orders"))).isNotEmpty().allMatch(line -> line.contains("/before"));
    }

    /** Takes rows that start with a case and a family. */
    private static void assertBothFamiliesAgree(List<Row> rows, int cases) {
        Map<Object, List<Row>> byCase = rows.stream().collect(Collectors.groupingBy(row -> row.getField(0)));
        assertThat(byCase).hasSize(cases).allSatisfy((name, both) -> {
            List<Row> ours = rowsOf(OURS, both);
            assertThat(ours).extracting(Row::getKind).contains(RowKind.values());
            assertThat(ours).as("%s", name).containsExactlyElementsOf(rowsOf("json", both));
        });
    }

    private static List<Row> rowsOf(String family, List<Row> both) {
        return both.stream()
                .filter(row -> family.equals(row.getField(1).toString().strip()))
                .map(row -> Row.project(row, IntStream.range(2, row.getArity()).toArray()))
                .toList();
    }

    private String topic(String name, String columns, String format, String... options) {
        return sql.create(
                "(" + columns + ")",
                List.of(
                        "connector=kafka",
                        "topic=" + name,
                        "properties.bootstrap.servers=" + BROKER.address,
                        "properties.fetch.max.wait.ms=10",
                        "scan.startup.mode=earliest-offset",
                        "scan.bounded.mode=latest-offset",
                        "format=" + format),
                options);
    }

    private static String[] prefixed(String format, List<String> options) {
        return options.stream().map(option -> format + "." + option).toArray(String[]::new);
    }
}
