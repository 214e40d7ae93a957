package io.github.simdjsonarrow.internal.frame;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.option.HostOptions;
import io.github.simdjsonarrow.internal.scan.Digits;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.Skipper;
import org.jspecify.annotations.Nullable;

/** Objects to records that nest deeper, or have longer numbers, than the host was told to allow. It takes a pass of its own. */
final class LoweredLimits implements Framing {
    private final Framing records;
    private final Lexer lexer;
    private final Skipper validator;
    private final int mostDepth;
    private final int mostDigits;

    private LoweredLimits(Framing records, Options options, Lexer lexer) {
        this.records = records;
        this.lexer = lexer;
        validator = new Skipper(lexer, true);
        mostDepth = options.find(HostOptions.MAX_NESTING_DEPTH).orElse(Integer.MAX_VALUE);
        mostDigits = options.find(HostOptions.MAX_NUMBER_LENGTH).orElse(Integer.MAX_VALUE);
    }

    static boolean areSet(Options options) {
        return options.isSet(HostOptions.MAX_NESTING_DEPTH) || options.isSet(HostOptions.MAX_NUMBER_LENGTH);
    }

    static Framing around(Framing records, Options options, Lexer lexer) {
        return areSet(options) ? new LoweredLimits(records, options, lexer) : records;
    }

    @Override
    public int enterArray(byte[] json, int start) {
        return records.enterArray(json, start);
    }

    @Override
    public int leaveArray(byte[] json, int afterBracket) {
        return records.leaveArray(json, afterBracket);
    }

    @Override
    public @Nullable String objection(byte[] json, int start, boolean isElement) {
        int end = validator.skip(json, start, 0);
        int depth = isElement ? 1 : 0;
        int digits = 0;
        for (int position = start; position < end; ) {
            byte next = json[position];
            position = next == '"' ? lexer.skipString(json, position, false) : position + 1;
            depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
            digits = Digits.isDigit(next) ? digits + 1 : next == ',' ? 0 : digits;
            if (depth > mostDepth) {
                return "the record is nested deeper than %s, %d".formatted(HostOptions.MAX_NESTING_DEPTH, mostDepth);
            }
            if (digits > mostDigits) {
                return "a number has more digits than %s, %d".formatted(HostOptions.MAX_NUMBER_LENGTH, mostDigits);
            }
        }
        return records.objection(json, start, isElement);
    }
}
