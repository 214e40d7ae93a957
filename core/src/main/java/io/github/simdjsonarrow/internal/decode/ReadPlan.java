package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.Options.Mode;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.filter.RowFilter;
import io.github.simdjsonarrow.internal.option.HostOptions;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.Type.Struct;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What to read, and what follows from the schema and the options together.
 *
 * @param table every field that the records are declared to have
 * @param selected those to put in columns, in the order wanted; structs inside it may lack fields too
 * @param defaults the JSON text that a field takes when its key is absent, by the names that lead to it; a list adds no
 *     name, and a map adds {@code *}
 * @param rules what the host asks for beyond the options
 * @param changeLog the envelope around the table's rows, or null if each record is one row
 */
public record ReadPlan(
        Struct table,
        Struct selected,
        Options options,
        List<RowFilter> filters,
        Map<List<String>, String> defaults,
        Set<Rule> rules,
        @Nullable ChangeLog changeLog)
        implements Serializable {
    /** The reason in the failure that {@link Rule#STOP_AT_NEW_KEYS} causes. */
    public static final String NEW_KEY = "a new key";

    /** Behaviour that a caller asks for, and users cannot. */
    public enum Rule {
        /** An absent key makes a bad record, even where null is allowed. */
        REQUIRE_KEYS,
        /** Text that is not an object gives no row, even in permissive mode. */
        DROP_BROKEN_RECORDS,
        /** A timestamp is a word of milliseconds and one of further nanoseconds, so it keeps any digit and year. */
        SPLIT_TIMESTAMPS,
        /** A decimal in quotes may be written as in the locale, with its digits in groups of three. */
        LOCAL_DECIMALS,
        /** Under {@code wrapRoot} any top-level value is one record, an array too. */
        ANY_VALUE_IS_A_RECORD,
        /** A checkpoint may follow any batch, so its bad records are stored before it is handed over. */
        STORE_BAD_RECORDS_AT_ONCE,
        /** Each batch lists its bad records. {@link #listingBadRecords} sets it. */
        LIST_BAD_RECORDS,
        /** Every field is decoded, selected or not. {@link #checkingEveryKey} sets it, and the next. */
        CHECK_WHOLE_SCHEMA,
        /** In every mode, a key that the table could gain ends the read. */
        STOP_AT_NEW_KEYS,
        /** Refuse what inference would not put in these types: an integer that a float rounds, or an array in a map. */
        CHECK_INFERENCE
    }

    public ReadPlan {
        Optional<String> rescued = options.find(Options.RESCUED_DATA_COLUMN);
        if (rescued.isPresent() && !hasStringColumn(table, rescued.get())) {
            throw new IllegalArgumentException("%s needs a nullable string column named '%s' in the schema"
                    .formatted(Profile.of(options).spell(Options.RESCUED_DATA_COLUMN), Printable.of(rescued.get())));
        }
        Optional<String> wrapper = options.find(Options.WRAP_ROOT);
        if (wrapper.isPresent()
                && table.fields().stream().noneMatch(field -> field.name().equals(wrapper.get()))) {
            throw new IllegalArgumentException("%s needs a column named '%s' in the schema"
                    .formatted(Profile.of(options).spell(Options.WRAP_ROOT), Printable.of(wrapper.get())));
        }
    }

    public ReadPlan(Struct table, Struct selected, Options options) {
        this(table, selected, options, List.of(), Map.of(), Set.of(), null);
    }

    public ReadPlan withOptions(Options options) {
        return new ReadPlan(table, selected, options, filters, defaults, rules, changeLog);
    }

    public ReadPlan withFilters(List<RowFilter> filters) {
        return new ReadPlan(table, selected, options, List.copyOf(filters), defaults, rules, changeLog);
    }

    /** Takes the defaults of top-level columns. */
    public ReadPlan withDefaults(Map<String, String> byColumn) {
        return withDefaultsByPath(byColumn.keySet().stream().collect(Collectors.toMap(List::of, byColumn::get)));
    }

    public ReadPlan withDefaultsByPath(Map<List<String>, String> defaults) {
        return new ReadPlan(table, selected, options, filters, Map.copyOf(defaults), rules, changeLog);
    }

    /** A broken record then gives no row in any mode, and no column reports on a record. */
    public ReadPlan withChangeLog(ChangeLog changeLog) {
        Set<Rule> more = EnumSet.of(Rule.DROP_BROKEN_RECORDS);
        more.addAll(rules);
        return new ReadPlan(table, selected, options, filters, defaults, more, changeLog);
    }

    public ReadPlan withRules(Set<Rule> rules) {
        return new ReadPlan(table, selected, options, filters, defaults, Set.copyOf(rules), changeLog);
    }

    /**
     * A plan whose batches list their bad records, unless the mode stops at the first. The list does not depend on the
     * query: every column's type is checked, and the filters, which would hide the rest of a record, are left to the host.
     */
    public ReadPlan listingBadRecords() {
        Set<Rule> more = EnumSet.of(Rule.LIST_BAD_RECORDS);
        more.addAll(rules);
        return mode() == Mode.FAILFAST ? this : withRules(more).withFilters(List.of());
    }

    /** A plan in which no selection hides a key, nor any filter, since those are left to the host. */
    public ReadPlan checkingEveryKey(boolean stopsAtNewOne) {
        Set<Rule> more = EnumSet.of(Rule.CHECK_WHOLE_SCHEMA);
        more.addAll(rules);
        if (stopsAtNewOne) {
            more.add(Rule.STOP_AT_NEW_KEYS);
        }
        return withRules(more).withFilters(List.of());
    }

    /** The schema with the rescued column at its end, if the options ask for one that it lacks. */
    public static Struct withRescuedColumn(Struct schema, Options options) {
        List<Field> fields = new ArrayList<>(schema.fields());
        options.find(Options.RESCUED_DATA_COLUMN)
                .filter(name -> fields.stream().noneMatch(field -> field.name().equals(name)))
                .ifPresent(name -> fields.add(new Field(name, Type.Scalar.STRING)));
        return new Struct(fields);
    }

    public Mode mode() {
        return modeFor(table, options);
    }

    /** The mode in which a table is read. */
    public static Mode modeFor(Struct table, Options options) {
        if (options.isSet(Options.MODE)) {
            return options.get(Options.MODE);
        }
        if (options.isSet(Options.BAD_RECORDS_PATH)) {
            return Mode.DROPMALFORMED;
        }
        return hasStringColumn(table, options.get(Options.CORRUPT_RECORD_COLUMN))
                ? Mode.PERMISSIVE
                : options.get(Options.MODE);
    }

    /** Whether types are checked in unselected columns too, so that the rows do not depend on the selection. */
    public boolean checksWholeSchema() {
        return mode() == Mode.DROPMALFORMED
                || keepsCorruptRecords()
                || rescues()
                || reportsBadRecords()
                || rules.contains(Rule.CHECK_WHOLE_SCHEMA);
    }

    private boolean reportsBadRecords() {
        return mode() != Mode.FAILFAST
                && (options.isSet(Options.BAD_RECORDS_PATH) || rules.contains(Rule.LIST_BAD_RECORDS));
    }

    boolean keepsCorruptRecords() {
        return changeLog == null && hasStringColumn(table, options.get(Options.CORRUPT_RECORD_COLUMN));
    }

    /** Says which fields must be read though they are not selected, since their values may drop the record. */
    Predicate<Field> fieldsThatDecideRows() {
        boolean isPermissive = mode() == Mode.PERMISSIVE;
        boolean all = checksWholeSchema() || (isPermissive && rules.contains(Rule.REQUIRE_KEYS));
        return field -> all || (isPermissive && refusesNull(field));
    }

    /** Whether bad records are to be found afterwards in a column and nowhere else, so that none may be dropped. */
    boolean keepsEveryRecord() {
        return mode() == Mode.PERMISSIVE && (keepsCorruptRecords() || rescues()) && !reportsBadRecords();
    }

    /**
     * None on the corrupt-record column, which is settled only when the record ends; and none with a peer, whose rows
     * depend on the values that a filter would leave unread.
     */
    List<RowFilter> filtersOn(String column) {
        boolean isReport = column.equals(options.get(Options.CORRUPT_RECORD_COLUMN)) && keepsCorruptRecords();
        return isReport || options.isSet(HostOptions.PEER)
                ? List.of()
                : filters.stream()
                        .filter(filter -> filter.column().equals(column))
                        .toList();
    }

    boolean rescues() {
        return options.isSet(Options.RESCUED_DATA_COLUMN);
    }

    /** After sampling, a key that the sample lacked must not vanish. */
    boolean refusesUnknownKeys() {
        return options.isSet(Options.ERROR_ON_UNKNOWN_FIELDS)
                ? options.get(Options.ERROR_ON_UNKNOWN_FIELDS)
                : options.get(Options.SAMPLING_RATIO) < 1;
    }

    /** Whether null is refused in this field, or anywhere inside it. */
    private static boolean refusesNull(Field field) {
        for (Field child : field.type().children()) {
            if (refusesNull(child)) {
                return true;
            }
        }
        return !field.nullable();
    }

    private static boolean hasStringColumn(Struct table, String name) {
        return table.fields().contains(new Field(name, Type.Scalar.STRING));
    }
}
