package io.github.simdjsonarrow.internal.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.ddl.Ddl;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.PathWalker;
import io.github.simdjsonarrow.internal.schema.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code forceFieldTypes} and {@code schemaHints} say about one path, and about the paths below it. Lists add no step. */
final class Directives {
    enum Role {
        MAP,
        RECORD
    }

    /**
     * One entry of either option.
     *
     * @param anywhere whether the path is a bare name, which matches at any depth
     */
    record Directive(
            Option<String> option,
            String text,
            List<String> path,
            boolean anywhere,
            @Nullable Role role,
            @Nullable Type hint) {}

    /** In a path, any key of a map. */
    static final String ANY_KEY = "*";

    /** What holds at every path. */
    private record Common(List<Directive> bareNames, FoldLimits limits, boolean ignoresCase) {}

    private final Common common;
    /** The paths that go on below this one. */
    private final List<Directive> below;

    private final List<Directive> here;
    private final int depth;
    private final Optional<Type> hint;
    private final FoldLimits limits;

    private Directives(Common common, List<Directive> below, List<Directive> here, int depth) {
        this.common = common;
        this.below = below;
        this.here = here;
        this.depth = depth;
        this.hint = here.stream().map(Directive::hint).filter(Objects::nonNull).findFirst();
        // A bare name may be a key of an object that folds, so what it matches would depend on when that happens.
        boolean isForcedByPath = here.stream().anyMatch(entry -> entry.role() == Role.MAP && !entry.anywhere());
        this.limits = is(Role.RECORD) ? FoldLimits.NEVER : isForcedByPath ? FoldLimits.AT_ONCE : common.limits();
    }

    /** For the root of the schema. */
    static Directives of(Options options) {
        List<Directive> all = parse(options);
        return new Directives(
                new Common(
                        all.stream().filter(Directive::anywhere).toList(),
                        FoldLimits.of(options),
                        !options.get(Options.CASE_SENSITIVE)),
                all.stream().filter(directive -> !directive.anywhere()).toList(),
                List.of(),
                0);
    }

    static List<Directive> parse(Options options) {
        List<Directive> all = new ArrayList<>();
        for (String entry : options.find(Options.FORCE_FIELD_TYPES)
                .map(text -> text.split(",", -1))
                .orElse(new String[0])) {
            all.add(forced(entry.strip(), options));
        }
        for (Ddl.Hint hint :
                options.find(Options.SCHEMA_HINTS).map(Ddl::parseHints).orElse(List.of())) {
            all.add(new Directive(
                    Options.SCHEMA_HINTS, String.join(".", hint.path()), hint.path(), false, null, hint.type()));
        }
        return all;
    }

    Directives inside(byte[] key) {
        return isPlain() ? this : inside(new String(key, UTF_8), common.bareNames());
    }

    Directives insideMap() {
        return isPlain() ? this : inside(ANY_KEY, List.of());
    }

    /** The entries that name this path, paths before bare names. */
    List<Directive> here() {
        return here;
    }

    /** Whether no entry names this path or one below it. */
    boolean isUnnamed() {
        return here.isEmpty() && below.isEmpty();
    }

    boolean isForced(Role role) {
        return here.stream().anyMatch(directive -> directive.role() != null) && is(role);
    }

    /** The root is a record, and so is an object with a key that a path names. */
    boolean is(Role role) {
        for (Directive directive : here) {
            if (directive.role() != null) {
                return directive.role() == role;
            }
        }
        return role == Role.RECORD
                && (depth == 0 || namedKeys(below.stream()).findAny().isPresent());
    }

    Optional<Type> hint() {
        return hint;
    }

    /** The keys of this object that have a hint, or lead to one. */
    List<String> hintedKeys() {
        return namedKeys(below.stream().filter(directive -> directive.hint() != null))
                .toList();
    }

    FoldLimits limits() {
        return limits;
    }

    boolean ignoresCase() {
        return common.ignoresCase();
    }

    /** What the keys that are one field have in common. */
    String identity(String key) {
        return ignoresCase() ? key.toLowerCase(Locale.ROOT) : key;
    }

    private Stream<String> namedKeys(Stream<Directive> paths) {
        return paths.map(directive -> directive.path().get(depth)).filter(step -> !step.equals(ANY_KEY));
    }

    private boolean isPlain() {
        return depth > 0 && common.bareNames().isEmpty() && isUnnamed();
    }

    private Directives inside(String key, List<Directive> matchableNames) {
        String identity = identity(key);
        List<Directive> reached = new ArrayList<>();
        List<Directive> further = new ArrayList<>();
        for (Directive directive : below) {
            String step = directive.path().get(depth);
            if (identity(step).equals(identity) || step.equals(ANY_KEY)) {
                (directive.path().size() == depth + 1 ? reached : further).add(directive);
            }
        }
        matchableNames.stream()
                .filter(directive -> identity(directive.path().get(0)).equals(identity))
                .forEach(reached::add);
        return new Directives(common, List.copyOf(further), List.copyOf(reached), depth + 1);
    }

    private static Directive forced(String entry, Options options) {
        Matcher parts = Pattern.compile("(.+?) *: *(map|record)", Pattern.CASE_INSENSITIVE | Pattern.DOTALL)
                .matcher(entry);
        if (!parts.matches()) {
            throw new IllegalArgumentException("option %s takes %s, not '%s'"
                    .formatted(
                            Profile.of(options).spell(Options.FORCE_FIELD_TYPES),
                            Options.FORCE_FIELD_TYPES.accepted(),
                            Printable.of(entry)));
        }
        String target = parts.group(1);
        return new Directive(
                Options.FORCE_FIELD_TYPES,
                target,
                PathWalker.keysOf(target),
                !target.startsWith("/"),
                Role.valueOf(parts.group(2).toUpperCase(Locale.ROOT)),
                null);
    }
}
