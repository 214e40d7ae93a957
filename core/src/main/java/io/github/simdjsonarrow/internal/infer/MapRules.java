package io.github.simdjsonarrow.internal.infer;

import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.infer.Directives.Role;
import io.github.simdjsonarrow.internal.option.Profile;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells maps from records. */
final class MapRules {
    /**
     * What an object is, and why.
     *
     * @param values the values of all its keys together if it is a map, else null
     * @param fallsBackToText whether it is a map whatever its values, so that a conflict among them cannot be an error
     */
    record Ruling(@Nullable Shape values, boolean fallsBackToText, String reason) {
        static Ruling record(String reason) {
            return new Ruling(null, false, reason);
        }
    }

    /** Pooled values are garbage at once, so this bounds time, which pools of pools could make exponential. */
    private static final int POOLED_NODES_PER_NODE = 16;

    /** Spark detects no maps unasked, but values with more keys than this, under ids, are past any schema of its own. */
    private static final int THRESHOLD_INSIDE_MAP = FoldLimits.LEAST_WEIGHT / FoldLimits.LEAST_KEYS;

    private final Options options;
    private final ScalarRules scalars;
    private final NodeBudget work;
    private final Set<String> notUnified;
    private boolean reliedOnRequiredKeys;

    MapRules(Options options, ScalarRules scalars) {
        this.options = options;
        this.scalars = scalars;
        this.work = new NodeBudget(POOLED_NODES_PER_NODE * NodeBudget.nodesFor(1, options));
        this.notUnified = options.find(Options.NO_UNIFY).stream()
                .flatMap(keys -> Stream.of(keys.split(",", -1)))
                .map(String::strip)
                .collect(Collectors.toSet());
    }

    /** Empty in Spark until maps are asked for, which the options that only tune their detection also do. */
    static Optional<Integer> threshold(Options options) {
        boolean isTuned = options.get(Options.UNIFY_MAPS) || options.isSet(Options.MAP_MAX_REQUIRED_KEYS);
        return options.find(Options.MAP_THRESHOLD)
                .or(() -> isTuned ? Options.defaults().find(Options.MAP_THRESHOLD) : Optional.empty());
    }

    /** Whether some object was kept a record only by the number of keys that were always present. */
    boolean reliedOnRequiredKeys() {
        return reliedOnRequiredKeys;
    }

    /** Rules on the objects of a shape that is the value of this key, or with none, of a map. */
    Ruling rule(Shape shape, @Nullable String key) {
        if (shape.directives.is(Role.RECORD)) {
            return Ruling.record("an option names it or one of its keys");
        }
        if (shape.directives.is(Role.MAP)) {
            return mapAnyway(shape, spell(Options.FORCE_FIELD_TYPES) + " says so");
        }
        if (shape.folded() != null) {
            FoldLimits limits = shape.directives.limits();
            return mapAnyway(
                    shape,
                    "it has more than %d distinct keys, or too many fields under them for a schema"
                            .formatted(limits.keys()));
        }
        Optional<String> clash = caseClash(shape, anyKey -> true);
        return clash.isPresent()
                ? mapAnyway(shape, "the keys " + clash.get() + " differ only by case")
                : detect(shape, key);
    }

    Shape pooledValues(Shape shape) {
        return shape.pooledValues(work);
    }

    /** Two of some keys that would be one field, had no object held both. */
    static Optional<String> caseClash(Shape shape, Predicate<String> among) {
        List<String> names = shape.properties().stream()
                .filter(property -> property.clashes)
                .map(Property::name)
                .filter(among)
                .sorted(Comparator.comparing(shape.directives::identity).thenComparing(Comparator.naturalOrder()))
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of("'" + Printable.of(names.get(0)) + "' and '" + Printable.of(names.get(1)) + "'");
    }

