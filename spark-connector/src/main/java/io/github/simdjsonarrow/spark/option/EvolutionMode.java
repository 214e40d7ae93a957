package io.github.simdjsonarrow.spark.option;

import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** What a key does that a stored schema lacks. The names are those of Databricks' Auto Loader. */
public enum EvolutionMode {
    ADD_NEW_COLUMNS,
    RESCUE,
    FAIL_ON_NEW_COLUMNS,
    NONE;

    public static final String OPTION = "schemaEvolutionMode";
    public static final String LOCATION = "schemaLocation";

    private static final String RESCUED_COLUMN = "_rescued_data";

    public static EvolutionMode of(CaseInsensitiveStringMap given) {
        String text = Objects.toString(given.getOrDefault(OPTION, "addNewColumns"));
        return Stream.of(values())
                .filter(mode -> mode.name().replace("_", "").equalsIgnoreCase(text.strip()))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException(
                        "option %s takes one of addNewColumns, rescue, failOnNewColumns, none, not '%s'"
                                .formatted(OPTION, Printable.of(text))));
    }

    /** Whether a read must find out if its files have new keys. */
    public boolean looksForNewKeys() {
        return this == ADD_NEW_COLUMNS || this == FAIL_ON_NEW_COLUMNS;
    }

    /** Where the schema is stored, only {@link #NONE} lets a key vanish that has not become a column. */
    static Options withImpliedOptions(Options options, CaseInsensitiveStringMap given) {
        if (!given.containsKey(LOCATION)) {
            return options;
        }
        EvolutionMode mode = of(given);
        return mode == RESCUE
                ? unlessSet(options, Options.RESCUED_DATA_COLUMN, RESCUED_COLUMN)
                : unlessSet(options, Options.ERROR_ON_UNKNOWN_FIELDS, mode != NONE);
    }

    private static <T> Options unlessSet(Options options, Option<T> option, T value) {
        return options.isSet(option) ? options : options.with(option, value);
    }
}
