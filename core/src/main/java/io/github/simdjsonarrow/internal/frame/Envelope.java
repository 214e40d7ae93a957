package io.github.simdjsonarrow.internal.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.KeyReader;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.PathWalker;
import io.github.simdjsonarrow.internal.scan.Skipper;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records in an array inside each top-level document, as {@code recordPath} names it. */
final class Envelope implements Framing {
    private final String name;
    private final List<byte[]> path;
    private final Framing elements;
    private final Lexer lexer;
    private final Skipper validator;
    private final KeyReader keys;

    /** The framing for these options: the given one, inside an envelope if {@code recordPath} is set. */
    static Framing around(Framing elements, Options options, Lexer lexer) {
        return options.isSet(Options.RECORD_PATH)
                ? new Envelope(options.get(Options.RECORD_PATH), elements, Profile.of(options), lexer)
                : elements;
    }

    /** Takes a key or a JSON pointer, and the framing that judges the elements. */
    private Envelope(String recordPath, Framing elements, Profile profile, Lexer lexer) {
        this.name = "%s '%s'".formatted(profile.spell(Options.RECORD_PATH), Printable.of(recordPath));
        this.path = PathWalker.keysOf(recordPath).stream()
                .map(step -> step.getBytes(UTF_8))
                .toList();
        this.elements = elements;
        this.lexer = lexer;
        this.validator = new Skipper(lexer, true);
        this.keys = new KeyReader(lexer);
    }

    @Override
    public int enterArray(byte[] json, int start) {
        int found = hasMembers(json, start) ? search(json, start, 0) : 0;
        return found < 0 ? ~found : NO_ARRAY;
    }

    @Override
    public int leaveArray(byte[] json, int afterBracket) {
        return search(json, lexer.separator(json, afterBracket, (byte) '}'), path.size() - 1);
    }

    @Override
    public @Nullable String objection(byte[] json, int start, boolean isElement) {
        return isElement ? elements.objection(json, start, true) : "the document has no array at " + name;
    }

    /** Goes on from a brace or comma of the path's object at this level. Returns as {@link #leaveArray} does. */
    private int search(byte[] json, int from, int firstLevel) {
        int position = from;
        for (int level = firstLevel; ; ) {
            int end = position + 1;
            if (json[position] != '}') {
                int value = keys.read(json, end);
                boolean isOnPath = Arrays.equals(keys.name(json), path.get(level));
                boolean isLastStep = level == path.size() - 1;
                if (isOnPath && isLastStep && json[value] == '[') {
                    return ~(value + 1);
                }
                if (isOnPath && !isLastStep && hasMembers(json, value)) {
                    level++;
                    position = value;
                    continue;
                }
                end = validator.skip(json, value, Math.min(level + 1, Skipper.MAX_DEPTH));
            } else if (level-- == 0) {
                return end;
            }
            position = lexer.separator(json, end, (byte) '}');
        }
    }

    private boolean hasMembers(byte[] json, int start) {
        return json[start] == '{' && !lexer.isEmptyObject(json, start);
    }
}
