package io.github.simdjsonarrow.benchmarks.flink;

import io.github.simdjsonarrow.benchmarks.data.Shape;
import io.github.simdjsonarrow.benchmarks.data.Workload;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** One of our formats or of Flink's, with the same options for each. */
record Format(String identifier, Map<String, String> ownOptions) {
    static final Format OURS = new Format("simdjson-arrow", Map.of());
    static final Format BUILT_IN = new Format("json", Map.of());

    /** Our format for the same text. */
    Format ours() {
        return new Format(identifier.replaceFirst("(?<![a-z])json$", OURS.identifier), ownOptions);
    }

    Map<String, String> options(Workload workload) {
        Map<String, String> options = new TreeMap<>(ownOptions);
        options.put("timestamp-format.standard", "ISO-8601");
        options.put("ignore-parse-errors", Boolean.toString(workload.is(Shape.BAD_LINES)));
        return options;
    }

    /** The options of a table of the filesystem connector. */
    Map<String, String> withDefaults(Path path) {
        return new TreeMap<>(Map.of("connector", "filesystem", "path", path.toString(), "format", identifier));
    }

    /** The same, with the options that a workload needs. */
    Map<String, String> files(Workload workload) {
        Map<String, String> table = withDefaults(workload.path());
        options(workload).forEach((name, value) -> table.put(identifier + "." + name, value));
        return table;
    }
}
