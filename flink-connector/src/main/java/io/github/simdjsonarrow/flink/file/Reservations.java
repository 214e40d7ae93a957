package io.github.simdjsonarrow.flink.file;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.file.src.ContinuousEnumerationSettings;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.PendingSplitsCheckpoint;
import org.apache.flink.connector.file.src.assigners.FileSplitAssigner;
import org.apache.flink.connector.file.src.impl.ContinuousFileSplitEnumerator;
import org.apache.flink.connector.file.src.impl.StaticFileSplitEnumerator;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Assigns the splits of an object store, and tells each reader which it will probably get next. They are still assigned
 * one at a time, so checkpoints and watermarks know nothing of this, and an idle reader takes over another's.
 */
final class Reservations implements FileSplitAssigner {
    private static final int MOST_SPLITS = 32;
    private static final long MOST_BYTES = 128 << 20;

    /** The splits that have just been reserved for a reader. */
    record Reserved(List<FileSourceSplit> splits) implements SourceEvent {}

    private final SplitEnumeratorContext<FileSourceSplit> context;
    private final Deque<FileSourceSplit> free;
    private final Map<Integer, Deque<FileSourceSplit>> bySubtask = new HashMap<>();

    private Reservations(SplitEnumeratorContext<FileSourceSplit> context, Collection<FileSourceSplit> splits) {
        this.context = context;
        this.free = new ArrayDeque<>(splits);
    }

    /** Flink's own enumerator. It tells an assigner only a reader's host, of no use here, so the subtask stands for that. */
    static SplitEnumerator<FileSourceSplit, PendingSplitsCheckpoint<FileSourceSplit>> enumerator(
            SplitEnumeratorContext<FileSourceSplit> context,
            PendingSplitsCheckpoint<FileSourceSplit> state,
            FileListing listing,
            @Nullable ContinuousEnumerationSettings monitoring) {
        Reservations assigner = new Reservations(context, state.getSplits());
        if (monitoring == null) {
            return new StaticFileSplitEnumerator(context, assigner) {
                @Override
                public void handleSplitRequest(int subtask, @Nullable String host) {
                    super.handleSplitRequest(subtask, Integer.toString(subtask));
                }
            };
        }
        return new ContinuousFileSplitEnumerator(
                context,
                listing.create(),
                assigner,
                listing.roots().toArray(Path[]::new),
                state.getAlreadyProcessedPaths(),
                monitoring.getDiscoveryInterval().toMillis()) {
            @Override
            public void handleSplitRequest(int subtask, @Nullable String host) {
                super.handleSplitRequest(subtask, Integer.toString(subtask));
            }
        };
    }

    @Override
    public Optional<FileSourceSplit> getNext(@Nullable String requester) {
        int subtask = Integer.parseInt(Objects.requireNonNull(requester));
        Deque<FileSourceSplit> own = bySubtask.computeIfAbsent(subtask, first -> new ArrayDeque<>());
        List<FileSourceSplit> added = new ArrayList<>();
        while (!free.isEmpty() && (own.isEmpty() || hasRoom(own))) {
            added.add(free.getFirst());
            own.add(free.removeFirst());
        }
        if (!added.isEmpty()) {
            for (int attempt : context.registeredReadersOfAttempts()
                    .getOrDefault(subtask, Map.of())
                    .keySet()) {
                context.sendEventToSourceReader(subtask, attempt, new Reserved(added));
            }
        }
        return own.isEmpty()
                ? bySubtask.values().stream()
                        .max(Comparator.comparingInt(Deque::size))
                        .map(Deque::pollLast)
                : Optional.of(own.removeFirst());
    }

    @Override
    public void addSplits(Collection<FileSourceSplit> splits) {
        free.addAll(splits);
    }

    @Override
    public Collection<FileSourceSplit> remainingSplits() {
        List<FileSourceSplit> remaining = new ArrayList<>();
        bySubtask.values().forEach(remaining::addAll);
        remaining.addAll(free);
        return remaining;
    }

    /** Fewer are reserved as fewer are left, since one that is taken over is fetched twice. */
    private boolean hasRoom(Deque<FileSourceSplit> own) {
        return own.size() <= MOST_SPLITS
                && own.stream().skip(1).mapToLong(FileSourceSplit::length).sum() < MOST_BYTES
                && own.size() * (context.currentParallelism() - 1) < free.size();
    }
}
