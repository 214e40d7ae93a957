package io.github.simdjsonarrow.spark.option;

import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.encode.Style;
import io.github.simdjsonarrow.internal.option.HostOptions;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.option.Profile.Trait;
import io.github.simdjsonarrow.spark.NdjsonSource;
import io.github.simdjsonarrow.spark.io.SharedConfiguration;
import io.github.simdjsonarrow.spark.types.Scala;
import io.github.simdjsonarrow.spark.types.SparkTypes;
import java.time.DateTimeException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.unsafe.types.UTF8String;

/** The options of one read or write, with the session that supplies their defaults. */
public record Settings(SparkSession spark, CaseInsensitiveStringMap given) {
    public static final Profile PROFILE = Profile.of(
                    Profile.Spelling.CAMEL_CASE,
                    Trait.READS_SPLITS,
                    Trait.STORABLE_TYPES,
                    Trait.SEPARATE_ZONELESS_PATTERN,
                    Trait.LENIENT_STRING_INFERENCE,
                    Trait.COARSE_DECIMALS,
                    Trait.TRAILING_REMARKS,
                    Trait.KEY_DECLARES_CORRUPT_COLUMN)
            .lenient()
            // Spark copies each batch into rows at once, which is a sixth quicker while a wide one is in the cache.
            .withDefault(Options.BLOCK_SIZE, 256 << 10)
            .withDefault(Options.SORT_FIELDS, true)
            .withDefault(Options.MAP_THRESHOLD, null)
            .withSetting(Options.CASE_SENSITIVE, "spark.sql.caseSensitive");

    private static final String SINGLE_VARIANT_COLUMN = "singleVariantColumn";
    private static final String EXPLODE_ARRAY = "explodeEmbeddedArray";
    private static final String EXPLAIN_SCHEMA = "explainSchema";
    private static final String LINE_SEPARATOR = "lineSep";
    private static final String CHARSET = "charset";
    private static final String COMPRESSION = "compression";
    private static final String IGNORE_NULL_FIELDS = "ignoreNullFields";
    private static final String PRETTY = "pretty";
    private static final String SORT_KEYS = "sortKeys";
    private static final String ASCII_ONLY = "writeNonAsciiCharacterAsCodePoint";
    private static final String PARSING_FALLBACK = "enableDateTimeParsingFallback";
    private static final String USE_UNSAFE_ROW = "useUnsafeRow";
    private static final String TIME_PARSER_POLICY = "spark.sql.legacy.timeParserPolicy";
    private static final int MOST_EDITS = 2;

    private static final String SESSION_PREFIX = "spark.datasource." + NdjsonSource.NAME + ".";

    /** The built-in's options for reading that have no counterpart, each with what to do instead. */
    private static final Map<String, String> REFUSED = Map.of("archivePathFilter", "unpack the archive first");

    /** The built-in's limits, with their defaults. Raising one changes nothing here, where our own limits hold. */
    private static final Map<Option<Integer>, Integer> LIMITS = Map.of(
            HostOptions.MAX_NESTING_DEPTH,
            1000,
            HostOptions.MAX_NUMBER_LENGTH,
            1000,
            HostOptions.MAX_STRING_LENGTH,
            20_000_000);

    private static final List<String> NAMES = Stream.of(
                    Options.all().stream().map(Option::name),
                    JacksonRewriter.FEATURES.keySet().stream(),
                    REFUSED.keySet().stream(),
                    LIMITS.keySet().stream().map(Option::name),
                    Stream.of(
                            SINGLE_VARIANT_COLUMN, EXPLODE_ARRAY, EXPLAIN_SCHEMA, LINE_SEPARATOR, CHARSET, COMPRESSION),
                    Stream.of(IGNORE_NULL_FIELDS, PRETTY, SORT_KEYS, ASCII_ONLY, PARSING_FALLBACK, USE_UNSAFE_ROW),
                    Stream.of(EvolutionMode.OPTION, EvolutionMode.LOCATION, "ignoreCorruptFiles", "ignoreMissingFiles"))
            .flatMap(Function.identity())
            .toList();

    public Settings {
        given = withSessionOptions(spark, given);
        given.asCaseSensitiveMap().keySet().forEach(Settings::refuseMisspelling);
    }

