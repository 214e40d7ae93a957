package io.github.simdjsonarrow.spark;

import static io.github.simdjsonarrow.spark.Sparks.SPARK;
import static io.github.simdjsonarrow.spark.Sparks.assertFails;
import static io.github.simdjsonarrow.spark.Sparks.isAtLeast;
import static io.github.simdjsonarrow.spark.Sparks.rows;
import static io.github.simdjsonarrow.spark.Sparks.withSettings;
import static io.github.simdjsonarrow.spark.Switch.assertSame;
import static io.github.simdjsonarrow.spark.Switch.column;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the extension puts its expressions, and what of Spark's planning it leaves alone. */
class FunctionPlansIT {
    @BeforeAll
    static void createTable() {
        column(IntStream.range(0, 40)
                        .mapToObj(k -> "{\"k\":%d,\"g\":\"g%d\",\"o\":{\"x\":%d.5},\"e\":\"{\\\"k\\\":1}\"}"
                                .formatted(k, k % 3, k))
                        .toArray(String[]::new))
                .createOrReplaceTempView("texts");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select get_json_object(v, '$.g') g, sum(get_json_object(v, '$.k')) from texts group by 1 order by 1",
                "select p.g, p.o.x from (select from_json(v, 'k int, g string, o struct<x:double>') p from texts) where p.k > 9",
                "select t.* from texts lateral view outer json_tuple(v, 'k', 'o') t as k, o where k like '1%'",
                "select /*+ merge(a) */ a.v from texts a join texts b on get_json_object(a.v, '$.k') = get_json_object(b.v, '$.k')",
                "select a.v from texts a join texts b on from_json(a.v, 'k int').k = from_json(b.v, 'k int').k + 1",
                "select v from texts order by get_json_object(v, '$.o.x')",
                "select transform(array(v, '{\"k\":-1}'), t -> from_json(t, 'k int')) from texts",
                "select get_json_object(get_json_object(v, '$.e'), '$.k'), from_json(v, 'k int'), from_json(v, 'k string') from texts",
                "select size(collect_set(from_json(v, 'g string'))), max(to_json(struct(v))) from texts",
                "select (select max(get_json_object(v, '$.k')) from texts)"
            })
    void everyOperatorGivesTheSameRows(String query) throws Exception {
        assertSame(() -> SPARK.sql(query)).assertAllAnswered();
    }

    @Test
    void pathsThatSparkHasGatheredAreReplacedToo() throws Exception {
        withSettings(
                Map.of("spark.sql.optimizer.getJsonObjectSharedParsing.enabled", "true"),
                () -> assertSame(() ->
                                SPARK.sql("select get_json_object(v, '$.k'), get_json_object(v, '$.o.x') from texts"))
                        .assertAllAnswered());
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void explainShowsWhatWasReplacedUntilTheSwitchIsOff(String adaptive) throws Exception {
        String query = "select from_json(v, 'k int'), get_json_object(v, '$.k'), get_json_object(v, '$.e[*]'),"
                + " to_json(struct(v)), json_tuple(v, 'g'), %s from texts distribute by 1"
                        .formatted(isAtLeast("4") ? "try_parse_json(v)" : "v");
        withSettings(Map.of("spark.sql.adaptive.enabled", adaptive), () -> {
            withSettings(Switch.ON, () -> {
                assertThat(explain(query))
                        .contains("simdjson_from_json(v", "simdjson_to_json(", "simdjson_json_tuple(v")
                        .containsPattern("simdjson_get_json_object\\(v#\\d+, \\$\\.k\\)")
                        .containsPattern(" get_json_object\\(v#\\d+, \\$\\.e")
                        .contains(isAtLeast("4") ? "simdjson_parse_json(v" : "");
                assertThat(SPARK.sql(query).queryExecution().executedPlan().toJSON())
                        .isNotEmpty();
            });
            assertThat(explain(query)).doesNotContain("simdjson_");
        });
        withSettings(
                Map.of("spark.simdjsonArrow.functions.enabled", "no"),
                () -> assertFails(() -> SPARK.sql(query).collectAsList(), "takes true or false, not 'no'"));
    }

    @Test
    void pruningPushDownCodeGenerationAndTheCacheStillWork() throws Exception {
        String query =
                "select from_json(v, 'k int, g string').k from texts where v > '{' and from_json(v, 'k int').k > 3";
        withSettings(
                Switch.ON,
                () -> assertThat(explain(query))
                        .containsPattern("\\*\\(1\\) Project \\[simdjson_from_json\\(v#\\d+, struct<k: ?int>\\)")
                        .containsPattern("\\*\\(1\\) Filter .*simdjson_from_json")
                        .contains("GreaterThan(v,{)"));
        Dataset<Row> cached = SPARK.sql(query).cache();
        try {
            withSettings(Switch.ON, () -> assertThat(explain(query)).contains("InMemoryTableScan"));
        } finally {
            cached.unpersist();
        }
    }

    @Test
    void exchangesAreReusedOnlyIfTheyHoldTheSameFields() throws Exception {
        String side =
                "(select p.k, p.%1$s, p.%1$s is null from (select from_json(v, 'k int, g string, e string') p from texts) distribute by 1)";
        String same = side.formatted("g") + " union all " + side.formatted("g");
        withSettings(Map.of("spark.sql.adaptive.enabled", "false"), () -> {
            withSettings(Switch.ON, () -> assertThat(explain(same)).contains("ReusedExchange", "simdjson_"));
            assertSame(() -> SPARK.sql(side.formatted("g") + " union all " + side.formatted("e")))
                    .assertAllAnswered();
        });
    }

    @Test
    void failFastStopsAtARowThatAJoinWouldDrop() throws Exception {
        Dataset<Row> parsed = column("{\"k\":1}", "{\"k\":\"x\"}")
                .selectExpr("length(v) as id", "from_json(v, 'k int', map('mode', 'FAILFAST'))");
        withSettings(
                Switch.ON,
                () -> assertFails(
                        () -> parsed.join(SPARK.range(8), "id").collectAsList(), "MALFORMED_RECORD_IN_PARSING"));
    }

    @Test
    void aMismatchInAFieldThatIsNotUsedDoesNotFallBack() throws Exception {
        Dataset<Row> texts = column("{\"a\":1,\"b\":2,\"unused\":\"x\"}");
        assertSame(() -> texts.selectExpr("from_json(v, 'a int, b int, unused int') as p")
                        .select("p.a", "p.b"))
                .assertAllAnswered();
    }

    @Test
    void itRestsWhileMostRowsFallBackAndThenTriesAgain() throws Exception {
        Switch.Counts counts = assertSame(() -> SPARK.range(0, 6000, 1, 1)
                .selectExpr("get_json_object(if(id < 200, \"{'k':1}\", '{\"k\":2}'), '$.k')"));
        assertThat(counts.fellBack()).isBetween(1000L, 5000L);
        assertThat(counts.answered() + counts.fellBack()).isEqualTo(6000);
    }

    @Test
    void aStreamKeepsItsStateWhenTheSwitchChanges() throws Exception {
        Path input = Sparks.folder();
        Path checkpoint = Sparks.folder();
        Sparks.Work run = () -> {
            Files.writeString(
                    Files.createTempFile(input, "part", ".txt"), "{\"g\":\"a\",\"k\":2}\n{\"g\":\"b\",\"k\":3}");
            SPARK.readStream()
                    .text(input.toString())
                    .selectExpr("from_json(value, 'g string, k int') as p")
                    .groupBy("p.g")
                    .agg(Map.of("p.k", "sum"))
                    .writeStream()
                    .format("memory")
                    .queryName("sums")
                    .outputMode("complete")
                    .option("checkpointLocation", checkpoint.toString())
                    .trigger(Trigger.AvailableNow())
                    .start()
                    .awaitTermination();
        };
        run.run();
        Switch.count(run).assertAllAnswered();
        assertThat(rows("select * from sums")).containsExactly("{a, 4}", "{b, 6}");
    }

    private static String explain(String query) {
        return SPARK.sql("explain " + query).first().getString(0);
    }
}
