package io.github.simdjsonarrow.internal.decode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.NonFinite;
import io.github.simdjsonarrow.internal.scan.ScannedNumber;
import io.github.simdjsonarrow.internal.scan.ShortNumbers;
import io.github.simdjsonarrow.internal.scan.Words;
import java.util.regex.Pattern;

/** Floats of 32 or 64 bits, each rounded once from the text. */
class FloatDecoder extends NumberDecoder {
    /** The bits that a double has beyond a float's. */
    private static final long EXTRA_BITS = (1L << 29) - 1;

    private static final Pattern JAVA_LITERAL = Pattern.compile(
            "(?i)[+-]?((\\d++\\.?\\d*+|\\.\\d++)(e[+-]?\\d++)?|0x([\\da-f]++\\.?[\\da-f]*+|\\.[\\da-f]++)p[+-]?\\d++)[fd]?");

    private final byte[] scratch = new byte[Double.BYTES];
    private final ScannedNumber scanned;
    private final boolean wide;
    private final boolean refusesInexactIntegers;
    private final boolean takesJavaSpellings;

    FloatDecoder(Site site, int width) {
        super(site, width);
        scanned = scan.number;
        wide = width == Double.BYTES;
        refusesInexactIntegers = rules.checksInference;
        takesJavaSpellings = Profile.of(rules.options).has(Profile.Trait.JAVA_FLOATS);
    }

    /** Rounding by way of a double is right unless that lies just halfway between two floats. */
    @Override
    int decode(byte[] json, int start, int row) {
        int end = ShortNumbers.storeDouble(json, start, scratch, 0);
        long bits = Words.load(scratch, 0);
        if (end == ShortNumbers.DECLINED || (bits & EXTRA_BITS) == EXTRA_BITS / 2 + 1) {
            return decodeUnusual(json, start, row);
        }
        values.setInt(row, Float.floatToRawIntBits((float) Double.longBitsToDouble(bits)));
        return end;
    }

    @Override
    int convert(byte[] json, int start, int row) {
        NonFinite bare = scan.lexer.allowsNonFinite() && !startsNumber(json, start) ? NonFinite.at(json, start) : null;
        if (bare == null) {
            return super.convert(json, start, row);
        }
        scan.lexer.noteUnusual();
        store(bare.value(), row);
        return start + bare.length();
    }

    @Override
    Verdict takeNumber(byte[] json, int row) {
        // Whether -0 keeps its sign depends on Jackson's version.
        if (rules.asJackson && scanned.isPlainInteger() && scanned.isNegative() && scanned.digit(json, 0) == 0) {
            return Verdict.OTHER_SPELLING;
        }
        if (!wide) {
            int bits = scanned.toFloatBits(json);
            values.setInt(row, bits);
            return Float.isInfinite(Float.intBitsToFloat(bits)) ? Verdict.OUT_OF_RANGE : Verdict.TAKEN;
        }
        long bits = scanned.toDoubleBits(json);
        values.setLong(row, bits);
        boolean changed = refusesInexactIntegers && scanned.isIntegerThatDoubleChanges(json);
        return changed || bits << 1 == Double.doubleToRawLongBits(Double.POSITIVE_INFINITY) << 1
                ? Verdict.OUT_OF_RANGE
                : Verdict.TAKEN;
    }

    @Override
    Verdict takeString(byte[] text, int from, int to, int row) {
        return rules.lossless || NonFinite.of(text, from, to) != null ? parse(text, from, to, row) : Verdict.WRONG_TYPE;
    }

    @Override
    public Verdict parse(byte[] text, int from, int to, int row) {
        NonFinite named = scan.lexer.allowsNonFinite() ? NonFinite.of(text, from, to) : null;
        if (named == null) {
            Verdict verdict = super.parse(text, from, to, row);
            return verdict == Verdict.WRONG_TYPE && takesJavaSpellings ? parseJava(text, from, to, row) : verdict;
        }
        store(named.value(), row);
        return Verdict.TAKEN;
    }

    private Verdict parseJava(byte[] text, int from, int to, int row) {
        String spelling = new String(text, from, to - from, ISO_8859_1);
        if (spelling.length() > ScannedNumber.MAX_LENGTH
                || !JAVA_LITERAL.matcher(spelling).matches()) {
            return Verdict.WRONG_TYPE;
        }
        double value = wide ? Double.parseDouble(spelling) : Float.parseFloat(spelling);
        store(value, row);
        return Double.isInfinite(value) ? Verdict.OUT_OF_RANGE : Verdict.TAKEN;
    }

    private void store(double value, int row) {
        values.set(row, wide ? Double.doubleToRawLongBits(value) : Float.floatToRawIntBits((float) value));
    }
}
