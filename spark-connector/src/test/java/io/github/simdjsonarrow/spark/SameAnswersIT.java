package io.github.simdjsonarrow.spark;

import static io.github.simdjsonarrow.spark.Sparks.OURS;
import static io.github.simdjsonarrow.spark.Sparks.SPARK;
import static io.github.simdjsonarrow.spark.Sparks.assertFails;
import static io.github.simdjsonarrow.spark.Sparks.file;
import static io.github.simdjsonarrow.spark.Sparks.parse;
import static io.github.simdjsonarrow.spark.Sparks.read;
import static io.github.simdjsonarrow.spark.Sparks.rows;
import static io.github.simdjsonarrow.spark.Sparks.text;
import static io.github.simdjsonarrow.spark.Sparks.withSettings;
import static io.github.simdjsonarrow.spark.Sparks.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that are right with the built-in, whose values are spelt in less usual ways. */
class SameAnswersIT {
    private static final String PREFIX = "spark.datasource.simdjson-arrow.";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            |                          s string, n int | {'s':'a "b"','n':1}<LF>{"s":"it's"}
            multiLine=true           | s string, n int | [<LF>{'s':'é',<LF>"n":1},<LF>{"s":"it\\'s"}]
            multiLine=true&allowComments=true | n int  | // a<LF>[ /* b */ {"n":1 // c<LF>} /* d */, {"n":2}]
            multiLine=true           | n int, _corrupt_record string | {<LF>"n":
            |                          n int, _corrupt_record string | {'n':   'x'}
            |                          n int           | {"n":1},<LF>{"n":2},
            lineSep=,<LF>            | n int           | {"n":1},<LF>{"n":2}
            |                          n int           | {"n":1} // a<LF>{"n":2}; <LF>{"n":3} # b
            |                          n int           | {"n":1,"n":1}
            mode=PERMISSIVE          | n int           | {"n":1,"n":2}
            |                          x array<double> | {"x":["+INF","-INF","+Infinity",+INF,-INF,"NaN"]}
            |                          d array<decimal(9,2)> | {"d":[".5","-.25","+5","007","1,234.50","-1,000,000"]}
            locale=de-DE             | d array<decimal(9,2)> | {"d":["1.000","1,5","-1.234,56"]}
            |                          d array<date>   | {"d":["2025-3-7","2025-03","2025"," 2025-03-07 ","1999-12-31T00:00:00.000"]}
            |                          t array<timestamp> | {"t":["2025","2025-3-7 8","2025-3-7T8:5:3.25","2025-03-07 10:00:00+2:00"]}
            |                          t array<timestamp> | {"t":["2025-07-07 10:00:00 PST","2025-03-07 10:00:00.0 Europe/Paris"]}
            |                          t array<timestamp> | {"t":["2025-03-07T10:00:00GMT+01:00","2025-03-07T10:00:00.000GMT"]}
            timestampFormat=dd/MM/yyyy | t array<timestamp> | {"t":["07/03/2025",1772352000]}
            timestampFormat=HH:mm&dateFormat=MM-dd | t timestamp, d date | {"t":"08:00","d":"02-01"}
            |                          y interval year to month, d interval day to second | {"y":"-1-2","d":"1 02:03:04.5"}
            maxStringLen=100000000&enableDateTimeParsingFallback=true | d date | {"d":"2025-3-7"}
            """)
    void reads(String options, String schema, String json) throws Exception {
        assertSameRows(parse(options), schema, file(json.replace("<LF>", "\n")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"||", "§", "\n", "\r\n", "\n---\n"})
    void splitsOnAnyLineSeparator(String separator) throws Exception {
        List<String> pieces = new ArrayList<>();
        for (int n = 0; n < 60; n += 4) {
            pieces.add("{\"n\":%d}".formatted(n));
            pieces.add("{\"n\":\r%d,\"s\":\"a\rb\"}".formatted(n + 1));
            pieces.add("{\"n\":\r%d,\"s\":\"cut".formatted(n + 2));
            pieces.add("[{'n':%d},\n{\"s\":\"|-\"}]".formatted(n + 3).replace(separator, ""));
        }
        String path = file(String.join(separator, pieces) + separator);
        Map<String, String> options = Map.of(
                "lineSep", separator, "mode", "PERMISSIVE", "allowUnquotedControlChars", "true", "blockSize", "50");
        List<String> theirs = rows(read("json", options, null, path));
        withSettings(Map.of("spark.sql.files.maxPartitionBytes", "401"), () -> {
            assertThat(rows(read(OURS, options, null, path))).hasSize(75).isEqualTo(theirs);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            maxNestingDepth=3 | {"n":1,"z":[["[[["]]}         | {"n":2,"z":[{"a":[]}]}
            maxNestingDepth=2 | [{"n":1}]                     | [{"n":2,"z":[]}]
            maxNumLen=4       | {"n":-1234,"z":[1.23e4,"12345"],"y":1234} | {"n":2,"z":12345}
            maxStringLen=4    | {"n":1,"s":"éé\\né","skipped":"abcdefgh"} | {"n":2,"s":"abcde"}
            """)
    void honoursLoweredLimits(String limit, String within, String past) throws Exception {
        String path = file((within + "\n").repeat(20) + past + "\n" + within);
        assertSameRows(parse(limit + "&mode=DROPMALFORMED"), "n int, s string", path);
        assertThat(rows(read(OURS, parse(limit + "&mode=DROPMALFORMED"), "n int, s string", path)))
                .hasSize(21);
        assertFails(() -> rows(read(OURS, parse(limit), "n int, s string", path)), limit.split("=", 2)[0]);
    }

