package io.github.simdjsonarrow.spark.types;

import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.Type.Scalar;
import io.github.simdjsonarrow.internal.schema.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.package$;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.VarcharType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Maps Spark's types to the core's. */
public final class SparkTypes {
    /** The metadata key that marks a field whose strings take any JSON value. */
    public static final String ANY_TEXT = "simdjson-arrow.anyText";

    /** Spark recurses over types, and overflows a stack of the default size between 200 and 300 levels of structs. */
    public static final int MAX_DEPTH = 100;

    private static final int MICROSECOND_DIGITS = 6;

    /** By name, since the older versions of Spark have no class for these. */
    private static final Pattern TIME = Pattern.compile("time\\((\\d)\\)");

    private static final Map<String, Type> SIMPLE = Map.ofEntries(
            Map.entry("void", Scalar.NULL),
            Map.entry("boolean", Scalar.BOOLEAN),
            Map.entry("byte", Scalar.INT8),
            Map.entry("short", Scalar.INT16),
            Map.entry("integer", Scalar.INT32),
            Map.entry("long", Scalar.INT64),
            Map.entry("float", Scalar.FLOAT32),
            Map.entry("double", Scalar.FLOAT64),
            Map.entry("binary", Scalar.BINARY),
            Map.entry("date", Scalar.DATE),
            Map.entry("variant", Scalar.VARIANT),
            Map.entry("timestamp", new Type.Timestamp(MICROSECOND_DIGITS, true)),
            Map.entry("timestamp_ntz", new Type.Timestamp(MICROSECOND_DIGITS, false)));

    private SparkTypes() {}

    /** Throws {@link IllegalArgumentException} for a schema that is too deep or has a type with no JSON form. */
    public static Type.Struct toCore(StructType schema) {
        checkDepth(schema, 1);
        return struct(schema, false);
    }

    /** Whether the type has a JSON form. */
    public static boolean isSupported(DataType type) {
        try {
            convert(type, Scalar.STRING, true);
            return true;
        } catch (IllegalArgumentException hasNone) {
            return false;
        }
    }

    /** Whether a map's key of this type is written as a string that holds its JSON, which cannot be read back as a key. */
    public static boolean isWrittenAsText(DataType key) {
        return scalar(stored(key)).filter(Type.MapOf::canBeKey).isEmpty();
    }

    /** As {@link #toCore}, for a type that is written. */
    public static Type toWritten(DataType type) {
        checkDepth(type, 1);
        return convert(type, Scalar.STRING, true);
    }

    /** Whether Spark's views of a column vector can give and copy every value of the type. */
    public static boolean suitsBatches(DataType type) {
        return !(type instanceof UserDefinedType<?>)
                && !type.equals(DataTypes.NullType)
                && !TIME.matcher(type.typeName()).matches()
                && children(type).allMatch(SparkTypes::suitsBatches);
    }

    /** The type in which values are held, which differs only for a user-defined one. */
    public static DataType stored(DataType type) {
        return type instanceof UserDefinedType<?> defined ? stored(defined.sqlType()) : type;
    }

    /** A struct's fields, an array's element, a map's key and value, or the bytes of a variant's value and metadata. */
    public static Stream<DataType> children(DataType type) {
        if (isVariant(type)) {
            return Stream.of(DataTypes.BinaryType, DataTypes.BinaryType);
        }
        if (type instanceof StructType struct) {
            return Stream.of(struct.fields()).map(StructField::dataType);
        }
        if (type instanceof MapType map) {
            return Stream.of(map.keyType(), map.valueType());
        }
        return type instanceof ArrayType array ? Stream.of(array.elementType()) : Stream.empty();
    }

    /** The nanoseconds, in which Spark holds a time of day, in each unit of the core's; or 0 for any other type. */
    public static long nanosEach(DataType type) {
        return scalar(type).orElse(null) instanceof Type.Time time
                ? Unit.NANOSECOND.perSecond() / time.unit().perSecond()
                : 0;
    }

    /** VARIANT, which Spark 3.5 lacks. */
    public static Optional<DataType> variant() {
        return package$.MODULE$.SPARK_VERSION().startsWith("3.")
                ? Optional.empty()
                : Optional.of(DataType.fromJson("\"variant\""));
    }

