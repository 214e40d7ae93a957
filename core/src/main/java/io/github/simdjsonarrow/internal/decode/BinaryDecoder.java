package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.column.StringColumn;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.Text;
import java.util.Arrays;

/** Bytes in base64, with or without padding and whitespace. */
final class BinaryDecoder extends Decoder implements TextParser {
    private static final byte[] SEXTETS = new byte[256];

    static {
        Arrays.fill(SEXTETS, (byte) -1);
        String alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        for (int value = 0; value < alphabet.length(); value++) {
            SEXTETS[alphabet.charAt(value)] = (byte) value;
        }
    }

    private final StringColumn binaries;

    BinaryDecoder(Site site) {
        super(site, new StringColumn(site.budget()));
        binaries = (StringColumn) column;
    }

    @Override
    int decode(byte[] json, int start, int row) {
        if (json[start] != '"') {
            return decodeUnusual(json, start, row);
        }
        Text text = scan.text;
        int end = text.read(json, start);
        return settle(parse(text.bytes(json), text.from(), text.to(), row), start, end, row);
    }

    // The JDK's decoder cannot work between ranges of arrays, so it would allocate twice for each value.
    @Override
    public Verdict parse(byte[] text, int from, int to, int row) {
        ByteBuilder data = binaries.data();
        byte[] out = data.reserve((to - from) / 4 * 3 + 3);
        int length = data.length();
        int bits = 0;
        int pendingBits = 0;
        int padding = 0;
        for (int position = from; position < to; position++) {
            int sextet = SEXTETS[text[position] & 0xFF];
            if (sextet >= 0 && padding == 0) {
                bits = bits << 6 | sextet;
                pendingBits += 6;
                if (pendingBits >= Byte.SIZE) {
                    pendingBits -= Byte.SIZE;
                    out[length++] = (byte) (bits >>> pendingBits);
                }
            } else if (text[position] == '=') {
                padding++;
            } else if (text[position] < 0 || text[position] > ' ') {
                return Verdict.MALFORMED;
            }
        }
        // Jackson wants the padding, and has rules of its own for whitespace.
        if (rules.asJackson && (length - data.length() + padding) * 4L != (to - from) * 3L) {
            return Verdict.MALFORMED;
        }
        data.setLength(length);
        binaries.endRow(row);
        return pendingBits < 6 && (padding == 0 || padding == pendingBits / 2) ? Verdict.TAKEN : Verdict.MALFORMED;
    }
}
