package io.github.simdjsonarrow.spark;

import static io.github.simdjsonarrow.spark.Sparks.OURS;
import static io.github.simdjsonarrow.spark.Sparks.SPARK;
import static io.github.simdjsonarrow.spark.Sparks.assertFails;
import static io.github.simdjsonarrow.spark.Sparks.file;
import static io.github.simdjsonarrow.spark.Sparks.isAtLeast;
import static io.github.simdjsonarrow.spark.Sparks.parse;
import static io.github.simdjsonarrow.spark.Sparks.read;
import static io.github.simdjsonarrow.spark.Sparks.rows;
import static io.github.simdjsonarrow.spark.Sparks.text;
import static io.github.simdjsonarrow.spark.Sparks.withSettings;
import static io.github.simdjsonarrow.spark.Sparks.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.simdjsonarrow.spark.types.Scala;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.json.JSONOptions;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UDTRegistration;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs types, options and filters through this source and the built-in by every route, and expects the same. */
class DifferentialIT {
    @ParameterizedTest
    @CsvSource({
        "V2_BATCHES, BatchScanExec, true, true",
        "V2_ROWS, BatchScanExec, true, false",
        "V1_BATCHES, FileSourceScanExec, true, true",
        "V1_ROWS, FileSourceScanExec, false, false"
    })
    void eachRouteIsTheOneThatSparkTakes(Route route, String scan, boolean columnar, boolean generated)
            throws Exception {
        route.run(() -> {
            SparkPlan plan =
                    read(OURS, Map.of(), "n int", file("{}")).queryExecution().executedPlan();
            assertThat(plan.collectLeaves().head().getClass().getSimpleName()).isEqualTo(scan);
            assertThat(plan.collectLeaves().head().supportsColumnar()).isEqualTo(columnar);
            assertThat(plan instanceof WholeStageCodegenExec).isEqualTo(generated);
            SparkPlan ofRows =
                    read(OURS, Map.of(), "n void", file("{}")).queryExecution().executedPlan();
            assertThat(ofRows.collectLeaves().head().supportsColumnar()).isFalse();
        });
    }

