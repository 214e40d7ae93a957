package io.github.simdjsonarrow.spark.evolution;

import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.spark.option.EvolutionMode;

/** Stops a read at keys that its stored schema lacks. A job that restarts itself knows it by the start of its message. */
public final class UnknownFieldException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Takes the keys' paths, and where they were found. */
    UnknownFieldException(String keys, String place, EvolutionMode mode) {
        super((mode == EvolutionMode.ADD_NEW_COLUMNS
                        ? "[NEW_COLUMNS] the stream's schema lacks %s, found in %s; all the new keys of this micro-batch"
                                + " are added to the stored schema, so load and start the stream again to read them"
                        : "[UNKNOWN_COLUMNS] the stored schema lacks %s, found in %s, and schemaEvolutionMode is"
                                + " failOnNewColumns; to add a key, name it in schemaHints or run once with addNewColumns")
                .formatted(Printable.of(keys), Printable.of(place)));
    }
}
