package io.github.simdjsonarrow.internal.option;

import io.github.simdjsonarrow.Option;

/** Options that only a connector sets, to do as its host's own format does. Users cannot name them. */
public final class HostOptions {
    /** What ends a record's text in place of line ends, which are then whitespace. */
    public static final Option<String> LINE_SEPARATOR =
            Declaration.text("lineSep", "one or more characters").describe("");

    /** A record with more levels, counting itself and an array around it, is bad. */
    public static final Option<Integer> MAX_NESTING_DEPTH =
            Declaration.integer("maxNestingDepth", 0).describe("");

    /** A record that has a number with more digits is bad. */
    public static final Option<Integer> MAX_NUMBER_LENGTH =
            Declaration.integer("maxNumLen", 0).describe("");

    /** A string column refuses a string with more UTF-16 units. */
    public static final Option<Integer> MAX_STRING_LENGTH =
            Declaration.integer("maxStringLen", 0).describe("");

    /** The reader whose rows are to be counted exactly, whatever the input. */
    public static final Option<PeerReader> PEER = Declaration.parsed(
                    "peer",
                    PeerReader.class,
                    text -> {
                        throw new IllegalArgumentException();
                    },
                    "no text")
            .describe("");

    private HostOptions() {}
}
