package io.github.simdjsonarrow.flink.changelog;

import static io.github.simdjsonarrow.Options.EpochUnit.MILLISECONDS;
import static io.github.simdjsonarrow.Options.EpochUnit.SECONDS;
import static io.github.simdjsonarrow.internal.decode.ChangeLog.Operation.DELETE;
import static io.github.simdjsonarrow.internal.decode.ChangeLog.Operation.INSERT;
import static io.github.simdjsonarrow.internal.decode.ChangeLog.Operation.NONE;
import static io.github.simdjsonarrow.internal.decode.ChangeLog.Operation.UPDATE;
import static org.apache.flink.table.api.DataTypes.ARRAY;
import static org.apache.flink.table.api.DataTypes.INT;
import static org.apache.flink.table.api.DataTypes.MAP;
import static org.apache.flink.table.api.DataTypes.STRING;
import static org.apache.flink.table.api.DataTypes.TIMESTAMP_LTZ;

import io.github.simdjsonarrow.Options.EpochUnit;
import io.github.simdjsonarrow.flink.option.FormatOptions;
import io.github.simdjsonarrow.flink.row.RowWriter.Wrapping;
import io.github.simdjsonarrow.internal.decode.ChangeLog.Images;
import io.github.simdjsonarrow.internal.decode.ChangeLog.Layout;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.types.DataType;

/**
 * All that sets one change-log format apart from the others.
 *
 * @param insert the operation that is written for a row that is added
 * @param delete the one for a row that is removed
 * @param options those that it has beyond the plain format's
 */
record Envelope(
        String tool,
        Layout layout,
        String insert,
        String delete,
        Set<ConfigOption<?>> options,
        List<Metadata> metadata) {
    /** A metadata column: its key in SQL, its path in the envelope, and the unit of a timestamp that is a number. */
    record Metadata(String key, String path, DataType type, EpochUnit unit) {
        Metadata(String key, String path, DataType type) {
            this(key, path, type, MILLISECONDS);
        }
    }

    static final ConfigOption<Boolean> SCHEMA_INCLUDE = ConfigOptions.key("schema-include")
            .booleanType()
            .defaultValue(false)
            .withDescription("Whether each message has a schema, and the change as its payload.");

    /** By the key of the envelope that each one tests. */
    static final Map<String, ConfigOption<String>> INCLUDES =
            Map.of("database", include("database"), "table", include("table"));

    private static final String REPLICA_IDENTITY = "in PostgreSQL, set the table's REPLICA IDENTITY to FULL";
    private static final String ROW_IMAGE = "in MySQL, set binlog_row_image to FULL";

    static final Envelope DEBEZIUM = new Envelope(
            "debezium",
            new Layout(
                    "op",
                    Map.of("c", INSERT, "r", INSERT, "u", UPDATE, "d", DELETE),
                    "before",
                    "after",
                    Images.WHOLE,
                    REPLICA_IDENTITY),
            "c",
            "d",
            Set.of(SCHEMA_INCLUDE),
            List.of(
                    new Metadata("schema", "/schema", STRING()),
                    new Metadata("ingestion-timestamp", "ts_ms", TIMESTAMP_LTZ(3)),
                    new Metadata("source.timestamp", "source/ts_ms", TIMESTAMP_LTZ(3)),
                    new Metadata("source.database", "source/db", STRING()),
                    new Metadata("source.schema", "source/schema", STRING()),
                    new Metadata("source.table", "source/table", STRING()),
                    new Metadata("source.properties", "source", MAP(STRING(), STRING()))));

    static final Envelope CANAL = new Envelope(
            "canal",
            new Layout(
                    "type",
                    Map.of("INSERT", INSERT, "UPDATE", UPDATE, "DELETE", DELETE, "CREATE", NONE),
                    "old",
                    "data",
                    Images.ARRAYS_OF_CHANGED_COLUMNS,
                    ROW_IMAGE),
            "INSERT",
            "DELETE",
            Set.copyOf(INCLUDES.values()),
            List.of(
                    new Metadata("database", "database", STRING()),
                    new Metadata("table", "table", STRING()),
                    new Metadata("sql-type", "sqlType", MAP(STRING(), INT())),
                    new Metadata("pk-names", "pkNames", ARRAY(STRING())),
                    new Metadata("ingestion-timestamp", "ts", TIMESTAMP_LTZ(3)),
                    new Metadata("event-timestamp", "es", TIMESTAMP_LTZ(3))));

    static final Envelope MAXWELL = new Envelope(
            "maxwell",
            new Layout(
                    "type",
                    Map.of("insert", INSERT, "update", UPDATE, "delete", DELETE),
                    "old",
                    "data",
                    Images.CHANGED_COLUMNS,
                    ROW_IMAGE),
            "insert",
            "delete",
            Set.of(),
            List.of(
                    new Metadata("database", "database", STRING()),
                    new Metadata("table", "table", STRING()),
                    new Metadata("primary-key-columns", "primary_key_columns", ARRAY(STRING())),
                    new Metadata("ingestion-timestamp", "ts", TIMESTAMP_LTZ(3), SECONDS)));

    static final Envelope OGG = new Envelope(
            "ogg",
            new Layout(
                    "op_type",
                    Map.of("I", INSERT, "U", UPDATE, "D", DELETE),
                    "before",
                    "after",
                    Images.WHOLE,
                    REPLICA_IDENTITY),
            "I",
            "D",
            Set.of(),
            List.of(
                    new Metadata("table", "table", STRING()),
                    new Metadata("primary-keys", "primary_keys", ARRAY(STRING())),
                    new Metadata("ingestion-timestamp", "current_ts", TIMESTAMP_LTZ(6)),
                    new Metadata("event-timestamp", "op_ts", TIMESTAMP_LTZ(6))));

    String identifier() {
        return tool + "-" + FormatOptions.IDENTIFIER;
    }

    /** What is written around a row. As in Flink's formats, an update becomes a delete and an insert. */
    Wrapping wrapping(boolean removes, boolean writesNulls) {
        String before = '"' + layout.beforeKey() + "\":";
        String after = '"' + layout.afterKey() + "\":";
        String end = ",\"%s\":\"%s\"}".formatted(layout.operationKey(), removes ? delete : insert);
        return switch (layout.images()) {
            case WHOLE ->
                removes
                        ? new Wrapping("{" + before, (writesNulls ? "," + after + "null" : "") + end)
                        : new Wrapping("{" + (writesNulls ? before + "null," : "") + after, end);
            case CHANGED_COLUMNS -> new Wrapping("{" + after, end);
            case ARRAYS_OF_CHANGED_COLUMNS -> new Wrapping("{" + after + "[", "]" + end);
        };
    }

    private static ConfigOption<String> include(String key) {
        return ConfigOptions.key(key + ".include")
                .stringType()
                .noDefaultValue()
                .withDescription("A regular expression that the name of a change's " + key + " must match.");
    }
}
