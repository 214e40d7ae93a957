package io.github.simdjsonarrow.internal.ddl;

import io.github.simdjsonarrow.internal.schema.Type;

/**
 * Prints types as the DDL of Spark 3.5 and later. Unsigned integers widen, an empty struct becomes a map of strings,
 * and nulls, times of day, calendar intervals and anything finer than a microsecond become strings.
 */
public final class SparkDdl {
    private SparkDdl() {}

    /** The list of columns, as {@code DataFrameReader.schema} takes it. */
    public static String of(Type.Struct schema) {
        return TypePrinter.SPARK.columns(schema, ", ");
    }

    /** One type, as {@code DataType.fromDDL} takes it. */
    public static String type(Type type) {
        return TypePrinter.SPARK.print(type);
    }

    /** The same for {@link Ddl} to read back, with {@code ANY_TEXT} for the string of a type conflict. */
    public static String storedType(Type type) {
        return TypePrinter.STORED.print(type);
    }

    public static String name(String name) {
        return TypePrinter.quoted(name, "`");
    }
}
