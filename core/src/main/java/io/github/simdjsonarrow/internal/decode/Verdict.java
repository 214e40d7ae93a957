package io.github.simdjsonarrow.internal.decode;

/** What became of a value. All but the first are reasons for a bad record. */
enum Verdict {
    TAKEN,
    WRONG_TYPE,
    OUT_OF_RANGE,
    FRACTION,
    /** An integer written as {@code 7.0} or {@code 1e3}, without coercion. */
    OTHER_SPELLING,
    MALFORMED,
    /** February 30, or 25 o'clock. */
    NO_SUCH_DATE,
    NO_EPOCH_UNIT,
    EPOCH_OUT_OF_RANGE,
    TIME_IN_DATE,
    HALF_SURROGATE,
    TOO_LONG,
    BAD_MAP_KEY,
    DUPLICATE_KEY,
    UNKNOWN_KEY,
    /** An unknown key that ends the read, so that the schema can gain it. */
    NEW_KEY,
    NULL,
    ABSENT,
    /** See {@link BrokenChange}. */
    BROKEN_CHANGE
}
