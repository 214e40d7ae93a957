package io.github.simdjsonarrow.flink;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Records that pass a limit, whatever the mode. Each is small enough for a Kafka message. */
enum PastLimit {
    NESTING_IN_A_SKIPPED_KEY("w INT", nested(100_000), "nesting of at most 1024 levels"),
    NESTING_IN_A_VARIANT("v VARIANT", nested(100_000), "nesting of at most 1024 levels"),
    NUMBER_LENGTH("v DECIMAL(38,2)", "{\"v\":" + "7".repeat(900_000) + "}", "a number of at most 1000 characters"),
    RECORD_SIZE("v STRING", "{\"v\":\"" + "x".repeat(5000) + "\"}", "max-record-size", "max-record-size=4k"),
    /** Three bytes of JSON take three KiB in columns, and the record more than the whole heap. */
    BATCH_MEMORY(wideElements(), "{\"v\":[" + "{},".repeat(300_000) + "{}]}", "max-batch-memory");

    final String columns;
    final String json;
    final String error;
    private final String option;

    PastLimit(String columns, String json, String error) {
        this(columns, json, error, "mode=permissive");
    }

    PastLimit(String columns, String json, String error, String option) {
        this.columns = columns;
        this.json = json;
        this.error = error;
        this.option = option;
    }

    String option() {
        return Sql.OURS + "." + option;
    }

    /** A record with this many levels, its own among them. */
    static String nested(int levels) {
        return "{\"v\":" + "[".repeat(levels - 1) + "]".repeat(levels - 1) + "}";
    }

    private static String wideElements() {
        return IntStream.range(0, 192)
                .mapToObj(field -> "f" + field + " DECIMAL(38,0)")
                .collect(Collectors.joining(", ", "v ARRAY<ROW<", ">>"));
    }
}
