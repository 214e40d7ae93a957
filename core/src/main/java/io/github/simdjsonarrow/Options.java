package io.github.simdjsonarrow;

import static io.github.simdjsonarrow.Option.Use.INFER;
import static io.github.simdjsonarrow.Option.Use.READ;
import static io.github.simdjsonarrow.Option.Use.WRITE;
import static io.github.simdjsonarrow.internal.option.Declaration.choice;
import static io.github.simdjsonarrow.internal.option.Declaration.flag;
import static io.github.simdjsonarrow.internal.option.Declaration.integer;
import static io.github.simdjsonarrow.internal.option.Declaration.parsed;
import static io.github.simdjsonarrow.internal.option.Declaration.size;
import static io.github.simdjsonarrow.internal.option.Declaration.text;

import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.option.Declaration;
import io.github.simdjsonarrow.internal.option.Profile;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Immutable settings for reading, inferring and writing, and the declaration of each.
 *
 * <pre>{@code
 * Options options = Options.defaults().with(Options.THREADS, 4).with("mode", "permissive");
 * }</pre>
 */
public final class Options implements Serializable {
    private static final long serialVersionUID = 1L;

    /** What happens to a bad record. */
    public enum Mode {
        FAILFAST,
        PERMISSIVE,
        DROPMALFORMED
    }

    /** Whether a column takes values of another JSON type. */
    public enum Coercion {
        NONE,
        LOSSLESS
    }

    /** Whether records may span lines. */
    public enum MultiLine {
        AUTO,
        TRUE,
        FALSE
    }

    /** What happens to bytes that are not text. */
    public enum InvalidUtf8 {
        ERROR,
        REPLACE
    }

    /** What happens when an object repeats a key. */
    public enum DuplicateKeys {
        ERROR,
        LAST
    }

    /** What a number in a date or timestamp column counts since 1970. */
    public enum EpochUnit implements EpochUnits {
        DAYS,
        SECONDS,
        MILLISECONDS,
        MICROSECONDS,
        NANOSECONDS;

        @Override
        public Optional<EpochUnit> at(List<String> path, boolean caseSensitive) {
            return Optional.of(this);
        }
    }

    /** The type inferred for a field whose values have no common type. */
    public enum OnTypeConflict {
        ERROR,
        STRING,
        VARIANT
    }

    /** The form of a map: an object, or a list of key and value records. */
    public enum MapEncoding {
        MAP,
        KV
    }

    /** How NaN and the infinities are written. */
    public enum NonFinite {
        STRING,
        NULL
    }

    /** How a file that is written is compressed. */
    public enum OutputCompression {
        AUTO,
        NONE,
        GZIP,
        BZIP2,
        XZ,
        DEFLATE,
        ZSTD
    }

    private static final List<Option<?>> ALL = new ArrayList<>();
    private static final String PATTERN = "a java.time pattern";
    private static final String COLUMN = "a column name";
    private static final int MOST_BATCH_MEBIBYTES = 2000;

    public static final Option<Integer> THREADS = declare(integer("threads", 1)
            .orElse(1)
            .describe(
                    "Threads that parse or write: 1, or all cores on the command line. The result does not depend on it.",
                    READ,
                    INFER,
                    WRITE));
    public static final Option<Integer> BLOCK_SIZE = declare(size("blockSize", 128)
            .orElse(1 << 20)
            .describe("Bytes of JSON in one batch; four times the default in readAll.", READ, INFER));
    public static final Option<MultiLine> MULTI_LINE = declare(choice("multiLine", MultiLine.AUTO)
            .describe("Whether records span lines; auto decides from a file's first 64 KiB.", READ, INFER));
    public static final Option<String> RECORD_PATH =
            declare(text("recordPath", "a key, or a JSON pointer such as /hits/hits")
                    .describe("An array inside each top-level document, whose elements are the records.", READ, INFER));

