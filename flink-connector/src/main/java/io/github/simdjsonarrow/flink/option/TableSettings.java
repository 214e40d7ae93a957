package io.github.simdjsonarrow.flink.option;

import static io.github.simdjsonarrow.flink.option.FormatOptions.FAIL_ON_MISSING_FIELD;
import static io.github.simdjsonarrow.flink.option.FormatOptions.IGNORE_PARSE_ERRORS;
import static io.github.simdjsonarrow.flink.option.FormatOptions.TIMESTAMP_STANDARD;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.flink.file.JsonCount;
import io.github.simdjsonarrow.flink.file.Resumption;
import io.github.simdjsonarrow.flink.row.FlinkProfile;
import io.github.simdjsonarrow.flink.row.FlinkTypes;
import io.github.simdjsonarrow.flink.row.RowForm;
import io.github.simdjsonarrow.flink.row.RowWriter;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.encode.Style;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.table.FileSystemConnectorOptions;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.types.DataType;

/** What one table's options and its session mean for the core. */
public final class TableSettings {
    /** The comment with which inference marks a column that holds a key's JSON, and is no corrupt-record column. */
    public static final String ANY_TEXT_COMMENT = "any JSON value, as text";

    private final String tableName;
    private final Configuration given;
    private final ReadableConfig session;
    private final ResolvedSchema declared;
    private final Options options;
    private final Style style;
    private final boolean monitored;

    /** Takes the options without their prefix. Throws {@link ValidationException} for a bad one. */
    public TableSettings(DynamicTableFactory.Context context, Map<String, String> formatOptions) {
        this(
                context.getObjectIdentifier().asSummaryString(),
                formatOptions,
                context.getConfiguration(),
                context.getCatalogTable().getResolvedSchema(),
                context.getCatalogTable()
                        .getOptions()
                        .containsKey(FileSystemConnectorOptions.SOURCE_MONITOR_INTERVAL.key()));
    }

    /** The settings of a DataStream, which has no table and no session. */
    public TableSettings(String name, Map<String, String> formatOptions) {
        this(name, formatOptions, new Configuration(), ResolvedSchema.of(), false);
    }

    private TableSettings(
            String tableName,
            Map<String, String> formatOptions,
            ReadableConfig session,
            ResolvedSchema declared,
            boolean monitored) {
        this.tableName = tableName;
        this.given = Configuration.fromMap(formatOptions);
        this.session = session;
        this.declared = declared;
        this.monitored = monitored;
        Options parsed = FormatOptions.parse(formatOptions);
        options = parsed.isSet(Options.TIME_ZONE) ? parsed : parsed.with(Options.TIME_ZONE, sessionZone());
        style = new Style(
                dialect(),
                Style.RowFormat.COMPACT,
                given.get(FormatOptions.NULL_KEY_MODE),
                given.get(FormatOptions.NULL_KEY_LITERAL),
                Set.of());
    }

    public String tableName() {
        return tableName;
    }

    public Options options() {
        return options;
    }

    public boolean isMonitored() {
        return monitored;
    }

    /** Monitoring remembers files by path, and would take a file's other splits for ones it has seen. */
    public boolean splitsByDefault() {
        return isBatch() && !monitored;
    }

    /** Whether the job needs each file's rows in their order, since those behind a watermark are dropped as late. */
    public boolean usesWatermark() {
        return !isBatch() && !declared.getWatermarkSpecs().isEmpty();
    }

    public Resumption resumption(boolean hidesFilters) {
        // A batch job takes no savepoint.
        JsonCount count =
                new JsonCount(given.get(IGNORE_PARSE_ERRORS) && !isBatch(), !given.get(FormatOptions.JSON_PARSER));
        return new Resumption(given.get(FormatOptions.RESTORE_FROM), hidesFilters, count);
    }

