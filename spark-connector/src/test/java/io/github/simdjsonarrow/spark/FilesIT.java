package io.github.simdjsonarrow.spark;

import static io.github.simdjsonarrow.spark.Sparks.OURS;
import static io.github.simdjsonarrow.spark.Sparks.SPARK;
import static io.github.simdjsonarrow.spark.Sparks.assertFails;
import static io.github.simdjsonarrow.spark.Sparks.file;
import static io.github.simdjsonarrow.spark.Sparks.folderWith;
import static io.github.simdjsonarrow.spark.Sparks.numbered;
import static io.github.simdjsonarrow.spark.Sparks.parse;
import static io.github.simdjsonarrow.spark.Sparks.read;
import static io.github.simdjsonarrow.spark.Sparks.rows;
import static io.github.simdjsonarrow.spark.Sparks.withSettings;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.spark.types.Scala;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.ui.SQLAppStatusStore;
import org.apache.spark.sql.execution.ui.SQLExecutionUIData;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.status.AppStatusStore;
import org.apache.spark.status.api.v1.StageData;
import org.junit.jupiter.api.Test;

/** What a scan reads and reports: splits, folders, pruning, metadata, counts, and missing or damaged files. */
class FilesIT {
    private static final Map<String, String> NOT_ADAPTIVE = Map.of("spark.sql.adaptive.enabled", "false");

    @Test
    void aSplitAtEveryByteGivesTheSameRows() throws Exception {
        String lines = file("\uFEFF{\"k\":1}\r\n\n{\"k\":2}{\"k\":3}\r[{\"k\":4}]\n{\"k\":5,\"s\":\"é\"}");
        String pretty = file("[\n{\"k\":1},\n{\"k\":\n2}\n]");
        withSettings(Map.of("spark.sql.files.maxPartitionBytes", "1"), () -> {
            Route.both(() -> assertThat(rows(reader().load(lines))).containsExactly("{1}", "{2}", "{3}", "{4}", "{5}"));
            assertThat(rows(SPARK.read().format(OURS).load(pretty))).containsExactly("{1}", "{2}");
        });
    }

    @Test
    void partitionsGlobsAndMetadataAreTheBuiltIns() throws Exception {
        String table = partitioned();
        String[] columns = {"k", "day", "place", "input_file_name()", "_metadata", "_metadata.file_size"};
        Route.each(() -> {
            assertThat(rows(reader().load(table).selectExpr(columns)))
                    .hasSize(4)
                    .isEqualTo(rows(SPARK.read().schema("k int").json(table).selectExpr(columns)));
            assertThat(rows(reader().load(table)
                            .where("_metadata.file_name = '2.json'")
                            .select("k")))
                    .containsExactly("{2}");
            assertThat(rows(reader().option("basePath", table)
                            .load(table + "/day=[12]/*")
                            .select("day")))
                    .containsExactly("{1}", "{2}");
            assertThat(rows(reader().option("recursiveFileLookup", true)
                            .option("pathGlobFilter", "3.*")
                            .load(table)))
                    .containsExactly("{3}");
        });
    }

    @Test
    void prunedPartitionsAreNotOpened() throws Exception {
        String table = partitioned();
        file(Path.of(table), "day=9/place=x/bad.json", "not JSON".getBytes(UTF_8));
        String days = file("{\"day\":2,\"wanted\":true}\n{\"day\":9,\"wanted\":false}");
        Route.both(() -> {
            Dataset<Row> facts = reader().load(table);
            assertThat(rows(facts.where("day = 1").select("k"))).containsExactly("{1}");
            Dataset<Row> wanted =
                    SPARK.read().schema("day int, wanted boolean").json(days).where("wanted = true and day > 0");
            assertThat(rows(facts.join(wanted.hint("broadcast"), "day").select("k")))
                    .containsExactly("{2}");
            assertFails(facts::count, "bad.json");
        });
    }

