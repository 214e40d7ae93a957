package io.github.simdjsonarrow.spark.infer;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.Type.Scalar;
import io.github.simdjsonarrow.spark.types.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Maps an inferred schema to Spark's types, in which everything is nullable. */
public final class InferredTypes {
    private final Options options;

    private InferredTypes(Options options) {
        this.options = options;
    }

    public static StructType toSpark(Type.Struct schema, Options options) {
        return new InferredTypes(options).struct(schema, 1);
    }

    private StructType struct(Type.Struct struct, int depth) {
        List<StructField> fields = new ArrayList<>();
        for (Field field : struct.fields()) {
            MetadataBuilder metadata = new MetadataBuilder();
            // Under coercion a plain string takes any value too, and a mark would only make equal schemas differ.
            if (endsInAnyText(field.type()) && options.get(Options.COERCION) == Options.Coercion.NONE) {
                metadata.putBoolean(SparkTypes.ANY_TEXT, true);
            }
            fields.add(new StructField(field.name(), convert(field.type(), depth + 1), true, metadata.build()));
        }
        return DataTypes.createStructType(fields);
    }

    private DataType convert(Type type, int depth) {
        if (type.isNested()) {
            SparkTypes.checkDepth(depth);
        }
        return switch (type.kind()) {
            case STRUCT -> struct((Type.Struct) type, depth);
            case LIST -> DataTypes.createArrayType(convert(((Type.ListOf) type).element(), depth + 1));
            case MAP ->
                DataTypes.createMapType(
                        convert(((Type.MapOf) type).key(), depth + 1), convert(((Type.MapOf) type).value(), depth + 1));
            // The usual types do without Spark's parser, which is slow to start.
            case STRING, ANY_TEXT -> DataTypes.StringType;
            case INT64 -> DataTypes.LongType;
            case FLOAT64 -> DataTypes.DoubleType;
            case BOOLEAN -> DataTypes.BooleanType;
            case TIMESTAMP -> ((Type.Timestamp) type).zoned() ? DataTypes.TimestampType : DataTypes.TimestampNTZType;
            case NULL, INT8, INT16, INT32, UINT8, UINT16, UINT32, UINT64, FLOAT32, DECIMAL, BINARY, VARIANT ->
                parsed(type);
            case DATE, DATE_MILLIS, TIME, DURATION, INTERVAL_MONTHS, INTERVAL_DAYS_MILLIS, INTERVAL_MONTHS_DAYS_NANOS ->
                parsed(type);
        };
    }

    private static DataType parsed(Type type) {
        return DataType.fromDDL(Engine.sparkDdl(type));
    }

    /** A struct's fields carry their own marks. */
    private static boolean endsInAnyText(Type type) {
        return type == Scalar.ANY_TEXT
                || (!(type instanceof Type.Struct)
                        && type.children().stream().anyMatch(child -> endsInAnyText(child.type())));
    }
}
