package io.github.simdjsonarrow.spark.io;

import static io.github.simdjsonarrow.NdjsonException.UNKNOWN;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.NdjsonException.Location;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.fetch.Fetcher;
import io.github.simdjsonarrow.internal.fetch.Pace;
import io.github.simdjsonarrow.internal.fetch.RangeSource;
import io.github.simdjsonarrow.internal.frame.Split;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/** Hands a task's files to the core, and has those in object stores fetched ahead until it is closed. */
public final class TaskInputs implements AutoCloseable {
    private static final Pattern ARCHIVE = Pattern.compile("\\.(zip|tar|tgz|tar\\.gz)$", Pattern.CASE_INSENSITIVE);

    private final Configuration hadoop;
    private final Options options;
    private final Inputs codecs;
    private final Fetcher fetcher;
    /** By scheme and authority. */
    private final Map<String, Store> stores = new HashMap<>();

    private boolean samples;

    public TaskInputs(Configuration hadoop, Options options, Pace pace) {
        this.hadoop = hadoop;
        this.options = options;
        this.codecs = new Inputs(hadoop);
        this.fetcher = Engine.fetcher(options, pace, new SparkTask());
    }

    /** A split, and the source to close after it. */
    public record Range(Split split, Closeable source) implements Closeable {
        @Override
        public void close() throws IOException {
            source.close();
        }
    }

    public TaskInputs closedWithTask() {
        TaskContext task = TaskContext.get();
        if (task != null) {
            task.addTaskCompletionListener((TaskCompletionListener) ended -> close());
        }
        return this;
    }

    /** Says what share of each split will be read, so that the rest is not fetched. */
    public void sampleAt(double ratio) {
        samples = ratio < 1;
    }

    /** Says which parts will be asked for next, in their order. */
    public void expect(List<FilePart> parts) {
        for (FilePart part : parts) {
            try {
                if (isInStore(part)) {
                    fetcher.expect(object(part), part.start(), fetchedEnd(part));
                }
            } catch (IOException | RuntimeException raisedAgainInItsTurn) {
                return;
            }
        }
    }

    /** The lines that belong to a part of a file. Nothing is opened yet. */
    public Range range(FilePart part) throws IOException {
        Path path = part.path();
        if (ARCHIVE.matcher(path.getName()).find() && readsArchives()) {
            // Not left to the parser, since PERMISSIVE would make rows of an archive's bytes.
            throw Engine.profileOf(options)
                    .failure(
                            "an archive cannot be read",
                            new Location(path.toString(), UNKNOWN, UNKNOWN, "", ""),
                            "unpack it first");
        }
        if (!isInStore(part)) {
            return range(part, new HadoopInput(path, part.fileLength(), path.getFileSystem(hadoop)));
        }
        HadoopObject object = object(part);
        return fetcher.serves(object, part.start(), fetchedEnd(part))
                ? range(part, fetcher.open(object, part.start(), fetchedEnd(part)))
                : range(part, object.sequential(options.get(Options.MAX_PREFETCH_MEMORY) > 0));
    }

    @Override
    public void close() {
        fetcher.close();
    }

    private <T extends Input & Closeable> Range range(FilePart part, T stored) throws IOException {
        return new Range(
                Split.ofStored(Engine.file(stored, codecs.hadoopCodec(part.path())), part.start(), part.end()), stored);
    }

    private long fetchedEnd(FilePart part) {
        return samples && !codecs.isCompressed(part.path())
                ? Math.min(part.end(), part.start() + Engine.SAMPLE_BYTES)
                : part.end();
    }

    private static boolean isInStore(FilePart part) {
        return RangeSource.isObjectStore(part.file().getScheme());
    }

    private HadoopObject object(FilePart part) throws IOException {
        String root = part.file().getScheme() + "://" + part.file().getAuthority();
        Store store = stores.get(root);
        if (store == null) {
            store = Store.of(part.path(), hadoop);
            stores.put(root, store);
        }
        return new HadoopObject(store, part, UserGroupInformation.getCurrentUser());
    }

    /** Whether the session asks for what only the built-in can do. Its settings are copied into Hadoop's. */
    private boolean readsArchives() {
        return hadoop.getBoolean("spark.sql.files.archive.reader.enabled", false);
    }

    /** Spark takes a task's input size from what Hadoop's statistics show for the task's own thread. */
    private static final class SparkTask implements Fetcher.Task {
        @Override
        public boolean isCancelled() {
            return Failures.isCancelled();
        }

        @Override
        public void countRead(int bytes) {
            FetchedAhead.STATISTICS.incrementBytesRead(bytes);
        }
    }

    /** Statistics are kept by class. Those of the store itself have these bytes already, from the threads that fetch. */
    private abstract static class FetchedAhead extends FileSystem {
        @SuppressWarnings("deprecation")
        static final Statistics STATISTICS = getStatistics("simdjson-arrow-fetched", FetchedAhead.class);
    }
}
