package io.github.simdjsonarrow.internal.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.connector.Batch;
import io.github.simdjsonarrow.internal.connector.BatchReader;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.ddl.Ddl;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.frame.Split;
import io.github.simdjsonarrow.internal.io.Compression;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class FetcherTest {
    private static final int MEBIBYTE = 1 << 20;
    private static final int LINES = 24_000;
    private static final byte[] RECORDS =
            ("{\"k\":1,\"text\":\"" + "x".repeat(982) + "\"}\n").repeat(LINES).getBytes(UTF_8);

    private final Pace pace = new Pace();
    private final List<Fetcher> fetchers = new ArrayList<>();
    private final AtomicBoolean cancelled = new AtomicBoolean();

    @AfterEach
    void allOfTheBudgetComesBack() throws InterruptedException {
        fetchers.forEach(Fetcher::close);
        while (Share.heldByAll() != 0) {
            Thread.sleep(1);
        }
    }

    @Test
    void streamsFromAnyOffsetGiveTheObjectsBytes() throws IOException {
        Random random = new Random(1);
        byte[] noise = noise(1, 7 * MEBIBYTE);
        for (int round = 0; round < 150; round++) {
            byte[] bytes = Arrays.copyOf(noise, 1 + random.nextInt(noise.length >> random.nextInt(12)));
            MemoryObject object = new MemoryObject("s3://b/k", bytes);
            object.longestReply = random.nextBoolean() ? Integer.MAX_VALUE : 1000 + random.nextInt(MEBIBYTE);
            int start = random.nextBoolean() ? 0 : random.nextInt(bytes.length);
            int end = start + 1 + random.nextInt(2 * bytes.length);
            try (FetchedSplit split = fetcher(1 + random.nextInt((64 * MEBIBYTE) >> random.nextInt(10)))
                    .open(object, start, end)) {
                for (int offset : new int[] {0, Math.max(0, start - 1), random.nextInt(bytes.length), 0}) {
                    int length = random.nextInt(2 * bytes.length);
                    try (InputStream stream = split.open(offset)) {
                        assertThat(stream.readNBytes(length))
                                .isEqualTo(Arrays.copyOfRange(bytes, offset, Math.min(offset + length, bytes.length)));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"lines,1", "lines,5", "array,1", "array,5", "gzip,1", "gzip,3"})
    void aScanFetchesLittleMoreThanTheData(String layout, int splits) throws IOException {
        byte[] bytes = switch (layout) {
            case "lines" -> RECORDS;
            case "array" -> ("[\n" + new String(RECORDS, UTF_8).strip().replace("\n", ",\n") + "]").getBytes(UTF_8);
            default ->
                gzipped(new Random(1)
                        .longs(LINES)
                        .mapToObj(k -> "{\"k\":" + k + ",\"text\":\""
                                + new Random(k)
                                        .longs(40)
                                        .mapToObj(Long::toHexString)
                                        .collect(Collectors.joining()) + "\"}\n")
                        .collect(Collectors.joining())
                        .getBytes(UTF_8));
        };
        MemoryObject object = new MemoryObject("s3://b/k.json", bytes);
        long rows = 0;
        // From the last, since the first of a file that cannot be divided would give that away.
        for (long split = splits - 1L; split >= 0; split--) {
            rows += rows(
                    fetcher(64 * MEBIBYTE), object, bytes.length * split / splits, bytes.length * (split + 1) / splits);
        }
        assertThat(rows).isEqualTo(LINES);
        assertThat(object.bytesFetched.get()).isBetween((long) bytes.length, bytes.length * 105L / 100);
    }

    @Test
    void aSmallFileTakesOneRequestAndIsFetchedBeforeItsTurn() throws Exception {
        Fetcher fetcher = fetcher(64 * MEBIBYTE);
        List<MemoryObject> objects = smallFiles(10);
        CountDownLatch allRequested = new CountDownLatch(objects.size());
        for (MemoryObject object : objects) {
            object.beforeRead = position -> {
                allRequested.countDown();
                await(allRequested);
            };
            fetcher.expect(object, 0, object.length());
        }
        for (MemoryObject object : objects) {
            assertThat(rows(fetcher, object, 0, object.length())).isEqualTo(1);
            assertThat(object.reads).hasValue(1);
            assertThat(object.inquiries).hasValue(0);
        }
    }

    @Test
    void theFailureOfAFileWaitsForItsTurn() throws IOException {
        Fetcher fetcher = fetcher(64 * MEBIBYTE);
        List<MemoryObject> objects = smallFiles(4);
        objects.get(1).beforeRead = position -> {
            throw new FileNotFoundException("gone");
        };
        objects.get(2).beforeRead = position -> {
            throw new IOException("slow down");
        };
        objects.forEach(object -> fetcher.expect(object, 0, Long.MAX_VALUE));
        assertThat(rows(fetcher, objects.get(0))).isEqualTo(1);
        assertThatThrownBy(() -> rows(fetcher, objects.get(1))).isInstanceOf(FileNotFoundException.class);
        assertThatThrownBy(() -> rows(fetcher, objects.get(2))).hasMessage("cannot read s3://b/2.json: slow down");
        assertThat(rows(fetcher, objects.get(3))).isEqualTo(1);
    }

    @Test
    void tasksThatEachStopEarlyFetchUnderTwoMegabytes() throws Exception {
        for (int task = 0; task < 5; task++) {
            MemoryObject object = new MemoryObject("s3://b/k", RECORDS);
            try (FetchedSplit split = fetcher(256 * MEBIBYTE).open(object, 0, RECORDS.length)) {
                split.open(0).readNBytes(MEBIBYTE);
            }
            allOfTheBudgetComesBack();
            assertThat(object.bytesFetched.get()).isLessThan(2_000_000);
        }
    }

    @Test
    void tasksShareOneBudgetAndEachGoesOnWithoutIt() throws IOException {
        int budget = 16 * MEBIBYTE;
        int tasks = 16;
        List<InputStream> streams = new ArrayList<>();
        for (int task = 0; task < tasks; task++) {
            streams.add(fetcher(budget)
                    .open(new MemoryObject("s3://b/k", RECORDS), 0, RECORDS.length)
                    .open(0));
        }
        long most = 0;
        for (int step = 0; step < 60; step++) {
            for (InputStream stream : streams) {
                assertThat(stream.readNBytes(100_000)).hasSize(100_000);
                most = Math.max(most, Share.heldByAll());
            }
        }
        assertThat(most).isBetween(budget / 2L, (long) budget + (long) tasks * MEBIBYTE);
    }

    @Test
    void aCancelledTaskStopsWaitingAndItsRequestsAreInterrupted() throws Exception {
        Fetcher fetcher = fetcher(8 * MEBIBYTE);
        AtomicInteger stalled = new AtomicInteger();
        List<MemoryObject> objects = smallFiles(20);
        for (MemoryObject object : objects) {
            object.beforeRead = position -> {
                cancelled.compareAndSet(false, stalled.incrementAndGet() == 4);
                await(new CountDownLatch(1));
            };
            fetcher.expect(object, 0, object.length());
        }
        assertThatThrownBy(() -> rows(fetcher, objects.get(0))).hasMessageContaining("cancelled");
        allOfTheBudgetComesBack();
        assertThat(stalled).as("the requests that 8 MiB allow").hasValue(4);
    }

    @Test
    void noByteOfAnObjectThatIsReplacedInMidReadIsHandedOver() throws IOException {
        byte[] old = noise(1, 12 * MEBIBYTE);
        MemoryObject object = new MemoryObject("s3://b/k", old);
        InputStream stream = fetcher(4 * MEBIBYTE).open(object, 0, old.length).open(0);
        ByteArrayOutputStream read = new ByteArrayOutputStream();
        read.write(stream.readNBytes(MEBIBYTE));
        object.replace(noise(2, old.length));
        assertThatThrownBy(() -> stream.transferTo(read)).hasMessageContaining("replaced since it was listed");
        assertThat(read.toByteArray()).isEqualTo(Arrays.copyOf(old, read.size()));
    }

    @ParameterizedTest
    @CsvSource({
        // name, lines when listed, lines when read, first byte of the split, and the rows or the error
        "s3://b/k,10,10,0,10",
        "s3://b/k,3000,3000,0,3000",
        "s3://b/k,3000,3000,5,replaced since",
        "s3://b/k,10,11,0,replaced since",
        "s3://b/k,3000,3001,0,replaced since",
        "s3://b/k,10,9,0,had 10000 bytes",
        "s3://b/k,3000,2000,0,had 3000000 bytes",
        "s3://b/k.gz,10,3000,0,3000",
        "abfs://b/k,10,11,0,10",
        "abfs://b/k,3000,3500,5,2999"
    })
    void aChangeSinceTheListingIsFollowedOnlyIfVersionsCannotMeet(
            String name, int listed, int now, int start, String outcome) throws IOException {
        byte[] before = Arrays.copyOf(RECORDS, 1000 * listed);
        byte[] after = Arrays.copyOf(RECORDS, 1000 * now);
        MemoryObject object = new MemoryObject(name, name.endsWith(".gz") ? gzipped(before) : before);
        object.replace(name.endsWith(".gz") ? gzipped(after) : after);
        if (outcome.matches("\\d+")) {
            assertThat(rows(fetcher(MEBIBYTE), object, start, object.length())).isEqualTo(Long.parseLong(outcome));
        } else {
            assertThatThrownBy(() -> rows(fetcher(MEBIBYTE), object, start, object.length()))
                    .hasMessageContainingAll(name, outcome);
        }
    }

    @Test
    void onlyObjectStoresAreServedAndOnlyWithABudget() {
        MemoryObject object = new MemoryObject("s3://b/k", RECORDS);
        assertThat(fetcher(1).serves(object, 0, 1)).isTrue();
        assertThat(fetcher(0).serves(object, 0, 1)).isFalse();
        assertThat(fetcher(1).serves(new MemoryObject("hdfs://b/k", RECORDS), 0, 1))
                .isFalse();
    }

    private Fetcher fetcher(int budget) {
        Fetcher.Task task = new Fetcher.Task() {
            @Override
            public boolean isCancelled() {
                return cancelled.get();
            }
        };
        fetchers.add(new Fetcher(Options.defaults().with(Options.MAX_PREFETCH_MEMORY, budget), pace, task));
        return fetchers.get(fetchers.size() - 1);
    }

    private static long rows(Fetcher fetcher, MemoryObject object) throws IOException {
        return rows(fetcher, object, 0, object.length());
    }

    private static long rows(Fetcher fetcher, MemoryObject object, long start, long end) throws IOException {
        Type.Struct schema = Ddl.parse("k bigint");
        try (FetchedSplit stored = fetcher.open(object, start, end);
                BatchReader reader = Engine.fileReaders(new ReadPlan(schema, schema, Options.defaults()))
                        .open(new Split(stored, start, end))) {
            long rows = 0;
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                rows += batch.rows();
                batch.release();
            }
            return rows;
        }
    }

    private static List<MemoryObject> smallFiles(int count) {
        return IntStream.range(0, count)
                .mapToObj(file -> new MemoryObject("s3://b/" + file + ".json", Arrays.copyOf(RECORDS, 1000)))
                .toList();
    }

    private static byte[] noise(int seed, int length) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    private static byte[] gzipped(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = Compression.GZIP.compress(bytes)) {
            gzip.write(content);
        }
        return bytes.toByteArray();
    }

    private static void await(CountDownLatch latch) throws InterruptedIOException {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }
}
