package io.github.simdjsonarrow.internal.scan;

import io.github.simdjsonarrow.internal.scan.ScanFailure.Problem;

/** Passes over one value, validating it, in a loop that needs no call stack however deep the value is. */
public final class Skipper {
    public static final int MAX_DEPTH = 1024;

    /** Jackson reads one level more by default, which a top-level array may take. */
    private static final int USUAL_DEPTH = 999;

    private static final short QUOTE_AND_COLON = '"' | ':' << 8;

    private final Lexer lexer;
    private final boolean strict;
    private final ScannedNumber scanned = new ScannedNumber();
    /** The byte that closes each open container, by depth. */
    private final byte[] closers = new byte[MAX_DEPTH + 1];

    /** Unless {@code strict}, it checks the structure and not what is inside strings and scalars. */
    public Skipper(Lexer lexer, boolean strict) {
        this.lexer = lexer;
        this.strict = strict;
    }

    /** Skips whitespace and the value after it, which lies inside {@code outerDepth} containers. */
    public int skip(byte[] json, int from, int outerDepth) {
        int position = lexer.skipWhitespace(json, from);
        byte first = json[position];
        if (first == '"') {
            return lexer.skipString(json, position, strict);
        }
        return first == '{' || first == '[' ? skipContainer(json, position, outerDepth) : skipScalar(json, position);
    }

    private int skipKey(byte[] json, int from) {
        int stop = Lexer.shortTextEnd(json, (json[from] == '"' ? from : lexer.keyStart(json, from)) + 1);
        return Words.loadShort(json, stop) == QUOTE_AND_COLON
                ? stop + 2
                : lexer.skipColon(json, lexer.skipRest(json, stop, strict));
    }

    private int skipContainer(byte[] json, int from, int outerDepth) {
        int position = from;
        int depth = outerDepth;
        byte closer = 0;
        while (true) {
            byte first = json[position];
            boolean opened = false;
            if (first == '"') {
                position = Lexer.shortTextEnd(json, position + 1);
                position = json[position] == '"' ? position + 1 : lexer.skipRest(json, position, strict);
            } else if (first == '{' || first == '[') {
                if (depth >= USUAL_DEPTH) {
                    checkDepth(depth, position);
                }
                closers[depth++] = closer;
                // In ASCII each closing bracket is two above its opening one.
                closer = (byte) (first + 2);
                int content = lexer.skipWhitespace(json, position + 1);
                opened = json[content] != closer;
                position = opened ? position : content;
            } else if (first <= ' ' && lexer.isWhitespace(first)) {
                position++;
                continue;
            } else {
                position = skipScalar(json, position);
            }

            while (!opened && json[position] != ',') {
                if (json[position] == closer) {
                    position++;
                    if (--depth == outerDepth) {
                        return position;
                    }
                    closer = closers[depth];
                } else {
                    position = lexer.separator(json, position, closer);
                }
            }
            position = closer == '}' ? skipKey(json, position + 1) : position + 1;
        }
    }

    private void checkDepth(int depth, int position) {
        if (depth == MAX_DEPTH) {
            throw new ScanFailure(Problem.NESTING, position);
        }
        lexer.noteUnusual();
    }

    private int skipScalar(byte[] json, int position) {
        int word = Words.loadInt(json, position);
        if (word == Lexer.NULL || word == Lexer.TRUE) {
            return position + 4;
        }
        if (Lexer.isFalse(json, position)) {
            return position + 5;
        }
        if (strict && Digits.isDigit(json[position + Digits.signLength((byte) word)])) {
            return scanned.scan(json, position);
        }
        return skipOtherScalar(json, position);
    }

    private int skipOtherScalar(byte[] json, int from) {
        if (!strict) {
            int position = from;
            while (isScalarPart(json[position])) {
                position++;
            }
            if (position > from) {
                return position;
            }
        }
        lexer.noteUnusual();
        NonFinite nonFinite = lexer.allowsNonFinite() ? NonFinite.at(json, from) : null;
        return nonFinite != null ? from + nonFinite.length() : scanned.scan(json, from);
    }

    private static boolean isScalarPart(byte value) {
        return value == '-' || value == '+' || value == '.' || (value > 0 && Character.isLetterOrDigit(value));
    }
}
