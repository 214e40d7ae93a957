package io.github.simdjsonarrow.spark;

import static io.github.simdjsonarrow.spark.Sparks.OURS;
import static io.github.simdjsonarrow.spark.Sparks.file;
import static io.github.simdjsonarrow.spark.Sparks.gzipped;
import static io.github.simdjsonarrow.spark.Sparks.isAtLeast;
import static io.github.simdjsonarrow.spark.Sparks.messages;
import static io.github.simdjsonarrow.spark.Sparks.parse;
import static io.github.simdjsonarrow.spark.Sparks.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each limit gives its own error even under PERMISSIVE, in a task with the default stack and this JVM's small heap. */
class LimitsIT {
    @Test
    void nesting() throws Exception {
        String path = compressed(nested(100_000));
        for (String schema : new String[] {null, "a string", "b int", isAtLeast("4") ? "a variant" : "a int"}) {
            assertRefused(path, schema, "", "nesting");
        }
    }

    @Test
    void nestingWithinTheLimitIsReadAsTextButIsTooDeepForASchema() throws Exception {
        String path = compressed(nested(1024));
        assertRefused(path, null, "", "levels deep", "schemaHints");
        assertThat(read(OURS, parse("schemaHints=a string"), null, path).first().getString(0))
                .isEqualTo(nested(1023));
        assertRefused(path, "a " + "array<".repeat(100) + "int" + ">".repeat(100), "", "levels deep");
    }

    @Test
    void theLengthOfANumber() throws Exception {
        String path = compressed("{\"a\":" + "9".repeat(1001) + "}");
        for (String schema : new String[] {null, "a double", "a decimal(38,0)"}) {
            assertRefused(path, schema, "", "number", "characters");
        }
    }

    @Test
    void theSizeOfARecord() throws Exception {
        String path = file("{\"a\":\"" + "x".repeat(129 << 20) + "\"}");
        assertRefused(path, "a string", "", "maxRecordSize");
        assertRefused(compressed("{\"a\":\"" + "x".repeat(3 << 20) + "\"}"), null, "maxRecordSize=1m", "maxRecordSize");
    }

    @Test
    void theMemoryOfABatch() throws Exception {
        String wide = IntStream.range(0, 90)
                .mapToObj(field -> "f" + field + ":decimal(38,0)")
                .collect(Collectors.joining(","));
        String path = compressed("{\"a\":[" + "{},".repeat(3_000_000) + "{}]}");
        assertRefused(path, "a array<struct<" + wide + ">>", "", "maxBatchMemory");
    }

    @Test
    void theNumberOfColumns() throws Exception {
        assertRefused(compressed(keys(50_001, "{\"k", "\":1}\n")), null, "", "maxColumns");
    }

    @Test
    void theSizeOfASummary() throws IOException {
        String path = compressed(keys(800_000, "{\"o\":{\"k", "\":[[1]]}}\n"));
        assertThat(messages(catchThrowable(() -> read(OURS, parse("mapThreshold=-1"), null, path))))
                .contains("/o", "forceFieldTypes")
                .doesNotContain("OutOfMemoryError");
    }

    private static void assertRefused(String path, String schema, String options, String... fragments)
            throws Exception {
        Route.both(() -> assertThat(messages(
                        catchThrowable(() -> read(OURS, parse("mode=PERMISSIVE&" + options), schema, path)
                                .collectAsList())))
                .as(schema == null ? "inferred" : schema)
                .contains(fragments)
                .doesNotContain("OutOfMemoryError", "StackOverflowError"));
    }

    /** Compressed, so that a task infers from it and not the driver. */
    private static String compressed(String json) throws IOException {
        return file(Sparks.folder(), "data.json.gz", gzipped(json.getBytes(UTF_8)));
    }

    private static String nested(int levels) {
        return "{\"a\":".repeat(levels) + "1" + "}".repeat(levels);
    }

    private static String keys(int count, String before, String after) {
        return IntStream.range(0, count).mapToObj(key -> before + key + after).collect(Collectors.joining());
    }
}
