package io.github.simdjsonarrow.flink.table;

import io.github.simdjsonarrow.flink.file.FileColumns;
import io.github.simdjsonarrow.flink.file.FileColumns.Metadata;
import io.github.simdjsonarrow.flink.file.NdjsonBulkFormat;
import io.github.simdjsonarrow.flink.file.RowEstimate;
import io.github.simdjsonarrow.flink.file.SplittingSource;
import io.github.simdjsonarrow.flink.option.FormatOptions;
import io.github.simdjsonarrow.flink.option.TableSettings;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.filter.RowFilter;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.connector.file.table.FileSystemConnectorOptions;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceProvider;
import org.apache.flink.table.connector.source.abilities.SupportsFilterPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsLimitPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsPartitionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsStatisticReport;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.plan.stats.TableStats;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** Takes what the planner pushes down, and builds the splitting source from it. */
final class NdjsonTableSource
        implements ScanTableSource,
                SupportsProjectionPushDown,
                SupportsFilterPushDown,
                SupportsLimitPushDown,
                SupportsPartitionPushDown,
                SupportsReadingMetadata,
                SupportsStatisticReport {
    private final FileTable table;
    private final TableSettings settings;

    private int[][] projection;
    private DataType producedType;
    private List<Metadata> metadata = List.of();
    private List<RowFilter> filters = List.of();
    private @Nullable Set<Map<String, String>> partitions;
    private @Nullable Long limit;

    NdjsonTableSource(FileTable table, TableSettings settings) {
        this.table = table;
        this.settings = settings;
        this.projection = Projection.all(table.physicalType()).toNestedIndexes();
        this.producedType = table.physicalType();
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
        List<DataTypes.Field> columns = DataType.getFields(table.physicalType());
        List<String> recordNames = DataType.getFieldNames(table.recordType());
        List<int[]> paths = new ArrayList<>();
        List<FileColumns.Partition> fromFolders = new ArrayList<>();
        List<Integer> positions = new ArrayList<>();
        for (int[] path : projection) {
            DataTypes.Field column = columns.get(path[0]);
            if (table.partitionKeys().contains(column.getName())) {
                fromFolders.add(new FileColumns.Partition(column.getName(), column.getDataType()));
                positions.add(-fromFolders.size());
            } else {
                int[] inRecord = path.clone();
                inRecord[0] = recordNames.indexOf(column.getName());
                positions.add(paths.size());
                paths.add(inRecord);
            }
        }
        for (int count = 1; count <= metadata.size(); count++) {
            positions.add(-fromFolders.size() - count);
        }
        Type.Struct schema = settings.schema(table.recordType());
        Selection selection = new Selection(schema, paths.toArray(int[][]::new));
        NdjsonBulkFormat format = new NdjsonBulkFormat(
                settings.readPlan(schema, selection).withFilters(filtersOn(selection.schema())),
                settings.resumption(false),
                selection,
                settings.rowForm(),
                new FileColumns(fromFolders, table.nullPartition(), metadata, positions),
                true,
                context.createTypeInformation(producedType));
        return SourceProvider.of(new SplittingSource(
                table.root(),
                table.listing(partitions),
                format,
                limit,
                table.monitorInterval().orElse(null)));
    }

    @Override
    public boolean supportsNestedProjection() {
        return true;
    }

    @Override
    public void applyProjection(int[][] projectedFields, DataType producedDataType) {
        projection = projectedFields;
        producedType = producedDataType;
    }

    /** Flink still checks every filter; ours only spare the decoding of rows that it would drop. */
    @Override
    public Result applyFilters(List<ResolvedExpression> expressions) {
        Filters known = new Filters(filterable());
        List<ResolvedExpression> accepted = expressions.stream()
                .filter(expression -> known.of(expression).isPresent())
                .toList();
        filters = accepted.stream()
                .flatMap(expression -> known.of(expression).stream())
                .toList();
        return Result.of(accepted, expressions);
    }

    @Override
    public void applyLimit(long rows) {
        limit = rows;
    }

    @Override
    public Optional<List<Map<String, String>>> listPartitions() {
        return Optional.of(List.copyOf(table.partitions().values()));
    }

    @Override
    public void applyPartitions(List<Map<String, String>> remaining) {
        partitions = new HashSet<>(remaining);
    }

    @Override
    public Map<String, DataType> listReadableMetadata() {
        Map<String, DataType> types = new LinkedHashMap<>();
        Arrays.stream(Metadata.values()).forEach(column -> types.put(column.key(), column.type()));
        return types;
    }

    @Override
    public void applyReadableMetadata(List<String> keys, DataType producedDataType) {
        metadata = keys.stream().map(Metadata::named).toList();
        producedType = producedDataType;
    }

    @Override
    public TableStats reportStatistics() {
        if (table.monitorInterval().isPresent()
                || table.options().get(FileSystemConnectorOptions.SOURCE_REPORT_STATISTICS)
                        == FileSystemConnectorOptions.FileStatisticsType.NONE) {
            return TableStats.UNKNOWN;
        }
        try {
            TableStats all = RowEstimate.of(table.listing(partitions).files(), settings.options());
            return limit != null && all.getRowCount() > limit ? new TableStats(limit) : all;
        } catch (IOException e) {
            return TableStats.UNKNOWN;
        }
    }

    @Override
    public ChangelogMode getChangelogMode() {
        return ChangelogMode.insertOnly();
    }

    @Override
    public DynamicTableSource copy() {
        NdjsonTableSource copy = new NdjsonTableSource(table, settings);
        copy.projection = projection;
        copy.producedType = producedType;
        copy.metadata = metadata;
        copy.filters = filters;
        copy.partitions = partitions;
        copy.limit = limit;
        return copy;
    }

    @Override
    public String asSummaryString() {
        return FormatOptions.IDENTIFIER;
    }

    /** The records' top-level columns that go by their own names, which a projected nested field may otherwise take. */
    private List<Field> filterable() {
        List<String> declared = DataType.getFieldNames(table.physicalType());
        List<String> produced = DataType.getFieldNames(producedType);
        Set<String> names = IntStream.range(0, projection.length)
                .filter(index -> projection[index].length == 1
                        && declared.get(projection[index][0]).equals(produced.get(index)))
                .mapToObj(produced::get)
                .collect(Collectors.toSet());
        return settings.schema(table.recordType()).fields().stream()
                .filter(field -> names.contains(field.name()))
                .toList();
    }

    /** The planner may have simplified a filter away, and then its column too. */
    private List<RowFilter> filtersOn(Type.Struct selected) {
        return filters.stream()
                .filter(filter -> selected.fields().stream()
                        .anyMatch(field -> field.name().equals(filter.column())))
                .toList();
    }
}
