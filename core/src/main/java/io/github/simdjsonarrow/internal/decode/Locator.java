package io.github.simdjsonarrow.internal.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.simdjsonarrow.internal.column.Column;
import io.github.simdjsonarrow.internal.column.MemoryBudget;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.schema.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Passes over a value and notes where some of its members start, so that they can be read in another order than they
 * were written. Its column has one row, which is claimed if the value was met.
 */
final class Locator extends Decoder {
    static final int ABSENT = -1;

    /** Returns the end of the value that starts at a position. */
    interface Shortcut {
        int pass(byte[] json, int start, int depth);
    }

    private final Map<String, Locator> members;
    private final @Nullable StructDecoder object;
    private @Nullable Shortcut shortcut;
    private int start;

    private Locator(Site site, StructColumn column, Map<String, Locator> members) {
        super(site, column);
        this.members = members;
        Members keys = new Members(session);
        members.forEach(keys::addField);
        object = members.isEmpty() ? null : new StructDecoder(site, column, keys, List.of());
    }

    /** Takes each path as keys with slashes between them. */
    static Locator of(Session session, Collection<String> paths) {
        // These few bytes are no part of any batch.
        MemoryBudget apart = new MemoryBudget(Integer.MAX_VALUE, Integer.MAX_VALUE, () -> true);
        Locator root = build(session, paths.stream().map(Locator::keysOf).toList(), 0, apart);
        root.column.growTo(1);
        return root;
    }

    /** Where an array's next element starts, given its bracket or the end of the element before. It must be valid. */
    static int nextElement(Lexer lexer, byte[] json, int from) {
        int position = lexer.skipWhitespace(json, from);
        position = json[position] == ']' ? position : lexer.skipWhitespace(json, position + 1);
        return json[position] == ']' ? ABSENT : position;
    }

    /** The locator of one of the paths. */
    Locator at(String path) {
        Locator found = this;
        for (String key : keysOf(path)) {
            found = requireNonNull(found.members.get(key));
        }
        return found;
    }

    void passBy(Shortcut shortcut) {
        this.shortcut = shortcut;
    }

    /** Forgets the last value, passes over this one, and returns its end. */
    int locate(byte[] json, int from) {
        column.truncate(0);
        column.claim(0);
        return decode(json, from, 0);
    }

    /** Where the value starts, or {@link #ABSENT}. */
    int start() {
        return column.length() == 0 ? ABSENT : start;
    }

    /** Where the value starts, or {@link #ABSENT} unless it does so with this character. */
    int startOf(char first, byte[] json) {
        return column.length() > 0 && json[start] == first ? start : ABSENT;
    }

    /** A string's content or any other value's source text, which is empty if it is absent. */
    String text(byte[] json) {
        if (start() == ABSENT) {
            return "";
        }
        if (json[start] != '"') {
            return new String(json, start, scan.skipper.skip(json, start, depth) - start, UTF_8);
        }
        scan.text.read(json, start);
        return new String(scan.text.bytes(json), scan.text.from(), scan.text.to() - scan.text.from(), UTF_8);
    }

    @Override
    int decode(byte[] json, int from, int row) {
        start = scan.lexer.skipWhitespace(json, from);
        if (object != null && json[start] == '{') {
            return object.decode(json, start, row);
        }
        return shortcut == null ? scan.skipper.skip(json, start, depth) : shortcut.pass(json, start, depth);
    }

    private static Locator build(Session session, List<List<String>> paths, int depth, MemoryBudget budget) {
        Map<String, Locator> members = new HashMap<>();
        paths.stream()
                .filter(path -> path.size() > depth)
                .collect(Collectors.groupingBy(path -> path.get(depth)))
                .forEach((key, inner) -> members.put(key, build(session, inner, depth + 1, budget)));
        List<Column> columns =
                members.values().stream().map(member -> member.column).toList();
        return new Locator(
                new Site(session, Type.Struct.of(), true, depth, List.of()),
                new StructColumn(budget, columns),
                members);
    }

    private static List<String> keysOf(String path) {
        return List.of(path.split("/", -1));
    }
}
