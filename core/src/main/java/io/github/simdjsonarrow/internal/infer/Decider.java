package io.github.simdjsonarrow.internal.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.NdjsonException.Location;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.infer.Directives.Directive;
import io.github.simdjsonarrow.internal.infer.Directives.Role;
import io.github.simdjsonarrow.internal.infer.MapRules.Ruling;
import io.github.simdjsonarrow.internal.infer.Shape.Sighting;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.PathWalker;
import io.github.simdjsonarrow.internal.scan.ValueKind;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.Type.Scalar;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a finished summary into a schema, and explains it. */
final class Decider {
    /**
     * Where a shape is.
     *
     * @param key null for a map's value, or an element of one
     * @param takesConflicts whether it lies inside a map that falls back to strings
     */
    record FieldPath(String path, @Nullable String key, boolean takesConflicts) {
        static final FieldPath ROOT = new FieldPath("", "", false);

        FieldPath mapValue(boolean fallsBackToText) {
            return new FieldPath(path + "/" + Directives.ANY_KEY, null, takesConflicts || fallsBackToText);
        }

        FieldPath field(String name) {
            return new FieldPath(path + PathWalker.pointerStep(name), name, takesConflicts);
        }
    }

    private static final System.Logger LOG = System.getLogger(Inference.class.getName());

    private final Summary summary;
    private final Options options;
    private final Profile profile;
    private final List<String> files;
    private final ScalarRules scalars;
    final MapRules maps;
    private final List<String> explanation = new ArrayList<>();
    private final Set<Directive> unmatched;
    /** Whether the schema will be added to, so that a field with no value can wait for one. */
    private final boolean grows;

    private final boolean dropsNulls;
    /** Whether the schema is to be that of Spark's json, which has no maps, no empty objects and no empty names. */
    private final boolean followsSpark;

    private final boolean dropsAsSparkDoes;
    private int fieldCount;
    private int mapCount;

    Decider(Summary summary, List<String> files, boolean zonesAllTimestamps) {
        this.summary = summary;
        this.options = summary.options;
        this.profile = Profile.of(options);
        this.files = files;
        this.scalars = new ScalarRules(options, zonesAllTimestamps);
        this.maps = new MapRules(options, scalars);
        this.unmatched = new LinkedHashSet<>(Directives.parse(options));
        this.followsSpark = MapRules.threshold(options).isEmpty();
        // The key of a field that is left out is an unknown one, which in Spark a sample forgives while it has no
        // value.
        boolean notesUnknownKeys =
                options.isSet(Options.RESCUED_DATA_COLUMN) || options.get(Options.ERROR_ON_UNKNOWN_FIELDS);
        this.grows = profile.has(Profile.Trait.GROWING_SCHEMA);
        this.dropsAsSparkDoes = followsSpark && !notesUnknownKeys && !grows;
        this.dropsNulls = options.get(Options.DROP_FIELD_IF_ALL_NULL)
                && !grows
                && (options.get(Options.SAMPLING_RATIO) == 1 || dropsAsSparkDoes);
    }

    InferredSchema decide() {
        List<Field> fields = columns(anyKey -> true);
        // More keys in its maps could fold an object around them.
        FoldLimits limits = FoldLimits.of(options);
        boolean mayFold = fieldCount + (long) mapCount * limits.keys() > limits.weight();
        return new InferredSchema(new Type.Struct(fields), finish(), mayFold || maps.reliedOnRequiredKeys());
    }

    /** The top-level fields, of the names that are wanted. */
    List<Field> columns(Predicate<String> wanted) {
        List<Field> fields = new ArrayList<>();
        Optional<String> wrapper = options.find(Options.WRAP_ROOT);
        if (wrapper.isEmpty()) {
            fields.addAll(fields(summary.records, FieldPath.ROOT, wanted));
        } else if (wanted.test(wrapper.get())) {
            Type type = fieldType(summary.records, FieldPath.ROOT.field(wrapper.get()), true);
            fields.add(new Field(wrapper.get(), type == null ? mapOf(Scalar.ANY_TEXT) : type));
        }
        addReportColumns(fields);
        fields.removeIf(field -> !wanted.test(field.name()));
        return fields;
    }

    /** Notes that the entries of the options which name this path have found their field. */
    void matched(Shape shape) {
        shape.directives.here().forEach(unmatched::remove);
    }

    /** Reports the entries that have found none, and returns the explanation. */
    List<String> finish() {
        unmatched.forEach(this::reportUnmatched);
        return List.copyOf(explanation);
    }

