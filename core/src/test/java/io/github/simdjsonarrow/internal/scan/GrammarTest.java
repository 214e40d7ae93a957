package io.github.simdjsonarrow.internal.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.scan.ScanFailure.Problem;
import io.github.simdjsonarrow.testing.Corpus;
import io.github.simdjsonarrow.testing.Mutator;
import io.github.simdjsonarrow.testing.RandomJson;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The skipper's verdicts and the lexer's strings, against Jackson's. */
class GrammarTest {
    private static final JsonFactory JACKSON = new JsonFactory();

    /** A surrogate pair, half of one as the only group, or the start of any other escape. */
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:u[dD][89abAB]\\p{XDigit}{2}\\\\u[dD][c-fC-F]\\p{XDigit}{2}|(u[dD][89a-fA-F]\\p{XDigit}{2})|.)");

    @Test
    void agreesOnGeneratedAndMutatedValues() {
        RandomJson generator = new RandomJson(1);
        Mutator mutator = new Mutator(2);
        int stillValid = 0;
        for (int round = 0; round < 4_000; round++) {
            byte[] text = generator.value(round % 4).getBytes(UTF_8);
            assertThat(agreedVerdict(text)).isTrue();
            for (int mutation = 0; mutation < 5; mutation++) {
                stillValid += agreedVerdict(mutator.mutate(text)) ? 1 : 0;
            }
        }
        assertThat(stillValid).isBetween(2_000, 18_000);
    }

    @Test
    void agreesOnTheFirstLinesOfRealFiles() {
        for (Path file : Corpus.files()) {
            new String(Corpus.read(file), ISO_8859_1)
                    .lines()
                    .limit(20)
                    .forEach(line ->
                            assertThat(agreedVerdict(line.getBytes(ISO_8859_1))).isTrue());
        }
    }

    @Test
    void unescapingRefusesWhatSkippingRefuses() {
        RandomJson generator = new RandomJson(3);
        Mutator mutator = new Mutator(4);
        for (int round = 0; round < 10_000; round++) {
            byte[] text = mutator.mutate(generator.string().getBytes(UTF_8));
            byte[] json = Scanning.padded(text);
            Lexer lexer = Scanning.lexer(Scanning.STANDARD, text.length, false);
            if (json[0] == '"') {
                assertEquals(
                        outcome(() -> lexer.skipString(json, 0, true)),
                        outcome(() -> new Text(lexer).read(json, 0)),
                        () -> new String(text, UTF_8));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [1,]      | VALUE at 3
            [tru]     | VALUE at 1
            [NaN]     | VALUE at 1
            {"a":1,}  | KEY at 7
            {"a" 1}   | COLON at 5
            {"a":1]   | OBJECT_END at 6
            [01]      | ARRAY_END at 2
            [1.e1]    | DIGIT at 3
            [-]       | DIGIT at 2
            ["a       | TEXT at 3
            ["\\x"]   | ESCAPE at 3
            """)
    void saysWhatItWantedAndWhere(String text, String failure) {
        assertThat(skip(text, Scanning.STANDARD, false)).isEqualTo(failure);
    }

    @Test
    void optionsWidenTheGrammar() {
        Options controls = Scanning.STANDARD.with(Options.ALLOW_UNQUOTED_CONTROL_CHARS, true);
        assertThat(skip("[NaN,Infinity,-Infinity]", Options.defaults(), false)).isEqualTo("ends at 24");
        assertThat(skip("\"a\t\0\"", controls, false)).isEqualTo("ends at 5");
        assertThat(skip("\"a", controls, true)).isEqualTo("TEXT at 2");
        assertThat(skip("\"a\n\"", controls, true)).isEqualTo("ends at 4");
        assertThat(skip("\"a\n\"", controls, false)).isEqualTo("TEXT at 2");
        assertThat(skip("[\n]", Scanning.STANDARD, false)).isEqualTo("VALUE at 1");
    }

    @Test
    void replacesInvalidUtf8AsJavaDoes() {
        Options replacing = Scanning.STANDARD.with(Options.INVALID_UTF8, Options.InvalidUtf8.REPLACE);
        RandomJson generator = new RandomJson(5);
        Mutator mutator = new Mutator(6);
        for (int round = 0; round < 3_000; round++) {
            String mutated = new String(mutator.mutate(generator.text().getBytes(UTF_8)), ISO_8859_1);
            String content = mutated.replaceAll("[\\x00-\\x1f\"\\\\]", "_");
            byte[] json = Scanning.padded((content + '"').getBytes(ISO_8859_1));
            ByteBuilder out = new ByteBuilder();
            Scanning.lexer(replacing, content.length() + 1, false).appendString(json, 0, out);
            byte[] expected = new String(content.getBytes(ISO_8859_1), UTF_8).getBytes(UTF_8);
            assertEquals(ByteBuffer.wrap(expected), ByteBuffer.wrap(out.bytes(), 0, out.length()));
        }
    }

    @Test
    void limitsNestingCountingTheOuterContainers() {
        String deepest = "[{\"a\":".repeat(512) + "1" + "}]".repeat(512);
        Skipper skipper = new Skipper(Scanning.lexer(Scanning.STANDARD, deepest.length(), false), true);
        byte[] json = Scanning.padded(deepest);
        assertThat(skipper.skip(json, 0, 0)).isEqualTo(deepest.length());
        assertThat(assertThrows(ScanFailure.class, () -> skipper.skip(json, 0, 1))
                        .problem())
                .isEqualTo(Problem.NESTING);
    }

    private static boolean agreedVerdict(byte[] text) {
        Optional<List<Object>> expected = jackson(text);
        assertEquals(expected, Scanning.stringsAndNumbers(text), () -> new String(text, UTF_8));
        // Checking only the structure may accept more, but never less.
        assertThat(Scanning.skips(text, false) || expected.isEmpty()).isTrue();
        return expected.isPresent();
    }

    /** Jackson is lax about UTF-8, so Java's decoder goes first. */
    private static Optional<List<Object>> jackson(byte[] text) {
        try (JsonParser parser =
                JACKSON.createParser(withoutHalfPairs(UTF_8.newDecoder().decode(ByteBuffer.wrap(text))))) {
            List<Object> values = new ArrayList<>();
            do {
                JsonToken token = parser.nextToken();
                if (token == null) {
                    return Optional.empty();
                } else if (token.isNumeric()) {
                    values.add(Double.parseDouble(parser.getText()));
                } else if (token == JsonToken.FIELD_NAME || token == JsonToken.VALUE_STRING) {
                    values.add(parser.getText());
                }
            } while (!parser.getParsingContext().inRoot());
            return parser.nextToken() == null ? Optional.of(values) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Jackson refuses half a surrogate pair in a key, which the lexer replaces there as in any string. */
    private static String withoutHalfPairs(CharSequence json) {
        return ESCAPE.matcher(json).replaceAll(escape -> escape.group(1) == null ? "$0" : "\ufffd");
    }

    private static String skip(String text, Options options, boolean spansLines) {
        Skipper skipper = new Skipper(Scanning.lexer(options, text.length(), spansLines), true);
        return outcome(() -> skipper.skip(Scanning.padded(text), 0, 0));
    }

    private static String outcome(IntSupplier scan) {
        try {
            return "ends at " + scan.getAsInt();
        } catch (ScanFailure failure) {
            return failure.problem() + " at " + failure.position();
        }
    }
}
