package io.github.simdjsonarrow.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.table.factories.BulkReaderFormatFactory;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.format.ProjectableDecodingFormat;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.factories.SerializationFormatFactory;
import org.apache.flink.table.runtime.connector.source.ScanRuntimeProviderContext;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.SimpleUserCodeClassLoader;
import org.apache.flink.util.UserCodeClassLoader;

/** A table's format as a connector gets it from Flink's factories, with no job around it. Its session is in Tokyo. */
final class DirectTable {
    private static final ClassLoader LOADER = DirectTable.class.getClassLoader();

    private final String format;
    private final DataType type;
    private final Configuration options;
    private final DynamicTableFactory.Context context;

    /** Each option is {@code key=value}, with no prefix. */
    DirectTable(String format, String columns, String... options) {
        this.format = format;
        this.type = DataTypes.of(LogicalTypeParser.parse("ROW<" + columns + "> NOT NULL", LOADER));
        this.options = Configuration.fromMap(Stream.of(options)
                .map(option -> option.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
        CatalogTable table = CatalogTable.newBuilder()
                .schema(Schema.newBuilder().fromRowDataType(type).build())
                .build();
        ResolvedSchema schema = ResolvedSchema.physical(DataType.getFieldNames(type), type.getChildren());
        context = new FactoryUtil.DefaultDynamicTableContext(
                ObjectIdentifier.of("c", "d", "t"),
                new ResolvedCatalogTable(table, schema),
                Map.of(),
                Configuration.fromMap(Map.of("table.local-time-zone", "Asia/Tokyo")),
                LOADER,
                true);
    }

    /** The rows of messages in which an apostrophe stands for a quote, as {@code +I[1, a]}. */
    List<String> read(String... messages) throws Exception {
        return read(decoding().createRuntimeDecoder(ScanRuntimeProviderContext.INSTANCE, type), messages);
    }

    List<String> read(int[][] projection, String... messages) throws Exception {
        return read(
                ((ProjectableDecodingFormat<DeserializationSchema<RowData>>) decoding())
                        .createRuntimeDecoder(ScanRuntimeProviderContext.INSTANCE, type, projection),
                messages);
    }

    List<String> readWith(String metadataKey, String... messages) throws Exception {
        DecodingFormat<DeserializationSchema<RowData>> decoding = decoding();
        decoding.applyReadableMetadata(List.of(metadataKey));
        return read(decoding.createRuntimeDecoder(ScanRuntimeProviderContext.INSTANCE, type), messages);
    }

    DeserializationSchema<RowData> deserializer() {
        return decoding().createRuntimeDecoder(ScanRuntimeProviderContext.INSTANCE, type);
    }

    SerializationSchema<RowData> serializer() {
        return FactoryUtil.discoverFactory(LOADER, SerializationFormatFactory.class, format)
                .createEncodingFormat(context, options)
                .createRuntimeEncoder(null, type);
    }

    @SuppressWarnings("unchecked")
    BulkFormat<RowData, FileSourceSplit> files() {
        return ((ProjectableDecodingFormat<BulkFormat<RowData, FileSourceSplit>>)
                        FactoryUtil.discoverFactory(LOADER, BulkReaderFormatFactory.class, format)
                                .createDecodingFormat(context, options))
                .createRuntimeDecoder(
                        ScanRuntimeProviderContext.INSTANCE,
                        type,
                        Projection.all(type).toNestedIndexes());
    }

    /** Passes messages through a copy of a deserializer, as a task would. */
    static <T> List<T> deserialize(DeserializationSchema<T> original, String... messages) throws Exception {
        DeserializationSchema<T> copy = InstantiationUtil.clone(original);
        copy.open(new DeserializationSchema.InitializationContext() {
            @Override
            public MetricGroup getMetricGroup() {
                return new UnregisteredMetricsGroup();
            }

            @Override
            public UserCodeClassLoader getUserCodeClassLoader() {
                return SimpleUserCodeClassLoader.create(LOADER);
            }
        });
        List<T> elements = new ArrayList<>();
        for (String message : messages) {
            copy.deserialize(
                    message == null ? null : message.replace('\'', '"').getBytes(UTF_8), new ListCollector<>(elements));
        }
        return elements;
    }

    static DataStructureConverter<Object, Object> toRows(TypeInformation<RowData> produced) {
        DataStructureConverter<Object, Object> converter = DataStructureConverters.getConverter(
                DataTypes.of(((InternalTypeInfo<RowData>) produced).toLogicalType()));
        converter.open(LOADER);
        return converter;
    }

    private DecodingFormat<DeserializationSchema<RowData>> decoding() {
        return FactoryUtil.discoverFactory(LOADER, DeserializationFormatFactory.class, format)
                .createDecodingFormat(context, options);
    }

    private static List<String> read(DeserializationSchema<RowData> decoder, String... messages) throws Exception {
        DataStructureConverter<Object, Object> rows = toRows(decoder.getProducedType());
        return deserialize(decoder, messages).stream()
                .map(row -> rows.toExternal(row).toString())
                .toList();
    }
}
