package io.github.simdjsonarrow.internal.infer;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.frame.Framing;
import io.github.simdjsonarrow.internal.frame.RecordFailure;
import io.github.simdjsonarrow.internal.frame.RecordFinder;
import io.github.simdjsonarrow.internal.frame.RecordSink;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.Digits;
import io.github.simdjsonarrow.internal.scan.KeyReader;
import io.github.simdjsonarrow.internal.scan.KeyTable;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.ScaledInteger;
import io.github.simdjsonarrow.internal.scan.ScannedNumber;
import io.github.simdjsonarrow.internal.scan.Skipper;
import io.github.simdjsonarrow.internal.scan.Text;
import io.github.simdjsonarrow.internal.schema.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Adds records to a summary. It first only checks a record against the summary, and reads it again to learn from it if
 * it is whole and brings news. So a record that turns out to be broken, or cut by a block's end, teaches nothing.
 */
final class Summarizer implements RecordSink {
    private static final int FLOAT64_INTEGER_DIGITS = 308;

    final Summary summary;

    private final int file;
    private final RecordFinder finder;
    private final Lexer lexer;
    private final Skipper validator;
    private final KeyReader keys;
    private final Text text;
    private final ScannedNumber scanned = new ScannedNumber();
    private final ScaledInteger integer = new ScaledInteger();
    private final StringRules strings;
    private final boolean takesBlankForNull;
    /** In a schema that grows, the structs that hints give gain keys too. */
    private final boolean looksInsideHints;

    private final List<Position> uncounted = new ArrayList<>();

    private boolean learning;
    private boolean hasNews;
    private boolean awaitsAcceptance;

    Summarizer(Summary summary, int file) {
        finder = new RecordFinder(summary.options, summary.options.get(Options.MODE), Framing.OBJECTS);
        lexer = finder.lexer();
        validator = new Skipper(lexer, true);
        keys = new KeyReader(lexer);
        text = new Text(lexer);
        this.summary = summary;
        this.file = file;
        strings = new StringRules(summary.options);
        takesBlankForNull = summary.options.get(Options.COERCION) == Options.Coercion.LOSSLESS;
        looksInsideHints = Profile.of(summary.options).has(Profile.Trait.GROWING_SCHEMA);
    }

    /** Confirms that the last block was parsed from a true record boundary, and says how many records came before it. */
    void accept(long recordsBefore) {
        uncounted.forEach(
                position -> position.row = recordsBefore < 0 ? NdjsonException.UNKNOWN : position.row + recordsBefore);
        uncounted.clear();
        awaitsAcceptance = false;
    }

    boolean awaitsAcceptance() {
        return awaitsAcceptance;
    }

    @Override
    public RecordFinder finder() {
        return finder;
    }

    @Override
    public void beginOutput() {
        awaitsAcceptance = true;
    }

    @Override
    public int readRecord(byte[] json, int start) {
        int end = object(summary.records, json, start, 0);
        finder.checkSize(start, end);
        if (hasNews) {
            learn(json, start);
        }
        return end;
    }

    @Override
    public void undoRecord() {
        hasNews = false;
        learning = false;
    }

    @Override
    public boolean takeBadRecord(byte[] json, int start, int end, Supplier<RecordFailure> why) {
        summary.hasBadRecords = true;
        return true;
    }

    private void learn(byte[] json, int start) {
        learning = true;
        try {
            object(summary.records, json, start, 0);
        } catch (NodeBudget.Exhausted e) {
            throw summary.tooManyKeys();
        }
        undoRecord();
    }

    private int value(Shape shape, byte[] json, int start, int depth) {
        byte first = json[start];
        if (first == '"') {
            return shape.has(Feature.STRING) ? lexer.skipString(json, start, true) : string(shape, json, start);
        }
        if (Digits.isDigit(json[start + Digits.signLength(first)])) {
            return number(shape, json, start);
        }
        if (first == '{') {
            return object(shape, json, start, depth);
        }
        return first == '[' ? array(shape, json, start, depth) : literal(shape, json, start, depth);
    }

