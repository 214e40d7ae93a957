package io.github.simdjsonarrow.internal.frame;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.Words;
import java.util.regex.Pattern;

/** What may stand between top-level values. */
final class Separators {
    /** What RFC 7464 puts before each record. */
    private static final byte RECORD_SEPARATOR = 0x1E;

    private static final int BYTE_ORDER_MARK = 0xBFBBEF;

    /** One comment, as in Java or in a shell, or a semicolon. */
    private static final Pattern REMARK = Pattern.compile("(?:(?://|#)[^\\r\\n]*+|/\\*(?>(?s:.*?)\\*/)|;)\\s*+");

    private Separators() {}

    /** Skips whitespace, commas, NUL and RS, and byte order marks, which concatenated files have in their middle. */
    static int skip(byte[] json, int from, int limit) {
        int position = from;
        while (position < limit) {
            byte next = json[position];
            if (Lexer.isLineEnd(next) || isBlank(next) || next == ',' || isControl(next)) {
                position++;
            } else if (isByteOrderMark(json, position)) {
                position += 3;
            } else {
                break;
            }
        }
        return position;
    }

    static boolean isByteOrderMark(byte[] json, int position) {
        return json[position] < 0 && (Words.loadInt(json, position) & 0xFFFFFF) == BYTE_ORDER_MARK;
    }

    static boolean opensRemark(byte value) {
        return value == '/' || value == '#' || value == ';';
    }

    /** Whether the text after a record holds no data. */
    static boolean isRemark(byte[] json, int from, int to) {
        return REMARK.matcher(new String(json, from, to - from, ISO_8859_1)).matches();
    }

    static boolean isBlank(byte value) {
        return value == ' ' || value == '\t';
    }

    /** Whether it is a separator that no record can hold. A crash leaves runs of NUL in a log. */
    static boolean isControl(byte value) {
        return value == 0 || value == RECORD_SEPARATOR;
    }

    /** The end of the comment at a position, a position past the limit if it is not closed, or the position if there is none. */
    static int commentEnd(byte[] json, int start, int limit) {
        if (json[start] != '/' || (json[start + 1] != '/' && json[start + 1] != '*')) {
            return start;
        }
        if (json[start + 1] == '/') {
            return Lexer.lineEnd(json, start, limit);
        }
        int star = start + 2;
        while (star < limit && !(json[star] == '*' && json[star + 1] == '/')) {
            star++;
        }
        return star + 2;
    }
}