    @ParameterizedTest
    @ValueSource(strings = {"samplingRatio=0.9", "samplingRatio=0.9&dropFieldIfAllNull=true"})
    void aSampleLeavesOutWhatJsonDoes(String options) throws Exception {
        String path = file("""
                {"n":1,"e":{},"":2,"l":[{}],"r":{"e":{"":1},"k":3},"z":null}
                {"n":2,"e":null,"l":[],"r":{"":4},"z":""}
                """.repeat(30));
        assertThat(read(OURS, parse(options), null, path).schema())
                .isEqualTo(read("json", parse(options), null, path).schema());
        assertSameRows(parse(options), null, path);
    }

    @Test
    void writesMapsWhoseKeysAreNotScalars() throws Exception {
        Dataset<Row> empty = SPARK.sql("select map() a, cast(null as map<array<int>,int>) b");
        assertThat(text(write(empty, OURS, Map.of()))).isEqualTo(text(write(empty, "json", Map.of())));
        Dataset<Row> full = SPARK.sql("select map(array(1, 2), 3, array(4), 5) a, map(named_struct('k', 'x'), 6) b");
        assertThat(text(write(full, OURS, Map.of())))
                .isEqualTo("{\"a\":{\"[1,2]\":3,\"[4]\":5},\"b\":{\"{\\\"k\\\":\\\"x\\\"}\":6}}\n");
        assertFails(() -> rows(read(OURS, Map.of(), "a map<array<int>,int>", file("{}"))), "keys must be");
    }

    @Test
    void anyValueIsOneVariant() throws Exception {
        assumeTrue(Sparks.isAtLeast("4"));
        Map<String, String> options = Map.of("singleVariantColumn", "v");
        assertSameRows(options, null, file("[{},{\"a\":1}]\n7\n\"text\"\n{\"a\":[]}\n[]"));
        Dataset<Row> variants = SPARK.sql("select parse_json('{}') v");
        assertThat(text(write(variants, OURS, options))).isEqualTo(text(write(variants, "json", options)));
    }

    @Test
    void anEmbeddedArrayIsExploded() throws Exception {
        assumeTrue(Sparks.isAtLeast("4.3"));
        Map<String, String> options = Map.of("explodeEmbeddedArray", "Records", "multiLine", "true");
        assertSameRows(options, null, file("{\"a\":[0],\n\"Records\":[{\"n\":1},7,[8]],\"b\":1}"));
    }

    @Test
    void recordPathTakesInferenceAndFilters() throws Exception {
        String path = file("{\"hits\":{\"hits\":[{\"n\":1},{\"n\":2,\"s\":\"b\"}]}}");
        Route.both(() -> assertThat(rows(
                        read(OURS, parse("recordPath=/hits/hits"), null, path).where("n > 1")))
                .containsExactly("{2, b}"));
    }

