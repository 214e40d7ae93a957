package io.github.simdjsonarrow.internal.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.internal.scan.Digits;
import io.github.simdjsonarrow.internal.scan.Words;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of the date, time or timestamp parsed last. ISO 8601 is parsed without allocating. */
public final class ParsedDateTime {
    public static final int SECONDS_PER_DAY = 86_400;

    private static final int INVALID = -1;
    private static final int MOST_YEAR_DIGITS = 9;
    private static final int MOST_OFFSET_SECONDS = 18 * 3600;
    /** Whole cycles of 400 years, which make every year positive, so that divisions round down. */
    private static final int YEARS_ADDED = 1_000_000_400;
    /** From the March of the first of those years. */
    private static final long DAYS_BEFORE_1970 = 719_468 + YEARS_ADDED / 400 * 146_097L;

    private static final long YEAR_AND_MONTH = Words.load("0000-00-".getBytes(UTF_8), 0);
    private static final long YEAR_AND_MONTH_EXCESS = 0x7F76767F76767676L;
    private static final long CLOCK = Words.load("00:00:00".getBytes(UTF_8), 0);
    private static final long CLOCK_EXCESS = 0x76767F76767F7676L;

    private static final List<ChronoField> DATE_FIELDS =
            List.of(ChronoField.YEAR, ChronoField.MONTH_OF_YEAR, ChronoField.DAY_OF_MONTH);
    private static final List<ChronoField> CLOCK_FIELDS = List.of(
            ChronoField.HOUR_OF_DAY,
            ChronoField.HOUR_OF_AMPM,
            ChronoField.MINUTE_OF_HOUR,
            ChronoField.SECOND_OF_MINUTE,
            ChronoField.NANO_OF_SECOND);

    private boolean hasDate;
    private boolean hasTime;
    private boolean hasOffset;
    private long epochDay;
    private int secondOfDay;
    private int nano;
    private int offsetSeconds;

    /** Parses a date, with a time and an offset if they follow. The text must be followed by a quote and padding. */
    public boolean parseDateTime(byte[] text, int from, int to) {
        clear();
        int position = date(text, from);
        if (position != INVALID && position < to && ((text[position] | 0x20) == 't' || text[position] == ' ')) {
            position = time(text, position + 1);
        }
        if (position != INVALID && position < to && hasTime) {
            position = offset(text, text[position] == ' ' ? position + 1 : position);
        }
        return position == to;
    }

    /**
     * Whether the text that {@link #parseDateTime} has just taken is in a form on which parsers agree: a year of four digits,
     * and with any time a capital T or a space, seconds, up to nine digits after a point, and Z or an offset of whole minutes.
     */
    public boolean isInCommonForm(byte[] text, int from, int to) {
        if (!hasTime || !Digits.isDigit(text[from])) {
            return Digits.isDigit(text[from]);
        }
        int secondsEnd = from + "yyyy-mm-ddThh:mm:ss".length();
        if (text[from + "yyyy-mm-dd".length()] == 't' || to < secondsEnd || text[secondsEnd - 3] != ':') {
            return false;
        }
        int offset = text[secondsEnd] == '.' ? Digits.skip(text, secondsEnd + 1) : secondsEnd;
        boolean isSigned = text[offset] == '+' || text[offset] == '-';
        return offset - secondsEnd <= ".123456789".length()
                && (offset == to || text[offset] == 'Z' || (isSigned && to - offset <= "+hh:mm".length()));
    }

    /** Parses a time of day alone. The text must be followed by a quote and padding. */
    public boolean parseTime(byte[] text, int from, int to) {
        clear();
        return time(text, from) == to;
    }

    /** Parses text in a user's pattern. As in Spark, what it lacks of a date is that of 1970-01-01. */
    public boolean parse(DateTimeFormatter pattern, byte[] text, int from, int to) {
        try {
            take(pattern.parse(new String(text, from, to - from, UTF_8)));
            return true;
        } catch (DateTimeException e) {
            return false;
        }
    }

