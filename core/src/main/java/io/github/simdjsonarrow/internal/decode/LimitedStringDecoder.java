package io.github.simdjsonarrow.internal.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Strings of at most so many UTF-16 units. */
final class LimitedStringDecoder extends Decoder implements TextParser {
    private final StringDecoder strings;
    private final int mostUnits;

    LimitedStringDecoder(Site site, StringDecoder strings, int mostUnits) {
        super(site, strings.column);
        this.strings = strings;
        this.mostUnits = mostUnits;
    }

    @Override
    int decode(byte[] json, int from, int row) {
        int start = scan.lexer.skipWhitespace(json, from);
        if (json[start] == '"') {
            int end = scan.text.read(json, start);
            int bytes = scan.text.to() - scan.text.from();
            if (bytes > mostUnits
                    && new String(scan.text.bytes(json), scan.text.from(), bytes, UTF_8).length() > mostUnits) {
                return settle(Verdict.TOO_LONG, start, end, row);
            }
        }
        return strings.decode(json, start, row);
    }

    /** The limit is on values, not on a map's keys. */
    @Override
    public Verdict parse(byte[] text, int from, int to, int row) {
        return strings.parse(text, from, to, row);
    }
}
