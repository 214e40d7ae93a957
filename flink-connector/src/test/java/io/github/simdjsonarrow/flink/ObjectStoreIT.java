package io.github.simdjsonarrow.flink;

import static io.github.simdjsonarrow.flink.Sql.OURS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.benchmarks.store.Fault;
import io.github.simdjsonarrow.benchmarks.store.Gathering;
import io.github.simdjsonarrow.benchmarks.store.LoopbackStore;
import io.github.simdjsonarrow.benchmarks.store.Request;
import io.github.simdjsonarrow.flink.Sql.Mode;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.plugin.DefaultPluginManager;
import org.apache.flink.core.plugin.PluginDescriptor;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads through the plugin flink-s3-fs-hadoop from a store on loopback. */
@Timeout(300)
@EnabledForJreRange(maxVersion = 22, disabledReason = "the Hadoop inside the plugin does not run on a later JDK")
class ObjectStoreIT {
    private static final int FIRST = 100_000;
    private static final int LINES = 24_000;
    private static final int SMALL_FILES = 12;

    @TempDir
    static Path root;

    private static LoopbackStore store;
    private Path folder;
    private String path;

    @BeforeAll
    static void startTheStore() throws IOException {
        store = new LoopbackStore(root, Duration.ofMillis(1));
        Configuration settings = Configuration.fromMap(store.s3aSettings());
        settings.setString("fs.s3a.attempts.maximum", "0");
        settings.setString("fs.s3a.retry.limit", "0");
        URL[] jar = {Path.of("target/plugins/flink-s3-fs-hadoop.jar").toUri().toURL()};
        FileSystem.initialize(
                settings,
                new DefaultPluginManager(
                        List.of(new PluginDescriptor("s3", jar, new String[0])),
                        CoreOptions.getPluginParentFirstLoaderPatterns(settings)));
    }

    @AfterAll
    static void stopTheStore() throws IOException {
        FileSystem.initialize(new Configuration(), null);
        store.close();
    }

    @BeforeEach
    void makeAFolder() throws IOException {
        folder = Files.createTempDirectory(root, "test");
        path = "s3://records/" + folder.getFileName();
        store.reset();
    }