    private static boolean isVariant(DataType type) {
        return type.typeName().equals("variant");
    }

    public static StructType concatenate(StructType... schemas) {
        return new StructType(
                Stream.of(schemas).flatMap(schema -> Stream.of(schema.fields())).toArray(StructField[]::new));
    }

    /** The part of a table's schema that has the fields which Spark kept in pruning it. */
    public static Type.Struct select(Type.Struct table, StructType wanted) {
        Map<String, Field> declared = new HashMap<>();
        table.fields().forEach(field -> declared.put(field.name(), field));
        List<Field> fields = new ArrayList<>();
        for (StructField kept : wanted.fields()) {
            Field field = Objects.requireNonNull(declared.get(kept.name()), kept.name());
            fields.add(field.withType(select(field.type(), kept.dataType())));
        }
        return new Type.Struct(fields);
    }

    /** Refuses a type that, lying at this depth, takes the schema past the limit. */
    public static void checkDepth(DataType type, int depth) {
        children(stored(type)).forEach(child -> {
            checkDepth(depth);
            checkDepth(child, depth + 1);
        });
    }

    public static void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("the schema is nested more than " + MAX_DEPTH
                    + " levels deep, which Spark cannot plan; read the deep field as a string, in the schema or"
                    + " through schemaHints");
        }
    }

    private static Type select(Type type, DataType wanted) {
        if (type instanceof Type.Struct struct && wanted instanceof StructType fields) {
            return select(struct, fields);
        }
        if (type instanceof Type.ListOf list && wanted instanceof ArrayType array) {
            return new Type.ListOf(select(list.element(), array.elementType()), list.elementNullable());
        }
        if (type instanceof Type.MapOf map && wanted instanceof MapType entries) {
            return new Type.MapOf(map.key(), select(map.value(), entries.valueType()), map.valueNullable());
        }
        return type;
    }

    private static Type.Struct struct(StructType struct, boolean isWritten) {
        List<Field> fields = new ArrayList<>();
        for (StructField field : struct.fields()) {
            Type text = field.metadata().contains(ANY_TEXT) ? Scalar.ANY_TEXT : Scalar.STRING;
            fields.add(new Field(field.name(), convert(field.dataType(), text, isWritten), field.nullable()));
        }
        return new Type.Struct(fields);
    }

    private static Type convert(DataType declared, Type text, boolean isWritten) {
        DataType type = stored(declared);
        if (type instanceof StructType struct) {
            return struct(struct, isWritten);
        }
        if (type instanceof ArrayType array) {
            return new Type.ListOf(convert(array.elementType(), text, isWritten), array.containsNull());
        }
        if (type instanceof MapType map) {
            Type key = isWritten && isWrittenAsText(map.keyType())
                    ? Scalar.STRING
                    : convert(map.keyType(), Scalar.STRING, isWritten);
            return new Type.MapOf(key, convert(map.valueType(), text, isWritten), map.valueContainsNull());
        }
        Type scalar = scalar(type)
                .orElseThrow(() -> new IllegalArgumentException("JSON has no form for the type " + type.sql()));
        return scalar == Scalar.STRING ? text : scalar;
    }

    private static Optional<Type> scalar(DataType type) {
        if (type instanceof StringType || type instanceof CharType || type instanceof VarcharType) {
            return Optional.of(Scalar.STRING);
        }
        if (type instanceof DecimalType decimal) {
            return Optional.of(new Type.Decimal(decimal.precision(), decimal.scale()));
        }
        if (type instanceof YearMonthIntervalType) {
            return Optional.of(Scalar.INTERVAL_MONTHS);
        }
        if (type instanceof DayTimeIntervalType) {
            return Optional.of(new Type.Duration(Unit.MICROSECOND));
        }
        Matcher time = TIME.matcher(type.typeName());
        return time.matches()
                ? Optional.of(new Type.Time(Integer.parseInt(time.group(1))))
                : Optional.ofNullable(SIMPLE.get(type.typeName()));
    }
}
