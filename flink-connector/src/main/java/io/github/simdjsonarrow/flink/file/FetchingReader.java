package io.github.simdjsonarrow.flink.file;

import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.SingleThreadMultiplexSourceReaderBase;
import org.apache.flink.connector.base.source.reader.fetcher.SingleThreadFetcherManager;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.FileSourceSplitState;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.apache.flink.table.data.RowData;

/**
 * Reads as Flink's reader of files does, and has the splits that are reserved for it fetched ahead. It keeps one thread
 * for all of them: Flink would start one for each, and can lose the last for good if the next has its rows at once.
 */
final class FetchingReader
        extends SingleThreadMultiplexSourceReaderBase<
                RecordAndPosition<RowData>, RowData, FileSourceSplit, FileSourceSplitState<FileSourceSplit>> {
    private final SplitInputs inputs;
    private final AtomicBoolean hasAllSplits;

    FetchingReader(SourceReaderContext context, BulkFormat<RowData, FileSourceSplit> format, SplitInputs inputs) {
        this(context, format, inputs, new AtomicBoolean());
    }

    private FetchingReader(
            SourceReaderContext context,
            BulkFormat<RowData, FileSourceSplit> format,
            SplitInputs inputs,
            AtomicBoolean hasAllSplits) {
        super(
                new SingleThreadFetcherManager<RecordAndPosition<RowData>, FileSourceSplit>(
                        () -> new SplitQueue(format, context.getConfiguration()), context.getConfiguration()) {
                    @Override
                    public boolean maybeShutdownFinishedFetchers() {
                        return hasAllSplits.get() && super.maybeShutdownFinishedFetchers();
                    }
                },
                FetchingReader::emit,
                context.getConfiguration(),
                context);
        this.inputs = inputs;
        this.hasAllSplits = hasAllSplits;
    }

    @Override
    public void start() {
        if (getNumberOfCurrentlyAssignedSplits() == 0) {
            context.sendSplitRequest();
        }
    }

    @Override
    public void handleSourceEvents(SourceEvent event) {
        if (event instanceof Reservations.Reserved reserved) {
            inputs.expect(reserved.splits());
        }
    }

    @Override
    public void notifyNoMoreSplits() {
        hasAllSplits.set(true);
        super.notifyNoMoreSplits();
    }

    @Override
    public void close() throws Exception {
        try (inputs) {
            super.close();
        }
    }

    @Override
    protected void onSplitFinished(Map<String, FileSourceSplitState<FileSourceSplit>> finished) {
        context.sendSplitRequest();
    }

    @Override
    protected FileSourceSplitState<FileSourceSplit> initializedState(FileSourceSplit split) {
        return new FileSourceSplitState<>(split);
    }

    @Override
    protected FileSourceSplit toSplitType(String id, FileSourceSplitState<FileSourceSplit> state) {
        return state.toFileSourceSplit();
    }

    private static void emit(
            RecordAndPosition<RowData> row, SourceOutput<RowData> output, FileSourceSplitState<FileSourceSplit> state) {
        output.collect(row.getRecord());
        state.setPosition(row.getOffset(), row.getRecordSkipCount());
    }
}
