package io.github.simdjsonarrow.internal.frame;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.option.DialectRewriter;
import io.github.simdjsonarrow.internal.option.DialectRewriter.Rewritten;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.ScanFailure;
import io.github.simdjsonarrow.internal.scan.Skipper;
import java.util.Arrays;

/** Decides from the start of an input whether its records span lines. */
final class MultiLineProbe {
    private final byte[] json;
    private final int end;
    private final boolean isWhole;
    private final Options options;
    private final Lexer lexer;

    private MultiLineProbe(Prefix prefix, Options options) {
        this.end = prefix.bytes().length;
        this.json = Arrays.copyOf(prefix.bytes(), end + Lexer.PADDING);
        this.isWhole = prefix.isWhole();
        this.options = options;
        // A line that is cut off inside a string must not pass for a string that holds a line break.
        this.lexer = new Lexer(options.with(Options.ALLOW_UNQUOTED_CONTROL_CHARS, false)
                .with(Options.INVALID_UTF8, Options.InvalidUtf8.REPLACE));
    }

    static boolean spansLines(Prefix prefix, Options options) {
        return new MultiLineProbe(prefix, options).spansLines();
    }

    private boolean spansLines() {
        int start = firstValue();
        LineSeparator separator = LineSeparator.of(options);
        int lineEnd = separator == null ? Lexer.lineEnd(json, start, end) : separator.find(json, start, end);
        if (json[start] != '{' && json[start] != '[') {
            return false;
        }
        lexer.begin(end, false);
        if (lineEnd < end && lexer.skipWhitespace(json, start + 1) == lineEnd) {
            return true;
        }
        lexer.begin(end, true);
        return lineEnd < end ? validEnd(start) > lineEnd : hasLongFirstElement(start);
    }

    private int firstValue() {
        DialectRewriter rewriter = Profile.of(options).rewriter();
        int start = Separators.skip(json, 0, end);
        while (rewriter != null && rewriter.allowsComments() && Separators.commentEnd(json, start, end) > start) {
            start = Separators.skip(json, Math.min(Separators.commentEnd(json, start, end), end), end);
        }
        return start;
    }

    /** Then nothing shows how the array's lines are laid out, and one task reads it right either way. */
    private boolean hasLongFirstElement(int start) {
        Framing framing = Envelope.around(Framing.OBJECTS, options, lexer);
        try {
            int element = framing.enterArray(json, start);
            return !isWhole && element != Framing.NO_ARRAY && validEnd(element) == end;
        } catch (ScanFailure failure) {
            return isCut(failure.position());
        }
    }

    /** Where the value ends, the prefix's end if it is valid as far as that goes, or -1. */
    private int validEnd(int start) {
        try {
            return new Skipper(lexer, true).skip(json, start, 0);
        } catch (ScanFailure failure) {
            DialectRewriter rewriter = Profile.of(options).rewriter();
            Rewritten strict = rewriter == null
                    ? new Rewritten(null, failure.position())
                    : rewriter.rewrite(json, start, failure.position(), end);
            return strict.json() != null ? strict.end() : isCut(Math.max(strict.end(), failure.position())) ? end : -1;
        }
    }

    /** Whether a failure may be only that the prefix ends inside a token. */
    private boolean isCut(int failure) {
        return !isWhole && end - failure < "-Infinity".length() && Lexer.lineEnd(json, failure, end) == end;
    }
}
