package io.github.simdjsonarrow.flink.changelog;

import io.github.simdjsonarrow.flink.file.BufferedWriters;
import io.github.simdjsonarrow.flink.file.ChangeLogBulkFormat;
import io.github.simdjsonarrow.flink.row.RowForm;
import java.util.List;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.table.factories.BulkReaderFormatFactory;
import org.apache.flink.connector.file.table.factories.BulkWriterFormatFactory;
import org.apache.flink.connector.file.table.format.BulkDecodingFormat;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.connector.format.ProjectableDecodingFormat;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.types.DataType;

/** A change log on the filesystem connector. */
public abstract sealed class ChangeFiles extends ChangeLogFactory
        implements BulkReaderFormatFactory, BulkWriterFormatFactory {
    /** {@code debezium-simdjson-arrow}. */
    public static final class Debezium extends ChangeFiles {
        public Debezium() {
            super(Envelope.DEBEZIUM);
        }
    }

    /** {@code canal-simdjson-arrow}. */
    public static final class Canal extends ChangeFiles {
        public Canal() {
            super(Envelope.CANAL);
        }
    }

    /** {@code maxwell-simdjson-arrow}. */
    public static final class Maxwell extends ChangeFiles {
        public Maxwell() {
            super(Envelope.MAXWELL);
        }
    }

    /** {@code ogg-simdjson-arrow}. */
    public static final class Ogg extends ChangeFiles {
        public Ogg() {
            super(Envelope.OGG);
        }
    }

    private ChangeFiles(Envelope envelope) {
        super(envelope);
    }

    @Override
    public final BulkDecodingFormat<RowData> createDecodingFormat(
            DynamicTableFactory.Context context, ReadableConfig formatOptions) {
        return new Decoding(settings(context, formatOptions));
    }

    @Override
    public final EncodingFormat<BulkWriter.Factory<RowData>> createEncodingFormat(
            DynamicTableFactory.Context context, ReadableConfig formatOptions) {
        ChangeLogSettings settings = settings(context, formatOptions).forWriting();
        return (ChangeEncoding<BulkWriter.Factory<RowData>>)
                (sink, type) -> BufferedWriters.forTable(settings.writePlan(type), sink.isBounded());
    }

    private record Decoding(ChangeLogSettings settings)
            implements BulkDecodingFormat<RowData>, ProjectableDecodingFormat<BulkFormat<RowData, FileSourceSplit>> {
        @Override
        public BulkFormat<RowData, FileSourceSplit> createRuntimeDecoder(
                DynamicTableSource.Context context, DataType type, int[][] projection) {
            return format(context, settings.reading(type, projection, List.of()), settings.table.rowForm());
        }

        /** Only a sink's compaction asks without a projection. */
        @Override
        public BulkFormat<RowData, FileSourceSplit> createRuntimeDecoder(
                DynamicTableSource.Context context, DataType type) {
            return format(context, settings.readingBack(type), RowForm.COLUMNAR);
        }

        @Override
        public ChangelogMode getChangelogMode() {
            return ChangelogMode.all();
        }

        private static ChangeLogBulkFormat format(
                DynamicTableSource.Context context, ChangeLogSettings.Reading reading, RowForm form) {
            return new ChangeLogBulkFormat(
                    reading.plan(), reading.selection(), form, context.createTypeInformation(reading.producedType()));
        }
    }
}
