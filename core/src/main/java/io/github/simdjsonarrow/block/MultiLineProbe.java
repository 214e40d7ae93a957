package io.github.simdjsonarrow.block;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.scan.Lexer;
import io.github.simdjsonarrow.scan.ScanFailure;
import io.github.simdjsonarrow.scan.Skipper;
import java.util.Arrays;

/** Decides from the start of an input whether its records span lines. */
final class MultiLineProbe {
    private MultiLineProbe() {}

    static boolean spansLines(byte[] prefix, Options options) {
        int end = prefix.length;
        byte[] json = Arrays.copyOf(prefix, end + Lexer.PADDING);
        int start = BlockParser.skipBetweenRecords(json, 0);
        int lineEnd = Lexer.lineEnd(json, start, end);
        if (lineEnd == end || (json[start] != '{' && json[start] != '[')) {
            return false;
        }
        // A line that is cut off inside a string must not pass for a string that holds a line break.
        Lexer lexer = new Lexer(options.with(Options.ALLOW_UNQUOTED_CONTROL_CHARS, false)
                .with(Options.INVALID_UTF8, Options.InvalidUtf8.REPLACE));
        lexer.begin(end, false);
        if (lexer.skipWhitespace(json, start + 1) == lineEnd) {
            return true;
        }
        lexer.begin(end, true);
        try {
            return new Skipper(lexer, true).skip(json, start, 0) > lineEnd;
        } catch (ScanFailure failure) {
            return failure.position() > lineEnd && isCutOff(json, failure.position(), end);
        }
    }

    /** Whether the failure is only that the prefix, and not the input, has ended inside the last token. */
    private static boolean isCutOff(byte[] json, int failure, int end) {
        return end == Split.PROBE_BYTES
                && end - failure < "-Infinity".length()
                && Lexer.lineEnd(json, failure, end) == end;
    }
}