    /** The core's options for reading and inferring. */
    public Options forReading() {
        REFUSED.forEach((name, remedy) -> refuseIf(given.containsKey(name), name, remedy));

        // Only checked, since it chooses between two forms of the built-in's rows, which we do not build.
        flag(USE_UNSAFE_ROW, false);
        Options options = withLineSeparator(parse(Option.Use.READ, Option.Use.INFER));
        for (Map.Entry<Option<Integer>, Integer> limit : LIMITS.entrySet()) {
            int most = given.getInt(limit.getKey().name(), limit.getValue());
            options = most < limit.getValue() ? options.with(limit.getKey(), most) : options;
        }

        if (singleVariantColumn().isPresent()) {
            refuseIf(SparkTypes.variant().isEmpty(), "a VARIANT column for each record on Spark 3.5", "use wrapRoot");
            refuseIf(options.isSet(Options.WRAP_ROOT), SINGLE_VARIANT_COLUMN + " with wrapRoot", "set one");
            options = options.with(Options.WRAP_ROOT, singleVariantColumn().get());
        }
        refuseIf(
                options.get(Options.ON_TYPE_CONFLICT) == Options.OnTypeConflict.VARIANT
                        && SparkTypes.variant().isEmpty(),
                "onTypeConflict=variant on Spark 3.5",
                "use string");
        if (!options.isSet(Options.CASE_SENSITIVE)) {
            options = options.with(Options.CASE_SENSITIVE, conf().caseSensitiveAnalysis());
        }
        if (!options.isSet(Options.CORRUPT_RECORD_COLUMN)) {
            options = options.with(Options.CORRUPT_RECORD_COLUMN, conf().columnNameOfCorruptRecord());
        }
        if (given.containsKey(EXPLODE_ARRAY)) {
            refuseIf(options.isSet(Options.RECORD_PATH), EXPLODE_ARRAY + " with recordPath", "set one");
            options = options.with(
                    Options.RECORD_PATH,
                    "/" + given.get(EXPLODE_ARRAY).replace("~", "~0").replace("/", "~1"));
        }
        List<String> dialect = JacksonRewriter.FEATURES.keySet().stream()
                .filter(name -> flag(name, name.equals("allowSingleQuotes")))
                .toList();
        boolean isLegacy = conf().getConfString(TIME_PARSER_POLICY).equalsIgnoreCase("LEGACY");
        Profile profile = PROFILE.withTrait(Trait.LEGACY_PATTERNS, isLegacy)
                .withTrait(Trait.PATTERN_FALLBACK, flag(PARSING_FALLBACK, isLegacy))
                .withTrait(Trait.GROWING_SCHEMA, given.containsKey(EvolutionMode.LOCATION));
        options = EvolutionMode.withImpliedOptions(options, given);
        return options.with(
                Profile.OPTION,
                dialect.isEmpty() ? profile : profile.withRewriter(new JacksonRewriter(dialect, options)));
    }

    public Set<ReadPlan.Rule> rules() {
        return singleVariantColumn().isPresent()
                ? Set.of(ReadPlan.Rule.LOCAL_DECIMALS, ReadPlan.Rule.ANY_VALUE_IS_A_RECORD)
                : Set.of(ReadPlan.Rule.LOCAL_DECIMALS);
    }

    /** The core's options for writing, with {@code encoding} and {@code wrapRoot}, which the writer applies. */
    public Options forWriting() {
        Options options = parse(Option.Use.WRITE);
        for (Option<String> option : List.of(Options.ENCODING, Options.WRAP_ROOT)) {
            options = given.containsKey(option.name()) ? options.with(option, given.get(option.name())) : options;
        }
        if (isOwnCodec()) {
            options = options.with(COMPRESSION, given.getOrDefault(COMPRESSION, ""));
        }
        return options.isSet(Options.WRITE_NULLS)
                ? options
                : options.with(Options.WRITE_NULLS, !flag(IGNORE_NULL_FIELDS, conf().jsonGeneratorIgnoreNullFields()));
    }

    public Style.RowFormat rowFormat() {
        String lineEnd = given.getOrDefault(LINE_SEPARATOR, "\n");
        refuseIf(lineEnd.isEmpty(), "an empty " + LINE_SEPARATOR, "leave it out");
        return new Style.RowFormat(flag(PRETTY, false), flag(SORT_KEYS, false), flag(ASCII_ONLY, false), lineEnd);
    }

    /** The codec to ask of Hadoop. */
    public Optional<String> compression() {
        return Optional.ofNullable(isOwnCodec() ? "none" : given.get(COMPRESSION));
    }

    /** Whether the core compresses, since Hadoop has no such codec or needs a native library for it. */
    private boolean isOwnCodec() {
        return Stream.of("zstd", "xz").anyMatch(name -> name.equalsIgnoreCase(given.get(COMPRESSION)));
    }

    public Optional<String> singleVariantColumn() {
        return Optional.ofNullable(given.getOrDefault(SINGLE_VARIANT_COLUMN, given.get(EXPLODE_ARRAY)));
    }

    public boolean explainsSchema() {
        return flag(EXPLAIN_SCHEMA, false);
    }

