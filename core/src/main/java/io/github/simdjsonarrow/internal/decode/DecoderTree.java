package io.github.simdjsonarrow.internal.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.column.Column;
import io.github.simdjsonarrow.internal.column.ListColumn;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.decode.StructDecoder.Required;
import io.github.simdjsonarrow.internal.filter.RowFilter;
import io.github.simdjsonarrow.internal.frame.DocumentReader;
import io.github.simdjsonarrow.internal.option.HostOptions;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.Skipper;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.Type.ListOf;
import io.github.simdjsonarrow.internal.schema.Type.MapOf;
import io.github.simdjsonarrow.internal.schema.Type.Scalar;
import io.github.simdjsonarrow.internal.schema.Type.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds the decoders, and with them the columns, for the selected part of a table's schema. */
final class DecoderTree {
    private final Session session;
    private final int rootDepth;
    private final Predicate<Field> decidesRow;
    private final boolean readsObjectsAsEntries;
    private final @Nullable String rescuedColumn;
    private final String corruptColumn;
    private final List<LogicalDecoder> logical = new ArrayList<>();
    private final boolean asPreviousRelease;

    /** A peer reads all of a selected column, and what it finds there may cost it the record. */
    private final Predicate<Field> nestedReadAnyway;

    DecoderTree(Session session) {
        this.session = session;
        this.decidesRow = session.rules().plan.fieldsThatDecideRows();
        this.nestedReadAnyway = session.rules().options.isSet(HostOptions.PEER) ? field -> true : decidesRow;
        this.asPreviousRelease = Profile.of(session.rules().options).has(Profile.Trait.PREVIOUS_RELEASE);
        // A wrapped record is itself the outermost container, so the struct around it counts for nothing.
        this.rootDepth = (session.rules().options.isSet(Options.WRAP_ROOT) ? -1 : 0)
                + (session.rules().asJackson ? DocumentReader.OUTER_DEPTH : 0);
        this.readsObjectsAsEntries =
                asPreviousRelease || session.rules().options.get(Options.MAP_ENCODING) == Options.MapEncoding.KV;
        this.rescuedColumn =
                session.rules().options.find(Options.RESCUED_DATA_COLUMN).orElse(null);
        this.corruptColumn = session.rules().options.get(Options.CORRUPT_RECORD_COLUMN);
    }

    /** A struct's decoder, and those of its fields that have a column. */
    record Built(StructDecoder decoder, Map<String, Decoder> fields) {}

    /** The root. Its rescued column is filled by no key. */
    Built root() {
        ReadPlan plan = session.rules().plan;
        return struct(new Site(session, plan.table(), false, rootDepth, List.of()), plan.selected(), decidesRow);
    }

    /** The decoder of a value that is no part of the table. */
    Decoder value(Type type) {
        return ofType(new Site(session, type, true, 0, List.of("")), type);
    }

    /** The decoders so far that follow the schema in each message. */
    List<LogicalDecoder> logicalDecoders() {
        return logical;
    }

    private Decoder decoder(Site site, Type selected) {
        Decoder plain = ofType(site, selected);
        ChangeLog log = session.rules().plan.changeLog();
        if (log != null && log.hasSchema() && (plain instanceof TemporalDecoder || plain instanceof NumberDecoder)) {
            logical.add(new LogicalDecoder(site, (FixedDecoder) plain));
            return logical.get(logical.size() - 1);
        }
        return ofRelease(site, plain);
    }

    private Decoder ofRelease(Site site, Decoder decoder) {
        return asPreviousRelease ? new PreviousRelease(site, decoder) : decoder;
    }

    private Decoder ofType(Site site, Type selected) {
        Type type = site.type();
        if (type.isNested() && site.depth() >= Skipper.MAX_DEPTH) {
            throw new IllegalArgumentException("the schema is nested more than " + Skipper.MAX_DEPTH + " levels deep");
        }
        if (type.isNested() ? type.kind() != selected.kind() : !type.equals(selected)) {
            throw new IllegalArgumentException("cannot select " + selected + " from " + type);
        }
        return switch (type.kind()) {
            case NULL -> new NullDecoder(site);
            case BOOLEAN -> new BooleanDecoder(site);
            case INT8, UINT8 -> new IntegerDecoder(site, Byte.BYTES, type == Scalar.INT8);
            case INT16, UINT16 -> new IntegerDecoder(site, Short.BYTES, type == Scalar.INT16);
            case INT32, UINT32 -> new IntegerDecoder(site, Integer.BYTES, type == Scalar.INT32);
            case INT64 -> new LongDecoder(site);
            case UINT64 -> new IntegerDecoder(site, Long.BYTES, false);
            case FLOAT32 -> new FloatDecoder(site, Float.BYTES);
            case FLOAT64 -> new DoubleDecoder(site);
            case STRING, ANY_TEXT -> string(site);
            case VARIANT -> new VariantDecoder(site);
            case BINARY -> new BinaryDecoder(site);
            case DATE, DATE_MILLIS -> new DateDecoder(site, type == Scalar.DATE_MILLIS);
            case INTERVAL_MONTHS -> new IntervalDecoder(site, Integer.BYTES);
            case DURATION, INTERVAL_DAYS_MILLIS -> new IntervalDecoder(site, Long.BYTES);
            case INTERVAL_MONTHS_DAYS_NANOS -> new IntervalDecoder(site, 2 * Long.BYTES);
            case DECIMAL -> new DecimalDecoder(site, (Type.Decimal) type);
            case TIME -> new TimeDecoder(site, (Type.Time) type);
            case TIMESTAMP -> new TimestampDecoder(site, (Type.Timestamp) type);
            case STRUCT -> struct(site, (Struct) selected, nestedReadAnyway).decoder();
            case LIST -> list(site, (ListOf) type, (ListOf) selected);
            case MAP -> map(site, (MapOf) type, (MapOf) selected);
        };
    }

