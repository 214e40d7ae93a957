package io.github.simdjsonarrow.flink.row;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.option.Profile.Trait;

/** How the engine differs in Flink. */
public final class FlinkProfile {
    public static final Options DEFAULTS = Profile.of(
                    Profile.Spelling.KEBAB_CASE,
                    Trait.READS_SPLITS,
                    Trait.STORABLE_TYPES,
                    Trait.MILLISECOND_TIMESTAMPS,
                    Trait.JAVA_FLOATS,
                    Trait.TRAILING_REMARKS)
            .lenient()
            .withDefault(Options.SORT_FIELDS, true)
            .withDefault(Options.ALLOW_UNQUOTED_CONTROL_CHARS, true)
            .options();

    private FlinkProfile() {}
}
