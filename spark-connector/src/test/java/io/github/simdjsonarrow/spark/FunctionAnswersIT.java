package io.github.simdjsonarrow.spark;

import static io.github.simdjsonarrow.spark.Sparks.SPARK;
import static io.github.simdjsonarrow.spark.Sparks.isAtLeast;
import static io.github.simdjsonarrow.spark.Sparks.withSettings;
import static io.github.simdjsonarrow.spark.Switch.assertSame;
import static io.github.simdjsonarrow.spark.Switch.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our stand-ins for Spark's JSON functions give Spark's answers. The property {@code documents} lengthens the fuzzing. */
class FunctionAnswersIT {
    private static final String POLICY = "spark.sql.legacy.timeParserPolicy";
    private static final String SCHEMA = FuzzedDocuments.SCHEMA;
    private static final String PARSED = "from_json(v, '" + SCHEMA + "')";

    /** What {@code to_json} has an answer for. */
    private static final String WRITTEN = "to_json(from_json(v, '%s')%%s)".formatted(SCHEMA.replace(", j variant", ""));

    private static final Dataset<Row> CLEAN = column(FuzzedDocuments.clean());
    private static final Dataset<Row> FUZZED = column(Stream.of(
                    FuzzedDocuments.atLimits().stream(),
                    Stream.of((byte[]) null),
                    Stream.generate(new FuzzedDocuments(17)::next).limit(Integer.getInteger("documents", 2500)))
            .flatMap(Function.identity())
            .toList());

    /** By default Spark 3.5 stops at some dates that do not exist, which the fuzzed documents have. */
    @BeforeAll
    static void takeBadDatesForMismatches() {
        SPARK.conf().set(POLICY, "CORRECTED");
    }

    @AfterAll
    static void restoreThePolicy() {
        SPARK.conf().unset(POLICY);
    }