    /** The planner turns object reuse on for a batch job. */
    public RowForm rowForm() {
        return isBatch() || session.get(PipelineOptions.OBJECT_REUSE) ? RowForm.COLUMNAR : RowForm.BINARY;
    }

    /** The schema of the records, from the type of the columns that they fill. */
    public Type.Struct schema(DataType physicalType) {
        return new Type.Struct(FlinkTypes.toSchema(physicalType).fields().stream()
                .map(field -> isAnyText(field) ? field.withType(Type.Scalar.ANY_TEXT) : field)
                .toList());
    }

    public ReadPlan readPlan(Type.Struct schema, Selection selection) {
        Set<ReadPlan.Rule> rules = new HashSet<>(Set.of(ReadPlan.Rule.SPLIT_TIMESTAMPS));
        if (given.get(FAIL_ON_MISSING_FIELD)) {
            rules.add(ReadPlan.Rule.REQUIRE_KEYS);
        }
        if (!isBatch()) {
            rules.add(ReadPlan.Rule.STORE_BAD_RECORDS_AT_ONCE);
        }
        if (given.get(IGNORE_PARSE_ERRORS)) {
            rules.add(ReadPlan.Rule.DROP_BROKEN_RECORDS);
        }
        try {
            return new ReadPlan(schema, selection.schema(), options).withRules(rules);
        } catch (IllegalArgumentException e) {
            throw new ValidationException(e.getMessage(), e);
        }
    }

    /** A plan that reads what this table wrote as it is: no column reports on a record, and no mode hides one. */
    public ReadPlan readBackPlan(Type.Struct schema) {
        Options writing = FlinkProfile.DEFAULTS.with(Options.DUPLICATE_KEYS, Options.DuplicateKeys.LAST);
        for (Option<?> option : FormatOptions.CORE) {
            writing = option.affects(Option.Use.WRITE) && options.isSet(option) ? copy(option, writing) : writing;
        }
        Type.Struct plain = new Type.Struct(schema.fields().stream()
                .map(field -> new Field(
                        field.name(), field.type() == Type.Scalar.STRING ? Type.Scalar.ANY_TEXT : field.type()))
                .toList());
        return new ReadPlan(plain, plain, writing).withRules(Set.of(ReadPlan.Rule.SPLIT_TIMESTAMPS));
    }

    public RowWriter.Plan writePlan(DataType physicalType) {
        if (options.isSet(Options.WRAP_ROOT)
                || !Charset.forName(options.get(Options.ENCODING)).equals(UTF_8)) {
            throw new ValidationException(
                    "a table with wrap-root, or an encoding other than UTF-8, cannot be written, since it could not read its own output");
        }
        return new RowWriter.Plan(FlinkTypes.toSchema(physicalType), options, style);
    }

    private boolean isBatch() {
        return session.get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.BATCH;
    }

    private <T> Options copy(Option<T> option, Options into) {
        return into.with(option, options.get(option));
    }

    private boolean isAnyText(Field field) {
        return field.type() == Type.Scalar.STRING
                && declared.getColumn(field.name())
                        .flatMap(Column::getComment)
                        .filter(ANY_TEXT_COMMENT::equals)
                        .isPresent();
    }

    private ZoneId sessionZone() {
        String zone = session.get(TableConfigOptions.LOCAL_TIME_ZONE);
        return zone.equals(TableConfigOptions.LOCAL_TIME_ZONE.defaultValue())
                ? ZoneId.systemDefault()
                : ZoneId.of(zone);
    }

    private Style.TimeStyle dialect() {
        String standard = given.get(TIMESTAMP_STANDARD);
        return switch (standard) {
            case "SQL" -> Style.TimeStyle.FLINK_SQL;
            case "ISO-8601" -> Style.TimeStyle.FLINK_ISO;
            default ->
                throw new ValidationException("option %s takes SQL or ISO-8601, not '%s'"
                        .formatted(TIMESTAMP_STANDARD.key(), Printable.of(standard)));
        };
    }
}
