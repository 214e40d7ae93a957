package io.github.simdjsonarrow.internal.connector;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.ddl.FlinkDdl;
import io.github.simdjsonarrow.internal.ddl.SparkDdl;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.encode.Accessor;
import io.github.simdjsonarrow.internal.encode.RowEncoder;
import io.github.simdjsonarrow.internal.encode.Style;
import io.github.simdjsonarrow.internal.fetch.Fetcher;
import io.github.simdjsonarrow.internal.fetch.Pace;
import io.github.simdjsonarrow.internal.frame.Split;
import io.github.simdjsonarrow.internal.infer.GrownSchema;
import io.github.simdjsonarrow.internal.infer.Inference;
import io.github.simdjsonarrow.internal.infer.InferredSchema;
import io.github.simdjsonarrow.internal.infer.MessageSummarizer;
import io.github.simdjsonarrow.internal.infer.Summary;
import io.github.simdjsonarrow.internal.io.BadFiles;
import io.github.simdjsonarrow.internal.io.Codec;
import io.github.simdjsonarrow.internal.io.Compression;
import io.github.simdjsonarrow.internal.io.FileFailure;
import io.github.simdjsonarrow.internal.io.FileInput;
import io.github.simdjsonarrow.internal.io.LocalFile;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.path.PathReader;
import io.github.simdjsonarrow.internal.path.Step;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The way into the engine. A connector uses these methods and the types in their signatures, and nothing else. */
public final class Engine {
    /** The size of the ranges among which {@code samplingRatio} picks. */
    public static final long SAMPLE_BYTES = Inference.SAMPLE_BYTES;

    private Engine() {}

    /** A file's content, from its stored bytes and the codec that the host has for it, if any. */
    public static FileInput file(Input stored, @Nullable Codec ofHost) {
        return new FileInput(stored, ofHost);
    }

    /** What fetches one task's splits from object stores. The tasks of a scan that run in one JVM share a pace. */
    public static Fetcher fetcher(Options options, Pace pace, Fetcher.Task task) {
        return new Fetcher(options, pace, task);
    }

    /** The codec that the options ask for in the files that a host writes. */
    public static Optional<Compression> outputCodec(Options options) {
        return Compression.ofOutput("", options);
    }

    /** The stored bytes of a local file, which are mapped if they are many. */
    public static Input localFile(Path file) {
        return new LocalFile(file);
    }

    /** Throws {@link IllegalArgumentException} for a schema that cannot be read. */
    public static BatchReaderFactory fileReaders(ReadPlan plan, BadRecordFolder folder) {
        return new BatchReaderFactory(plan, folder);
    }

    /** Readers that set nothing aside, for a look at files that the job reads by other means. */
    public static BatchReaderFactory fileReaders(ReadPlan plan) {
        return new BatchReaderFactory(plan, null);
    }

    /** The name of the messages' source stands for the file of a bad record. */
    public static MessageReader messageReader(ReadPlan plan, BadRecordFolder folder, String source) {
        return new MessageReader(plan, folder, source);
    }

    /** Finds the values at some paths in one document at a time. */
    public static PathReader pathReader(List<List<Step>> paths) {
        return new PathReader(paths);
    }

    /** Adds messages to a summary. Their number among the inputs orders the fields. */
    public static MessageSummarizer messageSummarizer(Summary summary, int input) {
        return new MessageSummarizer(summary, input);
    }

    public static RowEncoder writer(Type type, Accessor values, Options options, Style style) {
        return new RowEncoder(type, values, options, style);
    }

    /** A type as Flink's DDL spells it. */
    public static String flinkDdl(Type type) {
        return FlinkDdl.type(type);
    }

    /** Infers one schema from whole inputs. */
    public static InferredSchema infer(List<Input> inputs, Options options) throws IOException {
        return Inference.infer(inputs, options);
    }

    /** The options with which to summarize records for a schema that is to {@linkplain Summary#grow grow} from this one. */
    public static Options forGrowing(Type.Struct start, Options options) {
        return options.with(Options.MODE, ReadPlan.modeFor(start, options))
                .with(Profile.OPTION, Profile.of(options).withTrait(Profile.Trait.GROWING_SCHEMA, true));
    }

    /** Appends to a schema the fields that whole inputs have and it lacks. */
    public static GrownSchema grow(Type.Struct start, List<Input> inputs, Options options) throws IOException {
        return Inference.summarize(inputs, forGrowing(start, options))
                .grow(start, inputs.stream().map(Input::name).toList(), false);
    }

    /** Adds a split to a summary, which merges with those of other tasks. The file's number orders its fields. */
    public static void summarize(Split split, int file, Summary summary) throws IOException {
        Inference.addTo(summary, split, file);
    }

    /** Whether {@code badRecordsPath} lets a job go on past a file that has failed so. */
    public static boolean goesOnPast(Exception failure, Options options) {
        return BadFiles.goesOnPast(failure, options);
    }

    /** What the file system or the codec threw, if the failure only adds the file's name to that. */
    public static Exception withoutFileName(Exception failure) {
        return failure instanceof FileFailure && failure.getCause() instanceof Exception cause ? cause : failure;
    }

    /** A type as Spark's DDL spells it. */
    public static String sparkDdl(Type type) {
        return SparkDdl.type(type);
    }

    public static Profile profileOf(Options options) {
        return Profile.of(options);
    }
}
