package io.github.simdjsonarrow.flink.option;

import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.flink.file.Resumption;
import io.github.simdjsonarrow.flink.row.FlinkProfile;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.encode.Style;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.factories.FactoryUtil;

/** The options under the format's prefix: the core's in kebab-case, flink-json's, and one for restoring. */
public final class FormatOptions {
    public static final String IDENTIFIER = "simdjson-arrow";

    static final ConfigOption<Boolean> FAIL_ON_MISSING_FIELD =
            flag("fail-on-missing-field", "Whether an absent key makes a bad record.");
    static final ConfigOption<Boolean> IGNORE_PARSE_ERRORS =
            flag("ignore-parse-errors", "Whether a bad value is null and a broken record is dropped.");
    static final ConfigOption<Boolean> IGNORE_NULL_FIELDS =
            flag("encode.ignore-null-fields", "Whether null fields are left out.");
    static final ConfigOption<Boolean> PLAIN_DECIMALS =
            flag("encode.decimal-as-plain-number", "Has no effect: decimals are always plain.");
    static final ConfigOption<Boolean> JSON_PARSER = ConfigOptions.key("decode.json-parser.enabled")
            .booleanType()
            .defaultValue(true)
            .withDescription(
                    "Which of json's two parsers a savepoint is exchanged with. It has no effect on the rows.");
    static final ConfigOption<String> TIMESTAMP_STANDARD = ConfigOptions.key("timestamp-format.standard")
            .stringType()
            .defaultValue("SQL")
            .withDescription("Whether timestamps are written as SQL or ISO-8601. Both are always read.");
    static final ConfigOption<Style.NullKeys> NULL_KEY_MODE = ConfigOptions.key("map-null-key.mode")
            .enumType(Style.NullKeys.class)
            .defaultValue(Style.NullKeys.FAIL)
            .withDescription("What writing a map's null key does.");
    static final ConfigOption<String> NULL_KEY_LITERAL = ConfigOptions.key("map-null-key.literal")
            .stringType()
            .defaultValue("null")
            .withDescription("The text for a null key when the mode is LITERAL.");

    static final ConfigOption<Resumption.Origin> RESTORE_FROM = ConfigOptions.key(Resumption.OPTION)
            .enumType(Resumption.Origin.class)
            .defaultValue(Resumption.Origin.AUTO)
            .withDescription("What stored the file positions in a savepoint, where that cannot be told.");

    /** Flink's tasks are the threads, so that option is not offered. */
    static final List<Option<?>> CORE = Options.all().stream()
            .filter(option -> !option.equals(Options.THREADS))
            .toList();

    public static final Set<ConfigOption<?>> ALL = Stream.<ConfigOption<?>>concat(
                    CORE.stream().map(FormatOptions::declare),
                    Stream.of(
                            FAIL_ON_MISSING_FIELD,
                            IGNORE_PARSE_ERRORS,
                            IGNORE_NULL_FIELDS,
                            PLAIN_DECIMALS,
                            JSON_PARSER,
                            TIMESTAMP_STANDARD,
                            NULL_KEY_MODE,
                            NULL_KEY_LITERAL,
                            RESTORE_FROM))
            .collect(Collectors.toUnmodifiableSet());

    public static final Set<String> KEYS = ALL.stream().map(ConfigOption::key).collect(Collectors.toUnmodifiableSet());

    private FormatOptions() {}

    /** What these mean for the core. Throws {@link ValidationException} for any unknown key or bad value. */
    public static Options parse(Map<String, String> given) {
        for (String key : given.keySet()) {
            if (!KEYS.contains(key)) {
                throw new ValidationException("unknown %s option '%s'; the options are %s"
                        .formatted(IDENTIFIER, Printable.of(key), String.join(", ", new TreeSet<>(KEYS))));
            }
        }
        Configuration typed = Configuration.fromMap(given);
        FactoryUtil.validateFactoryOptions(Set.of(), ALL, typed);
        Options options = FlinkProfile.DEFAULTS;
        try {
            for (Option<?> option : CORE) {
                String text = given.get(option.kebabName());
                options = text == null ? options : options.with(option.name(), text);
            }
        } catch (IllegalArgumentException e) {
            throw new ValidationException(e.getMessage(), e);
        }
        return withFlinkJsons(typed, options);
    }

    private static Options withFlinkJsons(Configuration given, Options core) {
        Options options = core;
        if (given.get(IGNORE_PARSE_ERRORS)) {
            refuseBoth(IGNORE_PARSE_ERRORS, FAIL_ON_MISSING_FIELD.key(), given.get(FAIL_ON_MISSING_FIELD));
            refuseBoth(IGNORE_PARSE_ERRORS, Options.MODE.kebabName(), core.isSet(Options.MODE));
            options = options.with(Options.MODE, Options.Mode.PERMISSIVE);
        }
        if (given.get(IGNORE_NULL_FIELDS)) {
            refuseBoth(IGNORE_NULL_FIELDS, Options.WRITE_NULLS.kebabName(), core.isSet(Options.WRITE_NULLS));
            options = options.with(Options.WRITE_NULLS, false);
        }
        return options;
    }

    private static void refuseBoth(ConfigOption<?> option, String other, boolean otherIsSet) {
        if (otherIsSet) {
            throw new ValidationException("set either " + option.key() + " or " + other + ", not both");
        }
    }

    /** The core parses the text, so that every host takes the same values. */
    private static ConfigOption<String> declare(Option<?> option) {
        return ConfigOptions.key(option.kebabName())
                .stringType()
                .noDefaultValue()
                .withDescription(option.description());
    }

    private static ConfigOption<Boolean> flag(String key, String description) {
        return ConfigOptions.key(key).booleanType().defaultValue(false).withDescription(description);
    }
}
