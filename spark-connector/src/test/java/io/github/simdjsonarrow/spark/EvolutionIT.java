package io.github.simdjsonarrow.spark;

import static io.github.simdjsonarrow.spark.Sparks.OURS;
import static io.github.simdjsonarrow.spark.Sparks.SPARK;
import static io.github.simdjsonarrow.spark.Sparks.assertFails;
import static io.github.simdjsonarrow.spark.Sparks.folder;
import static io.github.simdjsonarrow.spark.Sparks.folderWith;
import static io.github.simdjsonarrow.spark.Sparks.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;

/** {@code schemaLocation} and {@code schemaEvolutionMode}. In the JSON here, single quotes stand for double ones. */
class EvolutionIT {
    private final Path in = folder();
    private final Path location = folder();
    private final Path checkpoint = folder();
    private int files;

    @Test
    void oneRestartGoesOnWithAllTheNewKeysOfABatch() throws Exception {
        deliver("{'z':1,'s':{'z':1},'l':[{'z':1}],'later':null}");
        assertThat(run(stream(""))).containsExactly("{[{1}], {1}, 1}");
        deliver("{'z':2,'later':[],'never':{'x':null}}");
        deliver("{'z':3,'s':{'a':true}}");
        // Enough files for inference to be a job, which then runs as the stream ends.
        for (String more : List.of("'a':'x'", "'l':[{'a':0.5}]", "'later':[7]")) {
            deliver("{'z':4," + more + "}");
        }
        Dataset<Row> stale = stream("ignoreCorruptFiles=true&mode=PERMISSIVE");
        assertThatThrownBy(() -> run(stale))
                .hasMessageContainingAll("[NEW_COLUMNS] the stream's schema lacks /", ".json at offset");
        assertThat(versions()).containsExactly("00001.json", "00002.json");
        assertThat(checkpoint.resolve("commits/1")).doesNotExist();

        assertThatThrownBy(() -> run(stale)).hasMessageContainingAll("[NEW_COLUMNS]", "/a, /later, /l/a, /s/a");
        assertThat(stream("").schema().catalogString())
                .isEqualTo(
                        "struct<l:array<struct<z:bigint,a:double>>,s:struct<z:bigint,a:boolean>,z:bigint,a:string,later:array<bigint>>");
        assertThat(run(stream("")))
                .containsExactlyInAnyOrder(
                        "{null, null, 2, null, []}",
                        "{null, {null, true}, 3, null, null}",
                        "{null, null, 4, x, null}",
                        "{[{null, 0.5}], null, 4, null, null}",
                        "{null, null, 4, null, [7]}");
        assertThat(versions()).hasSize(2);
    }

    @Test
    void noFilterOrSelectionHidesAKey() throws Exception {
        deliver("{'k':1,'s':{'z':1}}");
        Dataset<Row> few = stream("").where("k > 5").select("k");
        deliver("{'k':1,'s':{'a':1}}");
        Route.V2_ROWS.run(() -> assertFails(() -> run(few), "lacks /s/a"));
        assertThat(stream("").schema().catalogString()).isEqualTo("struct<k:bigint,s:struct<z:bigint,a:bigint>>");
    }

    @Test
    void rescueNeverStopsAndNoneSkips() throws Exception {
        deliver("{'k':1}");
        Dataset<Row> skipping = stream("schemaEvolutionMode=none");
        deliver("{'k':2,'a':{'b':1},'gone':null}");
        assertThat(run(skipping)).containsExactly("{1}", "{2}");
        assertThat(rows(batch("schemaEvolutionMode=NONE"))).containsExactly("{1}", "{2}");

        deliver("{'k':'three','a':3,'gone':null}");
        assertThat(run(stream("schemaEvolutionMode=rescue"))).containsExactly("{null, {\"k\":\"three\",\"a\":3}}");
        assertThat(rows(batch("schemaEvolutionMode=rescue").where("k = 2").select("_rescued_data")))
                .containsExactly("{{\"a\":{\"b\":1}}}");
        assertThat(batch("").columns()).containsExactly("k", "_rescued_data", "a");
    }