    private void reportUnmatched(Directive directive) {
        String entry = "'%s' in %s".formatted(Printable.of(directive.text()), profile.spell(directive.option()));
        if (directive.hint() != null) {
            throw new IllegalArgumentException(
                    entry + " leads through a value that is not a record; give a hint for that whole value");
        }
        LOG.log(Level.WARNING, entry + " matches no object in the input");
    }

    private void addReportColumns(List<Field> fields) {
        String corrupt = options.get(Options.CORRUPT_RECORD_COLUMN);
        boolean isPermissive = options.get(Options.MODE) == Options.Mode.PERMISSIVE;
        if (!isPermissive && !profile.has(Profile.Trait.KEY_DECLARES_CORRUPT_COLUMN)) {
            // A plain string of this name would be the corrupt-record column, and make the read permissive.
            Collections.replaceAll(fields, new Field(corrupt, Scalar.STRING), new Field(corrupt, Scalar.ANY_TEXT));
        }
        if (isPermissive && summary.hasBadRecords) {
            if (fields.stream().noneMatch(field -> isNamed(field, corrupt))) {
                fields.add(new Field(corrupt, Scalar.STRING));
            } else if (options.get(Options.COERCION) == Options.Coercion.LOSSLESS) {
                fields.replaceAll(field -> isNamed(field, corrupt) ? new Field(corrupt, Scalar.STRING) : field);
            }
            sortIfAsked(fields);
        }
        options.find(Options.RESCUED_DATA_COLUMN).ifPresent(rescued -> {
            fields.removeIf(field -> isNamed(field, rescued));
            fields.add(new Field(rescued, Scalar.STRING));
        });
    }

    private boolean isNamed(Field field, String name) {
        Directives names = summary.records.directives;
        return names.identity(field.name()).equals(names.identity(name));
    }

    private void sortIfAsked(List<Field> fields) {
        if (options.get(Options.SORT_FIELDS)) {
            fields.sort(Comparator.comparing(Field::name));
        }
    }

    List<Field> fields(Shape shape, FieldPath place, Predicate<String> wanted) {
        MapRules.caseClash(shape, wanted).ifPresent(keys -> {
            String setting = profile.spell(Options.CASE_SENSITIVE);
            throw profile.failure(
                    "the keys " + keys + " differ only by case",
                    Location.of(NdjsonException.UNKNOWN, place.path()),
                    "to read both, set " + setting + "=true");
        });
        List<Field> fields = new ArrayList<>();
        for (Property property : properties(shape, place)) {
            if (!wanted.test(property.name())) {
                continue;
            }
            FieldPath inside = place.field(property.name());
            if (dropsAsSparkDoes && property.name().isEmpty()) {
                warn(
                        inside,
                        "left out, since its key is empty; to keep it, set " + profile.spell(Options.MAP_THRESHOLD));
                continue;
            }
            Type type = fieldType(property.values, inside, place.path().isEmpty());
            if (type != null) {
                countField();
                fields.add(new Field(property.name(), type));
            }
        }
        sortIfAsked(fields);
        return fields;
    }

    /** One for each field, in the order of first appearance, and then those that only hints name. */
    private List<Property> properties(Shape shape, FieldPath place) {
        Map<String, Property> byIdentity = maps.fieldsByIdentity(shape);
        for (String key : shape.directives.hintedKeys()) {
            byte[] name = key.getBytes(UTF_8);
            Shape nothing = Shape.unseen(shape.directives.inside(name));
            byIdentity.putIfAbsent(shape.directives.identity(key), new Property(name, nothing, Position.LAST, false));
        }
        List<Property> properties = new ArrayList<>(byIdentity.values());
        properties.sort(Comparator.<Property, Boolean>comparing(property -> !(place.key() == null && property.required))
                .thenComparing(property -> property.first, Position.ORDER));
        return properties;
    }

    /** Returns null, as do the next two, for what is left out of the schema. */
    private @Nullable Type fieldType(Shape shape, FieldPath place, boolean isTopLevel) {
        Optional<Type> hint = shape.directives.hint();
        if (hint.isPresent()) {
            matched(shape);
            return hint.get();
        }
        if (grows && !shape.holdsValue() && shape.directives.hintedKeys().isEmpty()) {
            return null;
        }
        return isTopLevel && !options.get(Options.INFER_SCHEMA) ? Scalar.ANY_TEXT : typeOf(shape, place);
    }

