package io.github.simdjsonarrow.flink;

import static io.github.simdjsonarrow.flink.Sql.OURS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.simdjsonarrow.internal.io.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs whose storage fails, or that are cancelled. None leaves a finished file, a stream, a mapping or a thread. */
public class FaultsIT {
    private static final String COLUMNS = "id INT";
    private static final String SMALL_BLOCKS = OURS + ".block-size=1k";
    private static final int ROWS = 2000;
    private static final int PATIENCE_IN_POLLS = 1200;
    private static final int POLL_MILLISECONDS = 50;

    /** Linux lists a process's mappings here. Elsewhere they go unchecked. */
    private static final Path MAPPINGS = Path.of("/proc/self/maps");

    @TempDir
    Path folder;

    /** Holds a job at its first row. */
    public static final class Stall extends ScalarFunction {
        static volatile CountDownLatch reached = new CountDownLatch(1);

        public Integer eval(Integer id) throws InterruptedException {
            reached.countDown();
            new CountDownLatch(1).await();
            return id;
        }
    }

    /** Flink's own file source now and then loses a thread, which an earlier test may have left. */
    private final Set<Thread> earlierThreads = Thread.getAllStackTraces().keySet();

    @AfterEach
    void nothingIsLeft() throws Exception {
        assertBecomesEmpty(() -> Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !earlierThreads.contains(thread))
                .map(Thread::getName)
                .filter(name -> name.startsWith("Source Data Fetcher"))
                .toList());
        assertBecomesEmpty(() -> List.copyOf(FaultyFileSystem.OPEN));
        assertThat(mappingsOfOurFiles()).isEmpty();
        assertThat(Sql.parts(output())).isEmpty();
    }

    @Test
    void readsWholeThroughShortReads() throws Exception {
        Path input = Files.createDirectory(folder.resolve("in"));
        Files.writeString(input.resolve("plain"), records(ROWS));
        Files.write(input.resolve("packed.gz"), Sql.gzip(records(ROWS)));
        Sql sql = new Sql(Sql.Mode.BATCH);
        String uri = FaultyFileSystem.uriOf(input);
        assertThat(sql
                        .rows("TABLE %s UNION ALL TABLE %s"
                                .formatted(
                                        sql.files(OURS, COLUMNS, uri, SMALL_BLOCKS),
                                        sql.splitting(COLUMNS, uri, "source.split-size=3k")))
                        .stream()
                        .map(row -> row.<Integer>getFieldAs(0))
                        .sorted()
                        .toList())
                .isEqualTo(IntStream.range(0, 4 * ROWS)
                        .mapToObj(index -> index / 4)
                        .toList());
    }

    /** The mode is one that would hide a record that was cut off. */
    @ParameterizedTest
    @CsvSource({
        FaultyFileSystem.BAD_SECTOR + ", false, Input/output error",
        FaultyFileSystem.BAD_SECTOR + ", true, Input/output error",
        FaultyFileSystem.ENDS_EARLY + ", true, when it was listed",
        FaultyFileSystem.BAD_SECTOR + ".gz, true, Input/output error",
        FaultyFileSystem.ENDS_EARLY + ".gz, false, when it was listed"
    })
    void namesTheFileAndTheCauseOfAFailedRead(String name, boolean ownConnector, String cause) throws Exception {
        String text = records(10 * ROWS);
        Path input = Files.write(folder.resolve(name), name.endsWith(".gz") ? Sql.gzip(text) : text.getBytes(UTF_8));
        Sql sql = new Sql(Sql.Mode.BATCH);
        String uri = FaultyFileSystem.uriOf(input);
        String lenient = OURS + ".mode=dropmalformed";
        String source = ownConnector
                ? sql.splitting(COLUMNS, uri, SMALL_BLOCKS, lenient, "source.split-size=80k")
                : sql.files(OURS, COLUMNS, uri, SMALL_BLOCKS, lenient);
        assertThat(sql.failure("INSERT INTO " + sql.files(OURS, COLUMNS, output()) + " TABLE " + source))
                .containsPattern("cannot read .*" + name + ": .*" + cause);
    }

    @ParameterizedTest
    @CsvSource({
        "zst, true, the Zstandard data is cut short",
        "zst, false, the Zstandard data is cut short",
        "bz2, true, the bzip2 data is damaged",
        "bz2, false, the bzip2 data is damaged"
    })
    void refusesDamageInALaterMember(String suffix, boolean ownConnector, String cause) throws Exception {
        Path input = folder.resolve("in." + suffix);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out =
                Compression.ofName(input.toString()).orElseThrow().compress(bytes)) {
            out.write(records(ROWS).getBytes(UTF_8));
        }
        byte[] member = bytes.toByteArray();
        if (suffix.equals("bz2")) {
            member["BZh9".length()] ^= 1;
        }
        bytes.write(member, 0, suffix.equals("bz2") ? member.length : member.length / 2);
        Files.write(input, bytes.toByteArray());
        Sql sql = new Sql(Sql.Mode.BATCH);
        String lenient = OURS + ".mode=dropmalformed";
        String source = ownConnector
                ? sql.splitting(COLUMNS, input, lenient, "source.split-size=1k")
                : sql.files(OURS, COLUMNS, input, lenient);
        assertThat(sql.failure("SELECT count(*) FROM " + source)).contains("in." + suffix + ": " + cause);
    }

    @Test
    void doesNotTakeAFailedListingForAnEmptyTable() throws Exception {
        Path input = folder.resolve(FaultyFileSystem.UNLISTED);
        Sql.write(input.resolve("p=1/part"), "{\"id\":1}");
        Sql sql = new Sql(Sql.Mode.BATCH);
        String table = sql.create(
                "(id INT, p INT) PARTITIONED BY (p)",
                List.of("connector=" + OURS, "path=" + FaultyFileSystem.uriOf(input)));
        assertThat(sql.failure("TABLE " + table)).contains("cannot list the partitions", "Connection reset");
    }

    /** With few rows, a batch job first writes as it closes its file. */
    @ParameterizedTest
    @CsvSource({"BATCH, 200", "BATCH, 20000", "STREAMING, 200"})
    void failsOnAFullDisk(Sql.Mode mode, int rows) throws Exception {
        Sql sql = new Sql(mode);
        String source = sql.files(OURS, COLUMNS, Files.writeString(folder.resolve("in"), records(rows)));
        assertThat(sql.failure("INSERT INTO " + sql.files(OURS, COLUMNS, FaultyFileSystem.uriOf(output())) + " TABLE "
                        + source))
                .contains("No space left on device");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void letsGoOfItsFileWhenCancelled(boolean mapped) throws Exception {
        Path input = Files.writeString(folder.resolve("in"), records(200_000));
        Sql sql = new Sql(Sql.Mode.STREAMING, "task.cancellation.interval", "100");
        sql.tables.createTemporarySystemFunction("stall", Stall.class);
        Stall.reached = new CountDownLatch(1);
        String source = sql.splitting(COLUMNS, mapped ? input : FaultyFileSystem.uriOf(input), SMALL_BLOCKS);
        TableResult job = sql.tables.executeSql(
                "INSERT INTO " + sql.files(OURS, COLUMNS, output()) + " SELECT stall(id) FROM " + source);
        Stall.reached.await();
        if (!mapped || Files.exists(MAPPINGS)) {
            assertThat(mapped ? mappingsOfOurFiles() : List.copyOf(FaultyFileSystem.OPEN))
                    .isNotEmpty();
        }
        job.getJobClient().orElseThrow().cancel().get();
        assertThatThrownBy(job::await).hasStackTraceContaining("Job was cancelled");
    }

    private Path output() throws IOException {
        return Files.createDirectories(folder.resolve("out"));
    }

    private List<String> mappingsOfOurFiles() throws IOException {
        return Files.exists(MAPPINGS)
                ? Files.readAllLines(MAPPINGS).stream()
                        .filter(line -> line.contains(folder.toString()))
                        .toList()
                : List.of();
    }

    private static String records(int count) {
        StringBuilder text = new StringBuilder();
        IntStream.range(0, count)
                .forEach(id -> text.append("{\"id\":").append(id).append("}\n"));
        return text.toString();
    }

    /** A job's result can arrive before its tasks have finished closing. */
    private static void assertBecomesEmpty(Supplier<List<?>> leftovers) throws InterruptedException {
        for (int poll = 0; poll < PATIENCE_IN_POLLS && !leftovers.get().isEmpty(); poll++) {
            Thread.sleep(POLL_MILLISECONDS);
        }
        assertThat(leftovers.get()).isEmpty();
    }
}