    @Test
    void failOnNewColumnsStopsUntilTheSchemaIsChanged() throws Exception {
        String failing = "schemaEvolutionMode=failOnNewColumns";
        deliver("{'k':1}");
        assertThat(rows(batch(failing))).containsExactly("{1}");
        deliver("{'k':2,'a':'2027-01-08'}");
        for (int run = 0; run < 2; run++) {
            assertFails(() -> run(stream(failing)), "[UNKNOWN_COLUMNS] the stored schema lacks /a,", "schemaHints");
        }
        assertFails(() -> batch(failing), "[UNKNOWN_COLUMNS] the stored schema lacks /a,");
        assertThat(versions()).hasSize(1);
        assertThat(run(stream(failing + "&schemaHints=a date"))).containsExactly("{1, null}", "{2, 2027-01-08}");
        assertThat(batch(failing).schema().catalogString()).isEqualTo("struct<k:bigint,a:date>");
    }

    @Test
    void theRunAfterAStructHasPassedTheLimitSaysWhatToDo() throws Exception {
        deliver("{'s':{'k':1}}");
        Dataset<Row> first = stream("");
        deliver(IntStream.range(0, 1100).mapToObj("{'s':{'id%d':1}}"::formatted).collect(joining("\n")));
        assertFails(() -> run(first), "lacks /s/id0");
        assertThatThrownBy(() -> run(stream("")))
                .hasMessageContainingAll("1024 fields", "add /s:map to forceFieldTypes");
        assertFails(() -> stream("forceFieldTypes=/s:map"), "start a new schema");
        assertThat(versions()).hasSize(1);
        assertThat(run(stream("forceFieldTypes=/s:map&schemaLocation=" + folder())))
                .hasSize(1101)
                .contains("{{id7 -> 1}}");
    }

    @Test
    void partitionsMetadataAndSparksOptionsWorkInTheStream() throws Exception {
        Sparks.file(in, "day=1/a.json", "{\"k\":1,\"day\":1}".getBytes(UTF_8));
        Sparks.file(in, "day=2/b.json", "{\"k\":2,\"day\":2}".getBytes(UTF_8));
        Dataset<Row> rows = stream("maxFilesPerTrigger=1&schemaLocation=" + in);
        assertThat(rows.schema().catalogString()).isEqualTo("struct<k:bigint,day:int>");
        assertThat(run(rows.select("k", "day", "_metadata.file_name")))
                .containsExactlyInAnyOrder("{1, 1, a.json}", "{2, 2, b.json}");
        assertThat(checkpoint.resolve("commits/1")).exists();
    }

    @Test
    void aCheckpointPassesBetweenJsonAGivenSchemaAndAStoredOne() throws Exception {
        for (Dataset<Row> rows : List.of(
                SPARK.readStream().schema("k long").json(in.toString()),
                SPARK.readStream().format(OURS).schema("k long").load(in.toString()))) {
            deliver("{'k':" + files + "}");
            assertThat(run(rows)).containsExactly("{" + (files - 1) + "}");
        }
        deliver("{'k':2}");
        assertThat(run(stream("schemaLocation=" + checkpoint))).containsExactly("{2}");
    }

    @Test
    void aStreamWithNoLocationNeedsASchemaAndKeepsTheOneThatItWasLoadedWith() throws Exception {
        deliver("{'k':1}");
        assertFails(() -> SPARK.readStream().format(OURS).load(in.toString()), "Schema must be specified");
        Sparks.withSettings(Map.of("spark.sql.streaming.schemaInference", "true"), () -> {
            Dataset<Row> rows = SPARK.readStream().format(OURS).load(in.toString());
            deliver("{'a':true,'k':2}");
            System.gc();
            assertThat(run(rows)).containsExactly("{1}", "{2}");
        });
    }

    @Test
    void dailyBatchesTakeNewKeysAtOnceAndKeepTheirTypes() throws Exception {
        assertThat(rows(batch("", folderWith("{\"z\":1,\"m\":null}")))).containsExactly("{1}");
        String second = folderWith("{\"z\":\"two\",\"m\":2,\"a\":\"x\"}");
        assertFails(() -> rows(batch("", second)), "expected a 64-bit signed integer");
        Route.each(() -> assertThat(rows(batch("rescuedDataColumn=rest", second)))
                .containsExactly("{null, x, 2, {\"z\":\"two\"}}"));
        assertThat(batch("", folder().toString()).columns()).containsExactly("z", "a", "m", "rest");
        assertThat(versions()).hasSize(3);
    }

