package io.github.simdjsonarrow.spark;

import static io.github.simdjsonarrow.spark.Sparks.OURS;
import static io.github.simdjsonarrow.spark.Sparks.SPARK;
import static io.github.simdjsonarrow.spark.Sparks.assertFails;
import static io.github.simdjsonarrow.spark.Sparks.file;
import static io.github.simdjsonarrow.spark.Sparks.filesUnder;
import static io.github.simdjsonarrow.spark.Sparks.rows;
import static io.github.simdjsonarrow.spark.Sparks.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;

/** SQL tables, streams, and the ways to save. */
class TablesIT {
    @Test
    void tablesAreCreatedFilledAlteredAndQueried() {
        SPARK.sql("create table events (id int, code char(3), day int) using `simdjson-arrow` partitioned by (day)");
        SPARK.sql("insert into events values (1, 'a', 10), (2, null, 20)");
        SPARK.sql(
                "alter table events add columns (since date default date'2024-01-02', note string default 'a \"b\"')");
        SPARK.sql("insert into events (id, since, day) values (3, null, 20)");
        assertThat(rows("select id, code, since, note, day from events"))
                .containsExactly(
                        "{1, a  , 2024-01-02, a \"b\", 10}",
                        "{2, null, 2024-01-02, a \"b\", 20}",
                        "{3, null, null, a \"b\", 20}");
        assertThat(rows("select id from events where code = 'a' and since > date'2024-01-01'"))
                .containsExactly("{1}");

        SPARK.sql("create table copied using `simdjson-arrow` options (compression 'gzip') as select id from events");
        SPARK.sql("insert overwrite copied select id * 2 from events where day = 20");
        assertThat(rows("select * from copied")).containsExactly("{4}", "{6}");
    }

    @Test
    void charAndVarcharKeepTheirLengths() {
        SPARK.sql("create table coded (c char(2), v array<varchar(2)>) using `simdjson-arrow`");
        SPARK.sql("insert into coded values ('a', array('b'))");
        assertThat(rows("select * from coded")).containsExactly("{a , [b]}");
        assertFails(() -> SPARK.sql("insert into coded values ('a', array('long'))"), "length limitation");
    }

    @Test
    void pathsAreQueriedWithAnInferredSchema() {
        String path = file("{\"m\":{\"a\":1,\"b\":2}}");
        assertThat(rows("select m.b from `simdjson-arrow`.`" + path + "`")).containsExactly("{2}");
        SPARK.sql("create table mapped using `simdjson-arrow` options (path '" + path + "', mapThreshold 1)");
        assertThat(rows("select map_keys(m) from mapped")).containsExactly("{[a, b]}");
    }

    @Test
    void aStreamGoesOnFromItsCheckpoint() throws Exception {
        Path input = Sparks.folder();
        String output = Sparks.folder().toString();
        String checkpoint = Sparks.folder().toString();
        for (int run = 1; run <= 2; run++) {
            file(input, run + ".json", ("{\"k\":" + run + "}").getBytes(UTF_8));
            SPARK.readStream()
                    .format(OURS)
                    .schema("k int")
                    .load(input.toString())
                    .writeStream()
                    .format(OURS)
                    .option("checkpointLocation", checkpoint)
                    .trigger(Trigger.AvailableNow())
                    .start(output)
                    .awaitTermination();
        }
        assertThat(rows(SPARK.read().format(OURS).load(output))).containsExactly("{1}", "{2}");
    }

    @Test
    void everySaveModeWorksWithPartitionsAndSmallFiles() {
        String path = Sparks.folder().resolve("out").toString();
        Dataset<Row> data = SPARK.range(0, 4, 1, 1).selectExpr("id", "id % 2 as odd");
        Consumer<String> save = mode -> data.write()
                .format(OURS)
                .mode(mode)
                .partitionBy("odd")
                .option("maxRecordsPerFile", 1)
                .save(path);
        Supplier<Dataset<Row>> saved = () -> SPARK.read().json(path);
        save.accept("error");
        assertFails(() -> save.accept("error"), "already exists");
        save.accept("ignore");
        save.accept("append");
        assertThat(saved.get().inputFiles()).hasSize(8);
        save.accept("overwrite");
        assertThat(rows(saved.get())).isEqualTo(rows(data));
    }

    @Test
    void aDynamicOverwriteKeepsTheOtherPartitions() {
        String path = Sparks.folder().toString();
        for (String values : List.of("(1, 'a'), (2, 'b')", "(3, 'b')")) {
            SPARK.sql("select * from values " + values + " as t(k, part)")
                    .write()
                    .format(OURS)
                    .mode("overwrite")
                    .option("partitionOverwriteMode", "dynamic")
                    .partitionBy("part")
                    .save(path);
        }
        assertThat(rows(SPARK.read().json(path))).containsExactly("{1, a}", "{3, b}");
    }

    @Test
    void bucketsAreWrittenAndPruned() {
        SPARK.range(0, 8, 1, 1)
                .write()
                .format(OURS)
                .bucketBy(2, "id")
                .sortBy("id")
                .saveAsTable("bucketed");
        assertThat(SPARK.table("bucketed").inputFiles()).hasSize(2);
        assertThat(rows("select id, count(*) from bucketed where id = 5 group by id"))
                .containsExactly("{5, 1}");
    }

    @Test
    void aFailedWriteLeavesNoFile() throws IOException {
        Path folder = Sparks.folder();
        Dataset<Row> data = SPARK.range(0, 20_000, 1, 1).selectExpr("id", "if(id = 19999, string(x'ff'), 'fine') s");
        assertFails(() -> data.write().format(OURS).mode("append").save(folder.toString()), "/s");
        assertThat(filesUnder(folder)).isEmpty();
    }

    @Test
    void aTypeWithNoJsonFormIsRefused() {
        Dataset<Row> intervals = SPARK.sql("select array(make_interval(1, 2, 3)) m");
        // Spark 3.5 refuses this type before it asks the source.
        String[] words = SPARK.version().startsWith("3.") ? new String[] {"interval"} : new String[] {"`m`", OURS};
        assertFails(() -> write(intervals, OURS, Map.of()), words);
    }
}
