package io.github.simdjsonarrow.benchmarks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Prints many results briefly: a Markdown table for each interface, with a row a shape and a column a work. */
final class Matrix {
    private Matrix() {}

    static String of(List<Result> results) {
        return group(results, Result::owner).entrySet().stream()
                .map(entry -> table(entry.getKey(), entry.getValue()))
                .collect(joining("\n"));
    }

    private static String table(String owner, List<Result> results) {
        List<String> works = List.copyOf(group(results, Result::work).keySet());
        StringBuilder table = new StringBuilder(row(owner, works.stream()));
        table.append("|---|").append("--:|".repeat(works.size())).append('\n');
        group(results, Result::shape).forEach((shape, ofShape) -> {
            Map<String, List<Result>> cells = group(ofShape, Result::work);
            table.append(row(shape, works.stream().map(work -> cell(cells.getOrDefault(work, List.of())))));
        });
        return table.toString();
    }

    /** The ratio to the first peer. One under its goal is in bold, with our share of the time if a floor was timed. */
    private static String cell(List<Result> peers) {
        if (peers.isEmpty()) {
            return "";
        }
        Result first = peers.get(0);
        if (peers.stream().anyMatch(Result::failed)) {
            return "FAILED";
        }
        if (first.ratio() == 0) {
            return "no peer";
        }
        String ratio = String.format(Locale.ROOT, first.ratio() < 10 ? "%.2f" : "%.0f", first.ratio());
        if (first.ratio() >= first.target().goal()) {
            return ratio;
        }
        return peers.stream()
                .filter(peer -> peer.peer().equals(Contender.NO_JSON) && peer.ratio() > 0)
                .map(floor -> String.format(Locale.ROOT, " (%.0f%%)", 100 * Math.max(0, 1 - floor.ratio())))
                .collect(joining("", "**" + ratio + "**", ""));
    }

    private static String row(String first, Stream<String> others) {
        return others.collect(joining(" | ", "| " + first + " | ", " |\n"));
    }

    private static Map<String, List<Result>> group(List<Result> results, Function<Result, String> key) {
        return results.stream().collect(groupingBy(key, LinkedHashMap::new, toList()));
    }
}
