package io.github.simdjsonarrow.spark;

import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** The hidden column {@code _metadata}, as Spark's own file sources define it. */
final class FileMetadata implements MetadataColumn {
    private static final FileFormat FORMAT = new NdjsonFileFormat();

    static final FileMetadata COLUMN = new FileMetadata();

    private FileMetadata() {}

    /** A file's values for a schema that has just this column, perhaps pruned. */
    static InternalRow of(PartitionedFile file, StructType schema) {
        return new GenericInternalRow(SparkTypes.children(schema)
                .map(column -> new GenericInternalRow(Stream.of(((StructType) column).fieldNames())
                        .map(name -> FORMAT.fileConstantMetadataExtractors()
                                .apply(name)
                                .apply(file))
                        .map(CatalystTypeConverters::convertToCatalyst)
                        .toArray()))
                .toArray());
    }

    @Override
    public String name() {
        return "_metadata";
    }

    @Override
    public DataType dataType() {
        return FORMAT.createFileMetadataCol().dataType();
    }

    @Override
    public boolean isNullable() {
        return false;
    }
}
