package io.github.simdjsonarrow.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.scan.Skipper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the records of an input as the manual says for {@code multiLine=false}, leaving each value's syntax to Jackson. */
final class Records {
    /** Stands for the rest of a line, from the record that has a syntax error. */
    static final Node BROKEN = new Node(null, JsonToken.NOT_AVAILABLE, "", "", List.of());

    /** Jackson reads a bare word or number at the top level only if a space follows. */
    private static final Pattern BARE =
            Pattern.compile(ExpectedScalars.NUMBER + "|true|false|null|NaN|[-+]?Infinity|[-+]INF");

    private static final String SEPARATORS = " \t\uFEFF,\0\u001E";
    private static final Pattern GLUE = Pattern.compile("[}\0\u001E][ \t]*(?=\\{)");
    private static final Pattern AFTER_RECORD = Pattern.compile("[ \t]*([{\0\u001E]|\\z)");

    private static final JsonFactory JACKSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Skipper.MAX_DEPTH + 1)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final List<Node> found = new ArrayList<>();
    private final Options options;
    private String line;
    private int position;
    private int recordStart;

    private Records(Options options) {
        this.options = options;
    }

    static List<Node> of(byte[] json, Options options) {
        Records records = new Records(options);
        for (String line : new String(json, ISO_8859_1).split("[\r\n]", -1)) {
            records.readLine(ByteBuffer.wrap(line.getBytes(ISO_8859_1)));
        }
        return records.found;
    }

    private void readLine(ByteBuffer bytes) {
        // Jackson lets some invalid bytes pass, so the line ends at the first, with a character that fits nowhere.
        CharBuffer text = CharBuffer.allocate(bytes.remaining());
        boolean invalid = UTF_8.newDecoder().decode(bytes, text, true).isError();
        // A record may be glued on after the invalid byte, where this model cannot see.
        Expected.judgeUnless(
                invalid && GLUE.matcher(ISO_8859_1.decode(bytes.rewind())).find());
        line = text.flip() + (invalid ? "\u00ff" : "");
        position = 0;
        // Jackson lacks these spellings.
        Expected.judgeUnless(
                Pattern.compile("(?<![-+])INF|[-+]NaN").matcher(line).find());
        for (skip(SEPARATORS); position < line.length(); skip(SEPARATORS)) {
            try {
                if (take('[')) {
                    readElements();
                } else {
                    readRecord();
                }
            } catch (IOException e) {
                found.add(BROKEN);
                position = nextGluedRecord();
            }
        }
    }

    /** The first object after the broken one's start that follows a brace, NUL or RS, is whole, and ends as a record does. */
    private int nextGluedRecord() {
        for (Matcher glue = GLUE.matcher(line).region(recordStart, line.length()); glue.find(); ) {
            try {
                String rest = line.substring(glue.end());
                if (AFTER_RECORD
                        .matcher(rest.substring(parse(rest).source().length()))
                        .lookingAt()) {
                    return glue.end();
                }
            } catch (IOException notWhole) {
                // Then the bad record goes on.
            }
        }
        return line.length();
    }

    private void readElements() throws IOException {
        if (take(']')) {
            return;
        }
        do {
            readRecord();
        } while (take(','));
        recordStart = position;
        require(take(']'));
    }

    private void readRecord() throws IOException {
        skip(" \t");
        recordStart = position;
        Matcher bare = BARE.matcher(line).region(position, line.length());
        Node value = parse(bare.lookingAt() ? bare.group() : line.substring(position));
        position += value.source().length();
        char next = position < line.length() ? line.charAt(position) : ' ';
        require(value.isObject() || next <= ' ' || next > 0x7F || "{[],".indexOf(next) >= 0);
        found.add(value);
    }

    private Node parse(String text) throws IOException {
        try (JsonParser parser = JACKSON.createParser(text.toCharArray())) {
            parser.configure(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS.mappedFeature(),
                    options.get(Options.ALLOW_NON_NUMERIC_NUMBERS));
            parser.configure(
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS.mappedFeature(),
                    options.get(Options.ALLOW_UNQUOTED_CONTROL_CHARS));
            require(parser.nextToken() != null);
            Node value = Node.read(parser, text, null);
            require(!hasWideHexDigit(value.source()));
            return value;
        } catch (JsonParseException e) {
            // Jackson refuses half a surrogate pair in a key, though not in a value. ValuesTest has those cases.
            Expected.judgeUnless(e.getOriginalMessage().contains("surrogate"));
            throw e;
        }
    }

    /** Jackson looks only at the low byte of a character in a Unicode escape. */
    private static boolean hasWideHexDigit(String json) {
        for (int at = json.indexOf('\\'); at >= 0; at = json.indexOf('\\', at + 2)) {
            if (json.charAt(at + 1) == 'u'
                    && json.substring(at + 2, at + 6).chars().anyMatch(digit -> digit > 0x7F)) {
                return true;
            }
        }
        return false;
    }

    private boolean take(char expected) {
        skip(" \t");
        boolean present = position < line.length() && line.charAt(position) == expected;
        position += present ? 1 : 0;
        return present;
    }

    private void skip(String characters) {
        while (position < line.length() && characters.indexOf(line.charAt(position)) >= 0) {
            position++;
        }
    }

    private static void require(boolean condition) throws IOException {
        if (!condition) {
            throw new IOException("a syntax error");
        }
    }
}
