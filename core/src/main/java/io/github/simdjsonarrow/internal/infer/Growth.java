package io.github.simdjsonarrow.internal.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.NdjsonException.Location;
import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.ddl.SparkDdl;
import io.github.simdjsonarrow.internal.infer.Decider.FieldPath;
import io.github.simdjsonarrow.internal.infer.Directives.Role;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.Type.ListOf;
import io.github.simdjsonarrow.internal.schema.Type.MapOf;
import io.github.simdjsonarrow.internal.schema.Type.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Walks a schema beside a summary, and appends to each struct the fields that {@link Decider} gives its new keys. */
final class Growth {
    private static final String START_AFRESH = "start a new schema, since a column keeps its type";

    private final Summary summary;
    private final Options options;
    private final Profile profile;
    private final Decider decider;
    private final List<String> added = new ArrayList<>();

    Growth(Summary summary, Decider decider) {
        this.summary = summary;
        this.options = summary.options;
        this.profile = Profile.of(options);
        this.decider = decider;
    }

    GrownSchema from(Struct start) {
        count(start);
        List<Field> fresh = decider.columns(isNewTo(start));
        fresh.stream().filter(this::isFromInput).forEach(column -> note(column, FieldPath.ROOT));
        Map<String, Shape> shapes = options.find(Options.WRAP_ROOT)
                .map(wrapper -> Map.of(identity(wrapper), summary.records))
                .orElseGet(() -> shapesOfKeys(summary.records));
        Struct grown = fields(start, fresh, shapes, Directives.of(options), FieldPath.ROOT);
        return new GrownSchema(grown, List.copyOf(added), decider.finish());
    }

    /** Not a column that reports on records, nor the wrapper of records that hold nothing. */
    private boolean isFromInput(Field column) {
        return options.find(Options.WRAP_ROOT)
                .map(wrapper -> column.name().equals(wrapper) && summary.records.holdsValue())
                .orElseGet(() -> !column.name().equals(options.get(Options.CORRUPT_RECORD_COLUMN))
                        && !options.find(Options.RESCUED_DATA_COLUMN).equals(Optional.of(column.name())));
    }

    /** The fresh fields are walked too, since one that a hint gives may be a struct that lacks keys. */
    private Struct fields(
            Struct old, List<Field> fresh, Map<String, Shape> shapes, Directives directives, FieldPath place) {
        List<Field> fields = new ArrayList<>(old.fields());
        fields.addAll(fresh);
        fields.replaceAll(field -> {
            Shape shape = shapes.get(identity(field.name()));
            return field.withType(value(
                    field.type(),
                    shape == null ? Shape.unseen(directives.inside(field.name().getBytes(UTF_8))) : shape,
                    place.field(field.name())));
        });
        return new Struct(fields);
    }

    /** The type of a field, or of a map's values, which is where hints apply. */
    private Type value(Type type, Shape shape, FieldPath place) {
        Optional<Type> hint = shape.directives.hint();
        if (hint.isEmpty()) {
            return grown(type, shape, place);
        }
        decider.matched(shape);
        return grown(withHint(type, hint.get(), place), shape, place);
    }

    private Type grown(Type type, Shape shape, FieldPath place) {
        if (type instanceof Struct struct) {
            return struct(struct, shape, place);
        }
        if (type instanceof MapOf map) {
            return new MapOf(map.key(), mapValue(map.value(), shape, place), map.valueNullable());
        }
        if (!(type instanceof ListOf list)) {
            return type;
        }
        if (options.get(Options.MAP_ENCODING) == Options.MapEncoding.KV
                && list.holdsEntries()
                && (shape.has(Feature.OBJECT) || !shape.has(Feature.ARRAY))) {
            List<Field> entry = list.element().children();
            Field value = entry.get(1).withType(mapValue(entry.get(1).type(), shape, place));
            return new ListOf(Struct.of(entry.get(0), value), list.elementNullable());
        }
        Shape elements = shape.has(Feature.ARRAY) ? shape.elements() : Shape.unseen(shape.directives);
        return new ListOf(grown(list.element(), elements, place), list.elementNullable());
    }

