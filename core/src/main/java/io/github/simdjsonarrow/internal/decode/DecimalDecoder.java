package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.scan.ScaledInteger;
import io.github.simdjsonarrow.internal.scan.ScannedNumber;
import io.github.simdjsonarrow.internal.schema.Type;
import org.jspecify.annotations.Nullable;

/** Decimals, rounded half up to their scale. */
final class DecimalDecoder extends NumberDecoder {
    private final Type.Decimal decimal;
    private final @Nullable LocalDecimals local;

    DecimalDecoder(Site site, Type.Decimal decimal) {
        super(site, 2 * Long.BYTES);
        this.decimal = decimal;
        this.local =
                rules.has(ReadPlan.Rule.LOCAL_DECIMALS) ? new LocalDecimals(rules.options.get(Options.LOCALE)) : null;
    }

    @Override
    Verdict takeString(byte[] text, int from, int to, int row) {
        byte[] plain = local == null ? null : local.toPlain(text, from, to);
        return plain == null
                ? super.takeString(text, from, to, row)
                : super.takeString(plain, 0, plain.length - Long.BYTES, row);
    }

    @Override
    Verdict takeNumber(byte[] json, int row) {
        ScaledInteger unscaled = scan.scaled;
        // BigDecimal may refuse a vast exponent, even where the result would be zero.
        boolean isVast = rules.asJackson && Math.abs(scan.number.powerOfTen()) > ScannedNumber.MAX_LENGTH;
        if (isVast || !unscaled.set(scan.number, json, decimal.scale())) {
            return Verdict.OUT_OF_RANGE;
        }
        unscaled.roundHalfUp();
        boolean negative = scan.number.isNegative();
        values.setLong(2 * row, unscaled.low(negative));
        values.setLong(2 * row + 1, unscaled.high(negative));
        return unscaled.hasAtMostDigits(decimal.precision()) ? Verdict.TAKEN : Verdict.OUT_OF_RANGE;
    }
}
