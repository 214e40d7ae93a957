package io.github.simdjsonarrow.spark;

import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.map;

import io.github.simdjsonarrow.spark.function.InferColumn;
import io.github.simdjsonarrow.spark.function.OwnFunctions;
import io.github.simdjsonarrow.spark.function.ParseColumn;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Turns a column of JSON text into a column of structs, with a schema that is inferred from all of it. */
public final class JsonColumns {
    private JsonColumns() {}

    /** As {@link #parse(Dataset, String, Map)}, with the default options. */
    public static Dataset<Row> parse(Dataset<?> data, String column) {
        return parse(data, column, Map.of());
    }

    /**
     * Runs a job that infers the column's schema with {@code simdjson_schema}, and returns the data with
     * {@code simdjson_parse} of that column in its place. It adds those functions to a session that lacks them.
     *
     * @param column the name of a top-level column of strings or bytes
     * @param options the data source's options, for both steps
     */
    public static Dataset<Row> parse(Dataset<?> data, String column, Map<String, String> options) {
        if (data.isStreaming()) {
            throw new IllegalArgumentException(
                    "a stream has no end to infer a schema from; infer one from a sample, and use simdjson_parse");
        }
        if (!data.sparkSession().catalog().functionExists(ParseColumn.NAME)) {
            OwnFunctions.addTo(data.sparkSession());
        }
        Column json = col("`" + column.replace("`", "``") + "`");
        Column given = map(options.entrySet().stream()
                .flatMap(option -> Stream.of(lit(option.getKey()), lit(option.getValue())))
                .toArray(Column[]::new));
        String schema = data.select(call_function(InferColumn.NAME, json, given))
                .first()
                .getString(0);
        return data.withColumn(column, call_function(ParseColumn.NAME, json, lit(schema), given));
    }
}