    /** Takes an instant, which has a time of day unless it is midnight in UTC. */
    public void setInstant(long seconds, int nano) {
        setDay(Math.floorDiv(seconds, SECONDS_PER_DAY));
        this.secondOfDay = Math.floorMod(seconds, SECONDS_PER_DAY);
        this.nano = nano;
        hasTime = secondOfDay != 0 || nano != 0;
        hasOffset = true;
    }

    public void setLocal(long seconds, int nano) {
        setInstant(seconds, nano);
        hasTime = true;
        hasOffset = false;
    }

    public void setDay(long day) {
        clear();
        hasDate = true;
        epochDay = day;
    }

    void set(@Nullable LocalDate date, @Nullable LocalTime time, @Nullable ZoneId zone) {
        hasDate = date != null;
        epochDay = date == null ? 0 : date.toEpochDay();
        hasTime = time != null;
        secondOfDay = time == null ? 0 : time.toSecondOfDay();
        nano = time == null ? 0 : time.get(ChronoField.NANO_OF_SECOND);
        hasOffset = zone != null;
        offsetSeconds = zone == null ? 0 : ZoneClock.offsetOfLocal(zone, localSeconds());
    }

    public boolean hasDate() {
        return hasDate;
    }

    public boolean hasTime() {
        return hasTime;
    }

    public boolean hasOffset() {
        return hasOffset;
    }

    public long epochDay() {
        return epochDay;
    }

    public int secondOfDay() {
        return secondOfDay;
    }

    /** The wall-clock time in seconds since 1970, counted as if in UTC. */
    public long localSeconds() {
        return epochDay * SECONDS_PER_DAY + secondOfDay;
    }

    public int nano() {
        return nano;
    }

    public int offsetSeconds() {
        return offsetSeconds;
    }

    private void clear() {
        hasDate = false;
        hasTime = false;
        hasOffset = false;
        epochDay = 0;
        secondOfDay = 0;
        nano = 0;
        offsetSeconds = 0;
    }

