package io.github.simdjsonarrow.spark.evolution;

import static io.github.simdjsonarrow.spark.option.EvolutionMode.ADD_NEW_COLUMNS;
import static io.github.simdjsonarrow.spark.option.EvolutionMode.FAIL_ON_NEW_COLUMNS;
import static io.github.simdjsonarrow.spark.option.EvolutionMode.LOCATION;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.infer.GrownSchema;
import io.github.simdjsonarrow.internal.schema.Type.Struct;
import io.github.simdjsonarrow.spark.infer.InferenceJob;
import io.github.simdjsonarrow.spark.infer.InferenceJob.Survey;
import io.github.simdjsonarrow.spark.infer.InferredTypes;
import io.github.simdjsonarrow.spark.option.EvolutionMode;
import io.github.simdjsonarrow.spark.option.Settings;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The schema in {@code schemaLocation}, and what {@code schemaEvolutionMode} does with the keys that it lacks. */
public final class EvolvingSchema {
    private final Settings settings;
    private final Options options;
    private final EvolutionMode mode;
    private final SchemaStore store;

    private EvolvingSchema(Settings settings) {
        String location = Objects.requireNonNullElse(settings.given().get(LOCATION), "");
        refuseIf(location.isBlank(), "option " + LOCATION + " takes a folder");
        refuseIf(
                settings.singleVariantColumn().isPresent(),
                LOCATION + " has no use where each record is one VARIANT; leave it out");
        this.settings = settings;
        this.options = settings.forReading();
        this.mode = EvolutionMode.of(settings.given());
        this.store = new SchemaStore(location, settings.hadoop());
    }

    /** Empty unless the settings name a location. */
    public static Optional<EvolvingSchema> of(Settings settings) {
        return settings.given().containsKey(LOCATION) ? Optional.of(new EvolvingSchema(settings)) : Optional.empty();
    }

    /** Refuses what would be ignored. A mode that the session sets for all of its reads is not among a read's own options. */
    public static void checkOptions(Settings settings, CaseInsensitiveStringMap own, boolean hasSchema) {
        boolean isStored = settings.given().containsKey(LOCATION);
        refuseIf(isStored && hasSchema, "give a schema or " + LOCATION + ", not both; schemaHints sets single types");
        refuseIf(
                !isStored && own.containsKey(EvolutionMode.OPTION),
                EvolutionMode.OPTION + " needs " + LOCATION
                        + "; with a schema that you give, use rescuedDataColumn or errorOnUnknownFields");
    }

    /** The schema for a batch read of these files. The first read infers it, whatever the mode. */
    public StructType forFiles(List<FileStatus> files) {
        Struct stored = store.current();
        if (mode == ADD_NEW_COLUMNS || stored.fields().isEmpty()) {
            Survey found = survey(stored, options, files);
            return toSpark(store.update(
                    current -> mode == ADD_NEW_COLUMNS || current.fields().isEmpty()
                            ? grow(current, found)
                            : withOptions(current)));
        }
        Struct schema = store.update(this::withOptions);
        if (mode == FAIL_ON_NEW_COLUMNS) {
            refuseNewKeys(grow(schema, survey(schema, options, files)), "the files");
        }
        return toSpark(schema);
    }

    boolean isStored() {
        return !store.current().fields().isEmpty();
    }

    /** The schema that a stream starts with, for which no file is read. */
    Struct forStream() {
        return store.update(this::withOptions);
    }

    /**
     * Looks through all of a micro-batch for keys that a stream's schema lacks, and stores them if the mode adds them.
     *
     * @return all that the stream lacks, which another writer may have stored already
     */
    GrownSchema learn(Struct ofStream, List<FileStatus> files) {
        Survey found = survey(ofStream, options.with(Options.SAMPLING_RATIO, 1.0), files);
        GrownSchema grown = grow(ofStream, found);
        if (mode == ADD_NEW_COLUMNS && !grown.added().isEmpty()) {
            store.update(current -> grow(current, found));
        }
        return grown;
    }

    void refuseNewKeys(GrownSchema grown, String place) {
        if (!grown.added().isEmpty()) {
            throw new UnknownFieldException(String.join(", ", grown.added()), place, mode);
        }
    }

    EvolutionMode mode() {
        return mode;
    }

    StructType toSpark(Struct schema) {
        return InferredTypes.toSpark(schema, options);
    }

    /** With the fields that hints and the rescued column add, which happens in every mode. */
    private GrownSchema withOptions(Struct schema) {
        return grow(schema, survey(schema, options, List.of()));
    }

    private Survey survey(Struct start, Options reading, List<FileStatus> files) {
        return InferenceJob.survey(settings, Engine.forGrowing(start, reading), files);
    }

    /** Refuses here, before it is stored, a schema that Spark could not use. */
    private GrownSchema grow(Struct start, Survey found) {
        GrownSchema grown = found.summary().grow(start, found.files(), found.zonesAllTimestamps());
        refuseIf(
                start.fields().isEmpty()
                        && (found.files().isEmpty() || grown.added().isEmpty()),
                "no schema is stored in %s yet, and the input has no value to infer one from".formatted(store));
        toSpark(grown.schema());
        if (!grown.explanation().isEmpty()) {
            InferenceJob.explain(settings, grown.explanation());
        }
        return grown;
    }

    private static void refuseIf(boolean refused, String message) {
        if (refused) {
            throw new IllegalArgumentException(message);
        }
    }
}
