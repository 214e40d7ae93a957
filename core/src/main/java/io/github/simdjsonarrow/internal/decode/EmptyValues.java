package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.scan.Lexer;

/** Tells the values from which no type can be inferred: null, and arrays and objects that hold nothing else. */
final class EmptyValues {
    private EmptyValues() {}

    /** The text must be one value, which has been validated. */
    static boolean isEmpty(Lexer lexer, byte[] json, int start, int end) {
        int position = start;
        while (position < end) {
            switch (json[position]) {
                case '{', '}', '[', ']', ',', ' ', '\t', '\r', '\n' -> position++;
                case 'n' -> position += "null".length();
                case '"' -> {
                    int after = lexer.skipString(json, position, false);
                    position = after < end ? lexer.skipWhitespace(json, after) : after;
                    boolean isKey = position < end && json[position++] == ':';
                    if (!isKey) {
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
