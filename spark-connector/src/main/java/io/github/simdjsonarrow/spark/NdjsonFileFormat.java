package io.github.simdjsonarrow.spark;

import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.spark.evolution.EvolvingSchema;
import io.github.simdjsonarrow.spark.infer.InferenceJob;
import io.github.simdjsonarrow.spark.io.Inputs;
import io.github.simdjsonarrow.spark.option.Settings;
import io.github.simdjsonarrow.spark.read.FileIterators;
import io.github.simdjsonarrow.spark.read.ScanPlan;
import io.github.simdjsonarrow.spark.scan.ScanStrategy;
import io.github.simdjsonarrow.spark.types.Scala;
import io.github.simdjsonarrow.spark.types.SparkTypes;
import io.github.simdjsonarrow.spark.write.NdjsonWriterFactory;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.CompressionCodecs;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.Seq;
import scala.collection.immutable.Map;

/** The format in Spark's first interface: every query is analysed with it, and it runs tables, streams and writes. */
public class NdjsonFileFormat implements FileFormat, DataSourceRegister, Serializable {
    private static final long serialVersionUID = 1L;

    /** The files' schema, where the relation has lost nested fields: a bad or rescued record is judged by all of it. */
    private final @Nullable StructType unpruned;

    private transient @Nullable Inputs inputs;

    /** The last scan. A stream makes a format for each micro-batch, and reports its counts. */
    private transient @Nullable FileIterators scan;

    public NdjsonFileFormat() {
        this(null);
    }

    public NdjsonFileFormat(@Nullable StructType unpruned) {
        this.unpruned = unpruned;
    }

    @Override
    public String shortName() {
        return NdjsonSource.NAME;
    }

    @Override
    public boolean supportDataType(DataType type) {
        return SparkTypes.isSupported(type);
    }

    @Override
    public boolean supportBatch(SparkSession spark, StructType schema) {
        return SparkTypes.suitsBatches(schema);
    }

    @Override
    public boolean isSplitable(SparkSession spark, Map<String, String> options, Path path) {
        if (inputs == null) {
            inputs = new Inputs(settings(spark, options).hadoop());
        }
        return inputs.isSplittable(path);
    }

    @Override
    public OutputWriterFactory prepareWrite(
            SparkSession spark, Job job, Map<String, String> options, StructType schema) {
        Settings settings = settings(spark, options);
        settings.compression()
                .ifPresent(name -> CompressionCodecs.setCodecConfiguration(
                        job.getConfiguration(), CompressionCodecs.getCodecClassName(name)));
        return new NdjsonWriterFactory(settings, schema);
    }

    /** The signature under Scala 2.12. */
    @SuppressWarnings("MissingOverride")
    public scala.Option<StructType> inferSchema(
            SparkSession spark, Map<String, String> options, Seq<FileStatus> files) {
        // SQL on a path comes here without asking the source for a table.
        ScanStrategy.addTo(spark);
        Settings settings = settings(spark, options);
        List<FileStatus> listed = Scala.toJava(files);
        return Scala.option(EvolvingSchema.of(settings)
                .map(stored -> stored.forFiles(listed))
                .or(() -> InferenceJob.infer(settings, listed)));
    }

    /** The signature under Scala 2.13. */
    @SuppressWarnings("MissingOverride")
    public scala.Option<StructType> inferSchema(
            SparkSession spark, Map<String, String> options, scala.collection.immutable.Seq<FileStatus> files) {
        return inferSchema(spark, options, (Seq<FileStatus>) files);
    }

    /** The signature under Scala 2.12. */
    @SuppressWarnings("MissingOverride")
    public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
            SparkSession spark,
            StructType table,
            StructType partitions,
            StructType wanted,
            Seq<Filter> filters,
            Map<String, String> options,
            Configuration hadoop) {
        Settings settings = settings(spark, options);
        ReadPlan read = readPlan(settings, table, wanted, Scala.toJava(filters));
        scan = new FileIterators(
                new ScanPlan(read, wanted, partitions, new StructType(), settings.broadcast(hadoop)),
                settings,
                objection());
        return scan;
    }

    protected ReadPlan readPlan(Settings settings, StructType table, StructType wanted, List<Filter> filters) {
        return ScanPlan.readPlan(settings, Objects.requireNonNullElse(unpruned, table), wanted, filters);
    }

    protected FileIterators.Objection objection() {
        return failure -> failure;
    }

    /** The signature under Scala 2.13. */
    @SuppressWarnings("MissingOverride")
    public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
            SparkSession spark,
            StructType table,
            StructType partitions,
            StructType wanted,
            scala.collection.immutable.Seq<Filter> filters,
            Map<String, String> options,
            Configuration hadoop) {
        return buildReaderWithPartitionValues(spark, table, partitions, wanted, (Seq<Filter>) filters, options, hadoop);
    }

    /** What the last scan has counted for one of {@link RecordMetric#all}. */
    public long total(int metric) {
        return scan == null ? 0 : scan.total(metric);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NdjsonFileFormat format && Objects.equals(unpruned, format.unpruned);
    }

    @Override
    public int hashCode() {
        return NdjsonSource.NAME.hashCode();
    }

    @Override
    public String toString() {
        return NdjsonSource.NAME;
    }

    private static Settings settings(SparkSession spark, Map<String, String> options) {
        return new Settings(spark, Scala.toJava(options));
    }
}
