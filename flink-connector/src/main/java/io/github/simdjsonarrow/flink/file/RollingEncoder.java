package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.flink.row.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.flink.api.common.serialization.Encoder;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Writes a row at a time. The file sink takes any writer factory that is also an {@link Encoder} for a row format, and
 * then rolls files by size and time, where it would roll a bulk format's at every checkpoint.
 */
public final class RollingEncoder extends BufferedWriters implements Encoder<RowData> {
    private static final long serialVersionUID = 1L;

    private transient @Nullable RowWriter writer;

    public RollingEncoder(RowWriter.Plan plan) {
        super(plan);
    }

    @Override
    public void encode(RowData row, OutputStream out) throws IOException {
        if (writer == null) {
            writer = plan.newWriter();
        }
        writer.addLine(row);
        writer.drainTo(out);
    }
}
