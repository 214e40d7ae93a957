package io.github.simdjsonarrow.internal.decode;

import static io.github.simdjsonarrow.internal.schema.VariantFormat.DETAIL_SHIFT;

import io.github.simdjsonarrow.internal.column.StringColumn;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.NonFinite;
import io.github.simdjsonarrow.internal.scan.ScaledInteger;
import io.github.simdjsonarrow.internal.scan.ScannedNumber;
import io.github.simdjsonarrow.internal.scan.Skipper;
import io.github.simdjsonarrow.internal.scan.Text;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.VariantFormat;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Any value, in the Variant encoding. A JSON null is a variant's null, so only an absent key gives a null row. A number
 * that neither a decimal nor a double can hold is kept as its text.
 */
final class VariantDecoder extends Decoder {
    private static final int MOST_IN_SMALL_CONTAINER = 0xFF;
    private static final int BYTES_PER_FIELD = 32;
    private static final int BYTES_PER_KEY = 192;
    private static final Comparator<Slot> BY_KEY = Comparator.comparing(slot -> slot.key.text);

    /** A member of an object that is still open. */
    private static final class Slot {
        VariantKeys.Entry key;
        int offset;
        /** Where its value lies in the JSON. */
        int from;

        int to;

        Slot(VariantKeys.Entry key) {
            this.key = key;
        }
    }

    private final StringColumn values;
    private final StringColumn metadata;
    private final VariantBytes valueBytes;
    private final VariantBytes metadataBytes;
    private final VariantKeys keys = new VariantKeys();

    // Stacks shared by all open containers.
    private @Nullable Slot[] slots = new Slot[16];
    private int slotCount;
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
        slotCount = 0;
        elementCount = 0;
        hasDuplicate = false;
        hasInexactValue = false;
        scan.lexer.takeReplacedSurrogate();
        int end = value(json, start, depth);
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

    private int value(byte[] json, int start, int level) {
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
            return first == '{' ? object(json, start, level + 1) : array(json, start, level + 1);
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

    private int array(byte[] json, int open, int level) {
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
            position = lexer.separator(json, value(json, lexer.skipWhitespace(json, position + 1), level), (byte) ']');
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

    private int object(byte[] json, int open, int level) {
        Lexer lexer = scan.lexer;
        int start = valueBytes.out.length();
        int first = slotCount;
        int position = lexer.isEmptyObject(json, open) ? lexer.skipWhitespace(json, open + 1) : open;
        while (json[position] != '}') {
            Slot slot = push(keys.read(scan.keys, json, position + 1), valueBytes.out.length() - start);
            slot.from = scan.keys.valueStart();
            slot.to = value(json, slot.from, level);
            position = lexer.separator(json, slot.to, (byte) '}');
        }
        sortAndKeepLast(json, first);
        int count = slotCount - first;
        int size = valueBytes.out.length() - start;
        int width = VariantBytes.widthFor(size);
        int greatestId = 0;
        for (int index = first; index < slotCount; index++) {
            greatestId = Math.max(greatestId, slot(index).key.id);
        }
        int idWidth = VariantBytes.widthFor(greatestId);
        int large = count > MOST_IN_SMALL_CONTAINER ? 1 : 0;
        int detail = large << 4 | (idWidth - 1) << 2 | (width - 1);
        int ids = header(start, VariantFormat.OBJECT, detail, count, count * idWidth + (count + 1) * width);
        int offsets = ids + count * idWidth;
        for (int index = first; index < slotCount; index++) {
            ids = valueBytes.put(ids, slot(index).key.id, idWidth);
            offsets = valueBytes.put(offsets, slot(index).offset, width);
        }
        valueBytes.put(offsets, size, width);
        slotCount = first;
        return position + 1;
    }

    /** Puts a container's first byte and count before its content, and returns where its tables go. */
    private int header(int start, int kind, int detail, int count, int tableBytes) {
        int countWidth = count > MOST_IN_SMALL_CONTAINER ? Integer.BYTES : 1;
        valueBytes.insertGap(start, 1 + countWidth + tableBytes);
        return valueBytes.put(valueBytes.put(start, detail << DETAIL_SHIFT | kind, 1), count, countWidth);
    }

    private Slot push(VariantKeys.Entry key, int offset) {
        session.budget().require((long) slotCount * BYTES_PER_FIELD + (long) keys.size() * BYTES_PER_KEY);
        if (slotCount == slots.length) {
            slots = Arrays.copyOf(slots, 2 * slotCount);
        }
        Slot slot = slots[slotCount];
        if (slot == null) {
            slot = new Slot(key);
            slots[slotCount] = slot;
        }
        slot.key = key;
        slot.offset = offset;
        slotCount++;
        return slot;
    }

    /** The sort is stable, so of equal keys the last stays last. A superseded value remains as bytes that nothing points to. */
    private void sortAndKeepLast(byte[] json, int first) {
        Arrays.sort(slots, first, slotCount, BY_KEY);
        int kept = first;
        for (int index = first; index < slotCount; index++) {
            if (index + 1 < slotCount && slot(index).key.id == slot(index + 1).key.id) {
                Slot later = slot(index + 1);
                repeats++;
                hasInexactValue = true;
                hasDuplicate |= !Arrays.equals(json, slot(index).from, slot(index).to, json, later.from, later.to);
            } else {
                slot(kept).key = slot(index).key;
                slot(kept++).offset = slot(index).offset;
            }
        }
        slotCount = kept;
    }

    private Slot slot(int index) {
        return Objects.requireNonNull(slots[index]);
    }
}
