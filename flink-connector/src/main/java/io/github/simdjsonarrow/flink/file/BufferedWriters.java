package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.flink.row.RowWriter;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.io.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.table.data.RowData;

/** Writes files a buffer at a time, which suits a bounded job, and is the only way to compress them. */
public sealed class BufferedWriters implements BulkWriter.Factory<RowData> permits RollingEncoder {
    private static final long serialVersionUID = 1L;
    private static final int BUFFER_BYTES = 64 << 10;

    final RowWriter.Plan plan;

    public BufferedWriters(RowWriter.Plan plan) {
        this.plan = plan;
    }

    /** What a table's sink writes with. In a stream that is an encoder, unless the files are compressed. */
    public static BufferedWriters forTable(RowWriter.Plan plan, boolean isBounded) {
        return isBounded || Engine.outputCodec(plan.options()).isPresent()
                ? new BufferedWriters(plan)
                : new RollingEncoder(plan);
    }

    @Override
    public final BulkWriter<RowData> create(FSDataOutputStream file) throws IOException {
        // Flink closes the file itself, to commit it.
        OutputStream kept = CloseShieldOutputStream.wrap(file);
        Optional<Compression> codec = Engine.outputCodec(plan.options());
        OutputStream out = codec.isPresent() ? codec.get().compress(kept) : kept;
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
                out.close();
            }
        };
    }
}
