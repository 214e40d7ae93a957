package io.github.simdjsonarrow.internal.infer;

import io.github.simdjsonarrow.internal.scan.KeyTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What has been seen at one path. Merging only ever adds facts or moves a position earlier, so it may happen in any
 * order and any number of times.
 */
final class Shape {
    /** A feature, where it was first seen, and the shape's other features. */
    record Sighting(
            Feature feature, Position first, @Nullable Sighting next) {}

    final Directives directives;
    private final NodeBudget budget;

    int features;
    /** Whether it had an empty string that may stand for null. */
    boolean hasBlank;
    /** The most digits before and after the point in any number. */
    int integerDigits;

    int fractionDigits;
    private @Nullable Sighting sightings;

    private @Nullable Shape elements;
    /** The keys of its objects, until there are too many. */
    private @Nullable KeyTable<Property> properties;
    /** From then on, the values of all of them together. */
    private @Nullable Shape folded;

    /** The first key of each identity, if case is ignored. */
    private @Nullable Map<String, Property> byIdentity;

    private long weight;
    private int levels;

    int requiredProperties;
    long objectsVisited;
    /** Stands before an object's first key, to guess it. */
    private @Nullable Property beforeFirst;

    Shape(Directives directives, NodeBudget budget) {
        this.directives = directives;
        this.budget = budget;
        budget.add(1);
    }

    /** For a path that only a hint or a schema names. It lives briefly and takes nothing from a summary's budget. */
    static Shape unseen(Directives directives) {
        return new Shape(directives, new NodeBudget(1));
    }

    /** Whether anything but null has been seen here or inside, from which a type could be inferred. */
    boolean holdsValue() {
        return hasBlank || holdsMoreThanBlank();
    }

    boolean holdsMoreThanBlank() {
        if ((features & ~Feature.NESTED) != 0) {
            return true;
        }
        for (Property property : properties()) {
            if (property.values.holdsValue()) {
                return true;
            }
        }
        return (elements != null && elements.holdsValue()) || (folded != null && folded.holdsValue());
    }

    boolean has(Feature feature) {
        return (features & feature.bit()) != 0;
    }

    /** The features in the order in which they first occur. */
    List<Sighting> sightings() {
        List<Sighting> all = new ArrayList<>();
        for (Sighting sighting = sightings; sighting != null; sighting = sighting.next()) {
            all.add(sighting);
        }
        all.sort(Comparator.comparing(Sighting::first, Position.ORDER).thenComparing(Sighting::feature));
        return all;
    }

    void note(Feature feature, Position position) {
        sightings = with(sightings, feature, position);
        features |= feature.bit();
    }

    /** What its arrays hold. Ask only if it has arrays. */
    Shape elements() {
        if (elements == null) {
            elements = new Shape(directives, budget);
        }
        return elements;
    }

    @Nullable
    Shape elementsIfAny() {
        return elements;
    }

    Property beforeFirst() {
        if (beforeFirst == null) {
            beforeFirst = new Property(new byte[0], this, new Position(0, 0, 0), false);
        }
        return beforeFirst;
    }

    /** The values of its key that has the same name as another shape's. */
    Shape valuesOf(Property namesake) {
        return Objects.requireNonNull(Objects.requireNonNull(properties).find(namesake)).values;
    }

    @Nullable
    KeyTable<Property> table() {
        return properties;
    }

    List<Property> properties() {
        return properties == null ? List.of() : properties.keys();
    }

    @Nullable
    Shape folded() {
        return folded;
    }

    /** Adds a key that it lacks. Returns null if it is folded, by this key or before. */
    @Nullable
    Property addProperty(byte[] name, Position first, boolean required) {
        if (properties().size() >= directives.limits().keys()) {
            fold();
        }
        if (folded != null) {
            return null;
        }
        budget.add(NodeBudget.costOfKey(name.length));
        Property property = new Property(name, new Shape(directives.inside(name), budget), first, required);
        properties = properties == null ? new KeyTable<>() : properties;
        properties.add(property);
        requiredProperties += required ? 1 : 0;
        if (directives.ignoresCase()) {
            byIdentity = byIdentity == null ? new HashMap<>(2) : byIdentity;
            Property twin = byIdentity.putIfAbsent(directives.identity(property.name()), property);
            if (twin != null) {
                twin.twins = twin.twins == null ? new Property.Twins(twin) : twin.twins;
                property.twins = twin.twins;
            }
        }
        return property;
    }

