package io.github.simdjsonarrow.internal.encode;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.ChosenKernels;
import io.github.simdjsonarrow.internal.scan.Utf8;
import io.github.simdjsonarrow.internal.scan.Words;
import java.util.Arrays;
import java.util.HexFormat;

/** UTF-8 as a JSON string, validated, with only the escapes that JSON requires. */
public final class StringText {
    static final int DECLINED = -1;

    /** A string up to this long needs no check for room. */
    static final int SHORT = 48;

    private static final int STEP = 2 * Long.BYTES;
    /** After this much plain ASCII, the kernel and a bulk copy cost less than words. */
    private static final int LONG_RUN = 16 * STEP;

    private static final int LONGEST_ESCAPE = 6;

    /** For each ASCII character, its escape, with the escape's length in the top byte. */
    private static final long[] ESCAPES = new long['\\' + 1];

    static {
        for (char character = 0; character < ESCAPES.length; character++) {
            int named = "\"\\\b\f\n\r\t".indexOf(character);
            String escape = named < 0 ? unicodeEscape(character) : "\\" + "\"\\bfnrt".charAt(named);
            byte[] word = Arrays.copyOf(escape.getBytes(US_ASCII), Long.BYTES);
            ESCAPES[character] = Words.load(word, 0) | (long) escape.length() << 56;
        }
    }

    private final Options options;
    /** All the bits of the string in hand, and of a few bytes after it. */
    private long bitsSeen;

    public StringText(Options options) {
        this.options = options;
    }

    static String unicodeEscape(char character) {
        return "\\u" + HexFormat.of().withUpperCase().toHexDigits(character);
    }

    public void append(byte[] source, int from, int to, ByteBuilder out) {
        Encoder.room(out, out.length(), 0);
        out.setLength(write(source, from, to, out, out.length()));
    }

    public String quoted(String text) {
        ByteBuilder out = new ByteBuilder();
        int end = write(text, out, 0);
        return new String(out.bytes(), 0, end, UTF_8);
    }

    int write(String text, ByteBuilder out, int position) {
        byte[] source = text.getBytes(UTF_8);
        Encoder.room(out, position, 0);
        return write(source, 0, source.length, out, position);
    }

    /** Needs {@link Encoder#ROOM} at the position, which holds any short string that has no escape. */
    int write(byte[] source, int from, int to, ByteBuilder out, int position) {
        int end = writeShort(source, from, to - from, false, out.bytes(), position);
        return end == DECLINED ? writeRest(source, from, to, out, position + 1) : end;
    }

    /** Opens a string, and returns its end if it is short, needs no escape and is ASCII or known to be valid, or else {@link #DECLINED}. */
    static int writeShort(byte[] source, int from, int length, boolean valid, byte[] bytes, int position) {
        bytes[position] = '"';
        // The last words are read whole, past the string's end but within its array.
        if (length > SHORT || from + length > source.length - STEP) {
            return DECLINED;
        }
        for (int done = 0; ; done += STEP) {
            long first = Words.load(source, from + done);
            long second = Words.load(source, from + done + Long.BYTES);
            Words.store(bytes, position + 1 + done, first);
            Words.store(bytes, position + 1 + done + Long.BYTES, second);
            int plain = valid
                    ? Words.firstMarkedEvenly(Words.markSpecialAscii(first), Words.markSpecialAscii(second))
                    : Words.firstMarkedEvenly(Words.markSpecial(first), Words.markSpecial(second));
            if (done + plain >= length) {
                bytes[position + 1 + length] = '"';
                return position + length + 2;
            }
            if (plain < STEP) {
                return DECLINED;
            }
        }
    }

    private int writeRest(byte[] source, int from, int to, ByteBuilder out, int start) {
        int next = from;
        int position = start;
        bitsSeen = 0;
        while (true) {
            byte[] bytes = Encoder.room(out, position, LONG_RUN);
            int plain = copyPlainWords(source, next, Math.min(to - next, LONG_RUN), bytes, position);
            next += plain;
            position += plain;
            if (next == to) {
                bytes[position] = '"';
                break;
            }
            byte stop = source[next];
            if (needsEscape(stop)) {
                position = writeEscape(stop, bytes, position);
                next++;
                // Escapes come in crowds, so the next stretch goes by single words, with one check for room.
                bytes = Encoder.room(out, position, LONGEST_ESCAPE * LONG_RUN);
                int lastWord = next + Math.min(to - next, LONG_RUN) - Long.BYTES;
                long bits = 0;
                while (next <= lastWord) {
                    long word = Words.load(source, next);
                    Words.store(bytes, position, word);
                    bits |= word;
                    long marks = Words.markSpecialAscii(word);
                    if (marks == 0) {
                        next += Long.BYTES;
                        position += Long.BYTES;
                    } else {
                        int before = Words.firstMarked(marks);
                        position = writeEscape((byte) (word >>> (before * Byte.SIZE)), bytes, position + before);
                        next += before + 1;
                    }
                }
                bitsSeen |= bits;
            } else if (stop < 0) {
                bitsSeen |= stop;
                bytes[position++] = source[next++];
            } else {
                plain = ChosenKernels.plainAsciiEnd(source, next, to) - next;
                System.arraycopy(source, next, Encoder.room(out, position, plain), position, plain);
                next += plain;
                position += plain;
            }
        }
        boolean valid = (bitsSeen & Words.MARKS) == 0 || ChosenKernels.validUtf8End(source, from, to) == to;
        return valid ? position + 1 : writeInvalid(source, from, to, out, start);
    }

    /** Copies text that needs no escape while it tests it, and returns how much. It stops early near the array's end. */
    private int copyPlainWords(byte[] source, int from, int most, byte[] bytes, int position) {
        int readable = Math.min(most, source.length - from - STEP);
        long bits = 0;
        int done = 0;
        while (done < readable) {
            long first = Words.load(source, from + done);
            long second = Words.load(source, from + done + Long.BYTES);
            Words.store(bytes, position + done, first);
            Words.store(bytes, position + done + Long.BYTES, second);
            bits |= first | second;
            long firstMarks = Words.markSpecialAscii(first);
            long secondMarks = Words.markSpecialAscii(second);
            if ((firstMarks | secondMarks) != 0) {
                done += Words.firstMarkedEvenly(firstMarks, secondMarks);
                break;
            }
            done += STEP;
        }
        bitsSeen |= bits;
        return Math.min(most, done);
    }

    private static int writeEscape(byte character, byte[] bytes, int position) {
        long escape = ESCAPES[character];
        Words.store(bytes, position, escape);
        return position + (int) (escape >>> 56);
    }

    private static boolean needsEscape(byte value) {
        return value >= 0 && (value < ' ' || value == '"' || value == '\\');
    }

    private int writeInvalid(byte[] source, int from, int to, ByteBuilder out, int position) {
        if (options.get(Options.INVALID_UTF8) == Options.InvalidUtf8.ERROR) {
            throw new EncodeFailure(
                    "a string holds invalid UTF-8",
                    "set " + Profile.of(options).spell(Options.INVALID_UTF8) + "=replace to write U+FFFD in its place");
        }
        ByteBuilder valid = new ByteBuilder();
        Utf8.appendReplacing(valid, source, from, to);
        return writeRest(valid.bytes(), 0, valid.length(), out, position);
    }
}
