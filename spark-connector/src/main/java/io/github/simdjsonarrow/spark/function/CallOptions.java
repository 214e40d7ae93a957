package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.spark.types.Scala;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** What the options of one {@code from_json} or {@code to_json} come to, with the session's settings. */
record CallOptions(ZoneId zone, CaseInsensitiveStringMap given, SQLConf conf) {
    private static final String IGNORE_NULL_FIELDS = "ignoreNullFields";

    /** Those that are heeded here, or that change nothing for strict JSON which suits its schema. */
    private static final String READING = "mode|columnNameOfCorruptRecord|timeZone|multiLine|allow(Comments"
            + "|UnquotedFieldNames|SingleQuotes|NumericLeadingZeros|NonNumericNumbers|BackslashEscapingAnyCharacter"
            + "|UnquotedControlChars)|primitivesAsString|prefersDecimal|dropFieldIfAllNull|inferTimestamp|samplingRatio";

    private static final String READING_TIMES =
            "(date|time|timestamp|timestampNTZ)Format|enableDateTimeParsingFallback";

    /** Empty if the engine cannot follow them. */
    static Optional<CallOptions> ofReading(
            scala.collection.Map<String, String> options, scala.Option<String> zone, DataType type, SQLConf conf) {
        boolean hasTimes = Coverage.has(type, Coverage::isTemporal);
        return of(options, hasTimes ? READING : READING + "|" + READING_TIMES, zone, type, conf);
    }

    static Optional<CallOptions> ofWriting(
            scala.collection.Map<String, String> options, scala.Option<String> zone, DataType type, SQLConf conf) {
        return of(options, IGNORE_NULL_FIELDS + "|timeZone", zone, type, conf)
                .filter(known ->
                        known.given.getOrDefault(IGNORE_NULL_FIELDS, "true").matches("(?i)true|false"));
    }

    boolean failsFast() {
        return given.getOrDefault("mode", "").toUpperCase(Locale.ROOT).equals("FAILFAST");
    }

    String corruptColumn() {
        return given.getOrDefault("columnNameOfCorruptRecord", conf.columnNameOfCorruptRecord());
    }

    boolean writesNulls() {
        return !given.getBoolean(IGNORE_NULL_FIELDS, conf.jsonGeneratorIgnoreNullFields());
    }

    /**
     * The answer, for tasks that have the settings that it was planned with. Spark's expressions read theirs in the task,
     * and under {@code Dataset.rdd} find the defaults there.
     */
    Answer whereSettingsHold(Answer answer, DataType type) {
        boolean hasTimes = Coverage.has(type, Coverage::isTemporal);
        return new Checked(answer, hasTimes, settings(conf, hasTimes));
    }

    private static final class Checked implements Answer {
        private static final long serialVersionUID = 1L;

        private final Answer answer;
        private final boolean hasTimes;
        private final List<Object> planned;
        private transient boolean holds;

        Checked(Answer answer, boolean hasTimes, List<Object> planned) {
            this.answer = answer;
            this.hasTimes = hasTimes;
            this.planned = planned;
        }

        @Override
        public @Nullable Object to(Object input) {
            if (!holds) {
                holds = planned.equals(settings(SQLConf.get(), hasTimes));
            }
            return holds ? answer.to(input) : DECLINED;
        }
    }

    private static List<Object> settings(SQLConf conf, boolean hasTimes) {
        return List.of(
                conf.jsonGeneratorIgnoreNullFields(),
                conf.jsonEnablePartialResults(),
                conf.columnNameOfCorruptRecord(),
                hasTimes && hasLegacyTimes(conf));
    }

    private static boolean hasLegacyTimes(SQLConf conf) {
        return conf.getConfString(SQLConf.LEGACY_TIME_PARSER_POLICY().key()).equalsIgnoreCase("LEGACY");
    }

    private static Optional<CallOptions> of(
            scala.collection.Map<String, String> options,
            String names,
            scala.Option<String> sessionZone,
            DataType type,
            SQLConf conf) {
        CaseInsensitiveStringMap given = Scala.toJava(options);
        if ((Coverage.has(type, Coverage::isTemporal) && hasLegacyTimes(conf))
                || sessionZone.isEmpty()
                || given.size() != options.size()
                || !given.keySet().stream().allMatch(name -> name.matches("(?i)" + names))) {
            return Optional.empty();
        }
        try {
            ZoneId zone = DateTimeUtils.getZoneId(given.getOrDefault("timeZone", sessionZone.get()));
            return Optional.of(new CallOptions(zone, given, conf));
        } catch (java.time.DateTimeException forSparkToReport) {
            return Optional.empty();
        }
    }
}
