package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.flink.row.RowWriter;
import java.io.IOException;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.table.data.RowData;

/** Writes files a buffer at a time, which suits a bounded job. */
public sealed class BufferedWriters implements BulkWriter.Factory<RowData> permits RollingEncoder {
    private static final long serialVersionUID = 1L;
    private static final int BUFFER_BYTES = 64 << 10;

    final RowWriter.Plan plan;

    public BufferedWriters(RowWriter.Plan plan) {
        this.plan = plan;
    }

    @Override
    public final BulkWriter<RowData> create(FSDataOutputStream out) {
        RowWriter writer = plan.newWriter();
        return new BulkWriter<>() {
            @Override
            public void addElement(RowData row) throws IOException {
                if (writer.addLine(row) >= BUFFER_BYTES) {
                    flush();
                }
            }

            @Override
            public void flush() throws IOException {
                writer.drainTo(out);
            }

            @Override
            public void finish() throws IOException {
                flush();
            }
        };
    }
}