    public FileSourceOptions fileOptions() {
        return new FileSourceOptions(Scala.map(given.asCaseSensitiveMap()));
    }

    public SQLConf conf() {
        return spark.sessionState().conf();
    }

    public Configuration hadoop() {
        return spark.sessionState().newHadoopConfWithOptions(Scala.map(given.asCaseSensitiveMap()));
    }

    public JavaSparkContext context() {
        return JavaSparkContext.fromSparkContext(spark.sparkContext());
    }

    public SharedConfiguration broadcast(Configuration hadoop) {
        return SharedConfiguration.of(context(), hadoop);
    }

    private Options withLineSeparator(Options options) {
        String separator = given.get(LINE_SEPARATOR);
        // Commas and blanks separate records anyway, and to cut at each would break those that hold one.
        if (separator == null || separator.matches("[, \\t]+")) {
            return options;
        }
        Options separated = options.with(HostOptions.LINE_SEPARATOR, separator);
        // A multi-line file is read without the separator, which could then not be passed.
        return options.get(Options.MULTI_LINE) == Options.MultiLine.AUTO && !separator.matches("[,\\s]+")
                ? separated.with(Options.MULTI_LINE, Options.MultiLine.FALSE)
                : separated;
    }

    /** Adds the session's options for this source, but for those that are given, under any spelling. */
    private static CaseInsensitiveStringMap withSessionOptions(SparkSession spark, CaseInsensitiveStringMap given) {
        Set<String> named = given.keySet().stream().map(Settings::canonical).collect(Collectors.toSet());
        Map<String, String> all = new HashMap<>(given.asCaseSensitiveMap());
        spark.sessionState().conf().getAllConfs().foreach(setting -> {
            String name =
                    setting._1().startsWith(SESSION_PREFIX) ? setting._1().substring(SESSION_PREFIX.length()) : "";
            return !name.isEmpty() && named.add(canonical(name)) ? all.put(name, setting._2()) : null;
        });
        return all.size() == given.size() ? given : new CaseInsensitiveStringMap(all);
    }

    private static String canonical(String name) {
        String letters = name.replace("-", "").toLowerCase(Locale.ROOT);
        return letters.equals(CHARSET) ? Options.ENCODING.name() : letters;
    }

    /** Options for other uses are left alone, since a table has one set for its reads and its writes. */
    private Options parse(Option.Use... uses) {
        Options options =
                PROFILE.options().with(Options.TIME_ZONE, DateTimeUtils.getZoneId(conf().sessionLocalTimeZone()));
        if (given.containsKey(CHARSET)) {
            options = options.with(Options.ENCODING, given.get(CHARSET));
        }
        for (Map.Entry<String, String> entry : given.entrySet()) {
            // Spark's option of that name also takes Hadoop's codecs.
            Optional<Option<?>> option =
                    Options.named(entry.getKey()).filter(named -> !named.equals(Options.COMPRESSION));
            if (option.isPresent() && Stream.of(uses).anyMatch(option.get()::affects)) {
                String text = Objects.requireNonNullElse(entry.getValue(), "");
                options = options.with(
                        entry.getKey(), option.get().equals(Options.TIME_ZONE) ? standardZone(text) : text);
            }
        }

        return options;
    }

    /** Spark takes spellings that java.time does not, such as GMT+8:00. Any other text is left for the core to refuse. */
    private static String standardZone(String text) {
        try {
            return DateTimeUtils.getZoneId(text).getId();
        } catch (DateTimeException e) {
            return text;
        }
    }

    private boolean flag(String name, boolean standard) {
        String text = given.getOrDefault(name, String.valueOf(standard));
        return switch (String.valueOf(text).strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default ->
                throw new IllegalArgumentException(
                        "option %s takes true or false, not '%s'".formatted(name, Printable.of(String.valueOf(text))));
        };
    }

    private static void refuseIf(boolean refused, String what, String remedy) {
        if (refused) {
            throw new IllegalArgumentException("%s does not support %s; %s".formatted(NdjsonSource.NAME, what, remedy));
        }
    }

    /** Spark hands a source every option, its own and the file system's too, so only a near miss can be refused. */
    private static void refuseMisspelling(String name) {
        String nearest = Collections.min(NAMES, Comparator.comparingInt(known -> edits(name, known)));
        int edits = edits(name, nearest);
        if (edits > 0 && edits <= MOST_EDITS && Options.named(name).isEmpty()) {
            throw new IllegalArgumentException(
                    "unknown option '%s'; did you mean %s?".formatted(Printable.of(name), nearest));
        }
    }

    private static int edits(String one, String other) {
        return UTF8String.fromString(one.toLowerCase(Locale.ROOT))
                .levenshteinDistance(UTF8String.fromString(other.toLowerCase(Locale.ROOT)));
    }
}
