package io.github.simdjsonarrow.flink.changelog;

import io.github.simdjsonarrow.flink.message.MessageDeserializer;
import io.github.simdjsonarrow.flink.message.MessageSerializer;
import io.github.simdjsonarrow.flink.row.GenericRows;
import io.github.simdjsonarrow.flink.row.RowKinds;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.decode.ChangeLog;
import io.github.simdjsonarrow.internal.decode.ChangedRows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.connector.format.ProjectableDecodingFormat;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.SerializationFormatFactory;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/** A change log on Kafka and any other connector of single messages. */
public abstract sealed class ChangeMessages extends ChangeLogFactory
        implements DeserializationFormatFactory, SerializationFormatFactory {
    /** {@code debezium-simdjson-arrow}. */
    public static final class Debezium extends ChangeMessages {
        public Debezium() {
            super(Envelope.DEBEZIUM);
        }
    }

    /** {@code canal-simdjson-arrow}. */
    public static final class Canal extends ChangeMessages {
        public Canal() {
            super(Envelope.CANAL);
        }
    }

    /** {@code maxwell-simdjson-arrow}. */
    public static final class Maxwell extends ChangeMessages {
        public Maxwell() {
            super(Envelope.MAXWELL);
        }
    }

    /** {@code ogg-simdjson-arrow}. */
    public static final class Ogg extends ChangeMessages {
        public Ogg() {
            super(Envelope.OGG);
        }
    }

    private ChangeMessages(Envelope envelope) {
        super(envelope);
    }

    @Override
    public final DecodingFormat<DeserializationSchema<RowData>> createDecodingFormat(
            DynamicTableFactory.Context context, ReadableConfig formatOptions) {
        return new Decoding(settings(context, formatOptions));
    }

    @Override
    public final EncodingFormat<SerializationSchema<RowData>> createEncodingFormat(
            DynamicTableFactory.Context context, ReadableConfig formatOptions) {
        ChangeLogSettings settings = settings(context, formatOptions).forWriting();
        return (ChangeEncoding<SerializationSchema<RowData>>)
                (sink, type) -> new MessageSerializer(settings.writePlan(type));
    }

    private static MessageDeserializer.Elements<RowData> changedRows(Selection selection, RowType type) {
        return () -> {
            GenericRows copier = new GenericRows(selection, type);
            return (columns, out) -> {
                ChangedRows rows = ChangeLog.rowsIn(columns);
                for (int row = 0; row < rows.count(); row++) {
                    GenericRowData copy = copier.copy(rows.columns(), rows.image(row));
                    out.add(RowKinds.mark(copy, rows.kind(row)));
                    if (rows.kind(row) == ChangedRows.Kind.UPDATE_BEFORE) {
                        row++;
                        out.add(RowKinds.mark(
                                copier.copyBeside(copy, rows.image(row - 1), rows.image(row)), rows.kind(row)));
                    }
                }
            };
        };
    }

    private static final class Decoding implements ProjectableDecodingFormat<DeserializationSchema<RowData>> {
        private final ChangeLogSettings settings;
        private List<Envelope.Metadata> metadata = List.of();

        Decoding(ChangeLogSettings settings) {
            this.settings = settings;
        }

        @Override
        public DeserializationSchema<RowData> createRuntimeDecoder(
                DynamicTableSource.Context context, DataType type, int[][] projection) {
            ChangeLogSettings.Reading reading = settings.reading(type, projection, metadata);
            return new MessageDeserializer<>(
                    settings.table.tableName(),
                    reading.plan(),
                    changedRows(reading.selection(), (RowType)
                            reading.producedType().getLogicalType()),
                    context.createTypeInformation(reading.producedType()));
        }

        @Override
        public Map<String, DataType> listReadableMetadata() {
            Map<String, DataType> types = new LinkedHashMap<>();
            settings.envelope.metadata().forEach(column -> types.put(column.key(), column.type()));
            return types;
        }

        @Override
        public void applyReadableMetadata(List<String> keys) {
            metadata = keys.stream()
                    .flatMap(key -> settings.envelope.metadata().stream()
                            .filter(column -> column.key().equals(key)))
                    .toList();
        }

        @Override
        public boolean supportsNestedProjection() {
            return true;
        }

        @Override
        public ChangelogMode getChangelogMode() {
            return ChangelogMode.all();
        }
    }
}