    @Test
    void aTableKeepsItsColumnsAndLosesNoKey() throws Exception {
        deliver("{'k':1}");
        SPARK.sql("CREATE TABLE evolving USING `%s` OPTIONS (path '%s', schemaLocation '%s')"
                .formatted(OURS, in, location));
        deliver("{'k':2,'a':1}");
        SPARK.sql("REFRESH TABLE evolving");
        assertFails(() -> rows("SELECT * FROM evolving"), "a key that is not in the schema");
        SPARK.sql("DROP TABLE evolving");
    }

    @Test
    void writersAtOnceLoseNoColumnAndAgreeOnTypes() throws Exception {
        List<Callable<String>> writers = IntStream.range(0, 6)
                .mapToObj(n -> folderWith("{\"own%d\":1,\"shared\":%s}".formatted(n, n % 2 == 0 ? "1" : "true")))
                .<Callable<String>>map(
                        path -> () -> batch("", path).schema().catalogString().replace(">", ""))
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(writers.size());
        List<Future<String>> schemas = threads.invokeAll(writers);
        threads.shutdown();
        for (Future<String> schema : schemas) {
            assertThat(batch("").schema().catalogString()).startsWith(schema.get());
        }
        assertThat(batch("").columns()).hasSize(7);
        assertThat(versions()).hasSize(6);
    }

    @Test
    void readsAVersionWrittenByHandAndRefusesOneThatItCannotRead() throws Exception {
        deliver("{'k':1}");
        batch("");
        String byHand = "{\"formatVersion\":1,\"columns\":[{\"name\":\"k\",\"type\":\"decimal(3,1)\"}]}";
        Files.writeString(location.resolve("_schemas/.00002.json.left-by-a-kill.tmp"), "{\"format");
        Files.writeString(location.resolve("_schemas/00001.json"), byHand);
        assertThat(rows(batch(""))).containsExactly("{1.0}");
        Files.writeString(location.resolve("_schemas/00002.json"), byHand.replace(":1,", ":2,"));
        assertFails(() -> stream(""), "00002.json", "formatVersion is 2");
    }

    @Test
    void refusesWhatItWouldHaveToIgnore() throws Exception {
        assertFails(() -> stream(""), "no schema is stored in", "no value to infer");
        deliver("{'k':null}");
        assertFails(() -> batch("rescuedDataColumn=rest"), "no value to infer");
        deliver("{'k':".repeat(102) + "1" + "}".repeat(102));
        assertFails(() -> batch(""), "more than 100 levels");
        assertThat(location).isEmptyDirectory();
        assertFails(() -> batch("schemaEvolutionMode=add"), "takes one of addNewColumns, rescue");
        assertFails(() -> batch("schemaLocaton=x"), "did you mean schemaLocation");
        assertFails(() -> Sparks.read(OURS, options(""), "k int", in.toString()), "not both");
        assertFails(
                () -> SPARK.readStream()
                        .format(OURS)
                        .options(options(""))
                        .schema("k int")
                        .load(in.toString()),
                "not both");
        assertFails(
                () -> Sparks.read(OURS, Map.of("schemaEvolutionMode", "rescue"), null, in.toString()),
                "needs schemaLocation");
    }

    private void deliver(String json) {
        Sparks.file(in, files++ + ".json", json.replace('\'', '"').getBytes(UTF_8));
    }

    private Map<String, String> options(String more) {
        return Sparks.parse("schemaLocation=" + location + "&" + more);
    }

    private Dataset<Row> stream(String options) {
        return SPARK.readStream().format(OURS).options(options(options)).load(in.toString());
    }

    private Dataset<Row> batch(String options) {
        return batch(options, in.toString());
    }

    private Dataset<Row> batch(String options, String path) {
        return Sparks.read(OURS, options(options), null, path);
    }

    /** The rows that no earlier run has committed. */
    private List<String> run(Dataset<Row> stream) throws Exception {
        List<String> rows = new ArrayList<>();
        VoidFunction2<Dataset<Row>, Long> collect = (batch, id) -> rows.addAll(rows(batch));
        StreamingQuery query = stream.writeStream()
                .foreachBatch(collect)
                .option("checkpointLocation", checkpoint.toString())
                .trigger(Trigger.AvailableNow())
                .start();
        query.awaitTermination();
        return rows;
    }

    private List<String> versions() throws IOException {
        try (Stream<Path> all = Files.list(location.resolve("_schemas"))) {
            return all.map(file -> file.getFileName().toString())
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .toList();
        }
    }
}
