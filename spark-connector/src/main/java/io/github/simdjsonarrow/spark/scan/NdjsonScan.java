package io.github.simdjsonarrow.spark.scan;

import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.spark.NdjsonSource;
import io.github.simdjsonarrow.spark.RecordMetric;
import io.github.simdjsonarrow.spark.io.Inputs;
import io.github.simdjsonarrow.spark.option.Settings;
import io.github.simdjsonarrow.spark.read.FileMetadata;
import io.github.simdjsonarrow.spark.read.NdjsonReaderFactory;
import io.github.simdjsonarrow.spark.read.ScanPlan;
import io.github.simdjsonarrow.spark.read.TaskParts;
import io.github.simdjsonarrow.spark.types.Scala;
import io.github.simdjsonarrow.spark.types.SparkTypes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.execution.datasources.v2.FileScan;
import org.apache.spark.sql.execution.datasources.v2.json.JsonScan;
import org.apache.spark.sql.internal.connector.SupportsMetadata;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** One read of a table: Spark's own planning of splits, with dynamic partition pruning, metadata and metrics added. */
final class NdjsonScan implements Batch, SupportsRuntimeV2Filtering, SupportsMetadata {
    private final HadoopFsRelation relation;
    private final Settings settings;
    private final StructType data;
    private final StructType metadata;
    private final List<Filter> pushedFilters;
    private final ReadPlan plan;
    private final Configuration hadoop;
    private final Inputs inputs;
    private final FileScan files;
    private volatile FileScan prunedFiles;
    private @Nullable PartitionReaderFactory readers;

    /**
     * The scan gives all the partition columns, wanted or not. Filters on partitions are applied exactly, and those on
     * data and metadata only save work.
     */
    NdjsonScan(
            HadoopFsRelation relation,
            StructType wanted,
            List<Expression> partitionFilters,
            List<Expression> dataFilters) {
        Set<String> partitions = Set.of(relation.partitionSchema().fieldNames());
        this.relation = relation;
        this.settings = new Settings(relation.sparkSession(), Scala.toJava(relation.options()));
        this.data = select(wanted, field -> !FileMetadata.has(field) && !partitions.contains(field.name()));
        this.metadata = select(wanted, FileMetadata::has);
        this.pushedFilters = new PushedFilters(data).testable(dataFilters);
        this.plan = ScanPlan.readPlan(settings, relation.dataSchema(), data, pushedFilters);
        this.hadoop = settings.hadoop();
        this.inputs = new Inputs(hadoop);
        this.files = new Listing(partitionFilters, dataFilters);
        this.prunedFiles = files;
    }

    private static StructType select(StructType columns, java.util.function.Predicate<StructField> kind) {
        return new StructType(Stream.of(columns.fields()).filter(kind).toArray(StructField[]::new));
    }

    @Override
    public StructType readSchema() {
        return SparkTypes.concatenate(data, relation.partitionSchema(), metadata);
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    @Override
    public ColumnarSupportMode columnarSupportMode() {
        return SparkTypes.suitsBatches(readSchema()) ? ColumnarSupportMode.SUPPORTED : ColumnarSupportMode.UNSUPPORTED;
    }

    @Override
    public InputPartition[] planInputPartitions() {
        InputPartition[] tasks = prunedFiles.planInputPartitions();
        TaskParts.addTo(tasks, relation.location());
        return tasks;
    }

    /** Made once, since each copy of the physical plan asks, and making it broadcasts Hadoop's settings. */
    @Override
    public synchronized PartitionReaderFactory createReaderFactory() {
        if (readers == null) {
            readers = new NdjsonReaderFactory(
                    new ScanPlan(plan, data, relation.partitionSchema(), metadata, settings.broadcast(hadoop)),
                    settings.fileOptions());
        }
        return readers;
    }

    @Override
    public NamedReference[] filterAttributes() {
        return Stream.of(relation.partitionSchema().fieldNames())
                .map(name -> Expressions.column('`' + name.replace("`", "``") + '`'))
                .toArray(NamedReference[]::new);
    }

    @Override
    public void filter(Predicate[] predicates) {
        List<Expression> filters = new ArrayList<>(Scala.toJava(files.partitionFilters()));
        for (Predicate predicate : predicates) {
            List<?> operands = List.of(predicate.children());
            List<?> values = operands.stream().skip(1).toList();
            if (predicate.name().equals("IN")
                    && operands.get(0) instanceof NamedReference column
                    && values.stream().allMatch(Literal.class::isInstance)) {
                AttributeReference attribute =
                        DataTypeUtils.toAttribute(relation.partitionSchema().apply(column.fieldNames()[0]));
                List<Object> keys = values.stream()
                        .<Object>map(value -> ((Literal<?>) value).value())
                        .toList();
                filters.add(new InSet(attribute, Scala.list(keys).toSet()));
            }
        }
        prunedFiles = new Listing(filters, Scala.toJava(files.dataFilters()));
    }

    @Override
    public CustomMetric[] supportedCustomMetrics() {
        return RecordMetric.all().toArray(CustomMetric[]::new);
    }

    @Override
    public scala.collection.immutable.Map<String, String> getMetaData() {
        return files.getMetaData();
    }

    @Override
    public String description() {
        return files.description();
    }

    /** Spark reuses the output of an equal scan, so the options must count too. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NdjsonScan scan
                && files.equals(scan.files)
                && plan.options().equals(scan.plan.options())
                && metadata.equals(scan.metadata)
                && settings.given().equals(scan.settings.given());
    }

    @Override
    public int hashCode() {
        return readSchema().hashCode();
    }

    /** The built-in's scan, only to list and cut the files. It is given no options, since it would refuse some of ours. */
    private final class Listing extends JsonScan {
        private static final long serialVersionUID = 1L;

        Listing(List<Expression> partitionFilters, List<Expression> dataFilters) {
            super(
                    settings.spark(),
                    (PartitioningAwareFileIndex) relation.location(),
                    relation.dataSchema(),
                    data,
                    relation.partitionSchema(),
                    CaseInsensitiveStringMap.empty(),
                    pushedFilters.toArray(Filter[]::new),
                    Scala.list(partitionFilters),
                    Scala.list(dataFilters));
        }

        /**
         * Packs the splits of all folders by falling length, as {@code json} does; the superclass sorts each folder's
         * apart. The order of rows, seeded samples and generated ids depend on it.
         */
        @Override
        public InputPartition[] planInputPartitions() {
            InputPartition[] byFolder = super.planInputPartitions();
            if (relation.partitionSchema().isEmpty()) {
                return byFolder;
            }
            List<PartitionedFile> splits = Stream.of(byFolder)
                    .flatMap(task -> Stream.of(((FilePartition) task).files()))
                    .sorted(Comparator.comparingLong(PartitionedFile::length).reversed())
                    .toList();
            long taskBytes = FilePartition.maxSplitBytes(
                    sparkSession(), fileIndex().listFiles(partitionFilters(), dataFilters()));
            return Scala.toJava(FilePartition.getFilePartitions(sparkSession(), Scala.list(splits), taskBytes))
                    .toArray(InputPartition[]::new);
        }

        @Override
        public boolean isSplitable(Path path) {
            return inputs.isSplittable(path);
        }

        @Override
        public String getFileUnSplittableReason(Path path) {
            return "the file is compressed by unsplittable compression codec";
        }

        @Override
        public scala.collection.immutable.Map<String, String> getMetaData() {
            Map<String, String> details =
                    new HashMap<>(Scala.toJava(super.getMetaData()).asCaseSensitiveMap());
            details.put("Format", NdjsonSource.NAME);
            return Scala.map(details);
        }
    }
}