    public static final Option<String> ENCODING = declare(text("encoding", "the name of a charset")
            .where(Charset::isSupported)
            .orElse("UTF-8")
            .describe(
                    "The charset of text with no UTF-16 or UTF-32 byte order mark. A file that is not UTF-8 is not split.",
                    READ,
                    INFER));
    public static final Option<Integer> ZSTD_WINDOW_LOG = declare(
            parsed("zstdWindowLog", Integer.class, text -> Integer.valueOf(text.strip()), "an integer from 10 to 31")
                    .where(log -> log >= 10 && log <= 31)
                    .orElse(27)
                    .describe(
                            "The largest Zstandard window, as in zstd --long: 27 is 128 MiB and 31 is 2 GiB, outside the heap.",
                            READ,
                            INFER));
    public static final Option<InvalidUtf8> INVALID_UTF8 = declare(choice("invalidUtf8", InvalidUtf8.ERROR)
            .describe("Whether invalid bytes are an error or become U+FFFD.", READ, INFER, WRITE));
    public static final Option<Boolean> VALIDATE_SKIPPED = declare(flag("validateSkipped")
            .orElse(true)
            .describe("Whether values that no column reads are validated fully, or only in their structure.", READ));
    public static final Option<Boolean> ERROR_ON_UNKNOWN_FIELDS = declare(flag("errorOnUnknownFields")
            .describe("Whether a key that the schema lacks makes a bad record. Sampling turns it on.", READ, INFER));
    public static final Option<Coercion> COERCION = declare(choice("coercion", Coercion.NONE)
            .describe(
                    "Whether a column also takes another spelling of the same value, such as \"7\" for 7.",
                    READ,
                    INFER));
    public static final Option<Boolean> ALLOW_NON_NUMERIC_NUMBERS = declare(flag("allowNonNumericNumbers")
            .orElse(true)
            .describe("Whether NaN, Infinity and INF, signed or not, bare or quoted, are floats.", READ, INFER));
    public static final Option<Boolean> ALLOW_UNQUOTED_CONTROL_CHARS = declare(flag("allowUnquotedControlChars")
            .describe("Whether strings may hold raw control characters.", READ, INFER));
    public static final Option<DuplicateKeys> DUPLICATE_KEYS = declare(choice("duplicateKeys", DuplicateKeys.ERROR)
            .describe("Whether a key repeated with another value is an error, or keeps the last.", READ));
    public static final Option<Boolean> CASE_SENSITIVE = declare(flag("caseSensitive")
            .orElse(true)
            .describe(
                    "Whether a key must match its field in letter case. In Spark it follows the session.",
                    READ,
                    INFER));
    public static final Option<Boolean> EMPTY_AS_NULL =
            declare(flag("emptyAsNull").describe("Whether empty arrays and maps are read as null.", READ));
    public static final Option<String> WRAP_ROOT = declare(text("wrapRoot", COLUMN)
            .describe("Nests each record under one column of this name, which may be a map.", READ, INFER));

    public static final Option<EpochUnits> EPOCH_UNIT = declare(parsed(
                    "epochUnit",
                    EpochUnits.class,
                    FieldEpochUnits::parse,
                    "days, seconds, milliseconds, microseconds or nanoseconds, or a list such as 'born:days,/a/at:seconds'")
            .orElse(EpochUnit.SECONDS)
            .describe(
                    "What a number in a timestamp column counts since 1970. A date column takes numbers only if it is set.",
                    READ));
    public static final Option<ZoneId> TIME_ZONE = declare(parsed(
                    "timeZone",
                    ZoneId.class,
                    id -> ZoneId.of(id, ZoneId.SHORT_IDS),
                    "a zone such as UTC or Europe/Paris")
            .orElse(ZoneOffset.UTC)
            .describe("The zone of timestamps that name none. In a connector it follows the session.", READ, WRITE));
    public static final Option<String> DATE_FORMAT =
            declare(pattern("dateFormat").describe("The form of dates, in place of ISO 8601.", READ, WRITE));
    public static final Option<String> TIME_FORMAT =
            declare(pattern("timeFormat").describe("The form of times of day, in place of ISO 8601.", READ, WRITE));
    public static final Option<String> TIMESTAMP_FORMAT = declare(pattern("timestampFormat")
            .describe(
                    "The form of timestamps, in place of ISO 8601. In Spark, only of those with a zone.",
                    READ,
                    INFER,
                    WRITE));
    public static final Option<String> TIMESTAMP_NTZ_FORMAT =
            declare(pattern("timestampNTZFormat").describe("The form of timestamps without a zone.", READ, WRITE));
    public static final Option<Locale> LOCALE = declare(parsed(
                    "locale", Locale.class, Locale::forLanguageTag, "a language tag such as fr-FR")
            .where(locale -> !locale.getLanguage().isEmpty())
            .orElse(Locale.US)
            .describe("The language of month and day names, and in Spark of quoted decimals.", READ, INFER, WRITE));