    @Test
    void everyTypeIsWrittenAndReadAlike() throws Exception {
        withSettings(Map.of("spark.sql.timeType.enabled", "true", "spark.sql.session.timeZone", "Europe/Paris"), () -> {
            for (Dataset<Row> data : List.of(TypeMatrix.plain(), TypeMatrix.special())) {
                String theirs = write(data, "json", Map.of());
                String ours = write(data, OURS, Map.of());
                assertThat(text(ours)).isEqualTo(text(theirs));
                List<String> expected = rows(data);
                assertThat(rows(SPARK.read().schema(data.schema()).json(ours))).isEqualTo(expected);
                Route.each(() -> assertThat(rows(
                                SPARK.read().format(OURS).schema(data.schema()).load(theirs)))
                        .isEqualTo(expected));
            }
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ignoreNullFields=false
            pretty=true
            writeNonAsciiCharacterAsCodePoint=true
            lineSep=;;
            encoding=UTF-16LE
            charset=UTF-16BE
            timeZone=Asia/Kolkata
            dateFormat=d MMMM yyyy&locale=fr-FR
            timestampFormat=yyyy/MM/dd HH:mm:ss.SS XXX&timestampNTZFormat=yyyyMMdd HHmm
            sortKeys=true
            """)
    void eachOptionWritesAlike(String options) throws IOException {
        assumeTrue(!options.startsWith("sortKeys") || isAtLeast("4.2"));
        Dataset<Row> data = SPARK.sql("""
                select 'é😀' z, int(null) n, date'2024-08-01' d, timestamp'2024-08-01 10:20:30.4' t,
                  timestamp_ntz'2024-08-01 10:20:30' l, array(map('y', 1, 'x', null), map()) m,
                  named_struct('b', array(), 'a', int(null)) s from range(0, 2, 1, 1)""");
        assertThat(text(write(data, OURS, parse(options)))).isEqualTo(text(write(data, "json", parse(options))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            allowSingleQuotes=true                       | s string, d decimal(30,25) | {'s':'a"é','d':1.0000000000000000000000001}
            allowComments=true                           | n int       | {/* one */"n":1} // and no more
            allowUnquotedFieldNames=true                 |             | {n:1,x:NaN}
            allowNumericLeadingZeros=true                | n int, x double | {"n":-007,"x":00.5}
            allowBackslashEscapingAnyCharacter=true      | s string    | {"s":"\\$\\q"}
            allowUnquotedControlChars=true               | s string    | {"s":"a\tb"}
            allowNonNumericNumbers=false&mode=PERMISSIVE | x double    | {"x":NaN}
            mode=PERMISSIVE                              | n int, m int, _corrupt_record string | {"n":[],"m":1}<LF>{"n"<LF>{"n":2}
            mode=PERMISSIVE&sortFields=true              |             | {"N":1}<LF>nonsense
            mode=DROPMALFORMED                           | n int       | {"n":[]}<LF>{"n":2}<LF>}
            columnNameOfCorruptRecord=bad                | n int, bad string | {"n":true}
            multiLine=true                               |             | [{"n":<LF>1},<LF>{"n":2}]
            lineSep=<LF>&useUnsafeRow=true&enableDateTimeParsingFallback=false | n int | {"n":1}<LF>{"n":2}
            primitivesAsString=true                      |             | {"a":1.5,"b":[true]}
            prefersDecimal=true                          |             | {"a":1.50}<LF>{"a":10.125}
            dropFieldIfAllNull=true                      |             | {"a":null,"b":[],"c":1}
            inferTimestamp=true                          |             | {"t":"2024-08-01T10:20:30Z"}
            samplingRatio=1.0                            |             | {"a":1}<LF>{"a":1.5,"b":null}<LF>{"c":[1,"x"]}
            timeZone=PST                                 | t timestamp | {"t":"2024-08-01T10:20:30"}
            timeZone=GMT+8:00                            | t timestamp | {"t":"2024-08-01T10:20:30"}
            timeZone=Asia/Kolkata                        | t timestamp | {"t":"2024-08-01T10:20:30"}
            dateFormat=d MMMM yyyy&locale=fr-FR          | d date      | {"d":"1 août 2024"}
            timestampFormat=dd/MM/yyyy HH:mm&timestampNTZFormat=yyyyMMdd | t timestamp, l timestamp_ntz | {"t":"01/08/2024 10:20","l":"20240801"}
            """)
    void eachOptionReadsAlike(String options, String schema, String json) throws Exception {
        String path = file(json.replace("<LF>", "\n"));
        Dataset<Row> expected = read("json", parse(options), schema, path);
        List<String> expectedRows = rows(expected);
        Route.each(() -> {
            Dataset<Row> data = read(OURS, parse(options), schema, path);
            assertThat(data.schema()).isEqualTo(expected.schema());
            assertThat(rows(data)).isNotEmpty().isEqualTo(expectedRows);
        });
    }

    @Test
    void theOneOtherOptionIsRefusedByName() throws Exception {
        Route.both(() -> assertFails(
                () -> rows(read(OURS, parse("archivePathFilter=a"), null, file("{}"))),
                "does not support archivePathFilter"));
    }

    /** A name that we do not know would be left to Spark, and so ignored. Only a known one is offered as a correction. */
    @Test
    void everyOptionThatThisSparkDeclaresIsKnown() {
        String path = file("{}");
        assertThat(Scala.toJava(JSONOptions.getAllOptions().toList()))
                .contains("mode")
                .allSatisfy(name -> assertFails(
                        () -> read(OURS, Map.of(name + "_", ""), "n int", path), "did you mean " + name + "?"));
    }

    @Test
    void anotherEncodingIsRead() throws Exception {
        Map<String, String> latin = Map.of("encoding", "ISO-8859-1", "lineSep", "\n");
        String path = write(SPARK.sql("select 'é' s"), "json", latin);
        Route.both(() -> assertThat(rows(read(OURS, latin, null, path))).containsExactly("{é}"));
    }

    @Test
    void timeFormatIsWrittenAndReadAlike() throws Exception {
        assumeTrue(isAtLeast("4.1"));
        Map<String, String> options = Map.of("timeFormat", "hh.mm a");
        withSettings(Map.of("spark.sql.timeType.enabled", "true"), () -> {
            Dataset<Row> data = SPARK.sql("select time'13:05:00' t");
            String theirs = write(data, "json", options);
            assertThat(text(write(data, OURS, options))).isEqualTo(text(theirs)).contains("01.05 PM");
            Route.both(() ->
                    assertThat(rows(read(OURS, options, "t time", theirs))).isEqualTo(rows(data)));
        });
    }

    @Test
    void variantsAreReadAlike() throws Exception {
        assumeTrue(isAtLeast("4"));
        String json = "{\"a\":[1,2.5,\"x\"],\"b\":{\"c\":null}}\n{\"a\":true}\n";
        String path = file(json);
        Map<String, String> single = Map.of("singleVariantColumn", "v");
        Route.each(() -> {
            assertThat(rows(read(OURS, single, null, path))).isEqualTo(rows(read("json", single, null, path)));
            assertThat(rows(read(OURS, Map.of("onTypeConflict", "variant"), null, path)
                            .selectExpr("schema_of_variant(a)")))
                    .containsExactly("{ARRAY<VARIANT>}", "{BOOLEAN}");
        });
        Dataset<Row> variants = read(OURS, single, null, path);
        assertThat(text(write(variants, OURS, single))).isEqualTo(text(write(variants, "json", single)));
        Map<String, String> unwrap = Map.of("wrapRoot", "v");
        assertThat(text(write(variants, OURS, unwrap))).isEqualTo(json);
        assertFails(() -> write(SPARK.sql("select parse_json('1') v"), OURS, unwrap), "must be an object");
    }

    @Test
    void userDefinedTypesAreReadAndWrittenAsTheirStoredType() throws Exception {
        UDTRegistration.register(URI.class.getName(), UriType.class.getName());
        StructType schema =
                new StructType().add("u", new UriType()).add("list", DataTypes.createArrayType(new UriType()));
        String json = "{\"u\":{\"text\":\"a:b\"},\"list\":[{\"text\":\"c:d\"},null]}\n";
        Route.each(() -> {
            Dataset<Row> data = SPARK.read().format(OURS).schema(schema).load(file(json));
            assertThat(data.first().get(0)).isEqualTo(URI.create("a:b"));
            assertThat(text(write(data, OURS, Map.of()))).isEqualTo(json);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n = 2 or n > 3",
                "n not in (1, 4) and n <= 3",
                "not (n >= 2 and n < 4)",
                "n <=> 2",
                "not (n <=> 2)",
                "n is null",
                "x = 0",
                "x > 1e300",
                "f < 0.5f",
                "b",
                "d >= date'2024-01-02'",
                "t < timestamp'2024-01-02'",
                "s > 'z'",
                "s like 'a%'",
                "s like '%c' or s like '%é%'",
                "`o.n` = 1",
                "o.n = 1",
                "n = 1 or s = 'é'"
            })
    void eachFilterKeepsTheSameRows(String filter) throws Exception {
        String schema =
                "n short, x double, f float, b boolean, d date, t timestamp, s string, `o.n` int, o struct<n:int>";
        String path = file("""
                {"n":1,"x":-0.0,"f":0.25,"b":true,"d":"2024-01-01","t":"2024-01-01T23:59:59Z","s":"abc","o.n":1,"o":{"n":2}}
                {"n":2,"x":"NaN","f":0.5,"b":false,"d":"2024-01-02","t":"2024-01-02T00:00:00Z","s":"é","o.n":2,"o":{"n":1}}
                {"n":3,"x":1.5,"s":""}
                {"n":4,"s":null}
                {}
                """);
        List<String> expected = rows(read("json", Map.of(), schema, path).where(filter));
        Route.both(() -> assertThat(rows(read(OURS, Map.of(), schema, path).where(filter)))
                .isNotEmpty()
                .isEqualTo(expected));
    }

    @Test
    void theRestOfARecordThatAFilterRejectsIsOnlyValidated() throws Exception {
        Route.both(() -> {
            Dataset<Row> mismatched =
                    read(OURS, Map.of(), "n int, m int", file("{\"n\":1,\"m\":[]}\n{\"n\":2,\"m\":3}"));
            assertThat(rows(mismatched.where("n = 2"))).containsExactly("{2, 3}");
            assertFails(() -> rows(mismatched.where("n = 1")), "/m");
            assertFails(
                    () -> rows(read(OURS, Map.of(), "n int", file("{}\n{\"n\":1,\"m\":}"))
                            .where("n = 2")),
                    "offset");
        });
    }

    /** A user-defined type. */
    public static final class UriType extends UserDefinedType<URI> {
        private static final long serialVersionUID = 1L;

        @Override
        public DataType sqlType() {
            return StructType.fromDDL("text string");
        }

        @Override
        public Object serialize(URI value) {
            return new GenericInternalRow(new Object[] {UTF8String.fromString(value.toString())});
        }

        @Override
        public URI deserialize(Object stored) {
            return URI.create(((InternalRow) stored).getString(0));
        }

        @Override
        public Class<URI> userClass() {
            return URI.class;
        }
    }
}