    private int literal(Shape shape, byte[] json, int from, int depth) {
        int start = lexer.skipWhitespace(json, from);
        if (start != from) {
            return value(shape, json, start, depth);
        }
        int end = validator.skip(json, start, depth);
        if (json[start] != 'n') {
            see(shape, json[start] == 't' || json[start] == 'f' ? Feature.BOOLEAN : Feature.BARE_NON_FINITE, start);
        }
        return end;
    }

    private int string(Shape shape, byte[] json, int start) {
        int end = text.read(json, start);
        if (takesBlankForNull && text.from() == text.to()) {
            shape.hasBlank = shape.hasBlank || mayLearn();
            return end;
        }
        Feature feature = strings.featureOf(text.bytes(json), text.from(), text.to());
        see(shape, feature, start);
        if (feature == Feature.QUOTED_DECIMAL) {
            BigDecimal decimal = strings.decimal();
            widen(shape, decimal.precision() - decimal.scale(), decimal.scale());
        } else if ((feature == Feature.ZONED_TIMESTAMP || feature == Feature.LOCAL_TIMESTAMP)
                && strings.needsMicroseconds()) {
            see(shape, Feature.FINER_THAN_MILLISECONDS, start);
        }
        return end;
    }

    private int number(Shape shape, byte[] json, int start) {
        int end = scanned.scan(json, start);
        int integerDigits = scanned.digitCount() + scanned.powerOfTen();
        if (scanned.isPlainInteger()) {
            see(
                    shape,
                    integerDigits <= Digits.LONG_DIGITS || fitsLong(json) ? Feature.INTEGER : Feature.BEYOND_INT64,
                    start);
        } else {
            see(shape, Feature.FRACTION, start);
        }
        if (integerDigits > Math.min(shape.integerDigits, ScannedNumber.EXACT_DOUBLE_DIGITS)
                || -scanned.powerOfTen() > shape.fractionDigits) {
            measureNumber(shape, json, start);
        }
        return end;
    }

    private void measureNumber(Shape shape, byte[] json, int start) {
        int significant = scanned.digitCount() - scanned.leadingZeros(json);
        int integerDigits = significant == 0 ? 0 : significant + scanned.powerOfTen();
        widen(shape, integerDigits, -scanned.powerOfTen());
        if (scanned.isIntegerThatDoubleChanges(json)) {
            see(shape, Feature.CHANGED_BY_FLOAT64, start);
        }
        if (integerDigits > FLOAT64_INTEGER_DIGITS
                && Double.isInfinite(Double.longBitsToDouble(scanned.toDoubleBits(json)))) {
            see(shape, Feature.BEYOND_FLOAT64, start);
        }
    }

    private boolean fitsLong(byte[] json) {
        return integer.set(scanned, json, 0)
                && integer.isAtMost(scanned.isNegative() ? Long.MIN_VALUE : Long.MAX_VALUE);
    }

    private void widen(Shape shape, int integerDigits, int fractionDigits) {
        if ((integerDigits > shape.integerDigits || fractionDigits > shape.fractionDigits) && mayLearn()) {
            shape.integerDigits = Math.max(shape.integerDigits, integerDigits);
            shape.fractionDigits = Math.max(shape.fractionDigits, fractionDigits);
        }
    }

    private int array(Shape shape, byte[] json, int start, int depth) {
        if (depth == Skipper.MAX_DEPTH || !see(shape, Feature.ARRAY, start)) {
            return validator.skip(json, start, depth);
        }
        Shape elements = shape.elements();
        int position = lexer.skipWhitespace(json, start + 1);
        if (json[position] == ']') {
            return position + 1;
        }
        while (true) {
            position = lexer.separator(json, value(elements, json, position, depth + 1), (byte) ']');
            if (json[position++] == ']') {
                return position;
            }
        }
    }

