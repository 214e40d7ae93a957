package io.github.simdjsonarrow.benchmarks.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.benchmarks.Checksums;
import io.github.simdjsonarrow.benchmarks.Contender;
import io.github.simdjsonarrow.benchmarks.data.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.factories.SerializationFormatFactory;
import org.apache.flink.table.runtime.connector.sink.SinkRuntimeProviderContext;
import org.apache.flink.table.runtime.connector.source.ScanRuntimeProviderContext;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.util.Collector;
import org.apache.flink.util.SimpleUserCodeClassLoader;
import org.apache.flink.util.UserCodeClassLoader;

/** A workload's lines as messages, put through a format one at a time as the Kafka connector does, with no broker. */
final class Messages {
    private static final ClassLoader LOADER = Messages.class.getClassLoader();

    private final Workload workload;
    private final DynamicTableFactory.Context table;
    private final DataType type;
    private final RowType rowType;
    private final List<byte[]> lines = new ArrayList<>();

    Messages(Workload workload) throws IOException {
        ResolvedSchema schema = Flink.resolve(workload);
        CatalogTable unresolved = CatalogTable.newBuilder()
                .schema(Schema.newBuilder().fromResolvedSchema(schema).build())
                .build();
        this.workload = workload;
        this.table = new FactoryUtil.DefaultDynamicTableContext(
                ObjectIdentifier.of("catalog", "database", Flink.INPUT),
                new ResolvedCatalogTable(unresolved, schema),
                Map.of(),
                new Configuration(),
                LOADER,
                true);
        this.type = schema.toPhysicalRowDataType();
        this.rowType = (RowType) type.getLogicalType();
        for (Path file : workload.files()) {
            try (BufferedReader reader =
                    new BufferedReader(new InputStreamReader(Input.of(file).open(0), UTF_8))) {
                reader.lines().forEach(line -> lines.add(line.getBytes(UTF_8)));
            }
        }
    }

    Contender decoding(Format format) throws Exception {
        DeserializationSchema<RowData> decoder = decoder(format);
        RowConsumer consumer = new RowConsumer(rowType);
        return Contender.timed(
                format.identifier(), () -> decode(decoder, lines, consumer), () -> checksums(decoder, lines));
    }

    Contender encoding(Format format, List<RowData> rows) throws Exception {
        SerializationSchema<RowData> encoder = FactoryUtil.discoverFactory(
                        LOADER, SerializationFormatFactory.class, format.identifier())
                .createEncodingFormat(table, Configuration.fromMap(format.options(workload)))
                .createRuntimeEncoder(new SinkRuntimeProviderContext(false), type);
        encoder.open(new Task());
        byte[][] last = new byte[1][];
        return Contender.timed(
                format.identifier(),
                () -> rows.forEach(row -> last[0] = encoder.serialize(row)),
                () -> checksums(
                        decoder(format.ours()),
                        rows.stream().map(encoder::serialize).toList()));
    }

    Contender decodingObjects(String name, DeserializationSchema<FlatEvent> decoder) throws Exception {
        decoder.open(new Task());
        FlatEvent[] last = new FlatEvent[1];
        return Contender.timed(name, () -> decode(decoder, lines, event -> last[0] = event), () -> {
            FlinkChecksums checksums = new FlinkChecksums(rowType);
            decode(decoder, lines, event -> checksums.accept(event.toRow()));
            return checksums.result();
        });
    }

    /** The rows in the binary form that they have after a shuffle, which neither format made. */
    List<RowData> rows(Format format) throws Exception {
        RowDataSerializer serializer = new RowDataSerializer(rowType);
        List<RowData> rows = new ArrayList<>();
        decode(
                decoder(format),
                lines,
                row -> rows.add(serializer.toBinaryRow(row).copy()));
        return rows;
    }

    private DeserializationSchema<RowData> decoder(Format format) throws Exception {
        DeserializationSchema<RowData> decoder = FactoryUtil.discoverFactory(
                        LOADER, DeserializationFormatFactory.class, format.identifier())
                .createDecodingFormat(table, Configuration.fromMap(format.options(workload)))
                .createRuntimeDecoder(ScanRuntimeProviderContext.INSTANCE, type);
        decoder.open(new Task());
        return decoder;
    }

    private Checksums checksums(DeserializationSchema<RowData> decoder, List<byte[]> messages) throws IOException {
        FlinkChecksums checksums = new FlinkChecksums(rowType);
        decode(decoder, messages, checksums);
        return checksums.result();
    }

    private static <T> void decode(DeserializationSchema<T> decoder, List<byte[]> messages, Consumer<T> rows)
            throws IOException {
        Collector<T> out = new Collector<>() {
            @Override
            public void collect(T row) {
                // With ignore-parse-errors, flink-json gives null for a broken message.
                if (row != null) {
                    rows.accept(row);
                }
            }

            @Override
            public void close() {}
        };
        for (byte[] message : messages) {
            decoder.deserialize(message, out);
        }
    }

    private static final class Task
            implements DeserializationSchema.InitializationContext, SerializationSchema.InitializationContext {
        @Override
        public MetricGroup getMetricGroup() {
            return new UnregisteredMetricsGroup();
        }

        @Override
        public UserCodeClassLoader getUserCodeClassLoader() {
            return SimpleUserCodeClassLoader.create(LOADER);
        }
    }
}