    @Test
    void aFilterDoesNotHideARepeatedKey() throws Exception {
        String path = file("{\"a\":1,\"a\":5}");
        Route.both(() -> {
            assertFails(() -> read(OURS, Map.of(), "a int", path).where("a = 5").count(), "duplicate key");
            assertThat(rows(read(OURS, parse("mode=PERMISSIVE"), "a int", path).where("a = 5")))
                    .containsExactly("{5}");
        });
    }

    @Test
    void patternsFollowTheLegacyParser() throws Exception {
        String path = file(
                "{\"d\":[\"1/2/99\",\"01/02/05\",\"2/1/2024\",\"2024-03-04\"],\"t\":[\"2024-1-2 3:04:05.678+0100\",\"2024-01-02T03:04\"]}");
        withSettings(
                Map.of("spark.sql.legacy.timeParserPolicy", "LEGACY"),
                () -> assertSameRows(
                        parse("dateFormat=dd/MM/yy&timestampFormat=yyyy-MM-dd HH:mm:ss.SSSZ"),
                        "d array<date>, t array<timestamp>",
                        path));
        assertSameRows(
                parse("dateFormat=dd/MM/yyyy&enableDateTimeParsingFallback=true"),
                "d array<date>",
                file("{\"d\":[\"01/02/2024\",\"2024-03-04\"]}"));
    }

    @Test
    void theSessionSetsOptionsOnEveryRoute() throws Exception {
        String folder = Sparks.folderWith("{\"m\":{\"a\":1,\"b\":2}}\n{\"m\":\n");
        Map<String, String> session = Map.of(
                PREFIX + "map-threshold",
                "1",
                PREFIX + "mode",
                "DROPMALFORMED",
                PREFIX + "ignoreNullFields",
                "false",
                "spark.sql.streaming.schemaInference",
                "true");
        withSettings(session, () -> {
            String row = "{{a -> 1, b -> 2}}";
            Route.both(
                    () -> assertThat(rows(read(OURS, Map.of(), null, folder))).containsExactly(row));
            assertThat(rows(read(OURS, parse("mapThreshold=5"), null, folder))).containsExactly("{{1, 2}}");
            assertThat(rows("select * from `simdjson-arrow`.`" + folder + "`")).containsExactly(row);
            SPARK.sql("create table with_session_options using `simdjson-arrow` location '" + folder + "'");
            assertThat(rows("select * from with_session_options")).containsExactly(row);
            SPARK.readStream()
                    .format(OURS)
                    .load(folder)
                    .writeStream()
                    .format("memory")
                    .queryName("session_options")
                    .trigger(Trigger.AvailableNow())
                    .start()
                    .awaitTermination();
            assertThat(rows("select * from session_options")).containsExactly(row);
            assertThat(text(write(SPARK.sql("select int(null) n"), OURS, Map.of())))
                    .isEqualTo("{\"n\":null}\n");
        });
    }

    @Test
    void listsOfSparseStructsFitAsTheyDoWithJson() {
        String schema = IntStream.range(0, 1000)
                .mapToObj(key -> "k" + key + (key % 2 == 0 ? ":long" : ":string"))
                .collect(Collectors.joining(",", "a array<struct<", ">>"));
        String path = file(("{\"a\":[" + "{\"k18\":1},".repeat(99) + "{}]}\n").repeat(4000));
        // As one batch, these 4 MB would take 2.4 GB of columns, which is more than the heap.
        Map<String, String> options = parse("blockSize=4m&maxBatchMemory=2000m");
        assertThat(rows(read(OURS, options, schema, path).selectExpr("sum(size(a))")))
                .containsExactly("{400000}");
    }

    private static void assertSameRows(Map<String, String> options, String schema, String path) throws Exception {
        List<String> theirs = rows(read("json", options, schema, path));
        assertThat(theirs).isNotEmpty().doesNotContain("{null}");
        Route.both(() -> assertThat(rows(read(OURS, options, schema, path))).isEqualTo(theirs));
    }
}