    @Test
    void theOtherPoliciesForTimesAreFollowed() throws Exception {
        withSettings(Map.of(POLICY, "LEGACY"), () -> assertSame(() -> CLEAN.selectExpr("v", WRITTEN.formatted(""))));
        Dataset<Row> texts = column("{\"i\":1,\"a\":\"2024-02-99\"}");
        withSettings(Map.of(POLICY, "EXCEPTION"), () -> {
            assertSame(() -> CLEAN.selectExpr("v", PARSED)).assertAllAnswered();
            assertSameError(texts, "from_json(v, 'i int, a date', map('mode', 'PERMISSIVE')).i");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "true, FALLBACK, UTC",
        "false, FALLBACK, Europe/Paris",
        "true, NO_CODEGEN, -03:30",
        "false, NO_CODEGEN, UTC"
    })
    void cleanAndFuzzedDocuments(String ansi, String codegen, String zone) throws Exception {
        List<String> calls = new ArrayList<>(List.of(
                "v",
                "from_json(v, '" + SCHEMA + ", _corrupt_record string')",
                WRITTEN.formatted(""),
                "json_tuple(v, 's', 'd', 'o', 'absent', 's')"));
        Stream.of("$", "$.s", "$.f", "$.o.o.d", "$[\\'m\\'].k[0]", "$.r[1]", "$[0].i", "$.q[2].m", "$.o", "$. l")
                .forEach(path -> calls.add("get_json_object(v, '" + path + "')"));
        if (isAtLeast("4")) {
            calls.add("try_parse_json(v)");
        }
        String[] all = calls.toArray(String[]::new);
        Map<String, String> settings = Map.of(
                "spark.sql.ansi.enabled", ansi,
                "spark.sql.codegen.factoryMode", codegen,
                "spark.sql.session.timeZone", zone,
                "spark.sql.columnVector.offheap.enabled", ansi);
        withSettings(settings, () -> {
            Switch.Counts clean = assertSame(() -> CLEAN.selectExpr(all));
            // In 1582 the offset of Paris had seconds, which Spark's to_json cuts off.
            assertThat(clean.fellBack()).isEqualTo(zone.equals("Europe/Paris") ? 1 : 0);
            assertThat(clean.answered()).isGreaterThanOrEqualTo(CLEAN.count() * (all.length - 1));
            assertMostlyAnswered(assertSame(() -> FUZZED.selectExpr(all)));
        });
    }

    /** Each query is by itself, since expressions that share a pass decline a document together. */
    @TestFactory
    Stream<DynamicTest> partsOfDocuments() {
        List<String> calls = new ArrayList<>(List.of(
                PARSED + ".o.o.i",
                "from_json(v, '" + SCHEMA + "', map('allowComments', 'true')).o.i",
                "from_json(v, '" + SCHEMA + ", _corrupt_record string', map('timeZone', 'Asia/Tokyo')).t",
                "from_json(v, 'i int, bad string, l long', map('columnNameOfCorruptRecord', 'bad')).bad",
                "from_json(v, 'map<string,string>')",
                "from_json(concat('[', v, ']'), 'array<struct<i:int,d:double,r:array<int>>>')",
                "get_json_object(v, '$.i')",
                WRITTEN.formatted(", map('ignoreNullFields', 'false', 'timeZone', 'America/St_Johns')")));
        if (isAtLeast("4")) {
            calls.add("from_json(v, 'variant')");
        }
        return calls.stream()
                .map(call -> dynamicTest(
                        call.replace(SCHEMA, "..."),
                        () -> assertMostlyAnswered(assertSame(() -> FUZZED.selectExpr("v", call)))));
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aFewFieldsOfAWideSchema(String partialResults) throws Exception {
        withSettings(
                Map.of("spark.sql.json.enablePartialResults", partialResults),
                () -> assertMostlyAnswered(assertSame(() -> FUZZED.selectExpr("v", PARSED + " as p")
                        .selectExpr("v", "p.i", "p.s", "p.o.s as inner", "p.o.o is null", "p is null"))));
    }

    @Test
    void everyTypeIsWrittenAndReadAsSparkDoes() throws Exception {
        withSettings(
                Map.of(
                        "spark.sql.timeType.enabled",
                        "true",
                        "spark.sql.optimizer.enableJsonExpressionOptimization",
                        "false"),
                FunctionAnswersIT::compareEveryType);
    }

    private static void compareEveryType() throws Exception {
        for (Dataset<Row> matrix : List.of(TypeMatrix.plain(), TypeMatrix.special())) {
            Dataset<Row> stored = matrix.localCheckpoint();
            String[] calls = Stream.of(stored.schema().fields())
                    .flatMap(field -> Stream.of(
                            "to_json(array(%s))".formatted(field.name()),
                            "from_json(to_json(struct(%s)), '%s')"
                                    .formatted(field.name(), field.toDDL().replace(" NOT NULL", ""))))
                    .toArray(String[]::new);
            assertThat(assertSame(() -> stored.selectExpr(calls)).answered()).isPositive();
        }
    }

    @Test
    void settingsApplyWhereSparkAppliesThem() throws Exception {
        Supplier<Dataset<Row>> query = () -> CLEAN.selectExpr("to_json(from_json(v, 'i int, s string, l bigint'))");
        withSettings(
                Map.of("spark.sql.jsonGenerator.ignoreNullFields", "false", "spark.sql.columnNameOfCorruptRecord", "s"),
                () -> {
                    assertSame(query).assertAllAnswered();
                    Supplier<List<String>> throughRdd = () ->
                            query.get().javaRDD().map(row -> row.getString(0)).collect();
                    List<String> expected = throughRdd.get();
                    withSettings(Switch.ON, () -> assertThat(throughRdd.get()).isEqualTo(expected));
                });
    }

    @Test
    void floatsAreWrittenAsThisJvmWritesThem() throws Exception {
        assertSame(
                        () -> SPARK.range(0, 10L * Integer.getInteger("documents", 2500), 1, 1)
                                .selectExpr(
                                        "randn(1) * pow(10, id % 16 - 6) as x",
                                        "bround(rand(2), 5) * pow(2, id % 30) as y")
                                .selectExpr(
                                        "to_json(struct(x, float(x), y, float(y), double(float(x)), bround(x, 3), bround(x, 9)))"))
                .assertAllAnswered();
    }

    @TestFactory
    Stream<DynamicTest> errorsAreSparks() {
        Dataset<Row> texts = column("{\"i\":1}", "{\"i\":\"x\",\"i\":2}");
        List<String> calls = new ArrayList<>(List.of(
                "from_json(v, 'i int, k int', map('mode', 'FAILFAST')).k",
                "from_json(v, 'k int', map('mode', 'DROPMALFORMED'))",
                "from_json(v, 'k int', map('allowComments', 'perhaps'))",
                "from_json(v, 'k int, _corrupt_record int')",
                "to_json(struct(v), map('timeZone', 'Nowhere'))"));
        if (isAtLeast("4")) {
            calls.add("parse_json(v)");
        }
        return calls.stream().map(call -> dynamicTest(call, () -> assertSameError(texts, call)));
    }

    private static void assertSameError(Dataset<Row> texts, String call) throws Exception {
        Supplier<List<String>> error =
                () -> errorClasses(catchThrowable(() -> texts.selectExpr(call).collectAsList()));
        List<String> expected = error.get();
        assertThat(expected).isNotEmpty();
        withSettings(Switch.ON, () -> assertThat(error.get()).isEqualTo(expected));
    }

    @TestFactory
    Stream<DynamicTest> realDataNeverFallsBack() throws IOException {
        List<Path> files = List.of();
        if (Sparks.corpus().isPresent()) {
            try (Stream<Path> all = Files.list(Sparks.corpus().get())) {
                files = all.filter(path -> path.toString().endsWith(".ndjson.gz"))
                        .sorted()
                        .toList();
            }
        }
        return files.stream().map(file -> dynamicTest(file.getFileName().toString(), () -> compareOn(file)));
    }

    private static void compareOn(Path file) throws Exception {
        Dataset<Row> lines = SPARK.read()
                .text(file.toString())
                .limit(Integer.getInteger("documents", 2500) / 10)
                .toDF("v")
                .localCheckpoint();
        String schema = lines.selectExpr("simdjson_schema(v)").first().getString(0);
        String first = StructType.fromDDL(schema).fields()[0].name();
        String parsed = "from_json(v, r'" + schema + "')";
        // Not all of them are compiled, since the widest take Spark seconds.
        withSettings(
                Map.of("spark.sql.codegen.factoryMode", "NO_CODEGEN"),
                () -> assertSame(() -> lines.selectExpr(
                                parsed,
                                "to_json(array(" + parsed + "))",
                                "get_json_object(v, '$')",
                                "json_tuple(v, '" + first + "')",
                                isAtLeast("4") ? "parse_json(v)" : "v"))
                        .assertAllAnswered());
    }

    private static void assertMostlyAnswered(Switch.Counts counts) {
        assertThat(counts.answered()).isGreaterThan(counts.fellBack());
        assertThat(counts.fellBack()).isPositive();
    }

    /** The class of each exception in a chain, with Spark's name for the error. */
    @SuppressWarnings("deprecation") // Spark 3.5 lacks the newer method.
    private static List<String> errorClasses(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .map(each ->
                        each.getClass() + (each instanceof SparkThrowable named ? " " + named.getErrorClass() : ""))
                .toList();
    }
}
