package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.Options.EpochUnit;
import io.github.simdjsonarrow.internal.scan.ScaledInteger;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.temporal.ParsedDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers of one field as counts since 1970. In a change log they are what a database holds: they have no usual
 * unit, may be times of day, and are not moved to another zone.
 */
final class Epochs {
    private static final long SECONDS_TO_YEAR_10000 = 253_402_300_800L;
    private static final long SECONDS_FROM_YEAR_0 = 62_167_219_200L;
    private static final int NANOS_PER_SECOND = 1_000_000_000;

    /** Null if the field takes no numbers. */
    @Nullable
    EpochUnit unit;

    /** Whether a unit in the options would apply to the field. */
    final boolean takesUnit;

    private final @Nullable EpochUnit unitOfOptions;
    private final boolean isTimeOfDay;
    private final boolean isWallClock;

    private final Session session;
    private final boolean unitGiven;

    Epochs(Site site) {
        session = site.session();
        Options options = session.rules().options;
        boolean inChangeLog = session.rules().plan.changeLog() != null;
        isTimeOfDay = site.type() instanceof Type.Time;
        isWallClock = inChangeLog && site.type() instanceof Type.Timestamp timestamp && !timestamp.zoned();
        takesUnit = inChangeLog || !isTimeOfDay;
        Optional<EpochUnit> given = options.isSet(Options.EPOCH_UNIT) && takesUnit
                ? options.get(Options.EPOCH_UNIT).at(site.path(), options.get(Options.CASE_SENSITIVE))
                : Optional.empty();
        unitGiven = given.isPresent();
        unitOfOptions = given.orElse(site.type() instanceof Type.Timestamp && !inChangeLog ? EpochUnit.SECONDS : null);
        unit = unitOfOptions;
    }

    /** Takes the unit that a message's schema names, if any, over that of the options. */
    void prefer(@Nullable EpochUnit ofSchema) {
        unit = ofSchema == null ? unitOfOptions : ofSchema;
    }

    boolean isUnitGiven() {
        return unitGiven;
    }

    /** Puts the number that the session has just scanned into its parsed date and time. */
    Verdict read(byte[] json) {
        if (unit == null) {
            return Verdict.NO_EPOCH_UNIT;
        }
        return switch (unit) {
            case DAYS -> readDays(json);
            case SECONDS -> readInstant(json, 0);
            case MILLISECONDS -> readInstant(json, 3);
            case MICROSECONDS -> readInstant(json, 6);
            case NANOSECONDS -> readInstant(json, 9);
        };
    }

    private Verdict readDays(byte[] json) {
        if (!scaleWithinYears(json, 0, ParsedDateTime.SECONDS_PER_DAY)) {
            return Verdict.EPOCH_OUT_OF_RANGE;
        }
        session.scan()
                .dateTime
                .setDay(session.scan().scaled.low(session.scan().number.isNegative()));
        return session.scan().scaled.isExact() ? Verdict.TAKEN : Verdict.FRACTION;
    }

    private Verdict readInstant(byte[] json, int digitsOfSecond) {
        if (!scaleWithinYears(json, -digitsOfSecond, 1)) {
            return Verdict.EPOCH_OUT_OF_RANGE;
        }
        ScaledInteger magnitude = session.scan().scaled;
        boolean negative = session.scan().number.isNegative();
        long seconds = magnitude.low(negative);
        long nanos = 0;
        if (!magnitude.isExact()) {
            magnitude.set(session.scan().number, json, 9 - digitsOfSecond);
            // Both terms may wrap, but their difference is less than a second.
            nanos = magnitude.low(negative) - seconds * NANOS_PER_SECOND - (negative && !magnitude.isExact() ? 1 : 0);
        }
        return store(seconds + Math.floorDiv(nanos, NANOS_PER_SECOND), Math.floorMod(nanos, NANOS_PER_SECOND));
    }

    private Verdict store(long seconds, int nano) {
        ParsedDateTime dateTime = session.scan().dateTime;
        if (isTimeOfDay || isWallClock) {
            dateTime.setLocal(seconds, nano);
        } else {
            dateTime.setInstant(seconds, nano);
        }
        return isTimeOfDay && dateTime.epochDay() != 0 ? Verdict.OUT_OF_RANGE : Verdict.TAKEN;
    }

    private boolean scaleWithinYears(byte[] json, int scale, int secondsEach) {
        long mostSeconds = session.scan().number.isNegative() ? SECONDS_FROM_YEAR_0 : SECONDS_TO_YEAR_10000 - 1;
        return session.scan().scaled.set(session.scan().number, json, scale)
                && session.scan().scaled.isAtMost(mostSeconds / secondsEach);
    }
}
