package io.github.simdjsonarrow.spark.evolution;

import io.github.simdjsonarrow.internal.schema.Type.Struct;
import io.github.simdjsonarrow.spark.NdjsonFileFormat;
import io.github.simdjsonarrow.spark.NdjsonSource;
import io.github.simdjsonarrow.spark.option.Settings;
import io.github.simdjsonarrow.spark.scan.ScanStrategy;
import io.github.simdjsonarrow.spark.types.Scala;
import io.github.simdjsonarrow.spark.types.SparkVersions;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.collections4.map.AbstractReferenceMap.ReferenceStrength;
import org.apache.commons.collections4.map.ReferenceIdentityMap;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.sources.StreamSourceProvider;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Map;

/**
 * Lets a stream start from a stored schema. Spark refuses a stream of a plain file format that has no schema before it
 * shows the format its options, so every stream comes here. Its source is still Spark's own, with the same checkpoint.
 */
public final class StreamFormat extends NdjsonFileFormat implements StreamSourceProvider {
    private static final long serialVersionUID = 1L;

    /** What {@code load} has settled, and the stored schema if it came from one. */
    private record Loaded(String name, StructType schema, List<String> partitionColumns, Optional<Struct> stored) {}

    /**
     * A source must have the schema that its plan was analysed with, though the files and the stored schema may have
     * changed since. Spark asks a new provider for each, and all that the calls share is the one object of options.
     */
    private static final java.util.Map<Object, Loaded> LOADED =
            Collections.synchronizedMap(new ReferenceIdentityMap<>(ReferenceStrength.WEAK, ReferenceStrength.HARD));

    @Override
    public Tuple2<String, StructType> sourceSchema(
            SQLContext context, Option<StructType> given, String provider, Map<String, String> options) {
        Loaded loaded = loaded(context.sparkSession(), given, options);
        return new Tuple2<>(loaded.name(), loaded.schema());
    }

    @Override
    public Source createSource(
            SQLContext context,
            String metadataPath,
            Option<StructType> given,
            String provider,
            Map<String, String> options) {
        SparkSession spark = context.sparkSession();
        Loaded loaded = loaded(spark, given, options);
        Class<?> format = loaded.stored().isPresent() ? MicroBatchFormat.class : NdjsonFileFormat.class;
        Source files = (Source) SparkVersions.construct(
                SparkVersions.streamingClass("runtime", "FileStreamSource"),
                spark,
                options.apply("path"),
                format.getName(),
                loaded.schema(),
                Scala.list(loaded.partitionColumns()),
                metadataPath,
                options);
        return loaded.stored()
                .<Source>map(stored -> new EvolvingSource(
                        files,
                        EvolvingSchema.of(new Settings(spark, Scala.toJava(options)))
                                .orElseThrow(),
                        stored))
                .orElse(files);
    }

    private static Loaded loaded(SparkSession spark, Option<StructType> given, Map<String, String> options) {
        Loaded loaded = LOADED.get(options);
        if (loaded == null) {
            loaded = load(spark, given, options);
            LOADED.put(options, loaded);
        }
        return loaded;
    }

    private static Loaded load(SparkSession spark, Option<StructType> given, Map<String, String> options) {
        ScanStrategy.addTo(spark);
        CaseInsensitiveStringMap own = Scala.toJava(options);
        Settings settings = new Settings(spark, own);
        EvolvingSchema.checkOptions(settings, own, given.isDefined());
        EvolvingSchema evolving = EvolvingSchema.of(settings).orElse(null);
        if (evolving == null) {
            return resolve(spark, given, options, Optional.empty());
        }
        if (!evolving.isStored()) {
            // A batch read lists the files as the stream will, and stores their schema.
            spark.read().format(NdjsonSource.NAME).options(options).load();
        }
        Struct stored = evolving.forStream();
        StructType schema = evolving.toSpark(stored);
        Loaded loaded = resolve(spark, Option.apply(schema), options, Optional.of(stored));
        // Spark would give a partition column the type of a key of its name, and so change it when that key first
        // comes.
        StructType data = new StructType(Stream.of(schema.fields())
                .filter(column -> !loaded.partitionColumns().contains(column.name()))
                .toArray(StructField[]::new));
        return data.size() == schema.size() ? loaded : resolve(spark, Option.apply(data), options, loaded.stored());
    }

    /** Has Spark check the path and find the partition columns, as it does for a plain file format. */
    private static Loaded resolve(
            SparkSession spark, Option<StructType> schema, Map<String, String> options, Optional<Struct> stored) {
        DataSource.SourceInfo source = SparkVersions.construct(
                        DataSource.class,
                        spark,
                        NdjsonFileFormat.class.getName(),
                        Scala.list(List.of()),
                        schema,
                        Scala.list(List.of()),
                        Option.empty(),
                        options)
                .sourceInfo();
        return new Loaded(source.name(), source.schema(), Scala.toJava(source.partitionColumns()), stored);
    }
}
