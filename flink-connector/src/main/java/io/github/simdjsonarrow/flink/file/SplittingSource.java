package io.github.simdjsonarrow.flink.file;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.connector.source.DynamicParallelismInference;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.file.src.AbstractFileSource;
import org.apache.flink.connector.file.src.ContinuousEnumerationSettings;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.FileSourceSplitSerializer;
import org.apache.flink.connector.file.src.PendingSplitsCheckpoint;
import org.apache.flink.connector.file.table.LimitableBulkFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Flink's file source with our own splits, and with the metric group that a format alone never sees. */
public final class SplittingSource extends AbstractFileSource<RowData, FileSourceSplit>
        implements DynamicParallelismInference {
    private static final long serialVersionUID = 1L;

    private final FileListing listing;
    private final NdjsonBulkFormat format;
    private final @Nullable Long limit;

    /** With an interval it monitors the listing for new files, which must then not be split. */
    public SplittingSource(
            Path root,
            FileListing listing,
            NdjsonBulkFormat format,
            @Nullable Long limit,
            @Nullable Duration interval) {
        super(
                new Path[] {root},
                listing,
                FileSource.DEFAULT_SPLIT_ASSIGNER,
                format,
                interval == null ? null : new ContinuousEnumerationSettings(interval));
        this.listing = listing;
        this.format = format;
        this.limit = limit;
    }

    @Override
    public SourceReader<RowData, FileSourceSplit> createReader(SourceReaderContext context) {
        NdjsonBulkFormat own = format.countingIn(context.metricGroup());
        return new FetchingReader(context, LimitableBulkFormat.create(own, limit), own.inputs());
    }

    @Override
    public SplitEnumerator<FileSourceSplit, PendingSplitsCheckpoint<FileSourceSplit>> createEnumerator(
            SplitEnumeratorContext<FileSourceSplit> context) {
        if (!isInStore()) {
            return super.createEnumerator(context);
        }
        List<FileSourceSplit> splits = splits();
        List<Path> seen = splits.stream().map(FileSourceSplit::path).toList();
        return restoreEnumerator(context, PendingSplitsCheckpoint.fromCollectionSnapshot(splits, seen));
    }

    @Override
    public SplitEnumerator<FileSourceSplit, PendingSplitsCheckpoint<FileSourceSplit>> restoreEnumerator(
            SplitEnumeratorContext<FileSourceSplit> context, PendingSplitsCheckpoint<FileSourceSplit> state) {
        return isInStore()
                ? Reservations.enumerator(context, state, listing, getContinuousEnumerationSettings())
                : super.restoreEnumerator(context, state);
    }

    @Override
    public SimpleVersionedSerializer<FileSourceSplit> getSplitSerializer() {
        return new SimpleVersionedSerializer<>() {
            @Override
            public int getVersion() {
                return FileSourceSplitSerializer.INSTANCE.getVersion();
            }

            @Override
            public byte[] serialize(FileSourceSplit split) throws IOException {
                return FileSourceSplitSerializer.INSTANCE.serialize(split);
            }

            @Override
            public FileSourceSplit deserialize(int version, byte[] bytes) throws IOException {
                return Position.upgraded(FileSourceSplitSerializer.INSTANCE.deserialize(version, bytes));
            }
        };
    }

    @Override
    public int inferParallelism(DynamicParallelismInference.Context context) {
        return Math.max(1, Math.min(splits().size(), context.getParallelismInferenceUpperBound()));
    }

    private boolean isInStore() {
        return listing.roots().stream().anyMatch(SplitInputs::isInStore);
    }

    private List<FileSourceSplit> splits() {
        try {
            return listing.splits();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
