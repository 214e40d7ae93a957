package io.github.simdjsonarrow.integration.support;

import static io.github.simdjsonarrow.integration.support.NumberedRecords.assertExactlyOnce;
import static io.github.simdjsonarrow.integration.support.NumberedRecords.line;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every claim of exactly once rests on this check, so it must be able to fail. */
class NumberedRecordsTest {
    @Test
    void takesOnlyCommittedFiles(@TempDir Path folder) throws IOException {
        NumberedRecords.write(folder.resolve("a.json"), 0, 2);
        NumberedRecords.write(folder.resolve("day=1/b.json.gz"), 2, 4);
        NumberedRecords.write(folder.resolve("_temporary/c.json"), 0, 4);
        NumberedRecords.write(folder.resolve(".d.inprogress"), 0, 4);
        assertExactlyOnce(folder, 4);
    }

    @Test
    void findsEachKindOfFault() {
        assertRefused("1 of 2 records were lost, the first being 1", line(0));
        assertRefused("Record 1 arrived twice", line(0), line(1), line(1));
        assertRefused("never sent", line(0), line(1), line(2));
        assertRefused("was changed", line(0), line(1).replace("1.25", "1.5"));
        assertRefused("Trailing token", line(0), line(1) + line(1));
    }

    private static void assertRefused(String message, String... lines) {
        assertThatThrownBy(() -> assertExactlyOnce(List.of(lines), 2)).hasMessageContaining(message);
    }
}