    private int object(Shape shape, byte[] json, int start, int depth) {
        boolean isFirstObject = !shape.has(Feature.OBJECT);
        if (depth == Skipper.MAX_DEPTH || !see(shape, Feature.OBJECT, start)) {
            return validator.skip(json, start, depth);
        }
        long visit = ++shape.objectsVisited;
        int requiredSeen = 0;
        Property previous = shape.beforeFirst();
        int position = lexer.isEmptyObject(json, start) ? lexer.skipWhitespace(json, start + 1) : start;
        while (json[position] != '}') {
            position++;
            Property property = previous.successor();
            if (property != null && property.isSpeltAt(json, position) && shape.folded() == null) {
                position += property.spellingLength();
            } else {
                property = property(shape, json, position, previous, isFirstObject);
                position = keys.valueStart();
            }
            Shape values = property == null ? shape.folded() : property.values;
            position = values == null
                    ? validator.skip(json, position, depth + 1)
                    : value(values, json, position, depth + 1);
            position = lexer.separator(json, position, (byte) '}');
            if (property != null) {
                requiredSeen += property.required && property.lastObject != visit ? 1 : 0;
                property.lastObject = visit;
                previous = property;
                if (learning || property.twins != null) {
                    finishMember(shape, property);
                }
            }
        }
        if (requiredSeen < shape.requiredProperties && mayLearn()) {
            makeAbsentKeysOptional(shape, visit);
        }
        return position + 1;
    }

    private static void makeAbsentKeysOptional(Shape shape, long visit) {
        shape.properties().stream()
                .filter(property -> property.lastObject != visit)
                .forEach(shape::makeOptional);
    }

    private void finishMember(Shape shape, Property property) {
        Property.Twins twins = property.twins;
        if (twins != null) {
            Property twin = twins.latest;
            twins.latest = property;
            boolean isBesideTwin = !twin.equals(property) && twin.lastObject == property.lastObject;
            if (isBesideTwin && !(twin.clashes && property.clashes) && mayLearn()) {
                twin.clashes = true;
                property.clashes = true;
            }
        }
        if (learning) {
            shape.reweigh(property);
        }
    }

    /** Reads a key. Returns null if the shape is folded, or if the key is new and may not be learnt yet. */
    private @Nullable Property property(Shape shape, byte[] json, int from, Property previous, boolean isFirstObject) {
        KeyTable<Property> table = shape.table();
        Property property = table == null ? null : keys.glance(table, json, from);
        if (property == null) {
            property = lookUp(shape, json, from, isFirstObject);
        }
        if (property != null) {
            previous.setSuccessor(property);
        }
        return property;
    }

    private @Nullable Property lookUp(Shape shape, byte[] json, int from, boolean isFirstObject) {
        keys.read(json, from);
        KeyTable<Property> table = shape.table();
        Property property = table == null ? null : keys.findIn(table, json);
        if (property != null) {
            keys.learn(Objects.requireNonNull(table), property, json);
            return property;
        }
        return shape.folded() == null && mayLearn()
                ? shape.addProperty(keys.name(json), positionOf(keys.valueStart()), isFirstObject)
                : null;
    }

    /** Returns whether the shape has the feature, now or from before. */
    private boolean see(Shape shape, Feature feature, int position) {
        return shape.has(feature) || seeFirst(shape, feature, position);
    }

    private boolean seeFirst(Shape shape, Feature feature, int position) {
        Type hint = shape.directives.hint().orElse(null);
        if (hint != null && !(looksInsideHints && hint.isNested())) {
            // Its type is given, so what lies inside need take no memory.
            return false;
        }
        if (mayLearn()) {
            shape.note(feature, positionOf(position));
        }
        return learning;
    }

    private boolean mayLearn() {
        hasNews = true;
        return learning;
    }

    private Position positionOf(int position) {
        Position result = new Position(file, finder.offsetOf(position), finder.recordIndex());
        uncounted.add(result);
        return result;
    }
}
