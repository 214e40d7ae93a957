package io.github.simdjsonarrow.benchmarks.flink;

import java.util.Map;
import java.util.Set;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.logical.RowType;

/** A table that consumes every value, or takes its checksum, and tells the {@link Probe}. */
public final class MeasuringSink implements DynamicTableSinkFactory {
    private static final String IDENTIFIER = "measuring";
    private static final ConfigOption<Boolean> CHECKSUMS =
            ConfigOptions.key("checksums").booleanType().defaultValue(false);

    static Map<String, String> options(boolean checksums) {
        return Map.of("connector", IDENTIFIER, CHECKSUMS.key(), Boolean.toString(checksums));
    }

    @Override
    public String factoryIdentifier() {
        return IDENTIFIER;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of(CHECKSUMS);
    }

    @Override
    public DynamicTableSink createDynamicTableSink(Context context) {
        return new Table(
                (RowType) context.getPhysicalRowDataType().getLogicalType(),
                FactoryUtil.createTableFactoryHelper(this, context).getOptions().get(CHECKSUMS));
    }

    private record Table(RowType type, boolean checksums) implements DynamicTableSink {
        @Override
        public ChangelogMode getChangelogMode(ChangelogMode requested) {
            return requested;
        }

        @Override
        public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
            RowType rows = type;
            boolean checking = checksums;
            Sink<RowData> sink = task -> {
                if (!task.getTaskInfo().getTaskName().startsWith("Source")) {
                    throw new IllegalStateException(
                            "the sink is not chained to the source, so it cannot time the read");
                }
                return new Writer(rows, checking);
            };
            return SinkV2Provider.of(sink);
        }

        @Override
        public DynamicTableSink copy() {
            return this;
        }

        @Override
        public String asSummaryString() {
            return IDENTIFIER;
        }
    }

    private static final class Writer implements SinkWriter<RowData> {
        private final boolean checking;
        private final RowConsumer consumer;
        private final FlinkChecksums checksums;

        Writer(RowType type, boolean checking) {
            this.checking = checking;
            this.consumer = new RowConsumer(type);
            this.checksums = new FlinkChecksums(type);
            Probe.current().awaitQuiet();
            Probe.current().mark();
        }

        @Override
        public void write(RowData row, SinkWriter.Context context) {
            if (checking) {
                checksums.accept(row);
            } else {
                consumer.accept(row);
            }
        }

        @Override
        public void flush(boolean endOfInput) {
            Probe.current().mark();
        }

        @Override
        public void close() {
            Probe.current().add(checksums.result());
        }
    }
}
