package io.github.simdjsonarrow.internal.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.arrow.Ndjson;
import io.github.simdjsonarrow.internal.column.FixedColumn;
import io.github.simdjsonarrow.internal.ddl.Ddl;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.frame.Split;
import io.github.simdjsonarrow.internal.option.HostOptions;
import io.github.simdjsonarrow.testing.Reading;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineSeparatorTest {
    @ParameterizedTest
    @ValueSource(strings = {"|", "||", "aab", "é", "\r\n", "\n\n"})
    void aRecordOrAnErrorEndsThereWhateverTheBlocks(String separator) {
        byte[] json = String.join(separator, "{\"n\":1}", "{\"n\":\n2}", "", "{\"n\":\n\"3", "[{\"n\":4},\r{}] ")
                .getBytes(UTF_8);
        Options options = options(separator);
        assertThat(Reading.of(Ndjson.schema("n int, _corrupt_record string"), json, options))
                .hasToString("[1, null][2, null][null, {\"n\":\n\"3][4, null][null, null]");
        assertThat(Reading.of(Ndjson.schema("n int"), json, options).toString())
                .startsWith("[1][2]! ")
                .contains("row 2, field /n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"|", "||", "aab", "\0é", "\r\n"})
    void eachRecordIsInOneSplit(String separator) throws IOException {
        byte[] json = IntStream.range(0, 12)
                .mapToObj(n -> "{\"a\":\n0,\"n\":" + n + "}" + separator.repeat(1 + n % 2))
                .collect(Collectors.joining())
                .getBytes(UTF_8);
        BatchReaderFactory readers =
                new BatchReaderFactory(new ReadPlan(Ddl.parse("n int"), Ddl.parse("n int"), options(separator)));
        for (int size = 1; size < 45; size++) {
            List<Integer> found = new ArrayList<>();
            for (int start = 0; start < json.length; start += size) {
                try (BatchReader reader = readers.open(new Split(Input.of(json), start, start + size))) {
                    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                        FixedColumn values = (FixedColumn) batch.columns().field(0);
                        IntStream.range(0, batch.rows()).forEach(row -> found.add(values.getInt(row)));
                        batch.release();
                    }
                }
            }
            assertThat(found)
                    .as("splits of %d", size)
                    .isEqualTo(IntStream.range(0, 12).boxed().toList());
        }
    }

    private static Options options(String separator) {
        return Reading.options("multiLine=false").with(HostOptions.LINE_SEPARATOR, separator);
    }
}
