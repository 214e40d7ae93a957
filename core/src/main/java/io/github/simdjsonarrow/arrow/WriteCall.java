package io.github.simdjsonarrow.arrow;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Workers;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;

/** One call of a writer. It shares each batch's rows among the lanes, and hands their JSON to the target in order. */
final class WriteCall implements AutoCloseable {
    /** Small enough to stay in the cache, and large enough to hide the cost of passing it on. */
    private static final int CHUNK_BYTES = 128 << 10;

    /** Where a thread stops, if its rows are far larger than those before. The caller's thread does the rest. */
    private static final int MOST_CHUNK_BYTES = 16 * CHUNK_BYTES;

    private static final int FIRST_CHUNK_ROWS = 64;

    private record Task(WriteLane lane, CompletableFuture<Void> filled) {}

    private final WriteTarget target;
    private final Options options;
    private final List<WriteLane> lanes;
    private final ExecutorService threads;
    private final long firstRow;
    private long rows;
    private long bytes;
    private int chunkRows = FIRST_CHUNK_ROWS;

    WriteCall(WriteTarget target, Options options, List<WriteLane> lanes, long firstRow) {
        this.target = target;
        this.options = options;
        this.lanes = lanes;
        this.firstRow = firstRow;
        this.threads = Workers.pool(options.get(Options.THREADS), "writer");
    }

    /** The rows that the target has been given. */
    long rows() {
        return rows;
    }

    void write(VectorSchemaRoot root, DictionaryProvider dictionaries) throws IOException {
        WriteBatch batch = new WriteBatch(root, dictionaries, firstRow + rows, options);
        if (lanes.size() > 1 && root.getRowCount() > chunkRows) {
            writeInParallel(batch);
        } else {
            WriteLane lane = lanes.get(0);
            lane.assign(0, root.getRowCount());
            lane.fill(batch, CHUNK_BYTES);
            drain(lane, batch);
        }
    }

    /** Takes all that was written back from a target that allows it. */
    void undo() {
        if (target.takeBack() != null) {
            target.takeBack().accept((int) bytes);
            rows = 0;
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    private void writeInParallel(WriteBatch batch) throws IOException {
        int rowCount = batch.root().getRowCount();
        Deque<WriteLane> idle = new ArrayDeque<>(lanes);
        Deque<Task> running = new ArrayDeque<>();
        int assigned = 0;
        try {
            while (assigned < rowCount || !running.isEmpty()) {
                if (assigned < rowCount && !idle.isEmpty()) {
                    WriteLane lane = idle.remove();
                    int count = Math.min(chunkRows, rowCount - assigned);
                    lane.assign(assigned, assigned + count);
                    assigned += count;
                    running.add(new Task(
                            lane, CompletableFuture.runAsync(() -> lane.fill(batch, MOST_CHUNK_BYTES), threads)));
                } else {
                    Task task = running.remove();
                    Workers.join(task.filled());
                    drain(task.lane(), batch);
                    idle.add(task.lane());
                }
            }
        } finally {
            // The caller may free the vectors as soon as we return, so no thread may still be reading them.
            running.forEach(task -> task.filled().exceptionally(later -> null).join());
        }
    }

    private void drain(WriteLane lane, WriteBatch batch) throws IOException {
        handOver(lane, batch);
        while (lane.hasMore()) {
            lane.fill(batch, CHUNK_BYTES);
            handOver(lane, batch);
        }
    }

    private void handOver(WriteLane lane, WriteBatch batch) throws IOException {
        Workers.stopIfInterrupted("writing");
        ByteBuilder json = lane.json();
        if (json.length() == 0) {
            return;
        }
        if (json.length() > target.room().getAsInt()) {
            throw Profile.of(options)
                    .failure(
                            "the JSON does not fit in the buffer",
                            NdjsonException.Location.of(NdjsonException.UNKNOWN, ""),
                            "write fewer rows at a time, or write to a stream");
        }
        target.sink().write(json.bytes(), 0, json.length());
        long count = batch.firstRow() + lane.next() - (firstRow + rows);
        rows += count;
        bytes += json.length();
        chunkRows = (int) Math.max(1, count * CHUNK_BYTES / json.length());
    }
}
