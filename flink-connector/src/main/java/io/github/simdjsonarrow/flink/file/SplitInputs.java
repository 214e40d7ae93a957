package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.fetch.FetchedSplit;
import io.github.simdjsonarrow.internal.fetch.Fetcher;
import io.github.simdjsonarrow.internal.fetch.Pace;
import io.github.simdjsonarrow.internal.fetch.RangeSource;
import io.github.simdjsonarrow.internal.frame.Split;
import io.github.simdjsonarrow.internal.infer.InferredSchema;
import io.github.simdjsonarrow.internal.infer.Summary;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.fs.Path;

/** Hands a task's splits to the core, and has those in object stores fetched ahead. */
public final class SplitInputs implements AutoCloseable {
    private final Fetcher fetcher;
    /** For the expected splits that are parts of files. */
    private final IdleStreams streams = new IdleStreams();

    /** A file's content, and what to close after it. */
    record Opened(Input input, Closeable source) implements Closeable {
        @Override
        public void close() throws IOException {
            source.close();
        }
    }

    SplitInputs(Options options) {
        fetcher = Engine.fetcher(options, new Pace(), new Fetcher.Task() {});
    }

    /** Infers one schema from whole files. */
    public static InferredSchema infer(List<FileSourceSplit> files, Options options) throws IOException {
        Summary summary = new Summary(options);
        List<String> names = new ArrayList<>();
        boolean samples = options.get(Options.SAMPLING_RATIO) < 1;
        List<FileSourceSplit> read = files.stream()
                .map(file ->
                        samples && !FlinkInput.isCompressed(file.path()) ? startOf(file, Engine.SAMPLE_BYTES) : file)
                .toList();
        try (SplitInputs inputs = new SplitInputs(options)) {
            inputs.expect(read);
            for (FileSourceSplit file : read) {
                try (Opened opened = inputs.open(file, start(file))) {
                    Engine.summarize(Split.whole(opened.input()), names.size(), summary);
                    names.add(opened.input().name());
                }
            }
        }
        return summary.decide(names);
    }

    static boolean isInStore(Path path) {
        return RangeSource.isObjectStore(path.toUri().getScheme());
    }

    /** A file's first bytes, so that no more than those are fetched ahead. */
    static FileSourceSplit startOf(FileSourceSplit file, long bytes) {
        return new FileSourceSplit(
                file.splitId(),
                file.path(),
                0,
                Math.min(bytes, file.fileSize()),
                file.fileModificationTime(),
                file.fileSize());
    }

    /** In Flink a line that starts just where two splits meet belongs to the first, and in the core to the second. */
    static long start(FileSourceSplit split) {
        return split.offset() == 0 ? 0 : split.offset() + 1;
    }

    static long end(FileSourceSplit split) {
        return Math.min(split.offset() + split.length() + 1, split.fileSize());
    }

    /** Says which splits are likely to come next, in their order. */
    void expect(List<FileSourceSplit> splits) {
        for (FileSourceSplit split : splits) {
            try {
                if (isInStore(split.path()) && split.getReaderPosition().isEmpty()) {
                    IdleStreams shared = split.length() < split.fileSize() ? streams : null;
                    fetcher.expect(new FlinkObject(split, shared), start(split), end(split));
                }
            } catch (IOException raisedAgainInItsTurn) {
                return;
            }
        }
    }

    /** The content of a split's whole file, which will be read from an offset to the split's end. */
    Opened open(FileSourceSplit split, long from) throws IOException {
        FlinkObject object = isInStore(split.path()) ? new FlinkObject(split, null) : null;
        if (object == null || !fetcher.serves(object, from, end(split))) {
            return new Opened(FlinkInput.of(split), () -> {});
        }
        FetchedSplit fetched = fetcher.open(object, from, end(split));
        return new Opened(Engine.file(fetched, null), fetched);
    }

    /** Needed only after {@link #expect}. */
    @Override
    public void close() {
        fetcher.close();
        streams.close();
    }
}
