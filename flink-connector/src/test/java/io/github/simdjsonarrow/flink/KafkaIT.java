package io.github.simdjsonarrow.flink;

import static io.github.simdjsonarrow.flink.Sql.OURS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.flink.Broker.Message;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The format on Kafka and upsert-kafka. */
class KafkaIT {
    private final Broker broker = SharedBroker.BROKER;
    private final Sql sql = new Sql(Sql.Mode.STREAMING);

    @Tag(Sql.EVERY_VERSION)
    @Test
    void readsAndWritesEveryTypeAsFlinkJsonDoes() throws Exception {
        Message[] messages = Stream.of(TypeMatrix.lines(40))
                .map(line -> new Message(null, line))
                .toArray(Message[]::new);
        broker.send("types", messages);
        String columns = TypeMatrix.columns();
        String insert = "INSERT INTO %s SELECT * FROM %s";
        sql.tables
                .createStatementSet()
                .addInsertSql(insert.formatted(
                        table("kafka", "read", columns, "format=json"),
                        table("kafka", "types", columns, "format=" + OURS)))
                .addInsertSql(insert.formatted(
                        table("kafka", "written", columns, "format=" + OURS),
                        table("kafka", "types", columns, "format=json")))
                .execute()
                .await();
        assertThat(broker.messages("read")).containsExactly(messages);
        assertThat(broker.messages("written")).containsExactly(messages);
    }

    @Test
    void readsKeysMetadataArraysAndTombstones() throws Exception {
        broker.send(
                "keyed",
                new Message("{\"k\":\"a\"}", "{\n\"v\": 1\n}"),
                new Message("{\"k\":\"gone\"}", null),
                new Message("{\"k\":\"empty\"}", ""),
                new Message("{\"k\":\"b\"}", "[{\"v\":2},{\"v\":3}]"));
        String table = table(
                "kafka",
                "keyed",
                "v INT, k STRING, o BIGINT METADATA FROM 'offset' VIRTUAL",
                "key.format=" + OURS,
                "key.fields=k",
                "value.format=" + OURS,
                "value.fields-include=EXCEPT_KEY");
        assertThat(sql.rows("TABLE " + table))
                .containsExactly(Row.of(1, "a", 0L), Row.of(2, "b", 3L), Row.of(3, "b", 3L));

        broker.send("counted", new Message("{\"k\":[]}", "{\"v\":\"x\"}"));
        CounterReporter.drain();
        sql.rows("TABLE "
                + table(
                        "kafka",
                        "counted",
                        "v INT, k INT",
                        "key.format=" + OURS,
                        "key.fields=k",
                        "key." + OURS + ".mode=permissive",
                        "value.format=" + OURS,
                        "value." + OURS + ".mode=permissive"));
        assertThat(CounterReporter.drain()).containsEntry("badRecords", 2L);

        // The connector gives no row for a message whose key gives none, whatever the format.
        broker.send("keyless", new Message(null, "{\"v\":1}"), new Message("{\"k\":\"a\"}", "{\"v\":2}"));
        for (String format : List.of("json", OURS)) {
            assertThat(sql.rows("SELECT v FROM "
                            + table(
                                    "kafka",
                                    "keyless",
                                    "v INT, k STRING",
                                    "key.format=" + format,
                                    "key.fields=k",
                                    "value.format=" + format)))
                    .containsExactly(Row.of(2));
        }
    }

    @Tag(Sql.EVERY_VERSION)
    @Test
    void writesAndReadsUpserts() throws Exception {
        String table = table(
                "upsert-kafka",
                "upserts",
                "k STRING, n BIGINT, PRIMARY KEY (k) NOT ENFORCED",
                "key.format=" + OURS,
                "value.format=" + OURS,
                "value." + OURS + ".write-nulls=false");
        sql.run("INSERT INTO " + table
                + " SELECT k, COUNT(*) FROM (VALUES ('a'), ('b'), ('a')) AS t(k) GROUP BY k HAVING COUNT(*) < 2");
        assertThat(broker.messages("upserts"))
                .containsExactly(
                        new Message("{\"k\":\"a\"}", "{\"k\":\"a\",\"n\":1}"),
                        new Message("{\"k\":\"b\"}", "{\"k\":\"b\",\"n\":1}"),
                        new Message("{\"k\":\"a\"}", null));
        assertThat(sql.rows("TABLE " + table))
                .containsExactly(Row.of("a", 1L), Row.of("b", 1L), Row.ofKind(RowKind.DELETE, "a", 1L));
    }

    @Test
    void routesBadMessagesToADeadLetterTopic() throws Exception {
        broker.send(
                "dirty",
                new Message(null, "{\"id\":1}"),
                new Message(null, "{\"id\":\n\"x\"}"),
                new Message(null, "not\njson"));
        String source = table("kafka", "dirty", "id INT, _corrupt_record STRING", "format=" + OURS);
        CounterReporter.drain();
        sql.run("INSERT INTO " + table("kafka", "dead", "message STRING", "format=raw")
                + " SELECT _corrupt_record FROM " + source + " WHERE _corrupt_record IS NOT NULL");
        assertThat(broker.messages("dead")).extracting(Message::value).containsExactly("{\"id\":\n\"x\"}", "not\njson");
        assertThat(CounterReporter.drain()).containsEntry("badRecords", 2L);

        assertThat(sql.failure("TABLE " + table("kafka", "dirty", "id INT", "format=" + OURS)))
                .contains("field /id");
        String lenient = table("kafka", "dirty", "id INT", "format=" + OURS, OURS + ".ignore-parse-errors=true");
        assertThat(sql.rows("TABLE " + lenient)).containsExactly(Row.of(1), Row.of((Object) null));
        assertThat(sql.failure("SELECT 1 / (id - 1) FROM " + lenient)).contains("by zero");
    }

