package io.github.simdjsonarrow.internal.decode;

import static io.github.simdjsonarrow.internal.schema.VariantFormat.DETAIL_SHIFT;

import io.github.simdjsonarrow.internal.column.StringColumn;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.NonFinite;
import io.github.simdjsonarrow.internal.scan.ScaledInteger;
import io.github.simdjsonarrow.internal.scan.ScannedNumber;
import io.github.simdjsonarrow.internal.scan.ShortNumbers;
import io.github.simdjsonarrow.internal.scan.Skipper;
import io.github.simdjsonarrow.internal.scan.Text;
import io.github.simdjsonarrow.internal.scan.Words;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.VariantFormat;
import java.util.Arrays;
import java.util.List;

/**
 * Any value, in the Variant encoding. A JSON null is a variant's null, so only an absent key gives a null row. A number
 * that neither a decimal nor a double can hold is kept as its text.
 */
final class VariantDecoder extends Decoder {
    private static final int MOST_IN_SMALL_CONTAINER = 0xFF;
    private static final int BYTES_PER_FIELD = 32;
    private static final int BYTES_PER_KEY = 256;
    // What is kept of each member of an open object: its key's id, its value's offset, and where that lies in the JSON.
    private static final int ID = 0;
    private static final int OFFSET = 1;
    private static final int FROM = 2;
    private static final int TO = 3;
    private static final int SLOT = 4;

    private final StringColumn values;
    private final StringColumn metadata;
    private final VariantBytes valueBytes;
    private final VariantBytes metadataBytes;
    private final VariantKeys keys = new VariantKeys();
    private final byte[] scratch = new byte[Long.BYTES];

    // Stacks shared by all open containers.
    private int[] slots = new int[16 * SLOT];
    private int slotsEnd;
    private int[] elementOffsets = new int[16];
    private int elementCount;
    private boolean hasDuplicate;

    /** The keys that it has found again in their object, even with the same value. */
    int repeats;

    /** Whether a number has been kept as its text, or a repeated key once. */
    private boolean hasInexactValue;

    VariantDecoder(Site site) {
        super(
                site,
                new StructColumn(
                        site.budget(), List.of(new StringColumn(site.budget()), new StringColumn(site.budget()))));
        values = (StringColumn) ((StructColumn) column).field(0);
        metadata = (StringColumn) ((StructColumn) column).field(1);
        valueBytes = new VariantBytes(values.data());
        metadataBytes = new VariantBytes(metadata.data());
    }

    @Override
    int decode(byte[] json, int from, int row) {
        int start = scan.lexer.skipWhitespace(json, from);
        values.claim(row);
        keys.beginRow();
        slotsEnd = 0;
        elementCount = 0;
        hasDuplicate = false;
        hasInexactValue = false;
        scan.lexer.takeReplacedSurrogate();
        int end = value(json, start, depth, keys.outermost());
        if (rules.asJackson && (hasInexactValue || scan.lexer.takeReplacedSurrogate() || keys.mayHaveBeenReplaced())) {
            state.faults.add(new Faults.Fault(Verdict.MALFORMED, this, start, end, "", false));
        }
        if (hasDuplicate) {
            noteDuplicate(start, end);
        }
        values.endRow(row);
        metadata.claim(row);
        keys.writeTo(metadataBytes);
        metadata.endRow(row);
        return end;
    }

    /** Takes the key whose value this is, or lies in. */
    private int value(byte[] json, int start, int level, VariantKeys.Entry owner) {
        byte first = json[start];
        if (first == '"') {
            Text text = scan.text;
            int end = text.read(json, start);
            valueBytes.string(text.bytes(json), text.from(), text.to());
            return end;
        }
        if (FixedDecoder.startsNumber(json, start)) {
            return number(json, start);
        }
        if ((first == '{' || first == '[') && level < Skipper.MAX_DEPTH) {
            return first == '{' ? object(json, start, level + 1, owner) : array(json, start, level + 1, owner);
        }
        int end = scan.validator.skip(json, start, level);
        NonFinite nonFinite = first >= 'a' ? null : NonFinite.at(json, start);
        if (nonFinite != null) {
            valueBytes.floatingPoint(Double.doubleToRawLongBits(nonFinite.value()));
        } else {
            valueBytes.primitive(
                    first == 'n' ? VariantFormat.NULL : first == 't' ? VariantFormat.TRUE : VariantFormat.FALSE);
        }
        return end;
    }

    private int number(byte[] json, int start) {
        int end = ShortNumbers.storeLong(json, start, scratch, 0);
        if (end == ShortNumbers.DECLINED) {
            return otherNumber(json, start);
        }
        valueBytes.integer(Words.load(scratch, 0));
        return end;
    }

    private int otherNumber(byte[] json, int start) {
        ScannedNumber scanned = scan.number;
        ScaledInteger unscaled = scan.scaled;
        int end = scanned.scan(json, start);
        boolean negative = scanned.isNegative();
        int scale = -scanned.powerOfTen();
        if (!scanned.hasExponent() && scale <= Type.Decimal.MAX_PRECISION && unscaled.set(scanned, json, scale)) {
            if (scale == 0 && unscaled.isAtMost(negative ? Long.MIN_VALUE : Long.MAX_VALUE)) {
                valueBytes.integer(unscaled.low(negative));
            } else {
                valueBytes.decimal(unscaled, negative, scale);
            }
            return end;
        }
        long bits = scanned.toDoubleBits(json);
        if (Double.isInfinite(Double.longBitsToDouble(bits)) || scanned.isIntegerThatDoubleChanges(json)) {
            valueBytes.string(json, start, end);
            hasInexactValue = true;
        } else {
            valueBytes.floatingPoint(bits);
        }
        return end;
    }

