package io.github.simdjsonarrow.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.scan.ScanFailure.Problem;

/**
 * Whitespace, literals and strings. Like all of this package's grammar, its methods take the position where a token
 * starts and return the position after it.
 *
 * <p>None tests for the end of the input. The text is followed by a zero byte, which no rule accepts, and then by
 * {@link #PADDING} bytes that may be read but mean nothing.
 */
public final class Lexer {
    public static final int PADDING = 128;

    public static final int NULL = literal("null");
    public static final int TRUE = literal("true");
    /** The start of {@code false}, which is one byte longer than the others. */
    public static final int FALS = literal("fals");

    private static final int SHORT_TEXT_BYTES = 192;
    private static final int STEP = 2 * Long.BYTES;
    /** After this much plain ASCII, the kernel takes over from words. */
    private static final int LONG_RUN = 8 * STEP;

    private final Utf8Lookahead utf8 = new Utf8Lookahead();
    private final boolean allowsControlCharacters;
    private final boolean replacesInvalidUtf8;
    private final boolean allowsNonFinite;
    private boolean spansLines;
    private int end;
    private boolean replacedSurrogate;
    private boolean unusual;

    public Lexer(Options options) {
        allowsControlCharacters = options.get(Options.ALLOW_UNQUOTED_CONTROL_CHARS);
        replacesInvalidUtf8 = options.get(Options.INVALID_UTF8) == Options.InvalidUtf8.REPLACE;
        allowsNonFinite = options.get(Options.ALLOW_NON_NUMERIC_NUMBERS);
    }

    /** Sets where the next text ends, and whether a line end inside a value is whitespace or an error. */
    public void begin(int end, boolean spansLines) {
        this.end = end;
        this.spansLines = spansLines;
        utf8.begin(end);
    }

    public boolean allowsNonFinite() {
        return allowsNonFinite;
    }

    public static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    /** The position of the first line feed or carriage return, or {@code limit}, which it does not read past. */
    public static int lineEnd(byte[] bytes, int from, int limit) {
        int position = from;
        for (; position <= limit - Long.BYTES; position += Long.BYTES) {
            long marks = Words.markLineEnds(Words.load(bytes, position));
            if (marks != 0) {
                return position + Words.firstMarked(marks);
            }
        }
        while (position < limit && !isLineEnd(bytes[position])) {
            position++;
        }
        return position;
    }

    public static boolean isFalse(byte[] json, int position) {
        return Words.loadInt(json, position) == FALS && json[position + 4] == 'e';
    }

    public int skipWhitespace(byte[] json, int from) {
        int position = from;
        while (json[position] <= ' ' && isWhitespace(json[position])) {
            position++;
        }
        return position;
    }

    /** Returns the position of the comma, or the given closing bracket, that follows a member or element. */
    public int separator(byte[] json, int from, byte closer) {
        return json[from] == ',' || json[from] == closer ? from : separatorAfterWhitespace(json, from, closer);
    }

    public boolean isEmptyObject(byte[] json, int brace) {
        return json[skipWhitespace(json, brace + 1)] == '}';
    }

    /** Skips whitespace and then the colon. */
    public int skipColon(byte[] json, int from) {
        int position = skipWhitespace(json, from);
        if (json[position] != ':') {
            throw new ScanFailure(Problem.COLON, position);
        }
        return position + 1;
    }

    /** Returns the position of the quote that opens a key, after any whitespace. */
    public int keyStart(byte[] json, int from) {
        int position = skipWhitespace(json, from);
        if (json[position] != '"') {
            throw new ScanFailure(Problem.KEY, position);
        }
        return position;
    }

    /** Passes plain ASCII, but stops early in long text. It is small enough to be inlined anywhere. */
    static int shortTextEnd(byte[] json, int from) {
        int position = from;
        while (true) {
            long second = Words.markSpecial(Words.load(json, position + Long.BYTES));
            long first = Words.markSpecial(Words.load(json, position));
            if ((first | second) != 0) {
                return position + Words.firstMarked(first, second);
            }
            position += STEP;
            if (position - from >= SHORT_TEXT_BYTES) {
                return position;
            }
        }
    }

    /** Skips the string that opens at {@code quote}. Unless {@code strict}, it looks only for the string's end. */
    public int skipString(byte[] json, int quote, boolean strict) {
        int stop = shortTextEnd(json, quote + 1);
        return json[stop] == '"' ? stop + 1 : skipRest(json, stop, strict);
    }

