package io.github.simdjsonarrow.internal.connector;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.frame.Split;
import io.github.simdjsonarrow.internal.infer.Inference;
import io.github.simdjsonarrow.internal.infer.InferredSchema;
import io.github.simdjsonarrow.internal.infer.Summary;
import io.github.simdjsonarrow.internal.schema.Type.Struct;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * Infers a schema and reads a whole input under it, in one pass if the data is regular.
 *
 * <p>It infers from the first block and decodes on with no coercion and no unknown keys, so that a record which could
 * change the schema fails. It then infers from there, goes on under the wider schema, and at the end decodes what came
 * before the last change. Where decoding cannot vouch for the records, it makes two plain passes. The schema is the
 * one that a full inference gives.
 *
 * @param <T> what the caller makes of a batch
 */
public final class InferringRead<T> {

    /** The final schema, and every batch under it. */
    public record Result<T>(Struct schema, List<T> batches) {}

    private final Input input;
    private final Options options;
    private final BiFunction<Batch, Struct, T> keeper;
    private final Consumer<T> discarder;
    private final List<T> batches = new ArrayList<>();
    private long resumeOffset;

    private InferringRead(Input input, Options options, BiFunction<Batch, Struct, T> keeper, Consumer<T> discarder) {
        this.input = input;
        this.options = options;
        this.keeper = keeper;
        this.discarder = discarder;
    }

    /** The input must be repeatable. The keeper makes something that lasts of each batch; on failure all are discarded. */
    public static <T> Result<T> run(
            Input input, Options options, BiFunction<Batch, Struct, T> keeper, Consumer<T> discarder)
            throws IOException {
        InferringRead<T> read = new InferringRead<>(input, options, keeper, discarder);
        try {
            return new Result<>(read.read(), read.batches);
        } catch (Throwable e) {
            read.discard();
            throw e;
        }
    }

    private Struct read() throws IOException {
        if (OnePassRules.mayStart(options) && Split.isDivisible(input, options)) {
            Optional<Struct> inOnePass = tryOnePass();
            if (inOnePass.isPresent()) {
                return inOnePass.get();
            }
        }
        discard();
        Struct schema = Inference.infer(List.of(input), options).schema();
        collect(Split.whole(input), new ReadPlan(schema, schema, options));
        return schema;
    }

    private Optional<Struct> tryOnePass() throws IOException {
        Summary summary = new Summary(options);
        Struct before = Struct.of();
        long from = 0;
        long surprise = 0;
        try {
            for (long window = options.get(Options.BLOCK_SIZE); ; window *= 2) {
                long inferredUpTo = Math.max(from + window, surprise + 1);
                Inference.addTo(summary, new Split(input, from, inferredUpTo), 0);
                InferredSchema inferred = summary.decide(List.of(input.name()));
                if (!OnePassRules.mayGoOn(before, inferred, options)) {
                    return Optional.empty();
                }
                Struct schema = inferred.schema();
                surprise = decodeUntilSurprise(inferredUpTo, schema);
                if (surprise < 0) {
                    int tail = batches.size();
                    collect(new Split(input, 0, inferredUpTo), new ReadPlan(schema, schema, options));
                    Collections.rotate(batches, -tail);
                    return Optional.of(schema);
                }
                discard();
                before = schema;
                from = resumeOffset;
            }
        } catch (NdjsonException e) {
            // Two plain passes will report it with its row, or read on if a record spans lines.
            return Optional.empty();
        }
    }

    /** Returns the offset of the first value that the schema does not describe, or -1. */
    private long decodeUntilSurprise(long from, Struct schema) throws IOException {
        Options strict =
                options.with(Options.COERCION, Options.Coercion.NONE).with(Options.ERROR_ON_UNKNOWN_FIELDS, true);
        try {
            collect(
                    new Split(input, from, Long.MAX_VALUE),
                    new ReadPlan(schema, schema, strict).withRules(Set.of(ReadPlan.Rule.CHECK_INFERENCE)));
            return -1;
        } catch (NdjsonException e) {
            return Math.max(from, e.location().offset());
        }
    }

    private void collect(Split split, ReadPlan plan) throws IOException {
        BatchReader reader = new BatchReaderFactory(plan).open(split);
        try (reader) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                batches.add(keeper.apply(batch, plan.selected()));
                batch.release();
            }
        } finally {
            resumeOffset = reader.resumeOffset();
        }
    }

    private void discard() {
        batches.forEach(discarder);
        batches.clear();
    }
}
