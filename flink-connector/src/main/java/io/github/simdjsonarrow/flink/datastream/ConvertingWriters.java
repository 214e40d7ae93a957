package io.github.simdjsonarrow.flink.datastream;

import java.io.IOException;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.table.data.RowData;

/** Writes each element to a file as its row. */
record ConvertingWriters<T>(BulkWriter.Factory<RowData> rows, Conversion<T> conversion)
        implements BulkWriter.Factory<T> {
    @Override
    public BulkWriter<T> create(FSDataOutputStream file) throws IOException {
        BulkWriter<RowData> writer = rows.create(file);
        return new BulkWriter<>() {
            @Override
            public void addElement(T element) throws IOException {
                writer.addElement(conversion.toRow(element));
            }

            @Override
            public void flush() throws IOException {
                writer.flush();
            }

            @Override
            public void finish() throws IOException {
                writer.finish();
            }
        };
    }
}
