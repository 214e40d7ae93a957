package io.github.simdjsonarrow.flink.file;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsChange;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.impl.FileRecords;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Gives the batches of a reader's splits, one split after another, on the thread that Flink keeps for that. */
final class SplitQueue
        implements org.apache.flink.connector.base.source.reader.splitreader.SplitReader<
                RecordAndPosition<RowData>, FileSourceSplit> {
    private final BulkFormat<RowData, FileSourceSplit> format;
    private final Configuration configuration;
    private final Queue<FileSourceSplit> splits = new ArrayDeque<>();
    /** Of the first split. */
    private BulkFormat.@Nullable Reader<RowData> reader;

    SplitQueue(BulkFormat<RowData, FileSourceSplit> format, Configuration configuration) {
        this.format = format;
        this.configuration = configuration;
    }

    @Override
    public RecordsWithSplitIds<RecordAndPosition<RowData>> fetch() throws IOException {
        FileSourceSplit split = splits.element();
        if (reader == null) {
            reader = split.getReaderPosition().isPresent()
                    ? format.restoreReader(configuration, split)
                    : format.createReader(configuration, split);
        }
        BulkFormat.RecordIterator<RowData> batch = reader.readBatch();
        if (batch != null) {
            return FileRecords.forRecords(split.splitId(), batch);
        }
        close();
        return FileRecords.finishedSplit(splits.remove().splitId());
    }

    @Override
    public void handleSplitsChanges(SplitsChange<FileSourceSplit> added) {
        splits.addAll(added.splits());
    }

    @Override
    public void wakeUp() {}

    @Override
    public void close() throws IOException {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}