    private void take(TemporalAccessor parsed) {
        LocalDate date = parsed.query(TemporalQueries.localDate());
        if (date == null && DATE_FIELDS.stream().anyMatch(parsed::isSupported)) {
            date = LocalDate.of(
                    fieldOr(parsed, ChronoField.YEAR, LocalDate.EPOCH.getYear()),
                    fieldOr(parsed, ChronoField.MONTH_OF_YEAR, 1),
                    fieldOr(parsed, ChronoField.DAY_OF_MONTH, 1));
        }
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time == null && CLOCK_FIELDS.stream().anyMatch(parsed::isSupported)) {
            // As in Spark, an hour of the half day with no am or pm is in the morning.
            int hour = fieldOr(parsed, ChronoField.HOUR_OF_DAY, fieldOr(parsed, ChronoField.HOUR_OF_AMPM, 0));
            time = LocalTime.of(
                    hour,
                    fieldOr(parsed, ChronoField.MINUTE_OF_HOUR, 0),
                    fieldOr(parsed, ChronoField.SECOND_OF_MINUTE, 0),
                    fieldOr(parsed, ChronoField.NANO_OF_SECOND, 0));
        }
        ZoneId offset = parsed.query(TemporalQueries.offset());
        set(date, time, offset != null ? offset : parsed.query(TemporalQueries.zoneId()));
    }

    private static int fieldOr(TemporalAccessor parsed, ChronoField field, int otherwise) {
        return parsed.isSupported(field) ? parsed.get(field) : otherwise;
    }

    private int date(byte[] text, int from) {
        boolean signed = text[from] == '-' || text[from] == '+';
        int yearEnd = signed ? Digits.skip(text, from + 1) : from + 4;
        int extraDigits = signed ? yearEnd - from - 5 : 0;
        if (extraDigits < 0 || extraDigits > MOST_YEAR_DIGITS - 4) {
            return INVALID;
        }
        long pairs = digitPairs(Words.load(text, yearEnd - 4), YEAR_AND_MONTH, YEAR_AND_MONTH_EXCESS);
        int year = pair(pairs, 0) * 100 + pair(pairs, 2);
        if (signed) {
            year = (int) Digits.append(0, text, from + 1, 4 + extraDigits) * (text[from] == '-' ? -1 : 1);
        }
        int month = pair(pairs, 5);
        int day = twoDigits(text, yearEnd + 4, 31);
        if (month < 1 || month > 12 || day < 1) {
            return INVALID;
        }
        // A year that starts in March ends with the leap day, so its months follow one formula.
        int beforeMarch = (month - 3) >>> 31;
        int marchMonth = month - 3 + 12 * beforeMarch;
        int dayOfYear = daysBefore(marchMonth) + day - 1;
        if (dayOfYear >= Math.min(daysBefore(marchMonth + 1), 365) && !(month == 2 && day == 29 && Year.isLeap(year))) {
            return INVALID;
        }
        int marchYear = year - beforeMarch + YEARS_ADDED;
        int centuries = marchYear / 100;
        epochDay = marchYear * 365L + marchYear / 4 - centuries + centuries / 4 + dayOfYear - DAYS_BEFORE_1970;
        hasDate = true;
        return yearEnd + 6;
    }

    private static int daysBefore(int marchMonth) {
        return (153 * marchMonth + 2) / 5;
    }

    /**
     * Checks eight bytes against a template with a zero for each digit. Each byte of the result is the two-digit number that
     * starts there, or all are 255 if the text does not fit.
     *
     * @param excess what carries a byte's difference from the template into its top bit, if that is too large
     */
    private static long digitPairs(long text, long template, long excess) {
        long values = text ^ template;
        return (((values + excess) | values) & Words.MARKS) == 0 ? values * 10 + (values >>> Byte.SIZE) : -1;
    }

    private static int pair(long pairs, int index) {
        return (int) (pairs >>> (index * Byte.SIZE)) & 0xFF;
    }

    private int time(byte[] text, int from) {
        boolean hasSeconds = text[from + 5] == ':';
        long clock = Words.load(text, from);
        long given = Words.firstBytes(hasSeconds ? 8 : 5);
        long pairs = digitPairs((clock & given) | (CLOCK & ~given), CLOCK, CLOCK_EXCESS);
        if (pair(pairs, 0) > 23 || pair(pairs, 3) > 59 || pair(pairs, 6) > 59) {
            return INVALID;
        }
        secondOfDay = pair(pairs, 0) * 3600 + pair(pairs, 3) * 60 + pair(pairs, 6);
        hasTime = true;
        int position = from + (hasSeconds ? 8 : 5);
        if (hasSeconds && (text[position] == '.' || text[position] == ',') && Digits.isDigit(text[position + 1])) {
            int end = Digits.skip(text, position + 1);
            nano = nanos(text, position + 1, end);
            return end;
        }
        return position;
    }

    /** The nanoseconds in the digits of a fraction, of which there is at least one. */
    static int nanos(byte[] text, int from, int to) {
        int digits = Math.min(to - from, 9);
        return (int) (Digits.append(0, text, from, digits) * Digits.powerOfTen(9 - digits));
    }

    private int offset(byte[] text, int from) {
        hasOffset = true;
        if ((text[from] | 0x20) == 'z') {
            return from + 1;
        }
        if (text[from] == 'U' && text[from + 1] == 'T' && text[from + 2] == 'C') {
            return from + 3;
        }
        int hours = twoDigits(text, from + 1, 18);
        if (hours < 0 || (text[from] != '+' && text[from] != '-')) {
            return INVALID;
        }
        int position = from + 3;
        int seconds = hours * 3600;
        for (int unit = 60; unit > 0; unit /= 60) {
            int digits = text[position] == ':' ? position + 1 : position;
            int count = twoDigits(text, digits, 59);
            if (count < 0) {
                break;
            }
            seconds += count * unit;
            position = digits + 2;
        }
        offsetSeconds = text[from] == '-' ? -seconds : seconds;
        return seconds > MOST_OFFSET_SECONDS ? INVALID : position;
    }

    private static int twoDigits(byte[] text, int position, int most) {
        int value = (text[position] - '0') * 10 + text[position + 1] - '0';
        return Digits.isDigit(text[position]) && Digits.isDigit(text[position + 1]) && value <= most ? value : INVALID;
    }
}
