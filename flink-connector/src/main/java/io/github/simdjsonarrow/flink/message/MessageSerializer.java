package io.github.simdjsonarrow.flink.message;

import io.github.simdjsonarrow.flink.row.RowWriter;
import io.github.simdjsonarrow.internal.connector.Engine;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Writes a row as one message. */
public final class MessageSerializer implements SerializationSchema<RowData> {
    private static final long serialVersionUID = 1L;

    private final RowWriter.Plan plan;

    private transient @Nullable RowWriter writer;

    public MessageSerializer(RowWriter.Plan plan) {
        // Not with the other options, since the filesystem connector makes a format of messages too and leaves it
        // unused.
        if (Engine.outputCodec(plan.options()).isPresent()) {
            throw new ValidationException(
                    "option compression is for files; for Kafka, set properties.compression.type");
        }
        this.plan = plan;
    }

    @Override
    public byte[] serialize(RowData row) {
        if (writer == null) {
            writer = plan.newWriter();
        }
        return writer.toMessage(row);
    }
}
