package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.scan.ShortNumbers;

/** A scalar whose usual form is a JSON number, and which with coercion also takes that number in quotes. */
abstract class NumberDecoder extends FixedDecoder {
    NumberDecoder(Site site, int width) {
        super(site, width);
    }

    /** Stores a number in its commonest form, and returns its end or {@link ShortNumbers#DECLINED}. */
    int storeShort(byte[] json, int start, int row) {
        return ShortNumbers.DECLINED;
    }

    /** Some producers quote every number. */
    @Override
    int convert(byte[] json, int start, int row) {
        int end = json[start] == '"' && rules.lossless ? storeShort(json, start + 1, row) : ShortNumbers.DECLINED;
        return end != ShortNumbers.DECLINED && json[end] == '"' ? end + 1 : super.convert(json, start, row);
    }

    @Override
    public Verdict parse(byte[] text, int from, int to, int row) {
        return scan.number.matches(text, from, to) ? takeNumber(text, row) : Verdict.WRONG_TYPE;
    }

    @Override
    Verdict takeString(byte[] text, int from, int to, int row) {
        return rules.lossless ? parse(text, from, to, row) : Verdict.WRONG_TYPE;
    }
}