    public static final Option<Mode> MODE = declare(choice("mode", Mode.FAILFAST)
            .describe("What a bad record does: stop the job, keep what can be read, or drop out.", READ, INFER));
    public static final Option<String> CORRUPT_RECORD_COLUMN = declare(text("columnNameOfCorruptRecord", COLUMN)
            .orElse("_corrupt_record")
            .describe(
                    "The column for a bad record's text. Declaring it makes permissive the default mode.",
                    READ,
                    INFER));
    public static final Option<String> RESCUED_DATA_COLUMN = declare(text("rescuedDataColumn", COLUMN)
            .describe("A column that keeps mismatched values and unknown keys, as one JSON object.", READ, INFER));
    public static final Option<String> BAD_RECORDS_PATH = declare(text("badRecordsPath", "a folder")
            .describe(
                    "Where bad records and unreadable files are listed. It makes dropmalformed the default mode.",
                    READ,
                    INFER));
    public static final Option<Integer> MAX_RECORD_SIZE = declare(size("maxRecordSize", 1024)
            .orElse(128 << 20)
            .describe("The most bytes of JSON in one record.", READ, INFER));
    public static final Option<Integer> MAX_BATCH_MEMORY = declare(size("maxBatchMemory", MOST_BATCH_MEBIBYTES)
            .orElse((int) Math.min(Runtime.getRuntime().maxMemory() / 4, MOST_BATCH_MEBIBYTES << 20))
            .describe("The most bytes of decoded columns in one batch; by default a quarter of the heap.", READ));

    public static final Option<Integer> MAX_PREFETCH_MEMORY = declare(size("maxPrefetchMemory", 0, MOST_BATCH_MEBIBYTES)
            .orElse((int) Math.min(Runtime.getRuntime().maxMemory() / 8, MOST_BATCH_MEBIBYTES << 20))
            .describe(
                    "The bytes that all of a JVM's tasks may fetch ahead from object stores; by default an eighth of the heap. 0 turns it off.",
                    READ,
                    INFER));

    public static final Option<OnTypeConflict> ON_TYPE_CONFLICT = declare(choice("onTypeConflict", OnTypeConflict.ERROR)
            .describe("What a field becomes when its values have no common type.", INFER));
    public static final Option<Boolean> INFER_SCHEMA = declare(flag("inferSchema")
            .orElse(true)
            .describe("Whether types are inferred; if not, each top-level field is a string.", INFER));
    public static final Option<Boolean> INFER_TIMESTAMP = declare(flag("inferTimestamp")
            .describe("Whether strings that are all timestamps are inferred as timestamps.", INFER));
    public static final Option<Boolean> SORT_FIELDS = declare(
            flag("sortFields").describe("Whether fields are sorted by name, rather than by first appearance.", INFER));
    public static final Option<Double> SAMPLING_RATIO =
            declare(parsed("samplingRatio", Double.class, Double::valueOf, "a number above 0, up to 1")
                    .where(ratio -> ratio > 0 && ratio <= 1)
                    .orElse(1.0)
                    .describe("The share of the input that inference reads.", READ, INFER));
    public static final Option<String> SCHEMA_HINTS = declare(text("schemaHints", "DDL such as 'id int, a.b date'")
            .describe("Types for single fields, by dotted path. A field that the input lacks is added.", INFER));
    public static final Option<Boolean> PRIMITIVES_AS_STRING = declare(
            flag("primitivesAsString").describe("Whether numbers and booleans are inferred as strings.", INFER));
    public static final Option<Boolean> PREFERS_DECIMAL = declare(flag("prefersDecimal")
            .describe("Whether fractions are inferred as decimals where they fit 38 digits.", INFER));
    public static final Option<Boolean> DROP_FIELD_IF_ALL_NULL = declare(
            flag("dropFieldIfAllNull").describe("Whether fields that are always null or empty are left out.", INFER));
    public static final Option<Integer> MAP_THRESHOLD = declare(integer("mapThreshold", -1)
            .orElse(20)
            .describe("An object with more distinct keys than this may be a map; -1 turns detection off.", INFER));
    public static final Option<Integer> MAP_MAX_REQUIRED_KEYS = declare(integer("mapMaxRequiredKeys", 0)
            .orElse(20)
            .describe("An object with more keys than this that are always present stays a record.", INFER));
    public static final Option<String> FORCE_FIELD_TYPES =
            declare(text("forceFieldTypes", "a list such as 'scores:map,/a/b:record'")
                    .describe("Makes objects maps or records, by name at any depth or by path.", INFER));
    public static final Option<Boolean> UNIFY_MAPS = declare(
            flag("unifyMaps").describe("Whether records with different fields may be the values of one map.", INFER));
    public static final Option<String> NO_UNIFY = declare(text("noUnify", "keys with commas between them")
            .describe("Keys that keep their object out of unification.", INFER));
    public static final Option<MapEncoding> MAP_ENCODING = declare(choice("mapEncoding", MapEncoding.MAP)
            .describe(
                    "Whether maps are objects, or lists of key and value, which then also read an object.",
                    READ,
                    INFER,
                    WRITE));
    public static final Option<Integer> MAX_COLUMNS =
            declare(integer("maxColumns", 1).orElse(50_000).describe("The most fields in an inferred schema.", INFER));

