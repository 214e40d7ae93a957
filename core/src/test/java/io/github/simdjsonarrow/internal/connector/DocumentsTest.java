package io.github.simdjsonarrow.internal.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.column.FixedColumn;
import io.github.simdjsonarrow.internal.ddl.Ddl;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.path.PathReader;
import io.github.simdjsonarrow.internal.path.Step;
import io.github.simdjsonarrow.internal.schema.Type;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reading one document at a time. Spark's tests hold these readers to its own functions. */
class DocumentsTest {
    private final PathReader paths =
            Engine.pathReader(List.of(List.of(new Step.Member("a"), new Step.Element(1), new Step.Member("b"))));

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"a\":[0,{\"b\":\"x\\ty\"}]} | x\ty",
                "{ \"\\u0061\" : [ 0 , { \"b\" : [ 1.50, 1e7, -0, \"\\/😀\" ] } ] } | [1.5,1.0E7,0,\"/\\uD83D\\uDE00\"]",
                "{\"a\":[{\"b\":1}],\"b\":2,\"b\":3} | absent",
                "{\"a\":{\"1\":{\"b\":1}}} | absent",
                "{\"a\":[0,{\"b\":1,\"b\":1}]} | declined",
                "{\"a\":[0,{\"b\":1}],\"c\":tru} | declined",
                "{\"a\":[0,{\"b\":1}]} 2 | declined",
                "{\"a\":[0,{\"b\":\"\\ud83d\"}]} | no text"
            })
    void aPathGivesItsTextUnlessThatIsInDoubt(String document, String expected) {
        assertThat(follow("{\"a\":[0,{\"b\":\"earlier\"}]}")).isEqualTo("earlier");
        assertThat(follow(document)).isEqualTo(expected);
        assertThat(follow(document)).isEqualTo(expected);
    }

    @Test
    void keysPastThoseRememberedAreStillPassedOver() {
        for (int key = 0; key < 5000; key++) {
            assertThat(follow("{\"k%1$d\":0,\"a\":[0,{\"b\":%1$d}]}".formatted(key)))
                    .isEqualTo(String.valueOf(key));
        }
    }

    /** After a clean message the reader tries a shorter way, which a new reader never does. */
    @ParameterizedTest
    @CsvSource({"mode, failfast", "mode, permissive", "mode, dropmalformed", "maxRecordSize, 1024", "recordPath, r"})
    void aMessageIsReadAlikeWhateverCameBefore(String option, String value) {
        Type.Struct schema = Ddl.parse("k bigint");
        ReadPlan plan = new ReadPlan(schema, schema, Options.defaults().with(option, value));
        MessageReader used = new MessageReader(plan);
        String clean = "{\"k\":1,\"r\":[{\"k\":2}]}";
        String large = "{\"k\":1,\"s\":\"" + "x".repeat(2000) + "\"}";
        for (String message :
                List.of(clean, "{\"k\":1}{\"k\":2}", "{\"k\":\"x\"}", "{\"k\":1,\"k\":2}", "{\"k\":", "{} x", large)) {
            read(used, clean);
            assertThat(read(used, message)).isEqualTo(read(new MessageReader(plan), message));
        }
    }

    private String follow(String document) {
        byte[] bytes = (" [" + document).getBytes(UTF_8);
        if (!paths.read(bytes, 2, bytes.length)) {
            return "declined";
        }
        if (!paths.has(0)) {
            return "absent";
        }
        byte[] text = paths.text(0);
        return text == null ? "no text" : new String(text, UTF_8);
    }

    private static List<Object> read(MessageReader reader, String message) {
        List<Object> seen = new ArrayList<>();
        long badBefore = reader.counts().bad();
        try {
            reader.read(message.getBytes(UTF_8), rows -> {
                FixedColumn keys = (FixedColumn) rows.field(0);
                for (int row = 0; row < rows.length(); row++) {
                    seen.add(keys.isNull(row) ? "null" : keys.get(row));
                }
            });
        } catch (NdjsonException e) {
            seen.add(e.getMessage());
        }
        seen.add(reader.counts().bad() - badBefore);
        return seen;
    }
}
