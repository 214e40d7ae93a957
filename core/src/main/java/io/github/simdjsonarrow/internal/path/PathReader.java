package io.github.simdjsonarrow.internal.path;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.encode.CompactText;
import io.github.simdjsonarrow.internal.frame.DocumentReader;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.KeyReader;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.ScanFailure;
import io.github.simdjsonarrow.internal.scan.ShortNumbers;
import io.github.simdjsonarrow.internal.scan.Skipper;
import io.github.simdjsonarrow.internal.scan.Text;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Validates a document and notes where the value at each of its paths lies. It declines a document that repeats a key on
 * one of them. Paths are named by their positions in the list.
 */
public final class PathReader extends DocumentReader {
    private final Lexer lexer = new Lexer(Options.defaults().with(Options.ALLOW_NON_NUMERIC_NUMBERS, false));
    private final Skipper skipper = new Skipper(lexer, true);
    private final KeyReader keys = new KeyReader(lexer);
    private final Text text = new Text(lexer);
    private final CompactText compact = new CompactText(lexer);
    private final ByteBuilder scratch = new ByteBuilder();
    private final Place root = new Place(new byte[0], true);
    private final Place[] ends;

    private long document;
    private boolean repeatsKey;

    public PathReader(List<List<Step>> paths) {
        ends = new Place[paths.size()];
        for (int path = 0; path < ends.length; path++) {
            ends[path] = root;
            for (Step step : paths.get(path)) {
                ends[path] = ends[path].extend(step);
            }
        }
    }

    /** Whether the document has a value at the path, even null. */
    public boolean has(int path) {
        return ends[path].document == document;
    }

    /** Whether the value that the document has at the path is null. */
    public boolean isNull(int path) {
        return json()[ends[path].start] == 'n';
    }

    /** A new array with a string's content, or any other value's {@link CompactText}; or null if that is declined. */
    public byte @Nullable [] text(int path) {
        byte[] json = json();
        Place place = ends[path];
        if (json[place.start] == '"') {
            lexer.takeReplacedSurrogate();
            text.read(json, place.start);
            return lexer.takeReplacedSurrogate() ? null : Arrays.copyOfRange(text.bytes(json), text.from(), text.to());
        }
        if (CompactText.isUnchanged(json, place.start, place.end)) {
            return Arrays.copyOfRange(json, place.start, place.end);
        }
        scratch.setLength(0);
        return compact.append(json, place.start, place.end, scratch)
                ? Arrays.copyOf(scratch.bytes(), scratch.length())
                : null;
    }

    @Override
    protected boolean parse(byte[] json, int length) {
        document++;
        repeatsKey = false;
        lexer.begin(length, true);
        try {
            return lexer.skipWhitespace(json, read(root, json, 0, OUTER_DEPTH)) == length && !repeatsKey;
        } catch (ScanFailure failure) {
            return false;
        }
    }

    private int read(Place place, byte[] json, int from, int depth) {
        int start = lexer.skipWhitespace(json, from);
        repeatsKey |= place.document == document;
        place.document = document;
        place.start = start;
        Place beforeFirst = place.beforeFirst;
        if (beforeFirst != null && json[start] == '{' && !lexer.isEmptyObject(json, start)) {
            place.end = readMembers(place, beforeFirst, json, start, depth + 1);
        } else if (place.lastElement >= 0 && json[start] == '[' && json[lexer.skipWhitespace(json, start + 1)] != ']') {
            place.end = readElements(place, json, start, depth + 1);
        } else {
            place.end = skip(json, start, depth);
        }
        return place.end;
    }

    private int readMembers(Place object, Place beforeFirst, byte[] json, int brace, int depth) {
        Place previous = beforeFirst;
        int position = brace;
        do {
            position++;
            Place member = previous.successor();
            if (member != null && member.isSpeltAt(json, position)) {
                position += member.spellingLength();
            } else {
                member = object.readKey(keys, json, position, previous);
                position = keys.valueStart();
            }
            position = member.isOnPath ? read(member, json, position, depth) : skip(json, position, depth);
            position = lexer.separator(json, position, (byte) '}');
            previous = member;
        } while (json[position] == ',');
        return position + 1;
    }

    private int skip(byte[] json, int from, int depth) {
        if (json[from] == '"') {
            return lexer.skipString(json, from, true);
        }
        int end = ShortNumbers.skip(json, from);
        return end == ShortNumbers.DECLINED ? skipper.skip(json, from, depth) : end;
    }

    private int readElements(Place array, byte[] json, int bracket, int depth) {
        int position = bracket;
        long index = 0;
        do {
            Place element = array.element(index++);
            position++;
            position = element != null ? read(element, json, position, depth) : skipper.skip(json, position, depth);
            position = lexer.separator(json, position, (byte) ']');
        } while (json[position] == ',');
        return position + 1;
    }
}