    @Test
    void aDamagedFileIsSkippedOnRequestButABadRecordIsNot() throws Exception {
        Path folder = Sparks.folder();
        file(folder, "good.json", numbered(2));
        file(folder, "damaged.json.gz", new byte[] {0x1F, (byte) 0x8B, 8});
        Route.each(() -> {
            assertFails(() -> reader().load(folder.toString()).count(), "damaged.json.gz");
            assertFails(() -> SPARK.read().format(OURS).load(folder.toString()), "damaged.json.gz");
            DataFrameReader tolerant = SPARK.read().format(OURS).option("ignoreCorruptFiles", true);
            assertThat(rows(tolerant.load(folder.toString()))).containsExactly("{0}", "{1}");
            assertFails(() -> tolerant.load(file("{\"k\":1}\n{\"k\":")), "offset");
            assertFails(() -> rows(tolerant.schema("k int").load(file("{\"k\":\"x\"}"))), "offset", "/k");
        });
    }

    @Test
    void aMissingFileIsSkippedOnRequest() throws Exception {
        Route.both(() -> {
            Path folder = Sparks.folder();
            file(folder, "kept.json", numbered(1));
            Path gone = Path.of(file(folder, "gone.json", numbered(2)));
            Dataset<Row> strict = reader().option("ignoreCorruptFiles", true).load(folder.toString());
            Dataset<Row> tolerant = reader().option("ignoreMissingFiles", true).load(folder.toString());
            Files.delete(gone);
            assertThat(rows(tolerant)).containsExactly("{0}");
            assertFails(strict::count, "gone.json");
        });
    }

    @Test
    void aChecksumFileIsVerified() throws Exception {
        String folder = Sparks.folder().resolve("out").toString();
        SPARK.range(7, 8, 1, 1).toDF("k").write().format(OURS).save(folder);
        Files.writeString(Path.of(URI.create(reader().load(folder).inputFiles()[0])), "{\"k\":8}\n");
        assertFails(() -> reader().load(folder).count(), "Checksum");
    }

    @Test
    void badDroppedAndRescuedRecordsAreCounted() throws Exception {
        String path = file("{\"k\":1}\n{\"k\":\"x\"}\n{\"k\":2,\"more\":1}\nbad\n");
        withSettings(NOT_ADAPTIVE, () -> {
            assertThat(counts(reader().option("mode", "permissive").load(path))).containsExactly(2L, 0L, 0L);
            assertThat(counts(reader().option("mode", "dropMalformed")
                            .option("rescuedDataColumn", "rest")
                            .load(path)))
                    .containsExactly(1L, 1L, 2L);
        });
    }

    @Test
    void aTemporaryViewPrunesNestedFieldsAndShowsItsCountsInTheSqlTab() throws Exception {
        String path = file("{\"s\":{\"a\":[],\"b\":1}}\nbad");
        SPARK.sql("create temporary view viewed (s struct<a:int,b:int>) using `simdjson-arrow` options (path '" + path
                + "', mode 'permissive')");
        assertThat(rows("select s.b from viewed")).containsExactly("{1}", "{null}");
        SPARK.sparkContext().listenerBus().waitUntilEmpty();
        SQLAppStatusStore store = SPARK.sharedState().statusStore();
        SQLExecutionUIData query = store.executionsList().last();
        // The record with a mismatch would be bad too, had its other field been read.
        assertThat(Scala.toJava(query.metrics()))
                .filteredOn(metric -> metric.name().equals("number of bad records"))
                .map(metric -> store.executionMetrics(query.executionId()).apply(metric.accumulatorId()))
                .containsOnly("1");
    }

    @Test
    void aSchemaThatLacksTheRescuedColumnGetsItOnlyFromLoad() throws Exception {
        String path = file("{\"k\":1,\"more\":2}");
        DataFrameReader rescuing = reader().option("rescuedDataColumn", "rest");
        assertThat(rows(rescuing.load(path))).containsExactly("{1, {\"more\":2}}");
        Route.V1_BATCHES.run(() -> assertFails(() -> rows(rescuing.load(path)), "string column named 'rest'"));
    }

    @Test
    void countingReadsNoColumn() throws Exception {
        String path = file("{\"k\":[]}\n{\"k\":1}");
        Route.each(() -> assertThat(reader().load(path).count()).isEqualTo(2));
    }

