package io.github.simdjsonarrow.flink.changelog;

import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.flink.option.TableSettings;
import io.github.simdjsonarrow.flink.row.FlinkTypes;
import io.github.simdjsonarrow.flink.row.RowWriter;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.decode.ChangeLog;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.types.DataType;

/** What the options of one change-log table mean for the core. */
final class ChangeLogSettings {
    /** These would make a row out of something that is none of the database's. */
    private static final List<Option<?>> REFUSED =
            List.of(Options.WRAP_ROOT, Options.RESCUED_DATA_COLUMN, Options.CORRUPT_RECORD_COLUMN);

    /** A plan, and where in its changed rows the fields of the produced type are. */
    record Reading(ReadPlan plan, Selection selection, DataType producedType) {}

    final Envelope envelope;
    final TableSettings table;
    private final boolean hasSchema;
    private final Map<String, Pattern> included = new HashMap<>();

    ChangeLogSettings(Envelope envelope, DynamicTableFactory.Context context, ReadableConfig given) {
        Map<String, String> common = new HashMap<>(given.toMap());
        envelope.options().forEach(own -> common.remove(own.key()));
        this.envelope = envelope;
        this.table = new TableSettings(context, common);
        for (Option<?> option : REFUSED) {
            if (table.options().isSet(option)) {
                throw new ValidationException("option %s does not apply to a change log; to keep bad changes, set %s"
                        .formatted(option.kebabName(), Options.BAD_RECORDS_PATH.kebabName()));
            }
        }
        hasSchema = given.get(Envelope.SCHEMA_INCLUDE);
        Envelope.INCLUDES.forEach((key, option) ->
                given.getOptional(option).ifPresent(regex -> included.put(key, compile(option.key(), regex))));
    }

    Reading reading(DataType physicalType, int[][] projection, List<Envelope.Metadata> metadata) {
        Type.Struct schema = table.schema(physicalType);
        List<ChangeLog.Metadata> parts = metadata.stream()
                .map(column -> new ChangeLog.Metadata(column.path(), coreType(column.type()), column.unit()))
                .toList();
        ReadPlan plan = table.readPlan(schema, new Selection(schema, projection))
                .withChangeLog(new ChangeLog(envelope.layout(), hasSchema, included, parts));
        List<DataTypes.Field> produced =
                new ArrayList<>(DataType.getFields(Projection.of(projection).project(physicalType)));
        metadata.forEach(column -> produced.add(DataTypes.FIELD(unusedName(column.key(), produced), column.type())));
        return new Reading(
                plan,
                selection(schema, projection, parts),
                DataTypes.ROW(produced).notNull());
    }

    /** Reads what this table wrote, which has neither a schema nor the name of a database. */
    Reading readingBack(DataType physicalType) {
        ReadPlan plan = table.readBackPlan(table.schema(physicalType))
                .withChangeLog(new ChangeLog(envelope.layout(), false, Map.of(), List.of()));
        return new Reading(
                plan, selection(plan.table(), Projection.all(physicalType).toNestedIndexes(), List.of()), physicalType);
    }

    /** Throws {@link ValidationException} unless the table can be written. */
    ChangeLogSettings forWriting() {
        if (hasSchema) {
            throw new ValidationException("a table with " + Envelope.SCHEMA_INCLUDE.key() + " cannot be written");
        }
        return this;
    }

    RowWriter.Plan writePlan(DataType physicalType) {
        boolean writesNulls = table.options().get(Options.WRITE_NULLS);
        return table.writePlan(physicalType)
                .wrapping(envelope.wrapping(false, writesNulls), envelope.wrapping(true, writesNulls));
    }

    /** The core puts the metadata before the table's row, and Flink wants it after the row's fields. */
    private static Selection selection(Type.Struct schema, int[][] projection, List<ChangeLog.Metadata> metadata) {
        List<Field> fields = new ArrayList<>();
        metadata.forEach(part -> fields.add(new Field(part.path(), part.type())));
        fields.add(new Field("", schema));
        int row = metadata.size();
        Stream<int[]> physical = Stream.of(projection)
                .map(path ->
                        IntStream.concat(IntStream.of(row), IntStream.of(path)).toArray());
        return new Selection(
                new Type.Struct(fields),
                Stream.concat(physical, IntStream.range(0, row).mapToObj(part -> new int[] {part}))
                        .toArray(int[][]::new));
    }

    private static Type coreType(DataType type) {
        return FlinkTypes.toSchema(DataTypes.ROW(type)).fields().get(0).type();
    }

    /** A table may have a column of its own named {@code table}, and a row's type takes no name twice. */
    private static String unusedName(String name, List<DataTypes.Field> fields) {
        return fields.stream().anyMatch(field -> field.getName().equals(name)) ? unusedName("$" + name, fields) : name;
    }

    private static Pattern compile(String option, String regex) {
        try {
            return Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw new ValidationException(
                    "option %s takes a regular expression, not '%s'".formatted(option, Printable.of(regex)), e);
        }
    }
}
