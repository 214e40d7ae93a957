package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.spark.types.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;

/** Which of Spark's types the engine can read and write just as Spark does, and which of their parts it must read for that. */
final class Coverage {
    private static final Set<String> SIMPLE = Set.of("boolean", "byte", "short", "integer", "long", "float", "double");
    private static final Set<String> TEMPORAL = Set.of("date", "timestamp", "timestamp_ntz");

    private Coverage() {}

    /** Whether no other key than this very one can be taken for it, as one with half a surrogate pair could for U+FFFD. */
    static boolean isPlain(String name) {
        return name.codePoints().noneMatch(point -> point == 0xFFFD || Character.getType(point) == Character.SURROGATE);
    }

    static boolean isTemporal(DataType type) {
        return TEMPORAL.contains(type.typeName());
    }

    static boolean isVariant(DataType type) {
        return type.typeName().equals("variant");
    }

    /** Whether the type, or any inside it, passes a test. */
    static boolean has(DataType type, Predicate<DataType> test) {
        return test.test(type) || SparkTypes.children(type).anyMatch(child -> has(child, test));
    }

    static boolean covers(DataType type) {
        return covers(type, 1);
    }

    /**
     * The part of a struct that must be read to get the used part right, if a mismatch gives null and no error. Spark
     * passes over a value that does not suit a struct or a simple type, but loses its place, or stops, at some others.
     */
    static StructType needed(StructType struct, Usage usage) {
        List<StructField> needed = new ArrayList<>();
        for (int ordinal = 0; ordinal < struct.size(); ordinal++) {
            StructField field = struct.fields()[ordinal];
            Usage used = usage.of(ordinal);
            if (field.dataType() instanceof StructType inner) {
                StructType part = needed(inner, Objects.requireNonNullElse(used, Usage.NULLNESS));
                if (used != null || !part.isEmpty()) {
                    needed.add(DataTypes.createStructField(field.name(), part, true));
                }
            } else if (used != null || !isSimple(field.dataType())) {
                needed.add(field);
            }
        }
        return DataTypes.createStructType(needed);
    }

    private static boolean covers(DataType type, int depth) {
        if (depth >= SparkTypes.MAX_DEPTH || type instanceof UserDefinedType<?>) {
            return false;
        }
        if (type instanceof StructType struct) {
            return Stream.of(struct.fieldNames()).distinct().count() == struct.size()
                    && Stream.of(struct.fields()).allMatch(field -> covers(field, depth));
        }
        if (type instanceof ArrayType array) {
            return covers(array.elementType(), depth + 1);
        }
        if (type instanceof MapType map) {
            return isText(map.keyType()) && covers(map.valueType(), depth + 1);
        }
        return isSimple(type)
                || isTemporal(type)
                || isVariant(type)
                || type.equals(DataTypes.BinaryType)
                || type.equals(DataTypes.NullType);
    }

    private static boolean covers(StructField field, int depth) {
        return isPlain(field.name())
                && field.getExistenceDefaultValue().isEmpty()
                && !field.metadata().contains(SparkTypes.ANY_TEXT)
                && covers(field.dataType(), depth + 1);
    }

    private static boolean isSimple(DataType type) {
        return isText(type)
                || (type instanceof DecimalType decimal && decimal.scale() >= 0)
                || SIMPLE.contains(type.typeName());
    }

    /** With any collation. */
    private static boolean isText(DataType type) {
        return type instanceof StringType && type.typeName().startsWith("string");
    }
}