    /** Takes account of what a key's values have gained, which may fold it. */
    void reweigh(Property property) {
        int levelsInside = property.values.levels();
        levels = Math.max(levels, 1 + levelsInside);
        int gain = (int) Math.min(1 + property.values.fieldsInside(), FoldLimits.mostWeightOfKey(levelsInside))
                - property.weight;
        property.weight += gain;
        weight += gain;
        if (weight > directives.limits().weight()) {
            fold();
        }
    }

    /** How deep objects with keys nest in it. */
    private int levels() {
        return Math.max(folded == null ? levels : 1 + folded.levels(), elements == null ? 0 : elements.levels());
    }

    /** Once folded it counts as the most that it can have been before, so that the count never falls. */
    private long fieldsInside() {
        long own = folded == null ? weight : directives.limits().keys() * (1 + folded.fieldsInside());
        return Math.min(own + (elements == null ? 0 : elements.fieldsInside()), FoldLimits.MOST_WEIGHT_OF_KEY);
    }

    void makeOptional(Property property) {
        requiredProperties -= property.required ? 1 : 0;
        property.required = false;
    }

    /** Gives up its keys, keeping only what their values have been. */
    Shape fold() {
        if (folded == null) {
            folded = pooledValues(budget);
            properties()
                    .forEach(property ->
                            budget.add(-NodeBudget.costOfKey(property.nameBytes().length) - property.values.cost()));
            properties = null;
            byIdentity = null;
            beforeFirst = null;
            requiredProperties = 0;
        }
        return folded;
    }

    /** The values of all its keys as one shape. */
    Shape pooledValues(NodeBudget account) {
        if (folded != null) {
            return folded;
        }
        Shape pooled = new Shape(directives.insideMap(), account);
        properties().forEach(property -> pooled.merge(property.values));
        return pooled;
    }

    void merge(Shape other) {
        if (other.has(Feature.OBJECT)) {
            mergeObjects(other);
        }
        if (other.has(Feature.ARRAY)) {
            elements().merge(other.elements());
        }
        for (Sighting sighting = other.sightings; sighting != null; sighting = sighting.next()) {
            note(sighting.feature(), sighting.first());
        }
        hasBlank |= other.hasBlank;
        integerDigits = Math.max(integerDigits, other.integerDigits);
        fractionDigits = Math.max(fractionDigits, other.fractionDigits);
    }

    private void mergeObjects(Shape other) {
        if (other.folded != null) {
            fold().merge(other.folded);
            return;
        }
        boolean hadObjects = has(Feature.OBJECT);
        for (int index = 0; requiredProperties > 0 && index < properties().size(); index++) {
            Property ours = properties().get(index);
            Property theirs = ours.required && other.properties != null ? other.properties.find(ours) : null;
            if (theirs == null || !theirs.required) {
                makeOptional(ours);
            }
        }
        for (Property theirs : other.properties()) {
            Property ours = properties == null ? null : properties.find(theirs);
            ours = ours == null ? addProperty(theirs.nameBytes(), theirs.first, theirs.required && !hadObjects) : ours;
            if (ours == null) {
                fold().merge(theirs.values);
            } else {
                ours.first = ours.first.earlier(theirs.first);
                ours.clashes |= theirs.clashes;
                ours.values.merge(theirs.values);
                reweigh(ours);
            }
        }
    }

    /** The nodes that it takes from the budget. */
    long cost() {
        long cost = 1 + (elements == null ? 0 : elements.cost()) + (folded == null ? 0 : folded.cost());
        for (Property property : properties()) {
            cost += NodeBudget.costOfKey(property.nameBytes().length) + property.values.cost();
        }
        return cost;
    }

    private static Sighting with(@Nullable Sighting list, Feature feature, Position position) {
        if (list == null) {
            return new Sighting(feature, position, null);
        }
        if (list.feature() == feature) {
            return list.first().earlier(position) == list.first() ? list : new Sighting(feature, position, list.next());
        }
        Sighting rest = with(list.next(), feature, position);
        return Objects.equals(rest, list.next()) ? list : new Sighting(list.feature(), list.first(), rest);
    }
}
