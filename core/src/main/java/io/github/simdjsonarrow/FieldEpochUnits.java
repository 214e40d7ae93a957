package io.github.simdjsonarrow;

import io.github.simdjsonarrow.Options.EpochUnit;
import io.github.simdjsonarrow.internal.scan.PathWalker;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A list such as {@code born:days,/a/at:milliseconds,seconds}.
 *
 * @param units by JSON pointer, by a name at any depth, or under the empty text for every other field
 */
record FieldEpochUnits(Map<String, EpochUnit> units) implements EpochUnits {
    static EpochUnits parse(String text) {
        Map<String, EpochUnit> units = new TreeMap<>();
        for (String entry : text.split(",", -1)) {
            int colon = entry.lastIndexOf(':');
            EpochUnit unit =
                    EpochUnit.valueOf(entry.substring(colon + 1).strip().toUpperCase(Locale.ROOT));
            if (units.put(entry.substring(0, Math.max(colon, 0)).strip(), unit) != null) {
                throw new IllegalArgumentException("a field has two units");
            }
        }
        return units.size() == 1 && units.containsKey("") ? units.get("") : new FieldEpochUnits(units);
    }

    @Override
    public Optional<EpochUnit> at(List<String> path, boolean caseSensitive) {
        Map<String, EpochUnit> byName =
                new TreeMap<>(caseSensitive ? Comparator.naturalOrder() : String.CASE_INSENSITIVE_ORDER);
        byName.putAll(units);
        String pointer = path.stream().map(PathWalker::pointerStep).collect(Collectors.joining());
        return Stream.of(pointer, path.get(path.size() - 1), "")
                .map(byName::get)
                .filter(Objects::nonNull)
                .findFirst();
    }
}
