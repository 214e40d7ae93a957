package io.github.simdjsonarrow.flink.file;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.table.data.RowData;

/** Flink's reader of files, which also has the splits that are reserved for it fetched ahead. */
record FetchingReader(SourceReader<RowData, FileSourceSplit> reader, SplitInputs inputs)
        implements SourceReader<RowData, FileSourceSplit> {
    @Override
    public void handleSourceEvents(SourceEvent event) {
        if (event instanceof Reservations.Reserved reserved) {
            inputs.expect(reserved.splits());
        }
    }

    @Override
    public void close() throws Exception {
        try (inputs) {
            reader.close();
        }
    }

    @Override
    public void start() {
        reader.start();
    }

    @Override
    public InputStatus pollNext(ReaderOutput<RowData> output) throws Exception {
        return reader.pollNext(output);
    }

    @Override
    public List<FileSourceSplit> snapshotState(long checkpoint) {
        return reader.snapshotState(checkpoint);
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return reader.isAvailable();
    }

    @Override
    public void addSplits(List<FileSourceSplit> splits) {
        reader.addSplits(splits);
    }

    @Override
    public void notifyNoMoreSplits() {
        reader.notifyNoMoreSplits();
    }

    @Override
    public void pauseOrResumeSplits(Collection<String> toPause, Collection<String> toResume) {
        reader.pauseOrResumeSplits(toPause, toResume);
    }
}
