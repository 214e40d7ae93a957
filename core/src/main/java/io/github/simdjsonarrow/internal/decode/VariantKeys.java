package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.scan.Key;
import io.github.simdjsonarrow.internal.scan.KeyReader;
import io.github.simdjsonarrow.internal.scan.KeyTable;
import io.github.simdjsonarrow.internal.schema.VariantFormat;
import java.util.ArrayList;
import java.util.List;

/** The dictionary of keys in one variant's metadata. Keys are remembered from row to row, and numbered anew in each. */
final class VariantKeys {
    private static final int MOST_REMEMBERED = 1 << 13;

    /** Keys compare as Java strings do, since that is the order in which the hosts search an object. */
    static final class Entry extends Key<Entry> {
        final String text;
        private final boolean hasReplacement;
        int id;
        private long lastRow;

        private Entry(byte[] name) {
            super(name);
            text = name();
            hasReplacement = text.indexOf('\uFFFD') >= 0;
        }
    }

    private final List<Entry> used = new ArrayList<>();
    private KeyTable<Entry> table = new KeyTable<>();
    private long row;
    private boolean hasReplacement;

    void beginRow() {
        row++;
        hasReplacement = false;
        used.clear();
        if (table.keys().size() > MOST_REMEMBERED) {
            table = new KeyTable<>();
        }
    }

    /** Reads the key after a comma or brace. The reader then knows where its value starts. */
    Entry read(KeyReader keys, byte[] json, int from) {
        Entry entry = keys.glance(table, json, from);
        if (entry == null) {
            entry = lookUp(keys, json, from);
        }
        if (entry.lastRow != row) {
            entry.lastRow = row;
            entry.id = used.size();
            used.add(entry);
            hasReplacement |= entry.hasReplacement;
        }
        return entry;
    }

    private Entry lookUp(KeyReader keys, byte[] json, int from) {
        keys.read(json, from);
        Entry entry = keys.findIn(table, json);
        if (entry == null) {
            entry = new Entry(keys.name(json));
            table.add(entry);
        } else {
            keys.learn(table, entry, json);
        }
        return entry;
    }

    /** Whether a key of this row has U+FFFD, which may stand for half a surrogate pair. */
    boolean mayHaveBeenReplaced() {
        return hasReplacement;
    }

    int size() {
        return used.size();
    }

    void writeTo(VariantBytes metadata) {
        int total = 0;
        for (int id = 0; id < used.size(); id++) {
            total += used.get(id).nameBytes().length;
        }
        int width = VariantBytes.widthFor(Math.max(total, used.size()));
        metadata.number(VariantFormat.VERSION | (width - 1) << 6, 1);
        metadata.number(used.size(), width);
        int offset = 0;
        for (int id = 0; id < used.size(); id++) {
            metadata.number(offset, width);
            offset += used.get(id).nameBytes().length;
        }
        metadata.number(offset, width);
        for (int id = 0; id < used.size(); id++) {
            metadata.out.append(used.get(id).nameBytes(), 0, used.get(id).nameBytes().length);
        }
    }
}
