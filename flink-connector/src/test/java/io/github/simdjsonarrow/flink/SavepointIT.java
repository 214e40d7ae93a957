package io.github.simdjsonarrow.flink;

import static io.github.simdjsonarrow.flink.Sql.OURS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One filtered query, stopped in the middle of a file and resumed by another reader. */
public class SavepointIT {
    private static final int ROWS = 20_000;
    private static final List<Integer> WANTED =
            IntStream.range(0, ROWS).filter(id -> id % 10 == 0).boxed().toList();

    /** Each folder holds a savepoint from before positions had marks, and the IDs that its job had given. */
    private static final Path OLD_SAVEPOINTS = Path.of("src/test/resources/savepoints");

    /** A file with records that json drops, which is read with {@code ignore-parse-errors}. */
    private static final String DAMAGED = "damaged";

    /** How the table is read. */
    enum Reader {
        JSON("connector=filesystem", "format=json"),
        FORMAT("connector=filesystem", "format=" + OURS, OURS + ".block-size=1k"),
        CONNECTOR("connector=" + OURS, "block-size=1k"),
        /** The lines are of one length, and these splits meet just where a wanted one starts. */
        SPLITS("connector=" + OURS, "block-size=1k", "source.split-size=95000b");

        private final String options;

        Reader(String... options) {
            this.options = String.join(",", options);
        }
    }

    /** Records the IDs that a job gives, slowly while it is to be stopped. */
    public static final class Note extends ScalarFunction {
        static final List<Integer> GIVEN = new CopyOnWriteArrayList<>();
        static volatile boolean slow;

        public Integer eval(Integer id) throws InterruptedException {
            GIVEN.add(id);
            if (slow) {
                Thread.sleep(10);
            }
            return id;
        }
    }

    @BeforeEach
    void writeEvents(@TempDir Path folder) throws IOException {
        String lines = IntStream.range(0, ROWS)
                .mapToObj(id -> "{\"id\":%5d,\"n\":%d}\n".formatted(id, (id + 3) % 10))
                .collect(Collectors.joining());
        Files.writeString(folder.resolve("events"), lines);
        Files.write(folder.resolve("events.gz"), Sql.gzip(lines));
        Files.writeString(
                folder.resolve(DAMAGED),
                lines.replace("\"n\":4", "\"n\":4,\"x\":NaN").replace("\"n\":5", "\"n\":[5,6"));
        RootedFileSystem.root = folder.toFile();
        Note.GIVEN.clear();
    }

    @Tag(Sql.EVERY_VERSION)
    @Test
    void switchesToTheConnectorAndBackByWayOfTheFormat() throws Exception {
        resumeInTurn("events", Reader.JSON, Reader.CONNECTOR, Reader.FORMAT, Reader.JSON);
    }

    @ParameterizedTest
    @CsvSource({"events", "events.gz"})
    void switchesToTheFormatAndBackByWayOfTheConnector(String file) throws Exception {
        resumeInTurn(file, Reader.JSON, Reader.FORMAT, Reader.CONNECTOR, Reader.JSON);
    }

    @Test
    void switchesAndBackOverRecordsThatOnlyJsonDrops() throws Exception {
        resumeInTurn(DAMAGED, Reader.JSON, Reader.CONNECTOR, Reader.JSON);
    }

    @Test
    void rollsBackFromSplits() throws Exception {
        resumeInTurn("events", Reader.SPLITS, Reader.JSON);
    }

    @ParameterizedTest
    @CsvSource({"format, events, CONNECTOR", "splits, events, SPLITS", "connector-gzip, events.gz, CONNECTOR"})
    void resumesAnOldSavepointAndThenRollsBack(String name, String file, Reader reader) throws Exception {
        try (Stream<String> given = Files.lines(OLD_SAVEPOINTS.resolve(name).resolve("given.txt"))) {
            given.map(Integer::valueOf).forEach(Note.GIVEN::add);
        }
        finish(file, Reader.JSON, stopPartWay(file, reader, oldSavepoint(name)));
    }

    @Test
    void theFormatRefusesWhatTheOldConnectorFiltered() {
        Sql sql = session(oldSavepoint("splits"));
        assertThat(sql.failure(insert(sql, "events", Reader.FORMAT)))
                .contains("ambiguous", "'connector' = 'simdjson-arrow'", "restore-from");
    }

    @Test
    void theOptionSaysThatTheOldCountWasOfAllRows() throws Exception {
        Sql sql = session(oldSavepoint("connector-gzip"));
        sql.run(insert(sql, "events.gz", Reader.FORMAT, OURS + ".restore-from=old_format"));
        // The count is 14.
        assertThat(Note.GIVEN).isEqualTo(WANTED.subList(2, WANTED.size()));
    }

    /** flink-json can only be first or last, since its count is wrong once it has been restored. */
    private static void resumeInTurn(String file, Reader... readers) throws Exception {
        String savepoint = null;
        for (int turn = 0; turn < readers.length - 1; turn++) {
            savepoint = stopPartWay(file, readers[turn], savepoint);
        }
        finish(file, readers[readers.length - 1], savepoint);
    }

    private static String stopPartWay(String file, Reader reader, String savepoint) throws Exception {
        Note.slow = true;
        int enough = Note.GIVEN.size() + 10;
        Sql sql = session(savepoint);
        JobClient job =
                sql.tables.executeSql(insert(sql, file, reader)).getJobClient().orElseThrow();
        while (Note.GIVEN.size() < enough) {
            assertThat(job.getJobStatus().get().isGloballyTerminalState()).isFalse();
            Thread.sleep(20);
        }
        return job.stopWithSavepoint(false, "rooted:/savepoints", SavepointFormatType.CANONICAL)
                .get();
    }

    private static void finish(String file, Reader reader, String savepoint) throws Exception {
        assertThat(Note.GIVEN).hasSizeLessThan(WANTED.size());
        Note.slow = false;
        Sql sql = session(savepoint);
        sql.run(insert(sql, file, reader));
        assertThat(Note.GIVEN.stream().sorted().toList()).isEqualTo(WANTED);
    }

    private static String oldSavepoint(String name) {
        return OLD_SAVEPOINTS.resolve(name).toUri().toString();
    }

    private static Sql session(String savepoint) {
        return savepoint == null
                ? new Sql(Sql.Mode.STREAMING)
                : new Sql(Sql.Mode.STREAMING, "execution.state-recovery.path", savepoint);
    }

    private static String insert(Sql sql, String file, Reader reader, String... more) {
        sql.tables.createTemporarySystemFunction("note", Note.class);
        String prefix = (reader == Reader.JSON ? "json" : OURS) + ".";
        return "INSERT INTO %s SELECT note(id) FROM %s WHERE n = 3"
                .formatted(
                        sql.create("(id INT)", List.of("connector=blackhole")),
                        sql.create(
                                "(id INT, n INT)",
                                Stream.concat(
                                                Stream.of(
                                                        "path=rooted:/" + file,
                                                        prefix + "ignore-parse-errors=" + file.equals(DAMAGED)),
                                                Stream.of(reader.options.split(",", -1)))
                                        .toList(),
                                more));
    }
}
