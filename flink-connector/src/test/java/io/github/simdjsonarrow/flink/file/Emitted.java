package io.github.simdjsonarrow.flink.file;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.table.data.RowData;

/** A row's first column, or -1 for null, and the position that Flink would store after it. */
record Emitted(int id, CheckpointedPosition position) {
    static List<FileSourceSplit> splits(Path file, long splitBytes) throws IOException {
        return new FileListing(List.of(new org.apache.flink.core.fs.Path(file.toUri())), null, splitBytes).splits();
    }

    /** Drives a format as Flink's source reader does. */
    static List<Emitted> read(BulkFormat<RowData, FileSourceSplit> format, FileSourceSplit split) throws IOException {
        List<Emitted> rows = new ArrayList<>();
        try (BulkFormat.Reader<RowData> reader = split.getReaderPosition().isPresent()
                ? format.restoreReader(new Configuration(), split)
                : format.createReader(new Configuration(), split)) {
            for (var batch = reader.readBatch(); batch != null; batch = reader.readBatch()) {
                for (var next = batch.next(); next != null; next = batch.next()) {
                    rows.add(new Emitted(
                            next.getRecord().isNullAt(0) ? -1 : next.getRecord().getInt(0),
                            new CheckpointedPosition(next.getOffset(), next.getRecordSkipCount())));
                }
                batch.releaseBatch();
            }
        }
        return rows;
    }

    static List<Integer> ids(List<Emitted> rows) {
        return rows.stream().map(Emitted::id).toList();
    }
}