    @Test
    void followsTheManualsRecipeForDeadLetters() throws Exception {
        List<String> bad = List.of(
                "not json",
                "{\"id\":\"x\",\"ts\":\"2099-01-01 00:00:00\"}",
                "{\"id\":3,\"ts\":\"soon\"}",
                "{\"id\":4,\"ts\":\"2026-03-01 10:00:00\",\"total\":[]}",
                // These two are rebuilt from their columns.
                "{\"total\":1.25,\"ts\":\"2026-03-01 10:00:00.000\"}",
                "{\"id\":6}");
        String good = "{\"id\":%d,\"ts\":\"2026-03-01 10:00:00\"}";
        broker.send(
                "orders",
                Stream.of(List.of(good.formatted(1)), bad, List.of(good.formatted(2)))
                        .flatMap(List::stream)
                        .map(value -> new Message(null, value))
                        .toArray(Message[]::new));
        String manual = Files.readString(Path.of("../docs/flink.md"));
        int start = manual.indexOf("CREATE TABLE orders");
        String recipe = manual.substring(start, manual.indexOf("```", start))
                .replace("'localhost:9092'", "'" + broker.address + "', 'scan.bounded.mode' = 'latest-offset'")
                .replace("dead_letters", table("kafka", "dead-orders", "message STRING", "format=raw"));
        for (String statement : recipe.replaceFirst(";\\s*$", "").split(";", -1)) {
            sql.run(statement);
        }
        assertThat(broker.messages("dead-orders")).extracting(Message::value).isEqualTo(bad);
        assertThat(sql.rows("SELECT SUM(id) FROM orders GROUP BY TUMBLE(ts, INTERVAL '1' MINUTE)"))
                .containsExactly(Row.of(3L));

        String columns = "id BIGINT NOT NULL, _corrupt_record STRING";
        assertThat(sql.failure("SELECT _corrupt_record FROM " + table("kafka", "orders", columns, "format=" + OURS)))
                .contains("make the column nullable");
    }

    @Test
    void setsBadMessagesAsideWhateverTheKeysAndWatermarks(@TempDir Path folder) throws Exception {
        String value = "{\"id\":%d,\"ts\":\"2026-03-01 10:00:00\"}";
        broker.send(
                "aside",
                new Message("{\"id\":1}", value.formatted(1)),
                new Message("{\"id\":2}", "not\njson"),
                new Message("{\"id\":3}", "{\"id\":3}"),
                new Message("{\"id\":[]}", value.formatted(4)),
                new Message("{\"id\":5}", value.formatted(5)));
        String table = table(
                "upsert-kafka",
                "aside",
                "id INT, ts TIMESTAMP(3) NOT NULL, WATERMARK FOR ts AS ts, PRIMARY KEY (id) NOT ENFORCED",
                "key.format=" + OURS,
                "key." + OURS + ".bad-records-path=" + folder,
                "value.format=" + OURS,
                "value." + OURS + ".bad-records-path=" + folder);
        assertThat(sql.rows("SELECT id FROM " + table)).containsExactly(Row.of(1), Row.of(5));
        assertThat(sql.rows("SELECT text FROM " + sql.files(OURS, "file STRING, text STRING", folder)
                        + " WHERE file LIKE '%." + table + "'"))
                .containsExactlyInAnyOrder(Row.of("not\njson"), Row.of("{\"id\":3}"), Row.of("{\"id\":[]}"));
    }

    @Test
    void decodesEveryDeclaredColumnAsFlinkJsonDoes() throws Exception {
        broker.send("unselected", new Message(null, "{\"id\":1,\"n\":\"x\"}"));
        assertThat(sql.failure("SELECT id FROM " + table("kafka", "unselected", "id INT, n INT", "format=json")))
                .contains("at field: n");
        assertThat(sql.failure("SELECT id FROM " + table("kafka", "unselected", "id INT, n INT", "format=" + OURS)))
                .contains("field /n");
        assertThat(sql.rows("SELECT id FROM " + table("kafka", "unselected", "id INT", "format=" + OURS)))
                .containsExactly(Row.of(1));
    }

    @ParameterizedTest
    @EnumSource
    void namesTheLimitThatAMessagePasses(PastLimit limit) throws Exception {
        broker.send(limit.name(), new Message(null, limit.json));
        assertThat(sql.failure(
                        "TABLE " + table("kafka", limit.name(), limit.columns, "format=" + OURS, limit.option())))
                .contains(limit.error);
    }

    @Test
    void readsAndWritesTheDeepestMessageOnTheDefaultStack() throws Exception {
        Message deepest = new Message(null, PastLimit.nested(1024));
        broker.send("deep", deepest);
        sql.run("INSERT INTO " + table("kafka", "deep-copy", "v VARIANT", "format=" + OURS) + " SELECT * FROM "
                + table("kafka", "deep", "v VARIANT", "format=" + OURS));
        assertThat(broker.messages("deep-copy")).containsExactly(deepest);
    }

    private String table(String connector, String topic, String columns, String... options) {
        List<String> common = new ArrayList<>(List.of(
                "connector=" + connector,
                "topic=" + topic,
                "properties.bootstrap.servers=" + broker.address,
                "scan.bounded.mode=latest-offset"));
        if (connector.equals("kafka")) {
            common.add("scan.startup.mode=earliest-offset");
        }
        return sql.create("(" + columns + ")", common, options);
    }
}
