package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.decode.Faults.Fault;
import io.github.simdjsonarrow.internal.frame.RecordFailure;
import io.github.simdjsonarrow.internal.option.HostOptions;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.PathWalker;
import io.github.simdjsonarrow.internal.scan.ValueKind;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.Type.Decimal;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts a fault into words, with the option that would allow the value where there is one. */
final class Mismatches {
    private Mismatches() {}

    static RecordFailure describe(Fault fault, byte[] json, int recordStart, int recordEnd) {
        Session session = fault.decoder().session;
        String field = new PathWalker(session.scan().lexer, json, recordStart).pointerTo(fault.start()) + fault.step();
        Profile profile = Profile.of(session.rules().options);
        String remedy = Stream.of(remedy(fault, profile), waysOn(fault, profile))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
        return new RecordFailure(reason(fault, json), remedy, fault.start(), field, recordEnd);
    }

    static RecordFailure cannotKeepBrokenRecord(Options options, int start, int end) {
        String reason =
                "a broken record cannot be kept, since its row would have null in a column that is not nullable";
        return new RecordFailure(reason, makeNullable(Profile.of(options)), start, "", end);
    }

    /** None that only drops the record, which may be the whole file, or be like every other in it. */
    private static String waysOn(Fault fault, Profile profile) {
        ReadPlan plan = fault.decoder().session.rules().plan;
        if (fault.verdict() == Verdict.NEW_KEY
                || (profile.has(Profile.Trait.BRIEF_MESSAGES) && !plan.keepsEveryRecord())) {
            return "";
        }
        if (plan.changeLog() != null && (!fault.breaksSchema() || fault.verdict() == Verdict.BROKEN_CHANGE)) {
            return RecordFailure.otherModes(profile) + "; " + setAside(profile);
        }
        return fault.breaksSchema()
                ? makeNullable(profile)
                : "to keep such values aside, set %s; to go on without them, set %s=PERMISSIVE; %s"
                        .formatted(
                                profile.spell(Options.RESCUED_DATA_COLUMN),
                                profile.spell(Options.MODE),
                                setAside(profile));
    }

    private static String makeNullable(Profile profile) {
        return "to keep such records, make the column nullable; " + setAside(profile);
    }

    private static String setAside(Profile profile) {
        return "to move the records to a folder, set " + profile.spell(Options.BAD_RECORDS_PATH);
    }

    private static String reason(Fault fault, byte[] json) {
        String expected = "expected " + describe(fault.decoder().type) + ", found ";
        String kind = ValueKind.at(json, fault.start()).description();
        return switch (fault.verdict()) {
            case TAKEN, WRONG_TYPE, NO_EPOCH_UNIT -> expected + kind;
            case OUT_OF_RANGE -> expected + kind + " outside its range";
            case FRACTION -> expected + "a fraction";
            case OTHER_SPELLING -> expected + "a number with a point or an exponent";
            case MALFORMED ->
                expected
                        + patternOf(fault.decoder())
                                .map(pattern -> "a string that misses the pattern '" + Printable.of(pattern) + "'")
                                .orElse("a string in another form");
            case NO_SUCH_DATE -> expected + "a date or time that does not exist";
            case EPOCH_OUT_OF_RANGE -> expected + "an epoch outside the years 0 to 9999";
            case TIME_IN_DATE -> expected + "a time of day too";
            case HALF_SURROGATE -> expected + "half a surrogate pair";
            case TOO_LONG -> "a string is longer than " + HostOptions.MAX_STRING_LENGTH;
            case BAD_MAP_KEY -> expected + "a key that is not of its key type";
            case DUPLICATE_KEY -> "duplicate key";
            case UNKNOWN_KEY -> "a key that is not in the schema";
            case NEW_KEY -> ReadPlan.NEW_KEY;
            case BROKEN_CHANGE -> ((ChangeDecoder) fault.decoder()).lastBroken().reason();
            case NULL -> "null in a field that is not nullable";
            case ABSENT -> fault.decoder().nullable ? "a key is missing" : "no value for a field that is not nullable";
        };
    }

    private static String remedy(Fault fault, Profile profile) {
        return switch (fault.verdict()) {
            case OTHER_SPELLING, HALF_SURROGATE -> "set " + profile.spell(Options.COERCION) + "=lossless";
            case EPOCH_OUT_OF_RANGE ->
                "if it does not count %s, set %s"
                        .formatted(
                                String.valueOf(((TemporalDecoder) fault.decoder()).epochs.unit)
                                        .toLowerCase(Locale.ROOT),
                                profile.spell(Options.EPOCH_UNIT));
            case NO_EPOCH_UNIT ->
                (((TemporalDecoder) fault.decoder()).epochs.takesUnit
                                ? "give its unit in " + profile.spell(Options.EPOCH_UNIT) + ", or "
                                : "")
                        + "give its pattern in " + profile.spell(((TemporalDecoder) fault.decoder()).formatOption);
            case TIME_IN_DATE -> "declare a timestamp";
            case BROKEN_CHANGE -> ((ChangeDecoder) fault.decoder()).lastBroken().remedy();
            case DUPLICATE_KEY -> "to keep the last value, set " + profile.spell(Options.DUPLICATE_KEYS) + "=last";
            case UNKNOWN_KEY -> "to skip such keys, set " + profile.spell(Options.ERROR_ON_UNKNOWN_FIELDS) + "=false";
            case MALFORMED ->
                fault.decoder() instanceof TemporalDecoder temporal
                        ? "give its pattern in " + profile.spell(temporal.formatOption)
                        : "";
            default -> "";
        };
    }

    private static Optional<String> patternOf(Decoder decoder) {
        return decoder instanceof TemporalDecoder temporal
                ? decoder.session.rules().options.find(temporal.formatOption)
                : Optional.empty();
    }

    private static String describe(Type type) {
        return switch (type.kind()) {
            case NULL -> "null";
            case BOOLEAN -> "a boolean";
            case INT8 -> "an 8-bit signed integer";
            case INT16 -> "a 16-bit signed integer";
            case INT32 -> "a 32-bit signed integer";
            case INT64 -> "a 64-bit signed integer";
            case UINT8 -> "an 8-bit unsigned integer";
            case UINT16 -> "a 16-bit unsigned integer";
            case UINT32 -> "a 32-bit unsigned integer";
            case UINT64 -> "a 64-bit unsigned integer";
            case FLOAT32 -> "a 32-bit float";
            case FLOAT64 -> "a 64-bit float";
            case STRING, ANY_TEXT -> "a string";
            case VARIANT -> "a variant";
            case BINARY -> "base64";
            case DATE, DATE_MILLIS -> "a date";
            case INTERVAL_MONTHS, INTERVAL_DAYS_MILLIS, INTERVAL_MONTHS_DAYS_NANOS -> "an interval";
            case DECIMAL -> "a decimal(%d,%d)".formatted(((Decimal) type).precision(), ((Decimal) type).scale());
            case TIME -> "a time of day";
            case TIMESTAMP -> "a timestamp";
            case DURATION -> "a duration";
            case STRUCT -> "an object";
            case LIST -> "an array";
            case MAP -> "a map";
        };
    }
}