    private @Nullable Type typeOf(Shape shape, FieldPath place) {
        if (grows && shape.hasBlank && !shape.holdsMoreThanBlank() && shape.directives.isUnnamed()) {
            // Beside empty arrays or objects, the empty string is all that gives a type.
            return Scalar.STRING;
        }
        boolean isObject = shape.has(Feature.OBJECT)
                || (shape.features == 0
                        && (shape.directives.is(Role.MAP)
                                || !shape.directives.hintedKeys().isEmpty()));
        if (isObject) {
            matched(shape);
        }
        if (scalars.isConflict(shape)) {
            return conflict(shape, place);
        }
        if (shape.has(Feature.ARRAY)) {
            Type element = typeOf(shape.elements(), place);
            return element == null ? null : new Type.ListOf(element, true);
        }
        if (isObject) {
            return objectType(shape, place);
        }
        return dropsNulls && shape.features == 0 ? null : scalars.typeOf(shape).orElseThrow();
    }

    private @Nullable Type objectType(Shape shape, FieldPath place) {
        Ruling ruling = maps.rule(shape, place.key());
        Shape values = ruling.values();
        if (values == null) {
            return recordType(shape, place, ruling.reason());
        }
        if (followsSpark && shape.folded() != null && !shape.directives.is(Role.MAP)) {
            warn(place, "a map, where json infers a struct, since " + ruling.reason());
        } else {
            explain(place, "a map, since " + ruling.reason());
        }
        mapCount++;
        Type value = fieldType(values, place.mapValue(ruling.fallsBackToText()), false);
        return value != null ? mapOf(value) : dropsNulls ? null : mapOf(Scalar.ANY_TEXT);
    }

    private @Nullable Type recordType(Shape shape, FieldPath place, String reason) {
        int line = explanation.size();
        explain(place, "a record, since " + reason);
        List<Field> fields = fields(shape, place, anyKey -> true);
        boolean dropsEmpty = dropsNulls || dropsAsSparkDoes;
        if (!fields.isEmpty() || !(dropsEmpty || profile.has(Profile.Trait.STORABLE_TYPES))) {
            return new Type.Struct(fields);
        }
        explanation.remove(line);
        if (dropsEmpty) {
            explain(place, "left out, since it is always empty");
            return null;
        }
        explain(place, "a map, since it is always empty and a struct without fields cannot be stored");
        return mapOf(Scalar.STRING);
    }

    private Type mapOf(Type values) {
        Type.MapOf map = new Type.MapOf(Scalar.STRING, values, true);
        return options.get(Options.MAP_ENCODING) == Options.MapEncoding.KV ? map.asEntries() : map;
    }

    private Type conflict(Shape shape, FieldPath place) {
        List<Sighting> sightings = shape.sightings();
        String kinds = sightings.stream().map(this::describe).collect(Collectors.joining(", "));
        if (place.takesConflicts() || options.get(Options.ON_TYPE_CONFLICT) != Options.OnTypeConflict.ERROR) {
            boolean asVariant = options.get(Options.ON_TYPE_CONFLICT) == Options.OnTypeConflict.VARIANT;
            explain(place, "a conflict, kept as " + (asVariant ? "a variant: " : "source text: ") + kinds);
            return asVariant ? Scalar.VARIANT : Scalar.ANY_TEXT;
        }
        ValueKind firstKind = sightings.get(0).feature().kind();
        Position at = sightings.stream()
                .filter(sighting -> sighting.feature().kind() != firstKind)
                .findFirst()
                .orElse(sightings.get(sightings.size() - 1))
                .first();
        throw profile.failure(
                "no one type holds " + kinds,
                new Location(files.get(at.file), at.offset, at.row, place.path(), ""),
                "to keep their source text, set " + profile.spell(Options.ON_TYPE_CONFLICT) + "=string");
    }

    private String describe(Sighting sighting) {
        Position first = sighting.first();
        String file = files.size() > 1 ? " of " + Printable.of(files.get(first.file)) : "";
        String where = first.row == NdjsonException.UNKNOWN ? "offset " + first.offset : "row " + first.row;
        return sighting.feature().description() + " at " + where + file;
    }

    void countField() {
        if (++fieldCount > options.get(Options.MAX_COLUMNS)) {
            throw Overgrowth.refusal(
                    summary,
                    "the schema would have more than %s, %d fields"
                            .formatted(profile.spell(Options.MAX_COLUMNS), options.get(Options.MAX_COLUMNS)));
        }
    }

    private void explain(FieldPath place, String verdict) {
        explanation.add(Printable.of(place.path()) + ": " + verdict);
    }

    private void warn(FieldPath place, String verdict) {
        explain(place, verdict);
        LOG.log(Level.WARNING, "In the inferred schema, " + Printable.of(place.path()) + " is " + verdict);
    }
}