    private int array(byte[] json, int open, int level, VariantKeys.Entry owner) {
        Lexer lexer = scan.lexer;
        int start = valueBytes.out.length();
        int first = elementCount;
        int position = lexer.skipWhitespace(json, open + 1);
        position = json[position] == ']' ? position : open;
        while (json[position] != ']') {
            if (elementCount == elementOffsets.length) {
                session.budget().require(2L * elementCount * Integer.BYTES);
                elementOffsets = Arrays.copyOf(elementOffsets, 2 * elementCount);
            }
            elementOffsets[elementCount++] = valueBytes.out.length() - start;
            position = lexer.separator(
                    json, value(json, lexer.skipWhitespace(json, position + 1), level, owner), (byte) ']');
        }
        int count = elementCount - first;
        int size = valueBytes.out.length() - start;
        int width = VariantBytes.widthFor(size);
        int large = count > MOST_IN_SMALL_CONTAINER ? 1 : 0;
        int cursor = header(start, VariantFormat.ARRAY, large << 2 | (width - 1), count, (count + 1) * width);
        for (int index = first; index < elementCount; index++) {
            cursor = valueBytes.put(cursor, elementOffsets[index], width);
        }
        valueBytes.put(cursor, size, width);
        elementCount = first;
        return position + 1;
    }

    private int object(byte[] json, int open, int level, VariantKeys.Entry owner) {
        Lexer lexer = scan.lexer;
        int start = valueBytes.out.length();
        int first = slotsEnd;
        int greatestId = 0;
        VariantKeys.Entry key = owner.beforeFirstInside();
        int position = lexer.isEmptyObject(json, open) ? lexer.skipWhitespace(json, open + 1) : open;
        while (json[position] != '}') {
            key = keys.read(scan.keys, json, position + 1, key);
            greatestId = Math.max(greatestId, key.id);
            int from = scan.keys.valueStart();
            int slot = push(key.id, valueBytes.out.length() - start, from);
            int to = value(json, from, level, key);
            slots[slot + TO] = to;
            position = lexer.separator(json, to, (byte) '}');
        }
        VariantKeys.Order order = keys.orderOf(slots, first + ID, SLOT, (slotsEnd - first) / SLOT);
        int[] members = order.hasRepeats ? keepLast(json, first, order.members) : order.members;
        int count = members.length;
        int size = valueBytes.out.length() - start;
        int width = VariantBytes.widthFor(size);
        int idWidth = VariantBytes.widthFor(greatestId);
        int large = count > MOST_IN_SMALL_CONTAINER ? 1 : 0;
        int detail = large << 4 | (idWidth - 1) << 2 | (width - 1);
        int ids = header(start, VariantFormat.OBJECT, detail, count, count * idWidth + (count + 1) * width);
        int offsets = ids + count * idWidth;
        for (int member : members) {
            ids = valueBytes.put(ids, slots[first + member * SLOT + ID], idWidth);
            offsets = valueBytes.put(offsets, slots[first + member * SLOT + OFFSET], width);
        }
        valueBytes.put(offsets, size, width);
        slotsEnd = first;
        return position + 1;
    }

    /** Puts a container's first byte and count before its content, and returns where its tables go. */
    private int header(int start, int kind, int detail, int count, int tableBytes) {
        int countWidth = count > MOST_IN_SMALL_CONTAINER ? Integer.BYTES : 1;
        valueBytes.insertGap(start, 1 + countWidth + tableBytes);
        return valueBytes.put(valueBytes.put(start, detail << DETAIL_SHIFT | kind, 1), count, countWidth);
    }

    private int push(int id, int offset, int from) {
        session.budget().require((long) slotsEnd / SLOT * BYTES_PER_FIELD + (long) keys.size() * BYTES_PER_KEY);
        if (slotsEnd == slots.length) {
            slots = Arrays.copyOf(slots, 2 * slotsEnd);
        }
        int slot = slotsEnd;
        slots[slot + ID] = id;
        slots[slot + OFFSET] = offset;
        slots[slot + FROM] = from;
        slotsEnd += SLOT;
        return slot;
    }

    /** Of the members with one key, the last. A superseded value remains as bytes that nothing points to. */
    private int[] keepLast(byte[] json, int first, int[] sorted) {
        int[] kept = new int[sorted.length];
        int count = 0;
        for (int index = 0; index < sorted.length; index++) {
            int slot = first + sorted[index] * SLOT;
            int later = index + 1 < sorted.length ? first + sorted[index + 1] * SLOT : -1;
            if (later >= 0 && slots[slot + ID] == slots[later + ID]) {
                repeats++;
                hasInexactValue = true;
                hasDuplicate |= !Arrays.equals(
                        json, slots[slot + FROM], slots[slot + TO], json, slots[later + FROM], slots[later + TO]);
            } else {
                kept[count++] = sorted[index];
            }
        }
        return Arrays.copyOf(kept, count);
    }
}