    @Test
    void tablesAndStreamsShowTheirCountsOnTheStagesPage() throws Exception {
        String json = "bad\n{}\nbad\nbad\n";
        String folder = folderWith(json);
        SPARK.sql("create table counted (k int) using `simdjson-arrow` options (path '" + folder
                + "', mode 'dropMalformed')");
        SPARK.table("counted").collectAsList();
        assertThat(lastStage().inputBytes()).isEqualTo(json.length());
        assertThat(shownCounts()).contains("number of bad records: 3", "number of dropped records: 3");
        SPARK.readStream()
                .format(OURS)
                .option("mode", "dropMalformed")
                .option("rescuedDataColumn", "rest")
                .schema("k int, rest string")
                .load(folderWith("{\"more\":1}\nbad"))
                .writeStream()
                .format("noop")
                .trigger(Trigger.AvailableNow())
                .start()
                .awaitTermination();
        assertThat(shownCounts()).contains("number of dropped records: 1", "number of rescued records: 1");
    }

    @Test
    void filesAreChosenByTheirTimeOfChange() throws Exception {
        Path folder = Sparks.folder();
        for (int year = 2020; year <= 2022; year++) {
            Path path = Path.of(file(folder, year + ".json", ("{\"y" + year + "\":1}").getBytes(UTF_8)));
            Files.setLastModifiedTime(path, FileTime.from(Instant.parse(year + "-06-01T00:00:00Z")));
        }
        Map<String, String> options = parse("modifiedAfter=2021-01-01T00:00:00&modifiedBefore=2022-01-01T00:00:00");
        Route.both(() -> assertThat(
                        read(OURS, options, null, folder.toString()).toJSON().collectAsList())
                .containsExactly("{\"y2021\":1}"));
    }

    @Test
    void scansWithOtherOptionsAreNotTakenForEachOther() throws Exception {
        String path = file("{\"k\":1}\nbad\n");
        Route.both(() -> assertThat(rows(reader().option("mode", "permissive")
                        .load(path)
                        .repartition(2)
                        .union(reader().option("mode", "dropMalformed")
                                .load(path)
                                .repartition(2))))
                .containsExactly("{1}", "{1}", "{null}"));
    }

    @Test
    void onlyTheNestedFieldsThatAreWantedAreRead() {
        Dataset<Row> data = SPARK.read()
                .format(OURS)
                .schema("s struct<a:int,b:int>, l array<struct<a:int,b:int>>, m map<string,struct<a:int,b:int>>")
                .load(file("{\"s\":{\"a\":[],\"b\":1},\"l\":[{\"a\":[],\"b\":2}],\"m\":{\"x\":{\"a\":[],\"b\":3}}}"));
        assertThat(rows(data.selectExpr("s.b", "l.b", "m['x'].b"))).containsExactly("{1, [2], 3}");
        data.createOrReplaceTempView("nested");
        assertThat(rows("select s.b from nested")).containsExactly("{1}");
        assertFails(() -> rows(data), "/s/a");
    }

    /** From the store that the UI draws its pages from. */
    private static StageData lastStage() throws TimeoutException {
        SPARK.sparkContext().listenerBus().waitUntilEmpty();
        AppStatusStore store = SPARK.sparkContext().statusStore();
        return store.lastStageAttempt(
                (Integer) store.jobsList(null).head().stageIds().head());
    }

    private static List<String> shownCounts() throws TimeoutException {
        return Scala.toJava(lastStage().accumulatorUpdates()).stream()
                .map(count -> count.name() + ": " + count.value())
                .toList();
    }

    private static List<Long> counts(Dataset<Row> data) {
        data.collectAsList();
        SparkPlan scan = data.queryExecution().executedPlan().collectLeaves().head();
        return Stream.of("badRecords", "droppedRecords", "rescuedRecords")
                .map(name -> scan.metrics().apply(name))
                .map(SQLMetric::value)
                .toList();
    }

    private static DataFrameReader reader() {
        return SPARK.read().format(OURS).schema("k int");
    }

    private static String partitioned() {
        Path folder = Sparks.folder();
        List<String> places = List.of("a b", "c%2Fd", "e", "__HIVE_DEFAULT_PARTITION__");
        for (int day = 1; day <= places.size(); day++) {
            String name = "day=%d/place=%s/%d.json".formatted(day, places.get(day - 1), day);
            file(folder, name, ("{\"k\":" + day + "}").getBytes(UTF_8));
        }
        return folder.toString();
    }
}
