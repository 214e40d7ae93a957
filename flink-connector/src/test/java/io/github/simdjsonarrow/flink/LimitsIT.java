package io.github.simdjsonarrow.flink;

import static io.github.simdjsonarrow.flink.Sql.OURS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The limits on files, through the format and the connector. {@link KafkaIT} tries them on messages. */
class LimitsIT {
    private static final int MEBIBYTE = 1 << 20;
    private static final int HEAP_MEBIBYTES = 768;

    @TempDir
    Path folder;

    @BeforeAll
    static void theHeapIsCapped() {
        assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo((long) HEAP_MEBIBYTES * MEBIBYTE);
    }

    @ParameterizedTest
    @EnumSource
    void namesTheLimitAndTheFile(PastLimit limit) throws Exception {
        Path input = Sql.write(folder.resolve("in"), "{}", limit.json);
        Sql sql = new Sql(Sql.Mode.STREAMING);
        for (String table : List.of(
                sql.files(OURS, limit.columns, input, limit.option()),
                sql.splitting(limit.columns, input, limit.option()))) {
            assertThat(sql.failure("TABLE " + table)).contains(limit.error, input.toString());
        }
    }

    @Test
    void refusesARecordLargerThanTheHeap() throws Exception {
        Path input = folder.resolve("in.gz");
        byte[] member = Sql.gzip("x".repeat(MEBIBYTE));
        try (OutputStream out = Files.newOutputStream(input)) {
            out.write(Sql.gzip("{\"v\":\""));
            for (int count = 0; count < 2 * HEAP_MEBIBYTES; count++) {
                out.write(member);
            }
        }
        Sql sql = new Sql(Sql.Mode.BATCH);
        assertThat(sql.failure("TABLE " + sql.files(OURS, "v STRING", input))).contains("max-record-size");
    }

    @Test
    void readsAndWritesTheDeepestRecordOnTheDefaultStack() throws Exception {
        String deepest = PastLimit.nested(1024);
        Sql sql = new Sql(Sql.Mode.STREAMING);
        sql.run("INSERT INTO " + sql.files(OURS, "v VARIANT", folder.resolve("out")) + " SELECT * FROM "
                + sql.splitting("v VARIANT", Sql.write(folder.resolve("in"), deepest)));
        assertThat(Sql.lines(folder.resolve("out"))).containsExactly(deepest);
    }

    @Test
    void checksAnExponentBeforeItComputesWithIt() throws Exception {
        Sql sql = new Sql(Sql.Mode.STREAMING);
        Path input = Sql.write(folder.resolve("in"), "{\"v\":1e999999999}");
        assertThat(sql.failure("TABLE " + sql.splitting("v DECIMAL(38,2)", input)))
                .contains("field /v");
    }
}
