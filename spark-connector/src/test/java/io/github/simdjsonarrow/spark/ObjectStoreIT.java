package io.github.simdjsonarrow.spark;

import static io.github.simdjsonarrow.spark.Sparks.OURS;
import static io.github.simdjsonarrow.spark.Sparks.SPARK;
import static io.github.simdjsonarrow.spark.Sparks.assertFails;
import static io.github.simdjsonarrow.spark.Sparks.file;
import static io.github.simdjsonarrow.spark.Sparks.gzipped;
import static io.github.simdjsonarrow.spark.Sparks.parse;
import static io.github.simdjsonarrow.spark.Sparks.read;
import static io.github.simdjsonarrow.spark.Sparks.rows;
import static io.github.simdjsonarrow.spark.Sparks.withSettings;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.simdjsonarrow.benchmarks.store.Fault;
import io.github.simdjsonarrow.benchmarks.store.Gathering;
import io.github.simdjsonarrow.benchmarks.store.LoopbackStore;
import io.github.simdjsonarrow.benchmarks.store.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.VersionInfo;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads through s3a from a store on loopback. Each bucket has the stream of its name. */
@Timeout(300)
class ObjectStoreIT {
    private static final Map<String, String> NONE = Map.of();
    private static final Map<String, String> THREE_SPLITS = Map.of("spark.sql.files.maxPartitionBytes", "9m");
    private static final Map<String, String> ONE_TASK = Map.of("spark.sql.files.minPartitionNum", "1");
    private static final int LINES = 24_000;
    private static final int SMALL_FILES = 12;
    private static final byte[] LARGE = lines(100_000, LINES);
    private static final Path ROOT = Sparks.folder();

    private static LoopbackStore store;

    /** Each test has its own, since the analytics stream keeps what it has fetched. */
    private Path folder;

    @BeforeAll
    static void startTheStore() throws IOException {
        assumeTrue(VersionInfo.getVersion().equals(System.getProperty("s3a.version")), "s3a is another Hadoop's");
        store = new LoopbackStore(ROOT, Duration.ofMillis(1));
        Configuration hadoop = SPARK.sparkContext().hadoopConfiguration();
        store.s3aSettings().forEach(hadoop::set);
        parse("input.stream.type=classic&bucket.analytics.input.stream.type=analytics"
                        + "&bucket.unchecked.change.detection.mode=none&bucket.impatient.connection.timeout=1000&bucket.impatient.retry.limit=9"
                        + "&attempts.maximum=1&retry.limit=1&retry.interval=1ms&retry.http.5xx.errors=false")
                .forEach((key, value) -> hadoop.set("fs.s3a." + key, value));
    }

    @AfterAll
    static void stopTheStore() throws IOException {
        if (store != null) {
            store.close();
        }
    }

    @BeforeEach
    void makeAFolder() throws IOException {
        folder = Files.createTempDirectory(ROOT, "test");
        store.reset();
    }

