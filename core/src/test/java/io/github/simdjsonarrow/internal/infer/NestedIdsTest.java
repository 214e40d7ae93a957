package io.github.simdjsonarrow.internal.infer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.ddl.Ddl;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.testing.Profiles;
import io.github.simdjsonarrow.testing.Reading;
import io.github.simdjsonarrow.testing.SmallHeap;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Ids under ids multiply. The node budget follows the heap, so these run in a small one. */
public class NestedIdsTest {
    private static final String TWO_MAPS = "map<string,map<string,bigint>>";

    @Test
    void theyFoldOrAreRefusedWithARemedyThatWorks() throws Exception {
        SmallHeap.run(NestedIdsTest.class, "");
    }

    @Test
    void aRecordDoesNotFoldForHoldingLargeMaps() throws IOException {
        String json = lines("{\"r\":{\"f%d\":%s}}", 30, ids(2000, "1"));
        assertThat(infer(json, Reading.options(Profiles.SPARK)).fields().get(0).type())
                .isInstanceOfSatisfying(
                        Type.Struct.class,
                        record -> assertThat(record.fields())
                                .hasSize(30)
                                .allMatch(field -> field.type() instanceof Type.MapOf));
    }

    public static void main(String[] arguments) throws IOException {
        String square = lines("{\"id\":1,\"m\":{\"u%d\":%s}}", 1000, ids(1000, "1"));
        for (Profile host : Profiles.ALL) {
            assertThat(infer(square, Reading.options(host, "mapMaxRequiredKeys=1000", "threads=2")))
                    .isEqualTo(Ddl.parse("id bigint, m " + TWO_MAPS));
        }
        assertThat(infer(square, Options.defaults()).fields().get(1).type()).isInstanceOf(Type.MapOf.class);

        assertRemedy(square, "mapThreshold=-1", "forceFieldTypes=/m:map");
        assertRemedy(
                lines("{\"m\":{\"u%d\":%s}}", 200, ids(2000, "1")),
                "mapThreshold=-1",
                "forceFieldTypes=/m:map,/m/*:map");
        for (int keys : new int[] {12, 15, 20}) {
            String deep = lines("{\"id\":1,\"m\":{\"u%d\":%s}}", keys, ids(keys, ids(keys, ids(keys, ids(keys, "1")))));
            for (Profile host : Profiles.ALL) {
                assertThat(infer(deep, Reading.options(host)).fields().get(1).type())
                        .isInstanceOf(Type.MapOf.class);
            }
        }
        assertRemedy(
                lines("{\"a\":[{\"m\":{\"u%d\":%s}}]}", 15, ids(15, ids(15, ids(15, ids(15, "1"))))),
                "mapThreshold=-1",
                "forceFieldTypes=/a/m:map,/a/m/*:map,/a/m/*/*:map");
        assertRemedy(
                lines("{\"u%d\":%s}", 1000, ids(500, "1")),
                "mapThreshold=20",
                "forceFieldTypes=/record:map",
                "wrapRoot=record");
        assertThat(infer(square, Reading.options("mapThreshold=-1", "schemaHints=m " + TWO_MAPS)))
                .isEqualTo(Ddl.parse("id bigint, m " + TWO_MAPS));
    }

    private static void assertRemedy(String json, String setting, String... remedies) throws IOException {
        Options options = Reading.options(setting);
        Throwable refusal = catchThrowable(() -> infer(json, Reading.options(setting)));
        assertThat(refusal).hasMessageContaining("too many distinct keys");
        for (String remedy : remedies) {
            String[] pair = remedy.split("=", 2);
            assertThat(refusal).hasMessageContainingAll(pair[0], pair[1] + " ");
            options = options.with(pair[0], pair[1]);
        }
        assertThat(infer(json, options).fields()).isNotEmpty();
    }

    static String ids(int count, String value) {
        return IntStream.range(0, count)
                .mapToObj(id -> "\"p" + id + "\":" + value)
                .collect(Collectors.joining(",", "{", "}"));
    }

    static String lines(String template, int count, String value) {
        return IntStream.range(0, count)
                .mapToObj(id -> template.formatted(id, value))
                .collect(Collectors.joining("\n"));
    }

    private static Type.Struct infer(String json, Options options) throws IOException {
        return Inference.infer(List.of(Input.of(json.getBytes(UTF_8))), options).schema();
    }
}
