package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.scan.Lexer;

/** Tells the values from which no type can be inferred: null, and arrays and objects that hold nothing else. */
final class EmptyValues {
    private EmptyValues() {}

    /** The text must be one valid value. Spark also learns nothing from the empty string, as a value or as a key. */
    static boolean isEmpty(Scanners scan, byte[] json, int start, int end, boolean asSpark) {
        Lexer lexer = scan.lexer;
        int position = start;
        while (position < end) {
            switch (json[position]) {
                case '{', '}', '[', ']', ',', ' ', '\t', '\r', '\n' -> position++;
                case 'n' -> position += "null".length();
                case '"' -> {
                    int after = lexer.skipString(json, position, false);
                    boolean isBlank = asSpark && after == position + 2;
                    position = after < end ? lexer.skipWhitespace(json, after) : after;
                    if (position < end && json[position] == ':') {
                        position = isBlank ? scan.validator.skip(json, position + 1, 0) : position + 1;
                    } else if (!isBlank) {
                        return false;
                    }
                }
                default -> {
                    return false;
                }
            }
        }
        return true;
    }
}
