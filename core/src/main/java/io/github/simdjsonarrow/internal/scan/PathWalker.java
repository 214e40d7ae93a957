package io.github.simdjsonarrow.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds which keys and indexes lead to a position in a record that is valid up to there. Only bad records need it. */
public final class PathWalker {
    /**
     * One open container.
     *
     * @param start the position of its bracket
     * @param keyStart the opening quote of its current key, or -1 in an array or between members
     * @param index the index of its current element
     */
    public record Step(int start, int keyStart, int keyEnd, int index) {}

    private final Lexer lexer;
    private final byte[] json;
    private final List<Step> steps = new ArrayList<>();
    private int position;

    public PathWalker(Lexer lexer, byte[] json, int recordStart) {
        this.lexer = lexer;
        this.json = json;
        this.position = recordStart;
    }

    /** Escapes a key as one step of a JSON pointer. */
    public static String pointerStep(String key) {
        return "/" + key.replace("~", "~0").replace("/", "~1");
    }

    /** The keys in a JSON pointer. Text that does not start with a slash is one key, as it stands. */
    public static List<String> keysOf(String pointer) {
        return pointer.startsWith("/")
                ? Stream.of(pointer.substring(1).split("/", -1))
                        .map(step -> step.replace("~1", "/").replace("~0", "~"))
                        .toList()
                : List.of(pointer);
    }

    /** The containers that are open at the target, outermost first. Targets must not go backwards. */
    public List<Step> stepsTo(int target) {
        while (position < target) {
            int token = position++;
            switch (json[token]) {
                case '{', '[' -> steps.add(new Step(token, -1, -1, 0));
                case '}', ']' -> steps.remove(steps.size() - 1);
                case ',' -> replaceLast(new Step(last().start(), -1, -1, last().index() + 1));
                case '"' -> passString(token, target);
                default -> {}
            }
        }
        return steps;
    }

    /** The JSON pointer of the value at or around the target. */
    public String pointerTo(int target) {
        StringBuilder pointer = new StringBuilder();
        for (Step step : stepsTo(target)) {
            if (json[step.start()] == '[') {
                pointer.append('/').append(step.index());
            } else if (step.keyStart() >= 0) {
                pointer.append(pointerStep(keyOf(step)));
            }
        }
        return pointer.toString();
    }

    private String keyOf(Step step) {
        Text key = new Text(lexer);
        try {
            key.read(json, step.keyStart());
        } catch (ScanFailure skippedUnchecked) {
            return new String(json, step.keyStart() + 1, step.keyEnd() - step.keyStart() - 2, UTF_8);
        }
        return new String(key.bytes(json), key.from(), key.to() - key.from(), UTF_8);
    }

    private void passString(int quote, int target) {
        while (position < target && json[position] != '"') {
            position += json[position] == '\\' ? 2 : 1;
        }
        boolean closed = position++ < target;
        if (closed && !steps.isEmpty() && json[last().start()] == '{' && last().keyStart() < 0) {
            replaceLast(new Step(last().start(), quote, position, last().index()));
        }
    }

    private Step last() {
        return steps.get(steps.size() - 1);
    }

    private void replaceLast(Step step) {
        steps.set(steps.size() - 1, step);
    }
}
