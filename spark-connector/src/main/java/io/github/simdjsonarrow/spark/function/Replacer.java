package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.internal.path.Step;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.spark.types.Scala;
import io.github.simdjsonarrow.spark.types.SparkTypes;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetJsonObject;
import org.apache.spark.sql.catalyst.expressions.JsonToStructs;
import org.apache.spark.sql.catalyst.expressions.JsonTuple;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.StructsToJson;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** Replaces the JSON expressions in a run of operators that one thread executes, so that those on one column share a pass. */
final class Replacer {
    private static final String SHARED_PATHS = "MultiGetJsonObject";

    private final SQLConf conf;
    private final Supplier<Attempt.Counts> counts;
    private final Map<Expression, PathPass> pathPasses = new HashMap<>();
    private final Map<Expression, List<ValuePass>> valuePasses = new HashMap<>();

    Replacer(SQLConf conf, Supplier<Attempt.Counts> counts) {
        this.conf = conf;
        this.counts = counts;
    }

    static boolean isCandidate(Expression expression) {
        return expression instanceof GetJsonObject
                || expression instanceof JsonToStructs
                || expression instanceof JsonTuple
                || expression.nodeName().equals(SHARED_PATHS)
                || SparkVersion.isParseJson(expression)
                || SparkVersion.asToJson(expression).isPresent();
    }

    /** The expression with all that can be replaced in it. */
    Expression replace(Expression expression, Usages usages) {
        Usage usage = expression instanceof JsonToStructs ? usages.of(expression) : Usage.WHOLE;
        Expression node = expression.mapChildren(child -> replace(child, usages));
        Optional<Expression> replaced;
        if (node instanceof GetJsonObject get) {
            replaced = text(get.path()).flatMap(path -> paths("get_json_object", get, List.of(path), PathPass::parse));
        } else if (node.nodeName().equals(SHARED_PATHS)) {
            List<String> paths = Scala.toJava((scala.collection.Seq<?>) node.productElement(1)).stream()
                    .map(String::valueOf)
                    .toList();
            replaced = paths("multi_get_json_object", node, paths, PathPass::parse);
        } else if (node instanceof JsonToStructs parse) {
            replaced = fromJson(parse, usage);
        } else if (SparkVersion.isParseJson(node)) {
            replaced = Optional.of(parseJson(node));
        } else {
            replaced = SparkVersion.asToJson(node).flatMap(call -> toJson(node, call));
        }
        return replaced.orElse(node);
    }

    /** An expression that gives the generator's one row. */
    Optional<Expression> tuple(JsonTuple tuple) {
        List<String> names = Scala.toJava(tuple.children()).stream()
                .skip(1)
                .flatMap(name -> text(name).stream())
                .toList();
        return names.size() == tuple.children().size() - 1
                ? paths("json_tuple", tuple, names, name -> Optional.of(List.of(new Step.Member(name))))
                : Optional.empty();
    }

    private Optional<Expression> paths(
            String name, Expression call, List<String> texts, Function<String, Optional<List<Step>>> parser) {
        List<List<Step>> paths = texts.stream()
                .flatMap(text -> parser.apply(text).filter(PathPass::canFollow).stream())
                .toList();
        if (paths.size() < texts.size()) {
            return Optional.empty();
        }
        Expression input = call.children().apply(0);
        PathPass pass = pathPasses.computeIfAbsent(input.canonicalized(), column -> new PathPass());
        Answer answer = call instanceof GetJsonObject ? pass.text(paths.get(0)) : pass.row(paths);
        return Optional.of(new Replacement(input, attempt(Original.of(name, texts, call, 0), Usage.WHOLE, answer)));
    }

    private Optional<Expression> fromJson(JsonToStructs call, Usage usage) {
        DataType result = call.dataType();
        Optional<CallOptions> known = CallOptions.ofReading(call.options(), call.timeZoneId(), result, conf);
        Original original = Original.of("from_json", List.of(result.simpleString(conf.maxToStringFields())), call, 0);
        if (known.isEmpty() || !Coverage.covers(result)) {
            return Optional.empty();
        }
        CallOptions options = known.get();
        DataType read = result;
        Usage built = usage;
        int report = result instanceof StructType struct
                ? List.of(struct.fieldNames()).indexOf(options.corruptColumn())
                : -1;
        if ((report >= 0 || call.options().nonEmpty()) && !original.canStart()) {
            return Optional.empty();
        }
        if (result instanceof StructType struct) {
            boolean showsFaults = options.failsFast() || (report >= 0 && usage.of(report) != null);
            Usage checked = showsFaults || !conf.jsonEnablePartialResults() ? Usage.WHOLE : usage;
            // No key fills the corrupt-record column.
            read = Coverage.needed(struct, checked.without(report, struct.size()));
            built = usage.without(report, struct.size());
        }
        Answer answer = valuePass(call.child(), read, options.zone()).value(result, built);
        Attempt attempt = attempt(original, usage, options.whereSettingsHold(answer, result));
        return Optional.of(
                options.failsFast()
                        ? new Replacement.Eager(call.child(), attempt)
                        : new Replacement(call.child(), attempt));
    }

    private Expression parseJson(Expression call) {
        Expression input = call.children().apply(0);
        Answer answer = valuePass(input, call.dataType(), ZoneOffset.UTC).value(call.dataType(), Usage.WHOLE);
        return new Replacement(input, attempt(Original.of("parse_json", List.of(), call, 0), Usage.WHOLE, answer));
    }

    /** Takes what is in the plan, and the call that it stands for. */
    private Optional<Expression> toJson(Expression planned, StructsToJson call) {
        DataType type = call.child().dataType();
        if (!Coverage.covers(type) || Coverage.has(type, Coverage::isVariant)) {
            return Optional.empty();
        }
        int input = planned.children().size() - 1;
        return CallOptions.ofWriting(call.options(), call.timeZoneId(), type, conf)
                .map(options -> options.whereSettingsHold(
                        new ToJson(toCore(type), options.zone(), options.writesNulls()), type))
                .map(answer -> attempt(Original.of("to_json", List.of(), planned, input), Usage.WHOLE, answer))
                .map(attempt -> new Replacement(planned.children().apply(input), attempt));
    }

    private ValuePass valuePass(Expression input, DataType read, ZoneId zone) {
        Type type = toCore(read);
        List<ValuePass> passes = valuePasses.computeIfAbsent(input.canonicalized(), column -> new ArrayList<>());
        for (ValuePass pass : passes) {
            if (pass.widen(type, zone)) {
                return pass;
            }
        }
        passes.add(new ValuePass(type, zone));
        return passes.get(passes.size() - 1);
    }

    private Attempt attempt(Original original, Usage usage, Answer answer) {
        return new Attempt(original, usage, answer, counts.get());
    }

    private static Type toCore(DataType type) {
        return SparkTypes.toCore(new StructType().add("value", type))
                .fields()
                .get(0)
                .type();
    }

    private static Optional<String> text(Expression constant) {
        return constant instanceof Literal literal && literal.value() instanceof UTF8String text
                ? Optional.of(text.toString())
                : Optional.empty();
    }
}