    public static final Option<Boolean> WRITE_NULLS =
            declare(flag("writeNulls").orElse(true).describe("Whether null fields are written or left out.", WRITE));
    public static final Option<NonFinite> NON_FINITE = declare(choice("nonFinite", NonFinite.STRING)
            .describe("Whether NaN and the infinities are written as strings or as null.", WRITE));
    public static final Option<OutputCompression> COMPRESSION = declare(choice("compression", OutputCompression.AUTO)
            .describe("The codec of a file that is written; auto goes by the file's name.", WRITE));

    private final Map<String, Object> values;

    private Options(Map<String, Object> values) {
        this.values = values;
    }

    /** The default of every option. */
    public static Options defaults() {
        return new Options(Map.of());
    }

    /** Every option, in the order of the manual. */
    public static List<Option<?>> all() {
        return Collections.unmodifiableList(ALL);
    }

    /** The option with this name, in camelCase or kebab-case and any letter case. */
    public static Optional<Option<?>> named(String name) {
        String letters = name.replace("-", "");
        return ALL.stream()
                .filter(option -> option.name().equalsIgnoreCase(letters))
                .findFirst();
    }

    /** A copy with one option set; throws {@link IllegalArgumentException} for a bad value. */
    public <T> Options with(Option<T> option, T value) {
        Map<String, Object> changed = new TreeMap<>(values);
        changed.put(option.name(), ((Declaration<T>) option).checked(value, profile()));
        return new Options(changed);
    }

    /** A copy with one option set from text; throws {@link IllegalArgumentException} for a bad name or value. */
    public Options with(String name, String text) {
        Option<?> option = named(name)
                .orElseThrow(() -> new IllegalArgumentException("unknown option '" + Printable.of(name) + "'"));
        return withParsed(option, text);
    }

    /** The value of an option that is set or has a default. */
    public <T> T get(Option<T> option) {
        return find(option).orElseThrow(() -> new IllegalArgumentException("option " + option + " is not set"));
    }

    /** The value of an option, or empty if it is not set and has no default. */
    public <T> Optional<T> find(Option<T> option) {
        Object value = values.get(option.name());
        return Optional.ofNullable(
                value == null ? profile().defaultOf(option) : option.type().cast(value));
    }

    /** Whether the option was given, rather than left at its default. */
    public boolean isSet(Option<?> option) {
        return values.containsKey(option.name());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Options options && values.equals(options.values);
    }

    @Override
    public int hashCode() {
        return values.keySet().hashCode();
    }

    @Override
    public String toString() {
        Map<String, Object> shown = new TreeMap<>(values);
        shown.remove(Profile.OPTION.name());
        return shown.toString();
    }

    private Profile profile() {
        return (Profile) values.getOrDefault(Profile.OPTION.name(), Profile.JAVA);
    }

    private <T> Options withParsed(Option<T> option, String text) {
        return with(option, ((Declaration<T>) option).parse(text, profile()));
    }

    private static <T> Option<T> declare(Option<T> option) {
        ALL.add(option);
        return option;
    }

    private static Declaration<String> pattern(String name) {
        return text(name, PATTERN).where(pattern -> DateTimeFormatter.ofPattern(pattern) != null);
    }
}
