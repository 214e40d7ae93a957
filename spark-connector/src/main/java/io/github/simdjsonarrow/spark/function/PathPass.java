package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.path.PathReader;
import io.github.simdjsonarrow.internal.path.Step;
import io.github.simdjsonarrow.spark.types.Scala;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The pass of {@code get_json_object} and {@code json_tuple}. */
final class PathPass extends Pass<PathReader> {
    private static final long serialVersionUID = 1L;

    private static final int MOST_STEPS = 100;

    private final List<List<Step>> paths = new ArrayList<>();

    /** The steps of a path as Spark parses it; empty if it is not valid, or has a wildcard. */
    static Optional<List<Step>> parse(String path) {
        scala.collection.Seq<?> instructions;
        try {
            instructions = SparkVersion.parsePath(path);
        } catch (NumberFormatException forSparkToReport) {
            return Optional.empty();
        }
        if (instructions == null) {
            return Optional.empty();
        }
        List<Step> steps = new ArrayList<>();
        for (Object each : Scala.toJava(instructions)) {
            // By name, since their classes are private, and move between versions.
            scala.Product instruction = (scala.Product) each;
            switch (instruction.productPrefix()) {
                case "Named" -> steps.add(new Step.Member((String) instruction.productElement(0)));
                case "Index" -> steps.add(new Step.Element((Long) instruction.productElement(0)));
                case "Key", "Subscript" -> {}
                default -> {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(steps);
    }

    static boolean canFollow(List<Step> path) {
        return path.size() <= MOST_STEPS
                && path.stream()
                        .allMatch(step -> !(step instanceof Step.Member member) || Coverage.isPlain(member.name()));
    }

    /** The text at one path. */
    Answer text(List<Step> path) {
        Target target = add(path);
        return input -> {
            PathReader reader = read((UTF8String) input);
            return reader == null ? Answer.DECLINED : target.textIn(reader);
        };
    }

    /** A row of the texts at several paths. */
    Answer row(List<List<Step>> columns) {
        Target[] targets = columns.stream().map(this::add).toArray(Target[]::new);
        return input -> {
            PathReader reader = read((UTF8String) input);
            Object[] values = new Object[targets.length];
            for (int column = 0; column < values.length; column++) {
                values[column] = reader == null ? Answer.DECLINED : targets[column].textIn(reader);
                if (values[column] == Answer.DECLINED) {
                    return Answer.DECLINED;
                }
            }
            return new GenericInternalRow(values);
        };
    }

    private Target add(List<Step> path) {
        paths.add(path);
        return new Target(paths.size() - 1, !path.isEmpty() && path.get(path.size() - 1) instanceof Step.Member);
    }

    private record Target(int number, boolean isMember) implements Serializable {
        /** Spark gives a member that is null as null, but any other null as text. */
        @Nullable
        Object textIn(PathReader reader) {
            if (!reader.has(number) || (isMember && reader.isNull(number))) {
                return null;
            }
            byte[] text = reader.text(number);
            return text == null ? Answer.DECLINED : UTF8String.fromBytes(text);
        }
    }

    @Override
    PathReader newReader() {
        return Engine.pathReader(paths);
    }
}