    private Decoder string(Site site) {
        StringDecoder strings = new StringDecoder(site);
        return session.rules()
                .options
                .find(HostOptions.MAX_STRING_LENGTH)
                .<Decoder>map(most -> new LimitedStringDecoder(site, strings, most))
                .orElse(strings);
    }

    private Decoder list(Site site, ListOf list, ListOf selected) {
        return readsObjectsAsEntries && list.holdsEntries()
                ? entries(site, list, selected)
                : new ListDecoder(
                        site, decoder(site.element(list.element(), list.elementNullable()), selected.element()));
    }

    private Decoder map(Site site, MapOf map, MapOf selected) {
        if (asPreviousRelease) {
            return entries(site, map.asEntries(), selected.asEntries());
        }
        Decoder key = decoder(site.element(map.key(), false), map.key());
        Decoder value = decoder(site.field(new Field("*", map.value(), map.valueNullable())), selected.value());
        StructColumn entries = new StructColumn(session.budget(), List.of(key.column, value.column));
        return new MapDecoder(site, new ListColumn(session.budget(), entries), key, value, null);
    }

    /** Fields that are not selected are skipped, unless they are to be read all the same. */
    private Built struct(Site site, Struct selected, Predicate<Field> readAnyway) {
        boolean isRoot = site.path().isEmpty();
        Map<String, Field> declared = new HashMap<>();
        List<Field> all = ((Struct) site.type()).fields();
        all.forEach(field -> declared.put(field.name(), field));
        Map<String, Decoder> decoders = new LinkedHashMap<>();
        for (Field wanted : selected.fields()) {
            Field field = declared.get(wanted.name());
            if (field == null) {
                throw new IllegalArgumentException(
                        "the schema has no field '" + Printable.of(wanted.name()) + "' to select");
            }
            decoders.put(field.name(), decoder(site.field(field), wanted.type()));
        }
        Members members = new Members(session);
        List<Required> required = new ArrayList<>();
        for (Field field : all) {
            Decoder decoder = decoders.get(field.name());
            if (isRoot && field.name().equals(rescuedColumn)) {
                continue;
            }
            if (decoder == null && readAnyway.test(field)) {
                decoder = decoder(site.field(field), field.type());
                decoders.put(field.name(), decoder);
            }
            List<RowFilter> filters =
                    isRoot && rootDepth == 0 ? session.rules().plan.filtersOn(field.name()) : List.of();
            members.addField(
                    field.name(),
                    decoder == null || filters.isEmpty()
                            ? decoder
                            : ofRelease(site.field(field), new FilterDecoder(site.field(field), decoder, filters)));
            String fallback =
                    session.rules().plan.defaults().get(site.field(field).path());
            boolean needsKey = !field.nullable()
                    || (session.rules().has(ReadPlan.Rule.REQUIRE_KEYS)
                            && !(isRoot && field.name().equals(corruptColumn)));
            if (decoder != null && (fallback != null || needsKey)) {
                required.add(new Required(field.name(), decoder, fallback == null ? null : padded(fallback)));
            }
        }
        if (session.rules().isSparkSample && !declared.containsKey("")) {
            members.addField("", null);
        }
        List<Column> columns =
                decoders.values().stream().map(decoder -> decoder.column).toList();
        return new Built(
                new StructDecoder(site, new StructColumn(session.budget(), columns), members, required), decoders);
    }

    private Decoder entries(Site site, ListOf list, ListOf selected) {
        // The entry adds no depth, as in the object form.
        Site entrySite = new Site(session, list.element(), list.elementNullable(), site.depth(), site.path());
        Built entry = struct(entrySite, (Struct) selected.element(), field -> true);
        ListDecoder asArray = new ListDecoder(site, entry.decoder());
        return new MapDecoder(
                site,
                (ListColumn) asArray.column,
                Objects.requireNonNull(entry.fields().get(MapOf.KEY)),
                Objects.requireNonNull(entry.fields().get(MapOf.VALUE)),
                asArray);
    }

    private static ByteBuilder padded(String json) {
        byte[] bytes = json.getBytes(UTF_8);
        ByteBuilder padded = new ByteBuilder();
        padded.append(bytes, 0, bytes.length);
        padded.reserve(Lexer.PADDING);
        return padded;
    }
}
