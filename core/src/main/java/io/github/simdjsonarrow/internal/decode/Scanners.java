package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.encode.CompactText;
import io.github.simdjsonarrow.internal.scan.KeyReader;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.ScaledInteger;
import io.github.simdjsonarrow.internal.scan.ScannedNumber;
import io.github.simdjsonarrow.internal.scan.Skipper;
import io.github.simdjsonarrow.internal.scan.Text;
import io.github.simdjsonarrow.internal.temporal.ParsedDateTime;
import io.github.simdjsonarrow.internal.temporal.ZoneClock;

/** The readers of tokens. Each holds the one that it read last, so that a value costs no allocation. */
final class Scanners {
    final Lexer lexer;
    final Skipper validator;

    /** For values that nothing will look at. */
    final Skipper skipper;

    final KeyReader keys;
    final Text text;
    final CompactText compact;
    final ScannedNumber number = new ScannedNumber();
    final ScaledInteger scaled = new ScaledInteger();
    final ParsedDateTime dateTime = new ParsedDateTime();
    final ZoneClock clock;

    Scanners(Options options, Lexer lexer) {
        this.lexer = lexer;
        validator = new Skipper(lexer, true);
        skipper = options.get(Options.VALIDATE_SKIPPED) ? validator : new Skipper(lexer, false);
        keys = new KeyReader(lexer);
        text = new Text(lexer);
        compact = new CompactText(lexer);
        clock = new ZoneClock(options.get(Options.TIME_ZONE));
    }
}
