package io.github.simdjsonarrow.internal.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.Digits;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.Unit;
import io.github.simdjsonarrow.internal.temporal.LooseTimes;
import io.github.simdjsonarrow.internal.temporal.ParsedDateTime;
import io.github.simdjsonarrow.internal.temporal.Patterns;
import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** A date, time or timestamp, in ISO 8601 or a looser form of it, in the pattern of an option, or as an epoch number. */
abstract class TemporalDecoder extends FixedDecoder {
    private static final int YEAR_DIGITS = 4;

    /** The option that gives this type's pattern. */
    final Option<String> formatOption;

    private final @Nullable DateTimeFormatter pattern;

    final Epochs epochs;

    TemporalDecoder(Site site, int width, Option<String> formatOption) {
        super(site, width);
        this.formatOption = formatOption;
        this.epochs = new Epochs(site);
        this.pattern = rules.options
                .find(formatOption)
                .map(text -> Patterns.parser(text, rules.options))
                .orElse(null);
    }

    abstract Verdict take(ParsedDateTime dateTime, int row);

    Verdict takeFromPattern(ParsedDateTime dateTime, int row) {
        return take(dateTime, row);
    }

    @Override
    public final Verdict parse(byte[] text, int from, int to, int row) {
        if (rules.asJackson) {
            boolean isCertain = parseUsualForm(text, from, to) && isInCommonForm(text, from, to);
            return isCertain ? take(scan.dateTime, row) : Verdict.MALFORMED;
        }
        if (!parseUsualForm(text, from, to)) {
            return parseOtherForm(text, from, to, row);
        }
        return pattern == null ? take(scan.dateTime, row) : takeFromPattern(scan.dateTime, row);
    }

    /** Reads the pattern, or with none ISO 8601, into the session's date and time. */
    final boolean parseUsualForm(byte[] text, int from, int to) {
        ParsedDateTime dateTime = scan.dateTime;
        if (pattern != null) {
            return dateTime.parse(pattern, text, from, to);
        }
        return type instanceof Type.Time ? dateTime.parseTime(text, from, to) : dateTime.parseDateTime(text, from, to);
    }

    /** A number in the form of the pattern is a date in it. Any other is an epoch, as it is in Spark. */
    @Override
    final Verdict takeBareNumber(byte[] json, int from, int to, int row) {
        return pattern != null && Patterns.fits(pattern, new String(json, from, to - from, UTF_8))
                ? parse(json, from, to, row)
                : takeNumber(json, row);
    }

    @Override
    final Verdict takeNumber(byte[] json, int row) {
        if (rules.asJackson && !(hasZone() && scan.number.isPlainInteger())) {
            return Verdict.WRONG_TYPE;
        }
        Verdict verdict = epochs.read(json);
        return verdict == Verdict.TAKEN ? take(scan.dateTime, row) : verdict;
    }

    private boolean hasZone() {
        return type instanceof Type.Timestamp timestamp && timestamp.zoned();
    }

    private boolean isInCommonForm(byte[] text, int from, int to) {
        return scan.dateTime.isInCommonForm(text, from, to) && (hasZone() || !scan.dateTime.hasOffset());
    }

    private Verdict parseOtherForm(byte[] text, int from, int to, int row) {
        // Unless a unit is given, four digits are a year, and digits that miss a pattern are a mistake.
        boolean mayBeEpoch = rules.lossless && (epochs.isUnitGiven() || (pattern == null && to - from != YEAR_DIGITS));
        if (pattern != null && Patterns.fits(pattern, new String(text, from, to - from, UTF_8))) {
            return Verdict.NO_SUCH_DATE;
        }
        if (mayBeEpoch && scan.number.matches(text, from, to)) {
            return takeNumber(text, row);
        }
        if (pattern != null && !Profile.of(rules.options).has(Profile.Trait.PATTERN_FALLBACK)) {
            return Verdict.MALFORMED;
        }
        String spelling = new String(text, from, to - from, UTF_8);
        try {
            boolean parsed = type instanceof Type.Time
                    ? LooseTimes.parseTime(spelling, scan.dateTime)
                    : LooseTimes.parseDateTime(spelling, scan.dateTime);
            return parsed ? take(scan.dateTime, row) : Verdict.MALFORMED;
        } catch (DateTimeException e) {
            return Verdict.NO_SUCH_DATE;
        }
    }

    /**
     * Counts units, dropping the digits of a second past the precision.
     *
     * @throws ArithmeticException if the count passes 64 bits
     */
    static long units(long seconds, int nano, int precision, Unit unit) {
        long fraction = nano / Digits.powerOfTen(9 - precision) * Digits.powerOfTen(unit.digits() - precision);
        // Whole seconds alone may overflow just short of where a fraction of the other sign brings them back.
        int borrow = Long.signum(seconds) == -Long.signum(fraction) ? Long.signum(seconds) : 0;
        return Math.addExact(
                Math.multiplyExact(seconds - borrow, unit.perSecond()), fraction + (long) borrow * unit.perSecond());
    }
}
