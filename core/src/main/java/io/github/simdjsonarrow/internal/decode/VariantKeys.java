package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.Key;
import io.github.simdjsonarrow.internal.scan.KeyReader;
import io.github.simdjsonarrow.internal.scan.KeyTable;
import io.github.simdjsonarrow.internal.schema.VariantFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary of keys in one variant's metadata. Keys are remembered from row to row, and numbered anew in each. Rows
 * repeat their keys, so the last dictionary and the sorted orders of recent objects are remembered too.
 */
final class VariantKeys {
    private static final int MOST_REMEMBERED = 1 << 13;
    private static final int MOST_DICTIONARY_BYTES = 1 << 16;
    private static final int MOST_ORDERED_KEYS = 256;
    private static final int ORDER_BITS = 8;

    /** Keys compare as Java strings do, since that is the order in which the hosts search an object. */
    static final class Entry extends Key<Entry> {
        private final String text;
        private final boolean hasReplacement;

        /** Its position in the table, which lasts beyond the row. */
        private final int number;

        int id;
        private long lastRow;

        /** It predicts the first key of an object in this key's value. */
        private @Nullable Entry inside;

        private Entry(byte[] name, int number) {
            super(name);
            this.number = number;
            text = name();
            hasReplacement = text.indexOf('\uFFFD') >= 0;
        }

        Entry beforeFirstInside() {
            if (inside == null) {
                inside = new Entry(new byte[0], -1);
            }
            return inside;
        }
    }

    /** How to sort an object that has a certain sequence of keys. */
    static final class Order {
        /** The members' positions, by key. Those with equal keys stay in order. */
        final int[] members;

        final boolean hasRepeats;
        private final int[] numbers;

        private Order(Entry[] keys) {
            numbers = new int[keys.length];
            Integer[] positions = new Integer[keys.length];
            Arrays.setAll(positions, position -> position);
            Arrays.sort(positions, Comparator.comparing(position -> keys[position].text));
            members = new int[keys.length];
            boolean repeats = false;
            for (int index = 0; index < keys.length; index++) {
                numbers[index] = keys[index].number;
                members[index] = positions[index];
                repeats |= index > 0 && keys[members[index]].number == keys[members[index - 1]].number;
            }
            hasRepeats = repeats;
        }
    }

    private KeyTable<Entry> table = new KeyTable<>();
    private final @Nullable Order[] orders = new Order[1 << ORDER_BITS];
    private Entry outermost = new Entry(new byte[0], -1);
    private long row;
    private boolean hasReplacement;

    /** This row's keys by id, and after them any more that earlier rows had. */
    private final List<Entry> used = new ArrayList<>();

    private int size;

    /** The encoding of so many of those keys, or of none if the count is negative. */
    private final ByteBuilder dictionary = new ByteBuilder();

    private int dictionarySize = -1;

    void beginRow() {
        row++;
        size = 0;
        hasReplacement = false;
        if (table.keys().size() > MOST_REMEMBERED) {
            table = new KeyTable<>();
            outermost = new Entry(new byte[0], -1);
            used.clear();
            Arrays.fill(orders, null);
        }
    }

    /** What stands for the key of the whole value. */
    Entry outermost() {
        return outermost;
    }

    /** Reads the key after a comma or brace, guessing it from another. The reader then knows where its value starts. */
    Entry read(KeyReader keys, byte[] json, int from, Entry previous) {
        Entry entry = previous.successor();
        if (entry == null || !keys.confirm(entry, json, from)) {
            entry = keys.glance(table, json, from);
            if (entry == null) {
                entry = lookUp(keys, json, from);
            }
            previous.setSuccessor(entry);
        }
        if (entry.lastRow != row) {
            entry.lastRow = row;
            entry.id = size++;
            hasReplacement |= entry.hasReplacement;
            if (entry.id == used.size() || used.get(entry.id).number != entry.number) {
                replaceUsed(entry);
            }
        }
        return entry;
    }

    /** Whether a key of this row has U+FFFD, which may stand for half a surrogate pair. */
    boolean mayHaveBeenReplaced() {
        return hasReplacement;
    }

    int size() {
        return size;
    }

    /** The order of an object whose keys' ids lie in an array, at equal steps. */
    Order orderOf(int[] ids, int first, int step, int count) {
        int hash = count;
        for (int member = 0; member < count; member++) {
            hash = 31 * hash + used.get(ids[first + member * step]).number;
        }
        int place = (hash * 0x9E3779B9) >>> (Integer.SIZE - ORDER_BITS);
        Order known = orders[place];
        if (known != null && known.numbers.length == count) {
            int member = 0;
            while (member < count && known.numbers[member] == used.get(ids[first + member * step]).number) {
                member++;
            }
            if (member == count) {
                return known;
            }
        }
        Entry[] keys = new Entry[count];
        Arrays.setAll(keys, member -> used.get(ids[first + member * step]));
        Order order = new Order(keys);
        orders[place] = count <= MOST_ORDERED_KEYS ? order : known;
        return order;
    }

    void writeTo(VariantBytes metadata) {
        if (dictionarySize == size) {
            metadata.out.append(dictionary.bytes(), 0, dictionary.length());
            return;
        }
        int start = metadata.out.length();
        encode(metadata);
        if (metadata.out.length() - start <= MOST_DICTIONARY_BYTES) {
            dictionary.setLength(0);
            dictionary.append(metadata.out.bytes(), start, metadata.out.length());
            dictionarySize = size;
        }
    }

    private void replaceUsed(Entry entry) {
        if (entry.id == used.size()) {
            used.add(entry);
        } else {
            used.set(entry.id, entry);
        }
        dictionarySize = -1;
    }

    private Entry lookUp(KeyReader keys, byte[] json, int from) {
        keys.read(json, from);
        Entry entry = keys.findIn(table, json);
        if (entry == null) {
            entry = new Entry(keys.name(json), table.keys().size());
            table.add(entry);
        } else {
            keys.learn(table, entry, json);
        }
        return entry;
    }

    private void encode(VariantBytes metadata) {
        int total = 0;
        for (int id = 0; id < size; id++) {
            total += used.get(id).nameBytes().length;
        }
        int width = VariantBytes.widthFor(Math.max(total, size));
        metadata.number(VariantFormat.VERSION | (width - 1) << 6, 1);
        metadata.number(size, width);
        int offset = 0;
        for (int id = 0; id < size; id++) {
            metadata.number(offset, width);
            offset += used.get(id).nameBytes().length;
        }
        metadata.number(offset, width);
        for (int id = 0; id < size; id++) {
            metadata.out.append(used.get(id).nameBytes(), 0, used.get(id).nameBytes().length);
        }
    }
}
