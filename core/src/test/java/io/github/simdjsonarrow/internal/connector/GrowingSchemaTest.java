package io.github.simdjsonarrow.internal.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.ddl.Ddl;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.infer.GrownSchema;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.Type.Struct;
import io.github.simdjsonarrow.testing.Reading;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inference that starts from a schema, and the read that stops where it would add to that. Semicolons part options. */
class GrowingSchemaTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            z int                      | {"b":1,"z":"x","a":true}            | z int, b bigint, a boolean               | /b /a |
            z int                      | {"b":1,"a":true}                    | z int, a boolean, b bigint               | /a /b | sortFields=true
            s struct<z int>            | {"s":{"a":{"b":1}}} {"s":7}         | s struct<z int, a struct<b bigint>>      | /s/a  |
            l array<array<struct<z int>>> | {"l":[[{"a":1}],[]]}             | l array<array<struct<z int, a bigint>>>  | /l/a  |
            m map<string,struct<z int>> | {"m":{"k":{"a":1},"l":{"b":1}}}    | m map<string,struct<z int, a bigint, b bigint>> | /m/*/a /m/*/b |
            m array<struct<key string, value struct<z int>>> | {"m":{"k":{"a":1}}} | m array<struct<key string, value struct<z int, a bigint>>> | /m/*/a | mapEncoding=kv; forceFieldTypes=m:map
            m array<struct<key string, value int>> | {}                      | m array<struct<key string, value int>>   |       | mapEncoding=kv; forceFieldTypes=m:map
            t string                   | {"t":{"a":1}}                       | t string                                 |       |
            z int                      | {"a":null,"b":[[null]],"c":{"d":{}}} {"b":{}} | z int                          |       |
            z int                      | {"a":null,"b":{"c":[]}}             | z int                                    |       | inferSchema=false
            z int                      | {"a":null} {"a":{"b":null,"c":[1]}} | z int, a struct<c array<bigint>>         | /a    |
            z int                      | {"a":"","":1}                       | z int, a string, `` bigint               | /a /  | dropFieldIfAllNull=true
            z int                      | {"a":1} {"a":"x"}                   | z int, a any_text                        | /a    |
            z int                      | {"Z":1,"z":2,"A":1} {"a":2}         | z int, A bigint                          | /A    | caseSensitive=false
            z int                      | {"a":{"k":1}}                       | z int, a map<string,bigint>              | /a    | mapThreshold=0
            z int                      | {"a":1}                             | z int, a date, b int                     | /a /b | schemaHints=z int, a date, b int
            s struct<z int>            | {}                                  | s struct<z int, a date>                  | /s/a  | schemaHints=s.a date
            s array<struct<z int>>     | {}                                  | s array<struct<z int, a date>>           | /s/a  | schemaHints=s array<struct<a date, z int>>
            z int                      | {"s":{"a":1,"b":2}}                 | z int, s struct<a int, b bigint>         | /s /s/b | schemaHints=s struct<a int>
            z int, rest string         | {"a":1,"rest":2}                    | z int, rest string, a bigint             | /a    | rescuedDataColumn=rest
            z int                      | {"z":1}                             | z int, rest string                       |       | rescuedDataColumn=rest
            z int                      | {"z":1} {"a":1,                     | z int, _corrupt_record string            |       | mode=permissive
            _corrupt_record string     | {"z":1} {"a":1,                     | _corrupt_record string, z bigint         | /z    |
            r struct<z int>            | {"a":1}                             | r struct<z int, a bigint>                | /r/a  | wrapRoot=r
            ''                         | {"a":1}                             | r struct<a bigint>                       | /r    | wrapRoot=r
            """)
    void onlyAppends(String start, String json, String grown, String added, String options) throws IOException {
        GrownSchema actual = grow(Ddl.parse(start), json, options(options));
        assertThat(actual.schema()).isEqualTo(Ddl.parse(grown));
        assertThat(String.join(" ", actual.added())).isEqualTo(added == null ? "" : added);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            z bigint             | {}            | schemaHints=z date       | schemaHints makes /z DATE, but it already is BIGINT
            s struct<z int>      | {}            | schemaHints=s.z date     | schemaHints makes /s/z DATE
            z bigint             | {}            | schemaHints=z.a date     | leads through a value that is not a record
            s struct<z int>      | {}            | forceFieldTypes=s:map    | forceFieldTypes makes /s a map
            s map<string,int>    | {}            | forceFieldTypes=s:record | forceFieldTypes makes /s a record
            z int                | {"a":1,"A":2} | caseSensitive=false      | differ only by case
            y int, s struct<z int> | {"a":1}     | maxColumns=3             | more than maxColumns, 3 fields
            """)
    void refusesToChangeATypeOrPassALimit(String start, String json, String options, String reason) {
        assertThatThrownBy(() -> grow(Ddl.parse(start), json, options(options))).hasMessageContaining(reason);
    }

    @Test
    void aStructThatGainsKeysWithoutEndMeetsALimit() throws IOException {
        Struct full =
                grow(Ddl.parse("s struct<k0 int>"), ids(1, 1024), options(null)).schema();
        assertThat(full.fields().get(0).type().children()).hasSize(1024);
        assertThat(grow(full, ids(0, 1024), options(null)).added()).isEmpty();
        for (String json : List.of(ids(1024, 1025), ids(2000, 5000))) {
            assertThatThrownBy(() -> grow(full, json, options(null)))
                    .hasMessageContainingAll("past 1024 fields", "add /s:map to forceFieldTypes", "add /s:record");
            assertThat(grow(full, json, options("forceFieldTypes=/s:record")).added())
                    .isNotEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode=failfast", "mode=permissive", "mode=dropmalformed", "rescuedDataColumn=rest"})
    void aReadStopsAtANewKeyInAnyModeAndAnyColumn(String mode) {
        String regular = "{\"k\":1,\"gone\":null,\"s\":[{\"a\":1,\"none\":[]}]}\n".repeat(300);
        ReadPlan plan = stopping(Ddl.parse("k int, s array<struct<a int>>, rest string"), options(mode));
        assertThat(Reads.rows(plan, regular)).hasSize(300).containsOnly("1");
        assertThat(Reads.rows(plan, regular + "{\"k\":1,\"gone\":0,\"s\":[]}\n" + regular))
                .hasSize(301)
                .endsWith("! a new key (row 300, field /gone)");
        assertThat(Reads.rows(plan, "{\"k\":\"bad\",\"s\":[{},{\"none\":[{\"x\":\"\"}]}]}"))
                .containsExactly("! a new key (row 0, field /s/1/none)");
    }

    @Test
    void aReadGoesOnPastKeysThatInferenceWouldNotAdd() {
        ReadPlan plan = stopping(
                Ddl.parse("k int, rest string"),
                options("rescuedDataColumn=rest; caseSensitive=false; mode=permissive"));
        assertThat(Reads.rows(plan, "{\"k\":1,\"K\":2}\n{\"k\":2,\"rest\":1}\n{\"k\":3,\"a\":1,\n"))
                .containsExactly("1", "2", "null");
    }

    /** A stream relies on this: it neither loses a key nor stops in vain. */
    @Test
    void aReadStopsExactlyWhenTheSchemaWouldGrow() throws IOException {
        Random random = new Random(19);
        int stops = 0;
        for (int stream = 0; stream < 150; stream++) {
            Options options = options("rescuedDataColumn=rest; mapThreshold=" + random.nextInt(-1, 4));
            Struct schema = Ddl.parse("k int, rest string");
            for (int batch = 0; batch < 12; batch++) {
                String json = Stream.generate(() -> (object(random, 3) + "\n").repeat(1 + 80 * random.nextInt(2)))
                        .limit(2)
                        .collect(joining());
                GrownSchema grown = grow(schema, json, options);
                assertThat(stopsAt(json, schema, options))
                        .as("%s under %s", json.lines().distinct().toList(), schema)
                        .isEqualTo(!grown.added().isEmpty());
                assertThat(stopsAt(json, grown.schema(), options)).isFalse();
                assertStartsWith(grown.schema(), schema);
                assertThat(StoredSchema.read(StoredSchema.write(grown))).isEqualTo(grown.schema());
                stops += grown.added().isEmpty() ? 0 : 1;
                schema = grown.schema();
            }
        }
        assertThat(stops).isBetween(300, 1500);
    }

    private static void assertStartsWith(Type grown, Type start) {
        assertThat(grown.kind()).isEqualTo(start.kind());
        for (int index = 0; index < start.children().size(); index++) {
            Field child = grown.children().get(index);
            assertThat(child.name()).isEqualTo(start.children().get(index).name());
            assertStartsWith(child.type(), start.children().get(index).type());
        }
    }

    private static String object(Random random, int depth) {
        return Stream.of("a", "b", "c", "n:")
                .filter(key -> random.nextInt(3) == 0)
                .map(key -> "\"%s\" :%s".formatted(key, value(random, depth - 1)))
                .collect(joining(",", "{", "}"));
    }

    private static String value(Random random, int depth) {
        List<String> scalars = List.of("null", " null", "[ ]", "1", "0.5", "\"\"", "\"null\"", "false");
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 0 -> scalars.get(random.nextInt(scalars.size()));
            case 1 -> "[" + value(random, depth - 1) + "]";
            default -> object(random, depth);
        };
    }

    private static boolean stopsAt(String json, Struct schema, Options options) {
        return Reads.rows(stopping(schema, options), json).stream().anyMatch(row -> row.startsWith("!"));
    }

    private static ReadPlan stopping(Struct table, Options options) {
        return new ReadPlan(table, Struct.of(table.fields().get(0)), Engine.forGrowing(table, options))
                .checkingEveryKey(true);
    }

    private static String ids(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj("{\"s\":{\"k%d\":1}}\n"::formatted)
                .collect(joining());
    }

    private static GrownSchema grow(Struct start, String json, Options options) throws IOException {
        return Engine.grow(start, List.of(Input.of(json.getBytes(UTF_8))), options);
    }

    private static Options options(String settings) {
        return Reading.options(Profile.JAVA.lenient(), settings == null ? new String[0] : settings.split("; ", -1));
    }
}
