package io.github.simdjsonarrow.spark;

import static io.github.simdjsonarrow.spark.Sparks.OURS;
import static io.github.simdjsonarrow.spark.Sparks.SPARK;
import static io.github.simdjsonarrow.spark.Sparks.assertFails;
import static io.github.simdjsonarrow.spark.Sparks.rows;
import static io.github.simdjsonarrow.spark.Switch.column;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.spark.types.Scala;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code simdjson_schema}, {@code simdjson_parse} and the call that does both. */
class JsonColumnsIT {
    private static final Dataset<Row> SCORES =
            column("{\"scores\":{\"maths\":90,\"art\":75}}", null, "{\"scores\":{\"history\":60}}");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "| scores STRUCT<art: BIGINT, history: BIGINT, maths: BIGINT> | {{{75, null, 90}}}",
                "sortFields=false | scores STRUCT<maths: BIGINT, art: BIGINT, history: BIGINT> | {{{90, 75, null}}}",
                "mapThreshold=1 | scores MAP<STRING, BIGINT> | {{{maths -> 90, art -> 75}}}",
                "forceFieldTypes=scores:map | scores MAP<STRING, BIGINT> | {{{maths -> 90, art -> 75}}}",
                "mapThreshold=1&mapEncoding=kv | scores ARRAY<STRUCT<key: STRING, value: BIGINT>> | {{[{maths, 90}, {art, 75}]}}",
                "wrapRoot=r&mapThreshold=0 | r MAP<STRING, MAP<STRING, BIGINT>> | {{{scores -> {maths -> 90, art -> 75}}}}"
            })
    void infersAndParsesInOneCall(String options, String schema, String row) {
        Dataset<Row> parsed = JsonColumns.parse(SCORES, "v", Sparks.parse(options));
        assertThat(parsed.select("v.*").schema().toDDL()).isEqualTo(schema);
        assertThat(rows(parsed)).hasSize(3).contains(row, "{null}");
    }

    @Test
    void theOneCallNeedsNoExtension() {
        SparkSession plain = SPARK.newSession();
        var registry = plain.sessionState().functionRegistry();
        Scala.toJava(registry.listFunction()).stream()
                .filter(function -> function.funcName().startsWith("simdjson_"))
                .forEach(registry::dropFunction);
        assertFails(() -> plain.sql("select simdjson_schema('{}')"), "UNRESOLVED_ROUTINE");
        Dataset<Row> data = plain.sql("select 7 as id, binary('{\"a\":1}') as `the.text`");
        assertThat(rows(JsonColumns.parse(data, "the.text"))).containsExactly("{7, {1}}");
    }

    @Test
    void mapsAreOnByDefaultAndGroupsAreMergedAcrossTasks() {
        Dataset<Row> texts = SPARK.range(0, 600, 1, 3)
                .selectExpr(
                        "id % 200 as g", "concat('{\"by`id\":{\"k', id, '\":', if(id = 599, '0.5', '1'), '}}') as v");
        assertThat(rows(texts.selectExpr("simdjson_schema(v)"))).containsExactly("{`by``id` MAP<STRING, DOUBLE>}");
        // So many groups make Spark spill the buffers.
        assertThat(rows(texts.groupBy("g").agg(org.apache.spark.sql.functions.expr("simdjson_schema(v)"))))
                .hasSize(200)
                .contains("{199, `by``id` STRUCT<k199: BIGINT, k399: BIGINT, k599: DOUBLE>}");
        assertThat(rows(JsonColumns.parse(texts.where("g < 0"), "v"))).isEmpty();
    }

    @Test
    void everyTypeIsReadAsTheDataSourceReadsIt() throws Exception {
        Sparks.withSettings(Map.of("spark.sql.timeType.enabled", "true"), JsonColumnsIT::compareEveryType);
    }

    private static void compareEveryType() {
        for (Dataset<Row> matrix : List.of(TypeMatrix.plain(), TypeMatrix.special())) {
            String folder = Sparks.write(matrix, OURS, Map.of());
            String schema = matrix.schema().toDDL().replace(" NOT NULL", "");
            Dataset<Row> parsed = SPARK.read()
                    .text(folder)
                    .selectExpr("simdjson_parse(value, '" + schema + "') as p")
                    .select("p.*");
            assertThat(rows(parsed)).isEqualTo(rows(Sparks.read(OURS, Map.of(), schema, folder)));
        }
    }

    @Test
    void badValuesStopTheJobOrFillTheirColumns() {
        Dataset<Row> texts = column("{'a':\"7\"}", "{\"a\":1.5,\"b\":2}", "{\"a\":", " ", "{\"a\":1} {\"a\":2}");
        assertFails(() -> rows(texts.selectExpr("simdjson_parse(v, 'a int')")), "field /a", "mode=PERMISSIVE");
        assertThat(rows(texts.selectExpr("simdjson_parse(v, 'a int, _corrupt_record string')")))
                .containsExactlyInAnyOrder(
                        "{{7, null}}",
                        "{{null, {\"a\":1.5,\"b\":2}}}",
                        "{{null, {\"a\":}}",
                        "{null}",
                        "{{null, {\"a\":1} {\"a\":2}}}");
        assertThat(rows(texts.limit(2).selectExpr("simdjson_parse(v, 'a int', map('rescuedDataColumn', 'r'))")))
                .containsExactly("{{7, null}}", "{{null, {\"a\":1.5,\"b\":2}}}");
        assertThat(rows(texts.selectExpr("simdjson_parse(v, 'a int', map('mode', 'DROPMALFORMED')).a")))
                .containsExactly("{7}", "{null}", "{null}", "{null}", "{null}");
        assertFails(() -> rows(texts.selectExpr("simdjson_schema(v)")), "ends inside a record (offset 5,");
        assertThat(rows(texts.selectExpr("simdjson_schema(v, map('mode', 'PERMISSIVE'))")))
                .containsExactly("{_corrupt_record STRING,a STRING,b BIGINT}");
    }

    @Test
    void severalRecordsInOneValueNeedAnArray() {
        Dataset<Row> texts = column("[{\"a\":1},{\"a\":2}]");
        assertFails(() -> rows(JsonColumns.parse(texts, "v")), "found several", "array<struct");
        assertThat(rows(texts.selectExpr("simdjson_parse(v, 'array<struct<a:int>>')")))
                .containsExactly("{[{1}, {2}]}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "simdjson_parse('{}') | (json, schema[, options])",
                "simdjson_parse(1, 'a int') | not INT",
                "simdjson_parse('{}', 'map<string,int>') | set wrapRoot",
                "simdjson_parse('{}', 'a int', map('badRecordsPath', 'x')) | is for files",
                "simdjson_schema('{}', map('mapTreshold', '1')) | did you mean mapThreshold",
                "simdjson_schema('{}', map('forceFieldTypes', 'a:list')) | forceFieldTypes"
            })
    void mistakesAreRefusedDuringAnalysis(String call, String message) {
        assertFails(() -> SPARK.sql("select " + call), message);
    }

    @Test
    void plansWithTheseFunctionsCanBeCachedAndShown() {
        Supplier<Dataset<Row>> query = () -> SCORES.selectExpr("simdjson_parse(v, 'scores map<string,int>')");
        assertThat(query.get().columns()).containsExactly("simdjson_parse(v)");
        assertThat(query.get().sameSemantics(query.get())).isTrue();
        assertThat(query.get().queryExecution().analyzed().toJSON()).contains("ParseColumn");
        assertThat(SCORES.selectExpr("simdjson_schema(v)")
                        .queryExecution()
                        .analyzed()
                        .toJSON())
                .contains("InferColumn");
    }
}
