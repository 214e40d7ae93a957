package io.github.simdjsonarrow.internal.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.internal.column.ListColumn;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.PathWalker;
import io.github.simdjsonarrow.internal.scan.Text;
import io.github.simdjsonarrow.internal.schema.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Maps, from an object or from an array of {@code {"key":…,"value":…}}. An object is read in one pass. The other form,
 * and a record in which a key has turned out to repeat, is read with all the keys first.
 */
final class MapDecoder extends Decoder {
    private static final int BYTES_PER_ENTRY = 32;
    private static final byte[] KEY = Type.MapOf.KEY.getBytes(UTF_8);
    private static final byte[] VALUE = Type.MapOf.VALUE.getBytes(UTF_8);

    /** Where an entry's key starts, and where its value lies. */
    private record Entry(int key, int valueStart, int valueEnd) {}

    private final ListColumn entries;
    private final Decoder key;
    private final TextParser keyParser;
    final Decoder value;
    private final DuplicateFinder duplicates;

    /** If the column is a list of key and value records, what reads it from an array. */
    private final @Nullable ListDecoder asList;

    /** The start of the first key that was not of the key's type, or -1. */
    private int badKey;

    MapDecoder(Site site, ListColumn entries, Decoder key, Decoder value, @Nullable ListDecoder asList) {
        super(site, entries);
        this.entries = entries;
        this.key = key;
        this.keyParser = (TextParser) key;
        this.value = value;
        this.duplicates = new DuplicateFinder(key.column);
        this.asList = asList;
    }

    @Override
    int decode(byte[] json, int start, int row) {
        boolean isObject = json[start] == '{';
        if (asList != null && (!isObject || rules.checksInference)) {
            return asList.decode(json, start, row);
        }
        if (!isObject && (json[start] != '[' || rules.checksInference || rules.asJackson)) {
            return decodeUnusual(json, start, row);
        }
        int mark = state.faults.mark();
        badKey = -1;
        int end;
        if (isObject && !state.careful) {
            end = readInOnePass(json, start, entries.start(row));
        } else {
            scan.lexer.noteUnusual();
            List<Entry> found = new ArrayList<>();
            end = isObject ? findMembers(json, start, found) : findPairs(json, start, found);
            if (end < 0) {
                return convert(json, start, row);
            }
            readKeysFirst(json, found, isObject, entries.start(row));
        }
        if (badKey < 0) {
            return endEntries(entries, start, end, row);
        }
        state.faults.rewind(mark);
        reject(Verdict.BAD_MAP_KEY, start, end, row, isObject ? stepOf(json, badKey) : "");
        return end;
    }

    private int readInOnePass(byte[] json, int start, int first) {
        Lexer lexer = scan.lexer;
        int position = lexer.isEmptyObject(json, start) ? lexer.skipWhitespace(json, start + 1) : start;
        while (json[position] != '}') {
            int entry = entries.claimElement();
            position = lexer.skipColon(json, readName(json, lexer.keyStart(json, position + 1), entry));
            value.column.claim(entry);
            position =
                    lexer.separator(json, value.decode(json, lexer.skipWhitespace(json, position), entry), (byte) '}');
        }
        if (duplicates.lastOfEach(first, entries.elements().length()) != null) {
            state.faults.noteRepeatedKey();
        }
        return position + 1;
    }

    private void readKeysFirst(byte[] json, List<Entry> found, boolean keysAreNames, int first) {
        found.forEach(entry -> readKey(json, entry, keysAreNames));
        int[] last = duplicates.lastOfEach(first, first + found.size());
        entries.elements().truncate(first);
        for (int index = 0; index < found.size() && badKey < 0; index++) {
            Entry entry = found.get(index);
            if (last == null || last[index] == index) {
                int row = readKey(json, entry, keysAreNames);
                value.column.claim(row);
                value.decode(json, entry.valueStart(), row);
            } else {
                Entry winner = found.get(last[index]);
                value.passSuperseded(json, entry.valueStart(), winner.valueStart(), winner.valueEnd());
            }
        }
    }

    private int findMembers(byte[] json, int start, List<Entry> found) {
        Lexer lexer = scan.lexer;
        int position = lexer.isEmptyObject(json, start) ? lexer.skipWhitespace(json, start + 1) : start;
        while (json[position] != '}') {
            int valueStart = scan.keys.read(json, position + 1);
            int valueEnd = scan.validator.skip(json, valueStart, depth + 1);
            session.budget().require((long) found.size() * BYTES_PER_ENTRY);
            found.add(new Entry(lexer.keyStart(json, position + 1), valueStart, valueEnd));
            position = lexer.separator(json, valueEnd, (byte) '}');
        }
        return position + 1;
    }

    /** Returns the array's end, or -1 unless each element has exactly the members key and value. */
    private int findPairs(byte[] json, int start, List<Entry> found) {
        Lexer lexer = scan.lexer;
        int end = scan.validator.skip(json, start, depth);
        for (int position = lexer.skipWhitespace(json, start + 1); position < end - 1; ) {
            List<Entry> members = new ArrayList<>();
            if (json[position] != '{') {
                return -1;
            }
            position = lexer.separator(json, findMembers(json, position, members), (byte) ']');
            Entry pairKey = named(KEY, json, members);
            Entry pairValue = named(VALUE, json, members);
            if (pairKey == null || pairValue == null) {
                return -1;
            }
            session.budget().require((long) found.size() * BYTES_PER_ENTRY);
            found.add(new Entry(pairKey.valueStart(), pairValue.valueStart(), pairValue.valueEnd()));
            position = lexer.skipWhitespace(json, position + 1);
        }
        return end;
    }

    private @Nullable Entry named(byte[] name, byte[] json, List<Entry> members) {
        Text text = scan.text;
        for (int index = 0; members.size() == 2 && index < 2; index++) {
            text.read(json, members.get(index).key());
            if (Arrays.equals(text.bytes(json), text.from(), text.to(), name, 0, name.length)) {
                return members.get(index);
            }
        }
        return null;
    }

    /** Appends an entry with this key, and returns its row. */
    private int readKey(byte[] json, Entry entry, boolean isName) {
        int row = entries.claimElement();
        if (isName) {
            readName(json, entry.key(), row);
        } else {
            key.column.claim(row);
            key.decode(json, entry.key(), row);
            badKey = badKey < 0 && key.column.isNull(row) ? entry.key() : badKey;
        }
        return row;
    }

    private int readName(byte[] json, int quote, int entry) {
        Text text = scan.text;
        scan.lexer.takeReplacedSurrogate();
        int end = text.read(json, quote);
        boolean changed = scan.lexer.takeReplacedSurrogate() && !rules.lossless;
        key.column.claim(entry);
        if (changed || keyParser.parse(text.bytes(json), text.from(), text.to(), entry) != Verdict.TAKEN) {
            key.column.setNull(entry);
            badKey = badKey < 0 ? quote : badKey;
        }
        return end;
    }

    private String stepOf(byte[] json, int quote) {
        Text text = scan.text;
        text.read(json, quote);
        return PathWalker.pointerStep(new String(text.bytes(json), text.from(), text.to() - text.from(), UTF_8));
    }
}
