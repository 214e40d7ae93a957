package io.github.simdjsonarrow.internal.infer;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.frame.BlockPipeline;
import io.github.simdjsonarrow.internal.frame.ParserPool;
import io.github.simdjsonarrow.internal.frame.Split;
import io.github.simdjsonarrow.internal.io.BadFiles;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Collects the summaries from which a schema is decided. */
public final class Inference {
    /** Sampling picks among ranges of this size, wherever blocks and splits may fall. */
    public static final long SAMPLE_BYTES = 1 << 20;

    private Inference() {}

    /** Infers one schema from all the inputs. */
    public static InferredSchema infer(List<Input> inputs, Options options) throws IOException {
        return summarize(inputs, options)
                .decide(inputs.stream().map(Input::name).toList());
    }

    public static Summary summarize(List<Input> inputs, Options options) throws IOException {
        Summary all = new Summary(options);
        for (int file = 0; file < inputs.size(); file++) {
            addTo(all, Split.whole(inputs.get(file)), file);
        }
        return all;
    }

    /**
     * Adds a split's records to a summary, or with {@code samplingRatio} its share of them. An input that cannot be
     * split is read whole.
     *
     * @param file the input's place among all the inputs, which orders the fields
     */
    public static void addTo(Summary summary, Split split, int file) throws IOException {
        Options options = summary.options;
        if (BadFiles.skipsAsList(split.input(), options)) {
            return;
        }
        // Nothing is written here: the read that follows meets the same records and files, and sets them aside.
        boolean drops = options.isSet(Options.BAD_RECORDS_PATH) && !options.isSet(Options.MODE);
        try {
            addShare(summary, split, file, drops ? options.with(Options.MODE, Options.Mode.DROPMALFORMED) : options);
        } catch (IOException e) {
            if (!BadFiles.goesOnPast(e, options)) {
                throw e;
            }
        }
    }

    private static void addShare(Summary summary, Split split, int file, Options options) throws IOException {
        double ratio = options.get(Options.SAMPLING_RATIO);
        if (ratio == 1 || !Split.isDivisible(split.input(), options)) {
            // A wrong guess by a worker means starting again, which a stream cannot do.
            addAll(
                    summary,
                    List.of(split),
                    file,
                    split.input().isRepeatable() ? options : options.with(Options.THREADS, 1));
            return;
        }
        List<Split> sample = new ArrayList<>();
        long end = Math.min(split.end(), split.input().length());
        for (long range = split.start() / SAMPLE_BYTES; range * SAMPLE_BYTES < end; range++) {
            if (Math.ceil((range + 1) * ratio) > Math.ceil(range * ratio)) {
                sample.add(new Split(
                        split.input(),
                        Math.max(split.start(), range * SAMPLE_BYTES),
                        Math.min(end, (range + 1) * SAMPLE_BYTES)));
            }
        }
        addAll(summary, sample, file, options.with(Options.MULTI_LINE, Options.MultiLine.FALSE));
    }

    /** Whether an inferred schema has a key of the corrupt-record column's name, typed so as not to be taken for it. */
    public static boolean hasKeyNamedAsCorruptColumn(Type.Struct schema, Options options) {
        return schema.fields().contains(new Field(options.get(Options.CORRUPT_RECORD_COLUMN), Type.Scalar.ANY_TEXT));
    }

    private static void addAll(Summary summary, List<Split> splits, int file, Options options) throws IOException {
        int threads = options.get(Options.THREADS);
        List<Summarizer> summarizers = new ArrayList<>();
        ParserPool<Summarizer> pool = new ParserPool<>(() -> {
            summarizers.add(new Summarizer(new Summary(options, summary.summaries * (2 * threads - 1)), file));
            return summarizers.get(summarizers.size() - 1);
        });
        for (Split split : splits) {
            try (BlockPipeline<Summarizer> pipeline = new BlockPipeline<>(split, options, pool)) {
                for (Summarizer done = pipeline.next(); done != null; done = pipeline.next()) {
                    done.accept(pipeline.row());
                    pool.release(done);
                }
            } catch (IOException | NdjsonException e) {
                // The records before the damage are read, so they must be in the schema.
                if (!BadFiles.goesOnPast(e, options)) {
                    throw e;
                }
            }
        }
        if (summarizers.stream().anyMatch(Summarizer::awaitsAcceptance)) {
            // A record spanned lines, so a worker may have taken its inner objects for records.
            addAll(summary, splits, file, options.with(Options.THREADS, 1));
        } else {
            summarizers.forEach(summarizer -> summary.merge(summarizer.summary));
        }
    }
}
