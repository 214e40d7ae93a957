package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.spark.option.Settings;
import io.github.simdjsonarrow.spark.types.Scala;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.CreateMap;
import org.apache.spark.sql.catalyst.expressions.ExprUtils;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.unsafe.types.UTF8String;

/** The SQL functions that follow the data source's rules. */
public enum OwnFunctions {
    SCHEMA(InferColumn.NAME, 1, "json[, options]", "Returns the schema of all the JSON values of a group, as DDL."),
    PARSE(
            ParseColumn.NAME,
            2,
            "json, schema[, options]",
            "Reads a JSON value as the simdjson-arrow data source would.");

    /** The data source's options that make sense only for files. */
    private static final List<String> REFUSED =
            List.of("badRecordsPath", "singleVariantColumn", "explodeEmbeddedArray", "schemaLocation");

    private final String sqlName;
    private final int required;
    private final String parameters;
    private final String summary;

    OwnFunctions(String sqlName, int required, String parameters, String summary) {
        this.sqlName = sqlName;
        this.required = required;
        this.parameters = parameters;
        this.summary = summary;
    }

    /** Adds them to a session that has no extension. */
    public static void addTo(SparkSession spark) {
        for (OwnFunctions function : values()) {
            spark.sessionState()
                    .functionRegistry()
                    .createOrReplaceTempFunction(function.sqlName, function::build, "java_udf");
        }
    }

    public FunctionIdentifier identifier() {
        return FunctionIdentifier.apply(sqlName);
    }

    public ExpressionInfo info() {
        String usage = "_FUNC_(%s) - %s".formatted(parameters, summary);
        return new ExpressionInfo(
                OwnFunctions.class.getName(), null, sqlName, usage, "", "", "", "json_funcs", "", "", "");
    }

    /** Makes a call's expression. Its options take their defaults from the session that is analysing it. */
    public Expression build(scala.collection.Seq<Expression> call) {
        List<Expression> arguments = Scala.toJava(call);
        if (arguments.size() < required || arguments.size() > required + 1) {
            throw new IllegalArgumentException("%s takes the arguments (%s)".formatted(sqlName, parameters));
        }
        Expression json = arguments.get(0);
        DataType type = json.dataType();
        if (!(type instanceof StringType || type.equals(DataTypes.BinaryType) || type.equals(DataTypes.NullType))) {
            throw new IllegalArgumentException(
                    "%s reads a string or binary value, not %s".formatted(sqlName, type.sql()));
        }
        // An empty map has keys of no type, which Spark's conversion refuses.
        boolean hasOptions = arguments.size() > required
                && !(arguments.get(required) instanceof CreateMap map
                        && map.children().isEmpty());
        Settings settings = new Settings(
                SparkSession.active(),
                hasOptions
                        ? Scala.toJava(ExprUtils.convertToMapData(arguments.get(required)))
                        : CaseInsensitiveStringMap.empty());
        for (String option : settings.given().keySet()) {
            if (REFUSED.stream().anyMatch(option.replace("-", "")::equalsIgnoreCase)) {
                throw new IllegalArgumentException(
                        "%s does not support the option %s, which is for files".formatted(sqlName, option));
            }
        }
        return switch (this) {
            case SCHEMA -> InferColumn.of(json, settings);
            case PARSE -> ParseColumn.of(json, ExprUtils.evalTypeExpr(arguments.get(1)), settings);
        };
    }

    static byte[] bytesOf(Object json) {
        return json instanceof UTF8String text ? text.getBytes() : (byte[]) json;
    }
}
