package io.github.simdjsonarrow.spark;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.spark.evolution.EvolvingSchema;
import io.github.simdjsonarrow.spark.evolution.StreamFormat;
import io.github.simdjsonarrow.spark.option.Settings;
import io.github.simdjsonarrow.spark.scan.NdjsonFileTable;
import io.github.simdjsonarrow.spark.scan.ScanStrategy;
import io.github.simdjsonarrow.spark.scan.WidenedFormat;
import io.github.simdjsonarrow.spark.types.Scala;
import io.github.simdjsonarrow.spark.types.SparkTypes;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.json.JsonDataSourceV2;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * The format {@code simdjson-arrow}. Spark asks it for a table for {@code read.load} and temporary views, and goes on
 * with {@link NdjsonFileFormat} until {@link ScanStrategy} plans the scan. It extends the built-in's source because
 * {@code ALTER TABLE ADD COLUMNS} allows only that.
 */
public final class NdjsonSource extends JsonDataSourceV2 {
    public static final String NAME = "simdjson-arrow";

    @Override
    public String shortName() {
        return NAME;
    }

    @Override
    public Class<? extends FileFormat> fallbackFileFormat() {
        // A stream asks for nothing else before it is planned.
        ScanStrategy.addTo(sparkSession());
        return WidenedFormat.isAwaited() ? WidenedFormat.class : StreamFormat.class;
    }

    /** No columns, which leaves them to the table: Spark would not use the answer, and would read the files again. */
    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return new StructType();
    }

    @Override
    public Table getTable(CaseInsensitiveStringMap options) {
        return getTable(options, new StructType());
    }

    /** Refuses bad options and too deep a schema at once, and adds the rescued column if a given schema lacks it. */
    @Override
    public Table getTable(CaseInsensitiveStringMap options, StructType schema) {
        CaseInsensitiveStringMap own = getOptionsWithoutPaths(options);
        Settings settings = new Settings(sparkSession(), own);
        EvolvingSchema.checkOptions(settings, own, schema.nonEmpty());
        Optional<StructType> widened = settings.forReading()
                .find(Options.RESCUED_DATA_COLUMN)
                .filter(column ->
                        schema.nonEmpty() && schema.getFieldIndex(column).isEmpty())
                .map(column -> schema.add(column, DataTypes.StringType));
        SparkTypes.checkDepth(schema, 1);
        ScanStrategy.addTo(settings.spark());
        NdjsonFileTable table = new NdjsonFileTable(
                () -> list(settings.spark(), own, Scala.toJava(getPaths(options)), widened.orElse(schema)));
        if (widened.isPresent()) {
            WidenedFormat.offer(schema, table);
        }
        return table;
    }

    private static HadoopFsRelation list(
            SparkSession spark, CaseInsensitiveStringMap options, List<String> paths, StructType schema) {
        DataFrameReader reader = spark.read().format(NAME).options(options.asCaseSensitiveMap());
        if (schema.nonEmpty()) {
            reader = reader.schema((StructType) CharVarcharUtils.replaceCharVarcharWithString(schema));
        }
        LogicalPlan plan =
                reader.load(paths.toArray(String[]::new)).queryExecution().analyzed();
        return (HadoopFsRelation) ((LogicalRelation) plan.collectLeaves().head()).relation();
    }
}
