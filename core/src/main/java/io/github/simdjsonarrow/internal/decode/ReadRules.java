package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.option.Profile;

/** What a plan asks of each value, looked up once. */
final class ReadRules {
    final ReadPlan plan;
    final Options options;
    final boolean checksInference;
    final boolean lossless;
    final boolean asJackson;
    final boolean emptyAsNull;
    final boolean keepsLastDuplicate;
    final boolean stopsAtNewKeys;
    final boolean notesUnknownKeys;

    /** Whether the schema is Spark's from a sample, which leaves out the empty key and fields with no values. */
    final boolean isSparkSample;
    /** Whether an unknown key is passed over, though others are noted, if its value is {@linkplain EmptyValues empty}. */
    final boolean passesEmptyKeys;

    ReadRules(ReadPlan plan) {
        this.plan = plan;
        options = plan.options();
        checksInference = has(ReadPlan.Rule.CHECK_INFERENCE);
        lossless = options.get(Options.COERCION) == Options.Coercion.LOSSLESS;
        asJackson = Profile.of(options).has(Profile.Trait.AS_JACKSON);
        emptyAsNull = options.get(Options.EMPTY_AS_NULL);
        keepsLastDuplicate = options.get(Options.DUPLICATE_KEYS) == Options.DuplicateKeys.LAST;
        stopsAtNewKeys = has(ReadPlan.Rule.STOP_AT_NEW_KEYS);
        notesUnknownKeys = plan.rescues() || plan.refusesUnknownKeys() || stopsAtNewKeys;
        boolean grows = Profile.of(options).has(Profile.Trait.GROWING_SCHEMA);
        isSparkSample = plan.refusesUnknownKeys()
                && !grows
                && !plan.rescues()
                && !options.isSet(Options.ERROR_ON_UNKNOWN_FIELDS)
                && options.find(Options.MAP_THRESHOLD).isEmpty();
        passesEmptyKeys = isSparkSample || grows;
    }

    boolean has(ReadPlan.Rule rule) {
        return plan.rules().contains(rule);
    }
}