    @AfterEach
    void noRequestIsLeft() throws InterruptedException {
        while (store.running() > 0) {
            Thread.sleep(10);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aScanFetchesTheDataOnceAndALimitLittleOfIt(boolean splits) throws Exception {
        long size = Files.size(writeLarge());
        Sql sql = new Sql(Mode.BATCH);
        String table = splits ? sql.splitting("k INT", path, "source.split-size=9mb") : sql.files(OURS, "k INT", path);
        Gathering inParallel = new Gathering(3, read -> read.start() > 3_000_000 && read.start() < 8_000_000);
        store.sabotage(inParallel);
        assertThat(keys(sql.rows("SELECT k FROM " + table))).isEqualTo(range(FIRST, LINES));
        assertThat(store.bytesSent()).isBetween(size, size * 105 / 100);
        assertThat(inParallel.tookPlace()).isTrue();
        store.reset();
        assertThat(sql.rows("SELECT k FROM " + table + " LIMIT 10")).hasSize(10);
        noRequestIsLeft();
        assertThat(store.bytesSent()).isLessThan(2_000_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachSmallFileIsReadOnceAndAllAreUnderWayAtOnce(boolean infers) throws Exception {
        writeSmallFiles(0);
        Gathering allAtOnce = new Gathering(SMALL_FILES, read -> true);
        store.sabotage(allAtOnce);
        if (infers) {
            assertThat(FlinkSchemas.infer(path).getColumns()).hasSize(2);
        } else {
            Sql sql = new Sql(Mode.BATCH);
            assertThat(keys(sql.rows("SELECT k FROM " + sql.splitting("k INT", path))))
                    .isEqualTo(range(0, 10 * SMALL_FILES));
        }
        assertThat(allAtOnce.tookPlace()).isTrue();
        assertThat(store.requests()).filteredOn(Request::isRead).hasSize(SMALL_FILES);
    }

    @Test
    void aMonitoredFolderGivesEachRowOnceThoughARequestFails() throws Exception {
        writeSmallFiles(0);
        AtomicBoolean struck = new AtomicBoolean();
        store.sabotage(
                read -> read.key().endsWith("/17.json.gz") && !struck.getAndSet(true) ? Fault.ERROR : Fault.NONE);
        Sql sql = new Sql(
                Mode.STREAMING,
                "parallelism.default",
                "3",
                "execution.checkpointing.interval",
                "50ms",
                "restart-strategy.type",
                "fixed-delay",
                "restart-strategy.fixed-delay.delay",
                "0s");
        String table = sql.splitting("k INT", path, "source.monitor-interval=100ms");
        List<Row> rows = new ArrayList<>();
        try (CloseableIterator<Row> results =
                sql.tables.executeSql("SELECT k FROM " + table).collect()) {
            while (rows.size() < 20 * SMALL_FILES) {
                rows.add(results.next());
                if (rows.size() == 1) {
                    writeSmallFiles(SMALL_FILES);
                }
            }
        }
        assertThat(keys(rows)).isEqualTo(range(0, 20 * SMALL_FILES));
        assertThat(store.requests())
                .filteredOn(request -> request.isRead() && request.key().endsWith("/17.json.gz"))
                .hasSizeGreaterThan(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anObjectThatIsReplacedInMidReadStopsTheJob(boolean splits) throws Exception {
        Path large = Files.setLastModifiedTime(writeLarge(), FileTime.fromMillis(1_000_000));
        Path other = Files.writeString(root.resolve("other.json"), lines(5 * FIRST, LINES));
        long size = Files.size(large);
        AtomicBoolean replaced = new AtomicBoolean();
        store.sabotage(read -> {
            if (read.start() > size / 2 && read.start() < size - 1 && !replaced.getAndSet(true)) {
                Files.move(other, large, ATOMIC_MOVE);
            }
            return Fault.NONE;
        });
        Sql sql = new Sql(Mode.BATCH);
        String table = splits ? sql.splitting("k INT", path, "source.split-size=9mb") : sql.files(OURS, "k INT", path);
        assertThat(sql.failure("SELECT k FROM " + table)).contains("large.json", "replaced since it was listed");
    }

    @Test
    void shortRepliesChangeNothingAndABrokenConnectionNamesTheFile() throws Exception {
        writeLarge();
        Sql sql = new Sql(Mode.BATCH);
        String query = "SELECT k FROM " + sql.files(OURS, "k INT", path);
        store.sabotage(read -> read.last() - read.start() > 500_000 ? Fault.SHORT : Fault.NONE);
        assertThat(keys(sql.rows(query))).isEqualTo(range(FIRST, LINES));
        store.sabotage(read -> read.last() - read.start() > 500_000 ? Fault.HANG_UP : Fault.NONE);
        assertThat(sql.failure(query)).contains("cannot read " + path + "/large.json");
    }

    private Path writeLarge() throws IOException {
        return Files.writeString(folder.resolve("large.json"), lines(FIRST, LINES));
    }

    private void writeSmallFiles(int first) throws IOException {
        for (int file = first; file < first + SMALL_FILES; file++) {
            Path whole = Files.write(root.resolve("unfinished"), Sql.gzip(lines(10 * file, 10)));
            Files.move(whole, folder.resolve(file + ".json.gz"), ATOMIC_MOVE);
        }
    }

    private static String lines(int first, int count) {
        return range(first, count).stream()
                .map(k -> "{\"k\":" + k + ",\"text\":\"" + "x".repeat(1000) + "\"}\n")
                .collect(Collectors.joining());
    }

    private static List<Integer> range(int first, int count) {
        return IntStream.range(first, first + count).boxed().toList();
    }

    private static List<Integer> keys(List<Row> rows) {
        return rows.stream().map(row -> row.<Integer>getFieldAs(0)).sorted().toList();
    }
}
