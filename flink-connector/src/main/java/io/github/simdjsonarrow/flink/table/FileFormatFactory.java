package io.github.simdjsonarrow.flink.table;

import io.github.simdjsonarrow.flink.file.BufferedWriters;
import io.github.simdjsonarrow.flink.file.FileColumns;
import io.github.simdjsonarrow.flink.file.NdjsonBulkFormat;
import io.github.simdjsonarrow.flink.file.RowEstimate;
import io.github.simdjsonarrow.flink.option.FormatFactoryBase;
import io.github.simdjsonarrow.flink.option.TableSettings;
import io.github.simdjsonarrow.flink.row.RowForm;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.schema.Type;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.table.factories.BulkReaderFormatFactory;
import org.apache.flink.connector.file.table.factories.BulkWriterFormatFactory;
import org.apache.flink.connector.file.table.format.BulkDecodingFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.connector.format.FileBasedStatisticsReportableInputFormat;
import org.apache.flink.table.connector.format.ProjectableDecodingFormat;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.plan.stats.TableStats;
import org.apache.flink.table.types.DataType;

/** {@code 'format' = 'simdjson-arrow'} on the filesystem connector. */
public final class FileFormatFactory extends FormatFactoryBase
        implements BulkReaderFormatFactory, BulkWriterFormatFactory {
    @Override
    public BulkDecodingFormat<RowData> createDecodingFormat(
            DynamicTableFactory.Context context, ReadableConfig formatOptions) {
        return new Decoding(new TableSettings(context, formatOptions.toMap()), new AtomicBoolean());
    }

    @Override
    public EncodingFormat<BulkWriter.Factory<RowData>> createEncodingFormat(
            DynamicTableFactory.Context context, ReadableConfig formatOptions) {
        TableSettings settings = new TableSettings(context, formatOptions.toMap());

        return (InsertEncoding<BulkWriter.Factory<RowData>>)
                (sink, type) -> BufferedWriters.forTable(settings.writePlan(type), sink.isBounded());
    }

    /** It only notes that there are filters, because copies of a source with different ones share this object. */
    private record Decoding(TableSettings settings, AtomicBoolean filtered)
            implements BulkDecodingFormat<RowData>,
                    ProjectableDecodingFormat<BulkFormat<RowData, FileSourceSplit>>,
                    FileBasedStatisticsReportableInputFormat {
        @Override
        public BulkFormat<RowData, FileSourceSplit> createRuntimeDecoder(
                DynamicTableSource.Context context, DataType type, int[][] projection) {
            Type.Struct schema = settings.schema(type);
            Selection selection = new Selection(schema, projection);
            return new NdjsonBulkFormat(
                    settings.readPlan(schema, selection),
                    settings.resumption(filtered.get()),
                    selection,
                    settings.rowForm(),
                    FileColumns.NONE,
                    settings.splitsByDefault(),
                    context.createTypeInformation(Projection.of(projection).project(type)));
        }

        /** Only a sink's compaction asks without a projection. */
        @Override
        public BulkFormat<RowData, FileSourceSplit> createRuntimeDecoder(
                DynamicTableSource.Context context, DataType type) {
            ReadPlan plan = settings.readBackPlan(settings.schema(type));
            Selection all = new Selection(plan.table(), Projection.all(type).toNestedIndexes());
            return new NdjsonBulkFormat(
                    plan,
                    settings.resumption(false),
                    all,
                    RowForm.COLUMNAR,
                    FileColumns.NONE,
                    false,
                    context.createTypeInformation(type));
        }

        @Override
        public void applyFilters(List<ResolvedExpression> filters) {
            filtered.set(true);
        }

        @Override
        public TableStats reportStatistics(List<Path> files, DataType producedType) {
            return RowEstimate.ofPaths(files, settings.options());
        }

        @Override
        public ChangelogMode getChangelogMode() {
            return ChangelogMode.insertOnly();
        }
    }
}