    /** Appends the rest of a string, from a character inside it, with its escapes resolved. */
    public int appendString(byte[] json, int from, ByteBuilder out) {
        byte[] bytes = out.bytes();
        int length = out.length();
        int position = from;
        // The text since the last escape, and all its bits.
        int run = from;
        long bits = 0;
        while (true) {
            if (bytes.length - length < 2 * STEP) {
                out.setLength(length);
                bytes = out.reserve(2 * STEP);
            }
            long first = Words.load(json, position);
            long second = Words.load(json, position + Long.BYTES);
            Words.store(bytes, length, first);
            Words.store(bytes, length + Long.BYTES, second);
            bits |= first | second;
            long firstMarks = Words.markSpecialAscii(first);
            long secondMarks = Words.markSpecialAscii(second);
            if ((firstMarks | secondMarks) == 0) {
                position += STEP;
                length += STEP;
                if (position - run == LONG_RUN && (bits & Words.MARKS) == 0) {
                    out.setLength(length);
                    run = ChosenKernels.plainAsciiEnd(json, position, json.length);
                    out.append(json, position, run);
                    position = run;
                    bytes = out.bytes();
                    length = out.length();
                }
                continue;
            }
            int plain = Words.firstMarkedEvenly(firstMarks, secondMarks);
            position += plain;
            length += plain;
            if ((bits & Words.MARKS) != 0 && !checkUtf8(json, run, position, true)) {
                out.setLength(length - (position - run));
                Utf8.appendReplacing(out, json, run, position);
                bytes = out.reserve(STEP);
                length = out.length();
            }
            if (json[position] == '"') {
                out.setLength(length);
                return position + 1;
            }
            if (json[position] != '\\') {
                bytes[length++] = json[position];
                position = skipControl(json, position, true);
            }
            while (json[position] == '\\' && bytes.length - length >= Integer.BYTES) {
                if (!Escapes.isUnicode(json, position)) {
                    bytes[length++] = Escapes.character(json, position);
                    position += Escapes.SIMPLE_LENGTH;
                    continue;
                }
                int point = Escapes.codeUnit(json, position);
                position += Escapes.UNICODE_LENGTH;
                if (Character.isSurrogate((char) point)) {
                    point = Escapes.pair((char) point, json, position);
                    if (point == Escapes.REPLACEMENT) {
                        replacedSurrogate = true;
                    } else {
                        position += Escapes.UNICODE_LENGTH;
                    }
                }
                length = Utf8.store(point, bytes, length);
            }
            run = position;
            bits = 0;
        }
    }

    /** Whether a range of the text, which ASCII follows, is valid UTF-8. */
    public boolean isValidUtf8(byte[] json, int from, int to) {
        return utf8.validEnd(json, from, to) == to;
    }

    /** Appends JSON that has been validated, as it was written. */
    public void appendSource(byte[] json, int from, int to, ByteBuilder out) {
        if (replacesInvalidUtf8) {
            Utf8.appendReplacing(out, json, from, to);
        } else {
            out.append(json, from, to);
        }
    }

    /** Whether half a surrogate pair has become U+FFFD since the last call. */
    public boolean takeReplacedSurrogate() {
        boolean replaced = replacedSurrogate;
        replacedSurrogate = false;
        return replaced;
    }

    /** Notes text that another reader of JSON may take differently. */
    public void noteUnusual() {
        unusual = true;
    }

    /** Whether such text has been noted since the last call. */
    public boolean takeUnusual() {
        boolean noted = unusual;
        unusual = false;
        return noted;
    }

    private int separatorAfterWhitespace(byte[] json, int from, byte closer) {
        int position = skipWhitespace(json, from);
        if (json[position] != ',' && json[position] != closer) {
            throw new ScanFailure(closer == '}' ? Problem.OBJECT_END : Problem.ARRAY_END, position);
        }
        return position;
    }

    boolean isWhitespace(byte value) {
        return value == ' ' || value == '\t' || (spansLines && isLineEnd(value));
    }

    /** Skips the rest of a string from a character inside it. */
    int skipRest(byte[] json, int from, boolean strict) {
        int position = from;
        while (true) {
            position = skipRun(json, position, strict);
            if (json[position] == '"') {
                return position + 1;
            }
            if (json[position] != '\\') {
                position = skipControl(json, position, strict);
            }
            while (json[position] == '\\') {
                position = Escapes.skip(json, position, strict);
            }
        }
    }

    /** Returns the position of the next quote, backslash or control character. */
    private int skipRun(byte[] json, int from, boolean strict) {
        int position = from;
        long bits = 0;
        while (true) {
            long first = Words.load(json, position);
            long second = Words.load(json, position + Long.BYTES);
            bits |= first | second;
            long firstMarks = Words.markSpecialAscii(first);
            long secondMarks = Words.markSpecialAscii(second);
            if ((firstMarks | secondMarks) != 0) {
                position += Words.firstMarkedEvenly(firstMarks, secondMarks);
                if ((bits & Words.MARKS) != 0) {
                    checkUtf8(json, from, position, strict);
                }
                return position;
            }
            position += STEP;
            if (position - from == LONG_RUN && (bits & Words.MARKS) == 0) {
                position = ChosenKernels.plainAsciiEnd(json, position, json.length);
            }
        }
    }

    /** Whether a run of text is valid UTF-8. It throws if it is not, unless the settings allow that. */
    private boolean checkUtf8(byte[] json, int from, int to, boolean strict) {
        int validEnd = utf8.validEnd(json, from, to);
        if (validEnd < to && strict && !replacesInvalidUtf8) {
            throw new ScanFailure(Problem.TEXT, validEnd);
        }
        return validEnd == to;
    }

    /** Skips a control character, where the settings allow it. */
    private int skipControl(byte[] json, int position, boolean strict) {
        boolean endsRecord = position == end || (isLineEnd(json[position]) && !spansLines);
        if (endsRecord || (strict && !allowsControlCharacters)) {
            throw new ScanFailure(Problem.TEXT, position);
        }
        return position + 1;
    }

    private static int literal(String text) {
        return Words.loadInt(text.getBytes(UTF_8), 0);
    }
}
