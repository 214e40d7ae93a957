package io.github.simdjsonarrow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the table in docs/options.md to the declarations. */
class OptionsPageTest {
    /** Their defaults depend on the machine, so their descriptions give them. */
    private static final Set<Option<?>> BY_MACHINE =
            Set.of(Options.THREADS, Options.MAX_BATCH_MEMORY, Options.MAX_PREFETCH_MEMORY);

    @Test
    void listsEveryOptionAsDeclared() throws IOException {
        String table = Files.readAllLines(Path.of("../docs/options.md")).stream()
                .filter(line -> line.startsWith("| `"))
                .collect(Collectors.joining("\n"));
        assertThat(table)
                .isEqualTo(Options.all().stream().map(OptionsPageTest::row).collect(Collectors.joining("\n")));
    }

    @Test
    void findsAnOptionByEitherName() {
        assertThat(Options.TIMESTAMP_NTZ_FORMAT.kebabName()).isEqualTo("timestamp-ntz-format");
        assertThat(Options.all())
                .allSatisfy(
                        option -> assertThat(Options.named(option.kebabName())).containsSame(option));
    }

    private static String row(Option<?> option) {
        String uses = Stream.of(Option.Use.values())
                .filter(option::affects)
                .map(OptionsPageTest::lowerCase)
                .collect(Collectors.joining(", "));
        return "| `%s` | %s | %s | %s | %s |"
                .formatted(option.name(), option.accepted(), defaults(option), uses, option.description());
    }

    private static String defaults(Option<?> option) {
        Object standard = option.standard();
        if (standard == null || BY_MACHINE.contains(option)) {
            return "";
        }
        return shown(standard);
    }

    private static String shown(Object value) {

        if (value instanceof Locale locale) {
            return "`" + locale.toLanguageTag() + "`";
        }
        return "`"
                + (value instanceof Enum<?> choice ? lowerCase(choice) : ZoneOffset.UTC.equals(value) ? "UTC" : value)
                + "`";
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
