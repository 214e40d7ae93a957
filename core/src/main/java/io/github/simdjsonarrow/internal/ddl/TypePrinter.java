package io.github.simdjsonarrow.internal.ddl;

import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.Type.Scalar;
import io.github.simdjsonarrow.internal.schema.Unit;
import java.util.StringJoiner;

/** Prints types as the DDL of Spark or Flink. A type that the host lacks prints as a wider one, and at worst as a string. */
enum TypePrinter {
    SPARK,
    /** Spark's, but that it tells a string that takes any value from a plain one. */
    STORED,
    FLINK;

    private static final String STRING = "STRING";

    static String quoted(String text, String quote) {
        return quote + text.replace(quote, quote + quote) + quote;
    }

    String columns(Type.Struct schema, String separator) {
        return fields(schema, " ", separator);
    }

    String print(Type type) {
        boolean spark = this != FLINK;
        return switch (type.kind()) {
            case NULL, STRING, INTERVAL_MONTHS_DAYS_NANOS -> STRING;
            case ANY_TEXT -> this == STORED ? Scalar.ANY_TEXT.name() : STRING;
            case BOOLEAN -> "BOOLEAN";
            case INT8 -> "TINYINT";
            case INT16, UINT8 -> "SMALLINT";
            case INT32, UINT16 -> "INT";
            case INT64, UINT32 -> "BIGINT";
            case UINT64 -> "DECIMAL(20, 0)";
            case FLOAT32 -> "FLOAT";
            case FLOAT64 -> "DOUBLE";
            case DATE, DATE_MILLIS -> "DATE";
            case VARIANT -> "VARIANT";
            case BINARY -> spark ? "BINARY" : "BYTES";
            case INTERVAL_MONTHS -> spark ? "INTERVAL YEAR TO MONTH" : STRING;
            case INTERVAL_DAYS_MILLIS -> spark ? "INTERVAL DAY TO SECOND" : STRING;
            case DURATION ->
                ((Type.Duration) type).unit() == Unit.NANOSECOND ? STRING : print(Scalar.INTERVAL_DAYS_MILLIS);
            case DECIMAL -> decimal((Type.Decimal) type);
            case TIME -> {
                int precision = ((Type.Time) type).precision();
                yield spark || precision > Unit.MILLISECOND.digits() ? STRING : "TIME(" + precision + ")";
            }
            case TIMESTAMP -> timestamp((Type.Timestamp) type);
            case STRUCT ->
                type.children().isEmpty()
                        ? "MAP<STRING, STRING>"
                        : (spark ? "STRUCT<" : "ROW<") + fields(type, spark ? ": " : " ", ", ") + ">";
            case LIST -> "ARRAY<" + typeOf(type.children().get(0), !spark) + ">";
            case MAP ->
                "MAP<" + print(((Type.MapOf) type).key()) + ", "
                        + typeOf(type.children().get(0), !spark) + ">";
        };
    }

    private String fields(Type struct, String afterName, String separator) {
        StringJoiner out = new StringJoiner(separator);
        for (Field field : struct.children()) {
            String name = this == FLINK ? FlinkDdl.identifier(field.name()) : SparkDdl.name(field.name());
            out.add(name + afterName + typeOf(field, true));
        }
        return out.toString();
    }

    private String typeOf(Field field, boolean canRefuseNull) {
        return print(field.type()) + (canRefuseNull && !field.nullable() ? " NOT NULL" : "");
    }

    private String timestamp(Type.Timestamp type) {
        if (this == FLINK) {
            return (type.zoned() ? "TIMESTAMP_LTZ(%s)" : "TIMESTAMP(%s) WITHOUT TIME ZONE").formatted(type.precision());
        }
        // A plain TIMESTAMP would depend on spark.sql.timestampType.
        return type.unit() == Unit.NANOSECOND ? STRING : type.zoned() ? "TIMESTAMP_LTZ" : "TIMESTAMP_NTZ";
    }

    /** Arrow allows any scale, and the hosts only one from zero to the precision. */
    private static String decimal(Type.Decimal decimal) {
        int scale = Math.max(decimal.scale(), 0);
        long precision = Math.max((long) decimal.precision() - decimal.scale(), 0) + scale;
        return precision > Type.Decimal.MAX_PRECISION ? STRING : "DECIMAL(" + precision + ", " + scale + ")";
    }
}