    @AfterEach
    void noRequestIsLeft() throws InterruptedException {
        while (store.running() > 0) {
            Thread.sleep(10);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "analytics"})
    void aScanFetchesTheDataOnceInParallelAndSaysHowMuch(String bucket) throws Exception {
        file(folder, "large.json", LARGE);
        Dataset<Row> data = read(OURS, NONE, "k int", at(bucket));
        AtomicLong bytesRead = new AtomicLong();
        SparkListener listener = new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd end) {
                bytesRead.addAndGet(end.taskMetrics().inputMetrics().bytesRead());
            }
        };
        SPARK.sparkContext().listenerBus().waitUntilEmpty();
        SPARK.sparkContext().addSparkListener(listener);
        store.reset();
        Gathering inParallel = new Gathering(3, read -> read.start() > 3_000_000 && read.start() < 8_000_000);
        store.sabotage(inParallel);
        withSettings(THREE_SPLITS, () -> assertIsLarge(data));
        SPARK.sparkContext().listenerBus().waitUntilEmpty();
        SPARK.sparkContext().removeSparkListener(listener);
        assertThat(List.of(store.bytesSent(), bytesRead.get()))
                .allSatisfy(bytes -> assertThat(bytes).isBetween((long) LARGE.length, LARGE.length * 105L / 100));
        assertThat(store.requests()).allMatch(Request::isRead);
        assertThat(inParallel.tookPlace()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "analytics"})
    void aLimitFetchesUnderTwoMegabytes(String bucket) throws Exception {
        file(folder, "large.json", LARGE);
        assertThat(read(OURS, NONE, "k int", at(bucket)).limit(10).collectAsList())
                .hasSize(10);
        noRequestIsLeft();
        assertThat(store.bytesSent()).isLessThan(2_000_000);
    }

    @Test
    void anObjectThatTheAnalyticsStreamFetchesWholeIsFetchedOnce() throws Exception {
        file(folder, "medium.json", lines(0, 5000));
        withSettings(
                ONE_TASK,
                () -> assertThat(read(OURS, NONE, "k int", at("analytics")).count())
                        .isEqualTo(5000));
        assertThat(store.requests()).filteredOn(Request::isRead).hasSize(1);
    }

    @Test
    void aBudgetOfZeroLeavesOneRequestForAFile() throws Exception {
        file(folder, "large.json", LARGE);
        withSettings(ONE_TASK, () -> assertIsLarge(read(OURS, parse("maxPrefetchMemory=0"), "k int", at("classic"))));
        assertThat(store.requests()).filteredOn(Request::isRead).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "classic,load",
        "classic,table",
        "classic,stream",
        "classic,inference",
        "analytics,load",
        "analytics,table"
    })
    void eachSmallFileTakesOneRequestAndAllAreUnderWayAtOnce(String bucket, String route) throws Exception {
        writeSmallFiles();
        List<String> expected = rows(read("json", NONE, "k int", folder.toString()));
        Gathering allAtOnce = new Gathering(SMALL_FILES, read -> true);
        store.sabotage(allAtOnce);
        withSettings(ONE_TASK, () -> {
            if (route.equals("inference")) {
                withSettings(
                        Map.of("spark.sql.files.openCostInBytes", "1000"),
                        () -> assertThat(read(OURS, NONE, null, at(bucket)).columns())
                                .containsExactly("k", "text"));
            } else {
                assertThat(rowsBy(route, at(bucket))).isEqualTo(expected);
            }
        });
        assertThat(allAtOnce.tookPlace()).isTrue();
        // A stream's source lists each of its files again.
        assertThat(store.requests())
                .filteredOn(request -> request.key().endsWith(".gz") && (request.isRead() || !route.equals("stream")))
                .hasSize(SMALL_FILES);
    }

    @Test
    void tablesAreJoinedPrunedAndReusedAsWithJson() throws Exception {
        for (int part = 0; part < 3; part++) {
            file(folder, "p=" + part + "/a.json", lines(10 * part, 10));
            file(folder, "p=" + part + "/b.json.gz", gzipped(lines(10 * part + 5, 10)));
        }
        String query =
                "SELECT a.k, a.p, b.n FROM stored a JOIN (SELECT p, count(*) n FROM stored WHERE k < 12 GROUP BY p) b"
                        + " ON a.p = b.p WHERE a.p < (SELECT max(p) FROM stored)"
                        + " UNION ALL SELECT k, p, length(_metadata.file_name) FROM stored";
        List<String> expected = onTable("json", folder.toString(), query);
        for (Route route : Route.values()) {
            route.run(() -> assertThat(onTable(OURS, at("classic"), query)).isEqualTo(expected));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "classic,ERROR",
        "classic,HANG_UP",
        "classic,SHORT",
        "analytics,ERROR",
        "analytics,HANG_UP",
        "analytics,SHORT"
    })
    void aRequestThatGoesWrongOnceGivesTheRowsOrNamesTheFile(String bucket, Fault fault) throws Exception {
        file(folder, "large.json", LARGE);
        String path = at(bucket);
        AtomicBoolean struck = new AtomicBoolean();
        store.sabotage(read -> read.start() > 5_000_000 && !struck.getAndSet(true) ? fault : Fault.NONE);
        try {
            // A fault of the store must never set the file aside.
            assertIsLarge(read(OURS, Map.of("badRecordsPath", Sparks.folder().toString()), "k int", path));
        } catch (Exception e) {
            assertThat(bucket).as("s3a's classic stream tries again").isEqualTo("analytics");
            assertThat(Sparks.messages(e)).contains("cannot read " + path + "/large.json");
        }
        assertThat(struck).isTrue();
    }

    @Test
    void aRequestThatAlwaysFailsNamesTheFile() throws Exception {
        file(folder, "large.json", LARGE);
        store.sabotage(read -> read.start() > 5_000_000 ? Fault.ERROR : Fault.NONE);
        assertFails(() -> read(OURS, NONE, "k int", at("classic")).count(), "cannot read", "large.json", "500");
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "analytics", "unchecked"})
    void anObjectThatIsReplacedInMidReadGivesNoRowOfTheNewOne(String bucket) throws Exception {
        Path large = Path.of(file(folder, "large.json", LARGE));
        Files.setLastModifiedTime(large, FileTime.fromMillis(1_000_000));
        Path other = Path.of(file(Sparks.folder(), "other.json", lines(500_000, LINES)));
        Dataset<Row> strict = read(OURS, NONE, "k int", at(bucket));
        Dataset<Row> lenient = read(OURS, parse("ignoreCorruptFiles=true"), "k int", at(bucket));
        AtomicBoolean replaced = new AtomicBoolean();
        store.sabotage(read -> {
            if (read.start() > 15_000_000 && !replaced.getAndSet(true)) {
                Files.move(other, large, ATOMIC_MOVE);
            }
            return Fault.NONE;
        });
        withSettings(THREE_SPLITS, () -> {
            assertThat(lenient.where("k % 2 = 0").collectAsList())
                    .hasSizeBetween(1, LINES / 2 - 1)
                    .allMatch(row -> row.getInt(0) < 500_000);
            assertFails(strict::count, "large.json", "replaced since it was listed");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "analytics"})
    void aSmallFileThatWasReplacedSinceTheListingIsReadAsItNowIs(String bucket) throws Exception {
        Path small = Path.of(file(folder, "a.json", lines(10, 3)));
        Files.setLastModifiedTime(small, FileTime.fromMillis(1_000_000));
        Dataset<Row> data = read(OURS, NONE, "k int", at(bucket));
        file(folder, "a.json", lines(20, 3));
        assertThat(rows(data)).containsExactly("{20}", "{21}", "{22}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "analytics"})
    void missingAndCorruptFilesAreSkippedInTheirTurnIfAsked(String bucket) throws Exception {
        writeSmallFiles();
        Dataset<Row> strict = read(OURS, parse("ignoreCorruptFiles=true"), "k int", at(bucket));
        file(folder, "cut.json.gz", Arrays.copyOf(gzipped(lines(0, 1)), 12));
        Dataset<Row> present = read(OURS, parse("ignoreMissingFiles=true"), "k int", at(bucket));
        Dataset<Row> lenient =
                read(OURS, parse("ignoreMissingFiles=true&ignoreCorruptFiles=true"), "k int", at(bucket));
        Files.delete(folder.resolve("5.json.gz"));
        withSettings(ONE_TASK, () -> {
            assertFails(strict::count, "5.json.gz", "FileNotFoundException");
            assertFails(present::count, "cut.json.gz", "cut short");
            assertThat(lenient.count()).isEqualTo(10 * (SMALL_FILES - 1));
        });
    }

    @Test
    void anObjectThatIsDeletedInMidReadIsAMissingFile() throws Exception {
        Route.both(() -> {
            store.reset();
            Path large = Path.of(file(folder, "large.json", LARGE));
            Dataset<Row> data = read(OURS, parse("ignoreMissingFiles=true"), "k int", at("classic"));
            store.sabotage(read -> {
                if (read.start() > 3_000_000) {
                    Files.deleteIfExists(large);
                }
                return Fault.NONE;
            });
            withSettings(ONE_TASK, () -> assertThat(data.count()).isBetween(1L, LINES - 1L));
            noRequestIsLeft();
        });
    }

    @Test
    void aRequestThatStallsIsMadeAgainAfterTheFileSystemsTimeout() throws Exception {
        file(folder, "large.json", LARGE);
        AtomicBoolean struck = new AtomicBoolean();
        store.sabotage(read -> read.start() > 5_000_000 && !struck.getAndSet(true) ? Fault.STALL : Fault.NONE);
        assumeTrue(Sparks.isAtLeast("4"));
        // Its own hook for tests, without which no timeout is under 15 s.
        Class.forName("org.apache.hadoop.fs.s3a.impl.AWSClientConfig")
                .getMethod("setMinimumOperationDuration", Duration.class)
                .invoke(null, Duration.ZERO);
        assertIsLarge(read(OURS, NONE, "k int", at("impatient")));
        assertThat(struck).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void cancellingEndsRequestsThatHaveStalled(boolean interrupt) {
        assumeTrue(Runtime.version().feature() >= 24, "only a virtual thread can be stopped inside a socket's read");
        file(folder, "large.json", LARGE);
        Dataset<Row> data = read(OURS, NONE, "k int", at("classic"));
        store.sabotage(read -> {
            if (read.start() < 3_000_000) {
                return Fault.NONE;
            }
            SPARK.sparkContext().cancelJobGroup("stalled");
            return Fault.STALL;
        });
        SPARK.sparkContext().setJobGroup("stalled", "", interrupt);
        try {
            assertFails(data::count, "cancelled");
        } finally {
            SPARK.sparkContext().clearJobGroup();
        }
    }

    @Test
    void samplingAndBzip2ReadAsFromADisk() throws Exception {
        file(folder, "large.json", LARGE);
        Map<String, String> sampling = parse("samplingRatio=0.1");
        assertThat(read(OURS, sampling, null, at("classic")).columns()).containsExactly("k", "text");
        assertThat(store.bytesSent()).isLessThan(LARGE.length / 4);
        Path packed = folder.resolve("packed");
        SPARK.range(0, 50_000, 1, 1).write().option("compression", "bzip2").json(packed.toString());
        withSettings(
                Map.of("spark.sql.files.maxPartitionBytes", "20000"),
                () -> assertThat(read(OURS, NONE, "id int", at("classic") + "/packed")
                                .count())
                        .isEqualTo(50_000));
    }

    private String at(String bucket) {
        assumeTrue(!bucket.equals("analytics") || Sparks.isAtLeast("4.2"), "its analytics stream is read in one piece");
        return "s3a://" + bucket + "/" + folder.getFileName();
    }

    private void writeSmallFiles() throws IOException {
        for (int file = 0; file < SMALL_FILES; file++) {
            file(folder, file + ".json.gz", gzipped(lines(10 * file, 10)));
        }
    }

    private static List<String> rowsBy(String route, String path) throws Exception {
        if (route.equals("load")) {
            return rows(read(OURS, NONE, "k int", path));
        }
        if (route.equals("table")) {
            SPARK.sql("CREATE TABLE stored (k int) USING `" + OURS + "` LOCATION '" + path + "'");
            try {
                return rows("SELECT * FROM stored");
            } finally {
                SPARK.sql("DROP TABLE stored");
            }
        }
        SPARK.readStream()
                .format(OURS)
                .schema("k int")
                .load(path)
                .writeStream()
                .format("memory")
                .queryName("streamed_from_store")
                .trigger(Trigger.AvailableNow())
                .start()
                .awaitTermination();
        return rows("SELECT * FROM streamed_from_store");
    }

    private static List<String> onTable(String format, String path, String query) {
        SPARK.sql("CREATE TABLE stored (k int, p int) USING `%s` PARTITIONED BY (p) LOCATION '%s'"
                .formatted(format, path));
        try {
            SPARK.sql("MSCK REPAIR TABLE stored");
            return rows(query);
        } finally {
            SPARK.sql("DROP TABLE stored");
        }
    }

    private static void assertIsLarge(Dataset<Row> data) {
        assertThat(data.collectAsList().stream()
                        .mapToInt(row -> row.getInt(0))
                        .sorted()
                        .toArray())
                .isEqualTo(IntStream.range(100_000, 100_000 + LINES).toArray());
    }

    private static byte[] lines(int first, int count) {
        return IntStream.range(first, first + count)
                .mapToObj(k -> "{\"k\":" + k + ",\"text\":\"" + "x".repeat(1000) + "\"}\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }
}
