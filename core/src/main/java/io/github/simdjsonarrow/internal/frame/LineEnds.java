package io.github.simdjsonarrow.internal.frame;

/** What a line end means. */
enum LineEnds {
    /** It ends a record. */
    LINES,
    /** It ends a record, until one turns out to go on past it where any bad record would be fatal anyway. */
    LINES_SO_FAR,
    /** What {@link #LINES_SO_FAR} has then become: it is whitespace. */
    SPANNING,
    /** It is whitespace, so a syntax error spoils the rest of the input, unless a record on one line follows. */
    MULTI_LINE,
    /** It is whitespace, and a syntax error spoils the rest of the input, which is one message. */
    MESSAGE,
    /** It is whitespace, and a {@link LineSeparator} cuts the input into messages. */
    SEPARATED;

    boolean spansLines() {
        return this != LINES && this != LINES_SO_FAR;
    }

    /** Whether a syntax error spoils more than a line or a message. */
    boolean isWholeFile() {
        return this == SPANNING || this == MULTI_LINE;
    }
}
