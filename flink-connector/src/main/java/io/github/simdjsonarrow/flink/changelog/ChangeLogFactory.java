package io.github.simdjsonarrow.flink.changelog;

import io.github.simdjsonarrow.flink.option.FormatOptions;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.FormatFactory;

/** The identifier and options that a change log's file and message formats share. */
abstract class ChangeLogFactory implements FormatFactory {
    private final Envelope envelope;

    ChangeLogFactory(Envelope envelope) {
        this.envelope = envelope;
    }

    @Override
    public final String factoryIdentifier() {
        return envelope.identifier();
    }

    @Override
    public final Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public final Set<ConfigOption<?>> optionalOptions() {
        return Stream.concat(FormatOptions.ALL.stream(), envelope.options().stream())
                .collect(Collectors.toSet());
    }

    final ChangeLogSettings settings(DynamicTableFactory.Context context, ReadableConfig formatOptions) {
        return new ChangeLogSettings(envelope, context, formatOptions);
    }

    /** An encoding format for every kind of row. */
    interface ChangeEncoding<T> extends EncodingFormat<T> {
        @Override
        default ChangelogMode getChangelogMode() {
            return ChangelogMode.all();
        }
    }
}
