package io.github.simdjsonarrow.internal.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.simdjsonarrow.internal.ddl.Ddl;
import io.github.simdjsonarrow.internal.infer.GrownSchema;
import io.github.simdjsonarrow.internal.schema.Type.Struct;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Users hold files of version 1, so its fixture must never change. */
class StoredSchemaTest {
    private static final Struct SCHEMA = Ddl.parse("""
            id int64, user struct<name string, tags array<any_text>, `a``b` boolean>, scores map<string, float64>,
            pairs array<struct<key string not null, value variant>>,
            numbers struct<a int8, b int16, c int32, d float32, e decimal(38,2)>,
            times struct<a date, b timestamp, c timestamp_ntz>, spans struct<a interval_months, b duration>,
            `` binary, `say "né"
            ` string""");

    @Test
    void readsAndWritesVersion1() throws IOException {
        assertThat(StoredSchema.read(fixture())).isEqualTo(SCHEMA);
        assertThat(StoredSchema.write(new GrownSchema(SCHEMA, List.of("/user/a`b", "/say \"né\"\n"), List.of())))
                .asString(UTF_8)
                .isEqualTo(new String(fixture(), UTF_8));
    }

    @Test
    void noPartOfAFileIsTakenForASchema() throws IOException {
        byte[] whole = fixture();
        for (int length = 0; length < whole.length - 1; length++) {
            byte[] part = Arrays.copyOf(whole, length);
            assertThatIllegalArgumentException().isThrownBy(() -> StoredSchema.read(part));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"formatVersion":2,"columns":7}                                                      | formatVersion is 2, and this release reads only 1
            {"columns":[]}                                                                       | /formatVersion
            {"formatVersion":1}                                                                  | /columns
            {"formatVersion":1,"columns":[{"name":"a"}]}                                         | /columns/0/type
            {"formatVersion":1,"columns":[{"name":"a","type":"bigger"}]}                         | unknown type
            {"formatVersion":1,"columns":[{"name":"a","type":"int"},{"name":"a","type":"int"}]}  | an earlier field has this name
            {"formatVersion":1,"columns":[]} {"formatVersion":1,"columns":[]}                    | 2 JSON objects
            """)
    void refusesWhatItCannotRead(String json, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StoredSchema.read(json.getBytes(UTF_8)))
                .withMessageContaining(reason);
    }

    private static byte[] fixture() throws IOException {
        try (InputStream json = StoredSchemaTest.class.getResourceAsStream("stored-schema-version-1.json")) {
            return json.readAllBytes();
        }
    }
}
