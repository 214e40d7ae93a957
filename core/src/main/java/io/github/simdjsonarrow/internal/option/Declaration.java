package io.github.simdjsonarrow.internal.option;

import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.internal.Printable;
import java.time.DateTimeException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The one declaration of an option.
 *
 * @param <T> the type of its value
 */
public record Declaration<T>(
        String name,
        Class<T> type,
        Function<String, T> parser,
        Predicate<T> check,
        String accepted,
        @Nullable T standard,
        Set<Use> uses,
        String description)
        implements Option<T> {
    @Override
    public boolean affects(Use use) {
        return uses.contains(use);
    }

    @Override
    public String toString() {
        return name;
    }

    public T parse(String text, Profile profile) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            throw refusal(text, profile, e);
        }
    }

    public T checked(T value, Profile profile) {
        try {
            if (check.test(value)) {
                return value;
            }
        } catch (IllegalArgumentException e) {
            throw refusal(value.toString(), profile, e);
        }
        throw refusal(value.toString(), profile, null);
    }

    private IllegalArgumentException refusal(String text, Profile profile, @Nullable Throwable cause) {
        return new IllegalArgumentException(
                "option %s takes %s, not '%s'".formatted(profile.spelling().of(this), accepted, Printable.of(text)),
                cause);
    }

    /** The check may also refuse a value with an {@link IllegalArgumentException}. */
    public Declaration<T> where(Predicate<T> check) {
        return new Declaration<>(name, type, parser, check, accepted, standard, uses, description);
    }

    public Declaration<T> orElse(T standard) {
        return new Declaration<>(name, type, parser, check, accepted, standard, uses, description);
    }

    public Option<T> describe(String description, Use... uses) {
        return new Declaration<>(name, type, parser, check, accepted, standard, Set.of(uses), description);
    }

    /** An option that takes whatever parses, and as yet has no default or description. */
    public static <T> Declaration<T> parsed(String name, Class<T> type, Function<String, T> parser, String accepted) {
        return new Declaration<>(name, type, parser, value -> true, accepted, null, Set.of(), "");
    }

    public static Declaration<Boolean> flag(String name) {
        Function<String, Boolean> parser = text -> named(List.of(true, false), text);
        return parsed(name, Boolean.class, parser, "true or false").orElse(false);
    }

    public static <E extends Enum<E>> Declaration<E> choice(String name, E standard) {
        Class<E> type = standard.getDeclaringClass();
        List<E> choices = List.of(type.getEnumConstants());
        String accepted = choices.stream()
                .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", ", "one of ", ""));
        return parsed(name, type, text -> named(choices, text), accepted).orElse(standard);
    }

    public static Declaration<Integer> integer(String name, int least) {
        return parsed(name, Integer.class, text -> Integer.valueOf(text.strip()), "an integer from " + least)
                .where(value -> value >= least);
    }

    public static Declaration<Integer> size(String name, int mostMebibytes) {
        return size(name, 1, mostMebibytes);
    }

    public static Declaration<Integer> size(String name, int leastBytes, int mostMebibytes) {
        String accepted = "a size such as 4096, 64k or 8MiB, up to " + mostMebibytes + " MiB";
        return parsed(name, Integer.class, Declaration::parseSize, accepted)
                .where(value -> value >= leastBytes && value <= mostMebibytes << 20);
    }

    public static Declaration<String> text(String name, String accepted) {
        return parsed(name, String.class, text -> text, accepted).where(text -> !text.isEmpty());
    }

    private static <V> V named(List<V> choices, String text) {
        return choices.stream()
                .filter(choice -> choice.toString().equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(IllegalArgumentException::new);
    }

    private static int parseSize(String text) {
        Matcher size =
                Pattern.compile("(\\d+) *(?:([kmg])i?)?b?").matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new IllegalArgumentException();
        }
        int shift = size.group(2) == null ? 0 : 10 * ("kmg".indexOf(size.group(2)) + 1);
        return Math.multiplyExact(Integer.parseInt(size.group(1)), 1 << shift);
    }
}
