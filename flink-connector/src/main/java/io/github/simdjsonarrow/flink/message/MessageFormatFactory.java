package io.github.simdjsonarrow.flink.message;

import io.github.simdjsonarrow.flink.option.FormatFactoryBase;
import io.github.simdjsonarrow.flink.option.TableSettings;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.schema.Type;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.connector.format.ProjectableDecodingFormat;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.SerializationFormatFactory;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/** {@code 'format' = 'simdjson-arrow'} on Kafka and any other connector of single messages. */
public final class MessageFormatFactory extends FormatFactoryBase
        implements DeserializationFormatFactory, SerializationFormatFactory {
    @Override
    public DecodingFormat<DeserializationSchema<RowData>> createDecodingFormat(
            DynamicTableFactory.Context context, ReadableConfig formatOptions) {
        return new Decoding(new TableSettings(context, formatOptions.toMap()));
    }

    @Override
    public EncodingFormat<SerializationSchema<RowData>> createEncodingFormat(
            DynamicTableFactory.Context context, ReadableConfig formatOptions) {
        TableSettings settings = new TableSettings(context, formatOptions.toMap());
        return (InsertEncoding<SerializationSchema<RowData>>)
                (sink, type) -> new MessageSerializer(settings.writePlan(type));
    }

    private record Decoding(TableSettings settings)
            implements ProjectableDecodingFormat<DeserializationSchema<RowData>> {
        @Override
        public DeserializationSchema<RowData> createRuntimeDecoder(
                DynamicTableSource.Context context, DataType type, int[][] projection) {
            Type.Struct schema = settings.schema(type);
            Selection selection = new Selection(schema, projection);
            DataType produced = Projection.of(projection).project(type);
            return new MessageDeserializer<>(
                    settings.tableName(),
                    settings.readPlan(schema, selection),
                    MessageDeserializer.rows(selection, (RowType) produced.getLogicalType(), row -> row),
                    context.createTypeInformation(produced));
        }

        @Override
        public boolean supportsNestedProjection() {
            return true;
        }

        @Override
        public ChangelogMode getChangelogMode() {
            return ChangelogMode.insertOnly();
        }
    }
}
