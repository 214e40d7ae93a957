package io.github.simdjsonarrow.internal.option;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.NdjsonException.Location;
import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * All that the engine knows of the interface that calls it. It travels inside the {@link Options}.
 *
 * @param defaults by name, the options whose default is not the Java API's
 * @param settings by name, the options that follow a setting of the host, which messages then advise
 * @param rewriter what reads the host's looser dialects of JSON
 */
public record Profile(
        Spelling spelling,
        Set<Trait> traits,
        Map<String, Object> defaults,
        Map<String, String> settings,
        @Nullable DialectRewriter rewriter)
        implements Serializable {
    /** How users write an option's name. */
    public enum Spelling {
        CAMEL_CASE,
        KEBAB_CASE,
        SWITCH;

        public String of(Option<?> option) {
            return switch (this) {
                case CAMEL_CASE -> option.name();
                case KEBAB_CASE -> option.kebabName();
                case SWITCH -> "--" + option.kebabName();
            };
        }
    }

    /** Behaviour that an interface has and no option sets. */
    public enum Trait {
        /** Its users catch exceptions, so messages leave the offset, the excerpt and general advice out. */
        BRIEF_MESSAGES,
        /** It may read any file in splits, so no result may depend on having read a file from its start. */
        READS_SPLITS,
        /** It has no type for what is always null, nor a struct with no fields. */
        STORABLE_TYPES,
        /** {@code timestampFormat} is only for timestamps with a zone. */
        SEPARATE_ZONELESS_PATTERN,
        /** Inferred timestamps count milliseconds where they can. */
        MILLISECOND_TIMESTAMPS,
        /** Inference finds no floats in quotes, but decimals and loosely spelt timestamps, and gives those a zone. */
        LENIENT_STRING_INFERENCE,
        /** In an inferred decimal an integer counts as 20 digits, and one past 38 digits makes a float. */
        COARSE_DECIMALS,
        /** An inferred key with the name of the corrupt-record column is that column. */
        KEY_DECLARES_CORRUPT_COLUMN,
        /** As in SimpleDateFormat, a pattern's numbers may have any width, and a two-digit year is within the last 80 years or the next 20. */
        LEGACY_PATTERNS,

        /** A float in quotes may be spelt as in Java, with a type suffix or in hexadecimal. */
        JAVA_FLOATS,
        /** A comment or a semicolon may follow a line's first value. It counts as a record, which is not bad and gives no row. */
        TRAILING_REMARKS,
        /** Records are read one by one, and a batch knows where each of them ends. */
        NOTES_RECORD_ENDS,
        /** Records give rows just where they did in the previous release, whose checkpoints count those rows. */
        PREVIOUS_RELEASE,
        /** A value is read and written just as Spark does it with Jackson. One for which that is not certain is a fault. */
        AS_JACKSON,
        /** A value that misses its pattern may be in one of the forms that are read with none. */
        PATTERN_FALLBACK,
        /** The schema is kept and added to, so a key counts only once it has a value from which to infer its type. */
        GROWING_SCHEMA
    }

    public static final Profile JAVA = of(Spelling.CAMEL_CASE, Trait.BRIEF_MESSAGES);

    /** Where options keep their profile. It is not among those that users can name. */
    public static final Option<Profile> OPTION =
            Declaration.parsed("profile", Profile.class, text -> JAVA, "").orElse(JAVA);

    public static Profile of(Spelling spelling, Trait... traits) {
        return new Profile(spelling, Set.of(traits), Map.of(), Map.of(), null);
    }

    public static Profile of(Options options) {
        return options.get(OPTION);
    }

    /** The defaults that every interface but the Java API has: no value stops a job only for its spelling. */
    public Profile lenient() {
        return withDefault(Options.COERCION, Options.Coercion.LOSSLESS)
                .withDefault(Options.ON_TYPE_CONFLICT, Options.OnTypeConflict.STRING);
    }

    /** A copy with another default for an option, or with none. */
    public <T> Profile withDefault(Option<T> option, @Nullable T value) {
        Map<String, Object> changed = new HashMap<>(defaults);
        changed.put(option.name(), value);
        return new Profile(spelling, traits, changed, settings, rewriter);
    }

    public Profile withSetting(Option<?> option, String setting) {
        Map<String, String> changed = new HashMap<>(settings);
        changed.put(option.name(), setting);
        return new Profile(spelling, traits, defaults, changed, rewriter);
    }

    public Profile withTrait(Trait trait, boolean has) {
        Set<Trait> changed = new HashSet<>(traits);
        return has && changed.add(trait) ? new Profile(spelling, changed, defaults, settings, rewriter) : this;
    }

    public Profile withRewriter(DialectRewriter dialect) {
        return new Profile(spelling, traits, defaults, settings, dialect);
    }

    /** Options with this profile and nothing set. */
    public Options options() {
        return Options.defaults().with(OPTION, this);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public <T> @Nullable T defaultOf(Option<T> option) {
        return option.type().cast(defaults.getOrDefault(option.name(), option.standard()));
    }

    /** What a message tells users to set. */
    public String spell(Option<?> option) {
        String setting = settings.get(option.name());
        return setting == null ? spelling.of(option) : setting;
    }

    /** Takes what is wrong, where, and the way out, which may be empty. */
    public NdjsonException failure(String reason, Location at, String remedy) {
        boolean brief = has(Trait.BRIEF_MESSAGES) && at.row() != NdjsonException.UNKNOWN;
        StringJoiner place = new StringJoiner(", ", " (", ")").setEmptyValue("");
        if (!at.file().isEmpty()) {
            place.add("file " + Printable.of(at.file()));
        }
        if (!brief && at.offset() != NdjsonException.UNKNOWN) {
            place.add("offset " + at.offset());
        }
        if (at.row() != NdjsonException.UNKNOWN) {
            place.add("row " + at.row());
        }
        if (!at.field().isEmpty()) {
            place.add("field " + Printable.of(at.field()));
        }
        String excerpt = brief || at.excerpt().isEmpty() ? "" : " near `" + Printable.of(at.excerpt()) + "`";
        return new NdjsonException(reason + place + excerpt + (remedy.isEmpty() ? "" : "; " + remedy), reason, at);
    }
}
