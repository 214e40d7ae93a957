package io.github.simdjsonarrow.internal.scan;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the keys of objects the general way, and teaches each {@link Key} its spelling. */
public final class KeyReader {
    private final Lexer lexer;
    private final Text text;
    private int spellingStart;
    private int spellingEnd;
    private int valueStart;

    public KeyReader(Lexer lexer) {
        this.lexer = lexer;
        this.text = new Text(lexer);
    }

    /** Reads the key after a comma or opening brace, and returns the position of its value. */
    public int read(byte[] json, int from) {
        int quote = lexer.keyStart(json, from);
        int keyEnd = text.read(json, quote);
        int afterColon = lexer.skipColon(json, keyEnd);
        valueStart = lexer.skipWhitespace(json, afterColon);
        // A spelling takes in the single spaces that Python writes, and never a line end, which some inputs forbid.
        spellingStart = quote == from + 1 && json[from] == ' ' ? from : quote;
        spellingEnd = json[afterColon] == ' ' ? afterColon + 1 : afterColon;
        return valueStart;
    }

    /** As {@link #read} and then {@link #findIn}, if the table knows the key at a glance. Otherwise it reads nothing. */
    public <K extends Key<K>> @Nullable K glance(KeyTable<K> table, byte[] json, int from) {
        K key = table.glance(json, from);
        if (key != null) {
            valueStart = lexer.skipWhitespace(json, from + key.spellingLength());
        }
        return key;
    }

    /** As {@link #read}, if the text has this key's spelling. Otherwise it reads nothing. */
    public boolean confirm(Key<?> key, byte[] json, int from) {
        boolean matches = key.isSpeltAt(json, from);
        if (matches) {
            valueStart = lexer.skipWhitespace(json, from + key.spellingLength());
        }
        return matches;
    }

    /** Where the value of the key read last starts. */
    public int valueStart() {
        return valueStart;
    }

    /** Looks up the key read last. */
    public <K extends Key<K>> @Nullable K findIn(KeyTable<K> table, byte[] json) {
        return table.find(text.bytes(json), text.from(), text.to());
    }

    /** A copy of the key read last, unescaped. */
    public byte[] name(byte[] json) {
        return Arrays.copyOfRange(text.bytes(json), text.from(), text.to());
    }

    /** Notes that the key read last is this one of the table's, so that it can be known by its spelling. */
    public <K extends Key<K>> void learn(KeyTable<K> table, K key, byte[] json) {
        table.remember(key, json, spellingStart);
        boolean known = key.spellingLength() == spellingEnd - spellingStart && key.isSpeltAt(json, spellingStart);
        if (!known && Lexer.lineEnd(json, spellingStart, spellingEnd) == spellingEnd) {
            key.learnSpelling(json, spellingStart, spellingEnd);
        }
    }
}
