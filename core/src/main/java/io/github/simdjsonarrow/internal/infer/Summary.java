package io.github.simdjsonarrow.internal.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Workers;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** What some records have been seen to hold. Summaries of the parts of an input merge, in any order, into that of the whole. */
public final class Summary implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Deciding 1,024 levels can take more than a default stack, while the JIT compiler is profiling it. */
    private static final long DECIDER_STACK_BYTES = 16 << 20;

    final Options options;
    final int summaries;
    final transient Shape records;
    boolean hasBadRecords;

    /** An empty summary. Only summaries with the same options may be merged. */
    public Summary(Options options) {
        this(options, 1);
    }

    /** One of this many that share the heap. */
    public Summary(Options options, int summaries) {
        this.summaries = summaries;
        this.options = options;
        Directives root = Directives.of(options);
        Directives directives = options.find(Options.WRAP_ROOT)
                .map(name -> root.inside(name.getBytes(UTF_8)))
                .orElse(root);
        this.records = new Shape(directives, new NodeBudget(NodeBudget.nodesFor(summaries, options)));
    }

    /** Adds the other's records to this one, and returns this one. */
    public Summary merge(Summary other) {
        try {
            records.merge(other.records);
        } catch (NodeBudget.Exhausted e) {
            throw tooManyKeys();
        }
        hasBadRecords |= other.hasBadRecords;
        return this;
    }

    /**
     * Decides the schema.
     *
     * @param files the inputs' names, by the numbers under which they were summarized
     */
    public InferredSchema decide(List<String> files) {
        return decide(files, Profile.of(options).has(Profile.Trait.LENIENT_STRING_INFERENCE));
    }

    /** The same, saying whether timestamps with no offset get the zoned type too, as by default they do in Spark. */
    public InferredSchema decide(List<String> files, boolean zonesAllTimestamps) {
        return onDeepStack(() -> new Decider(this, files, zonesAllTimestamps).decide());
    }

    /**
     * Decides a schema that starts from another, which may be empty, and only appends to its structs. The options must
     * have {@link Profile.Trait#GROWING_SCHEMA}. The same summary may be asked again, with another start.
     */
    public GrownSchema grow(Type.Struct start, List<String> files, boolean zonesAllTimestamps) {
        return onDeepStack(() -> new Growth(this, new Decider(this, files, zonesAllTimestamps)).from(start));
    }

    private <T> T onDeepStack(Supplier<T> decision) {
        Executor deepStack = task -> new Thread(null, task, "simdjson-arrow-decider", DECIDER_STACK_BYTES).start();
        try {
            return Workers.join(CompletableFuture.supplyAsync(decision, deepStack));
        } catch (NodeBudget.Exhausted e) {
            throw tooManyKeys();
        }
    }

    NdjsonException tooManyKeys() {
        return Overgrowth.refusal(this, "too many distinct keys to infer a schema from");
    }

    private Object writeReplace() {
        return new SerializedSummary(this);
    }
}