    /** Its keys, with those that are one field merged under the spelling that came first. */
    Map<String, Property> fieldsByIdentity(Shape shape) {
        Map<String, List<Property>> spellings = shape.properties().stream()
                .collect(Collectors.groupingBy(
                        property -> shape.directives.identity(property.name()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        Map<String, Property> fields = new LinkedHashMap<>();
        spellings.forEach((identity, twins) -> fields.put(identity, twins.size() == 1 ? twins.get(0) : merged(twins)));
        return fields;
    }

    private Property merged(List<Property> twins) {
        Property earliest = Collections.min(twins, Comparator.comparing(twin -> twin.first, Position.ORDER));
        Shape values = new Shape(earliest.values.directives, work);
        twins.forEach(twin -> values.merge(twin.values));
        return new Property(earliest.nameBytes(), values, earliest.first, false);
    }

    private Ruling detect(Shape shape, @Nullable String key) {
        int threshold = threshold(options).orElse(key == null ? THRESHOLD_INSIDE_MAP : -1);
        int keys = shape.properties().size();
        if (threshold < 0) {
            return Ruling.record("map detection is off");
        }
        String count = "it has %d distinct keys, %s than %s (%d)"
                .formatted(keys, keys > threshold ? "more" : "no more", spell(Options.MAP_THRESHOLD), threshold);
        if (keys <= threshold) {
            return Ruling.record(count);
        }
        Shape values = shape.pooledValues(work);
        boolean unifies = options.get(Options.UNIFY_MAPS)
                && (key == null || !notUnified.contains(key))
                && shape.properties().stream().map(Property::name).noneMatch(notUnified::contains);
        if (unifies ? scalars.isConflict(values) : holdsConflict(values)) {
            return Ruling.record(count + ", but its values have no common type");
        }
        if (!unifies
                && !haveSameFields(
                        shape.properties().stream()
                                .map(property -> property.values)
                                .toList(),
                        values,
                        null)) {
            return Ruling.record(count + ", but its values have different fields, which only "
                    + spell(Options.UNIFY_MAPS) + " merges");
        }
        // Last, since one absent key can overturn it, and reading in one pass cannot rely on such a ruling.
        if (shape.requiredProperties > options.get(Options.MAP_MAX_REQUIRED_KEYS)) {
            reliedOnRequiredKeys = true;
            return Ruling.record("%d keys are in every object, more than %s"
                    .formatted(shape.requiredProperties, spell(Options.MAP_MAX_REQUIRED_KEYS)));
        }
        return new Ruling(values, false, count + ", and its values agree");
    }

    private Ruling mapAnyway(Shape shape, String reason) {
        return new Ruling(shape.pooledValues(work), true, reason);
    }

    private boolean holdsConflict(Shape shape) {
        if (scalars.isConflict(shape)) {
            return true;
        }
        if (shape.has(Feature.ARRAY)) {
            return holdsConflict(shape.elements());
        }
        if (shape.directives.is(Role.MAP)) {
            return false;
        }
        for (Property property : shape.properties()) {
            if (holdsConflict(property.values)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the objects in each of the parts have all the keys that they have when pooled, maps aside. */
    private boolean haveSameFields(List<Shape> parts, Shape pooled, @Nullable String key) {
        if (pooled.has(Feature.ARRAY)) {
            List<Shape> elements = parts.stream()
                    .filter(part -> part.has(Feature.ARRAY))
                    .map(Shape::elements)
                    .toList();
            return haveSameFields(elements, pooled.elements(), key);
        }
        List<Shape> objects =
                parts.stream().filter(part -> part.has(Feature.OBJECT)).toList();
        boolean same = pooled.folded() == null
                && objects.stream()
                        .allMatch(object -> object.properties().size()
                                == pooled.properties().size());
        for (int index = 0;
                same && objects.size() > 1 && index < pooled.properties().size();
                index++) {
            Property field = pooled.properties().get(index);
            same = haveSameFields(
                    objects.stream().map(object -> object.valuesOf(field)).toList(), field.values, field.name());
        }
        return same || rule(pooled, key).values() != null;
    }

    private String spell(Option<?> option) {
        return Profile.of(options).spell(option);
    }
}