    private Struct struct(Struct struct, Shape shape, FieldPath place) {
        refuseRole(Role.MAP, struct, shape, place);
        int limit = shape.directives.limits().keys();
        if (shape.folded() != null) {
            throw tooManyKeys(limit, place);
        }
        List<Field> fresh = decider.fields(shape, place, isNewTo(struct));
        if (!fresh.isEmpty() && struct.fields().size() + fresh.size() > limit) {
            throw tooManyKeys(limit, place);
        }
        fresh.forEach(field -> note(field, place));
        return fields(struct, fresh, shapesOfKeys(shape), shape.directives, place);
    }

    private Type mapValue(Type type, Shape shape, FieldPath place) {
        refuseRole(Role.RECORD, new MapOf(Type.Scalar.STRING, type, true), shape, place);
        return value(type, decider.maps.pooledValues(shape), place.mapValue(true));
    }

    /** A hint may add fields to the structs in a type, and must otherwise agree with it. */
    private Type withHint(Type type, Type hint, FieldPath place) {
        if (type instanceof Struct struct && hint instanceof Struct wanted) {
            Map<String, Field> hints = new HashMap<>();
            wanted.fields().forEach(field -> hints.put(identity(field.name()), field));
            List<Field> fields = new ArrayList<>(struct.fields());
            fields.replaceAll(field -> field.withType(withHint(
                    field.type(),
                    hints.getOrDefault(identity(field.name()), field).type(),
                    place.field(field.name()))));
            Predicate<String> isNew = isNewTo(struct);
            for (Field field : wanted.fields()) {
                if (isNew.test(field.name())) {
                    note(field, place);
                    fields.add(field);
                }
            }
            return new Struct(fields);
        }
        if (type instanceof ListOf list && hint instanceof ListOf wanted) {
            return new ListOf(withHint(list.element(), wanted.element(), place), list.elementNullable());
        }
        if (type instanceof MapOf map && hint instanceof MapOf wanted) {
            return new MapOf(
                    withHint(map.key(), wanted.key(), place),
                    withHint(map.value(), wanted.value(), place.mapValue(true)),
                    map.valueNullable());
        }
        // As they are stored, where an unsigned integer has become a wider signed one.
        if (!SparkDdl.type(type).equals(SparkDdl.type(hint))) {
            throw disagreement(Options.SCHEMA_HINTS, SparkDdl.type(hint), type, place);
        }
        return type;
    }

    private void refuseRole(Role role, Type type, Shape shape, FieldPath place) {
        decider.matched(shape);
        if (shape.directives.hint().isEmpty() && shape.directives.isForced(role)) {
            throw disagreement(Options.FORCE_FIELD_TYPES, role == Role.MAP ? "a map" : "a record", type, place);
        }
    }

    private IllegalArgumentException disagreement(Option<?> option, String wanted, Type type, FieldPath place) {
        return new IllegalArgumentException("%s makes %s %s, but it already is %s; take that entry out, or %s"
                .formatted(
                        profile.spell(option),
                        Printable.of(place.path()),
                        Printable.of(wanted),
                        Printable.of(SparkDdl.type(type)),
                        START_AFRESH));
    }

    private NdjsonException tooManyKeys(int limit, FieldPath place) {
        String path = Printable.of(place.path());
        return profile.failure(
                "a struct would grow past %d fields, or have too many fields under them".formatted(limit),
                Location.of(NdjsonException.UNKNOWN, place.path()),
                "if its keys are data, add %s:map to %s and %s; to let it grow on, add %s:record"
                        .formatted(path, profile.spell(Options.FORCE_FIELD_TYPES), START_AFRESH, path));
    }

    private Map<String, Shape> shapesOfKeys(Shape shape) {
        return decider.maps.fieldsByIdentity(shape).entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, key -> key.getValue().values));
    }

    private Predicate<String> isNewTo(Struct struct) {
        Set<String> known =
                struct.fields().stream().map(field -> identity(field.name())).collect(Collectors.toSet());
        return key -> !known.contains(identity(key));
    }

    private String identity(String key) {
        return summary.records.directives.identity(key);
    }

    private void note(Field field, FieldPath owner) {
        added.add(owner.field(field.name()).path());
    }

    /** The fields that a schema has already count towards its limit. */
    private void count(Type type) {
        for (Field child : type.children()) {
            if (type instanceof Struct) {
                decider.countField();
            }
            count(child.type());
        }
    }
}
