package io.github.simdjsonarrow.spark.infer;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.fetch.Pace;
import io.github.simdjsonarrow.internal.infer.InferredSchema;
import io.github.simdjsonarrow.internal.infer.Summary;
import io.github.simdjsonarrow.spark.io.Failures;
import io.github.simdjsonarrow.spark.io.FilePart;
import io.github.simdjsonarrow.spark.io.Inputs;
import io.github.simdjsonarrow.spark.io.SharedConfiguration;
import io.github.simdjsonarrow.spark.io.TaskInputs;
import io.github.simdjsonarrow.spark.option.Settings;
import io.github.simdjsonarrow.spark.types.SparkTypes;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Infers a schema: a summary for each task's splits, merged in a tree, and one decision. */
public final class InferenceJob {
    private static final Logger LOG = LoggerFactory.getLogger(InferenceJob.class);

    /** The driver reads this much sooner than it could start a job. */
    private static final long MOST_BYTES_ON_DRIVER = 4 << 20;

    private static final int MOST_FILES_ON_DRIVER = 4;

    private InferenceJob() {}

    /** A range of a file. Its number, in the order of paths and offsets, says which key came first. */
    private record Piece(FilePart part, int number) implements Serializable {}

    /** What some files hold, and all else that deciding a schema from it takes. */
    public record Survey(Summary summary, List<String> files, boolean zonesAllTimestamps) {}

    /** The schema, or empty if there is no file to infer it from. */
    public static Optional<StructType> infer(Settings settings, List<FileStatus> listed) {
        Options options = settings.forReading();
        Optional<String> whole = settings.singleVariantColumn();
        if (whole.isPresent()) {
            return SparkTypes.variant().map(variant -> new StructType().add(whole.get(), variant));
        }
        if (listed.isEmpty()) {
            return Optional.empty();
        }
        Survey survey = survey(settings, options, listed);
        InferredSchema inferred = survey.summary().decide(survey.files(), survey.zonesAllTimestamps());
        explain(settings, inferred.explanation());
        return Optional.of(InferredTypes.toSpark(ReadPlan.withRescuedColumn(inferred.schema(), options), options));
    }

    /** Reads the files, with the options of the settings or ones made from them. */
    public static Survey survey(Settings settings, Options options, List<FileStatus> listed) {
        // Made here, so that a bad hint or forced type is refused before any task starts.
        Summary summary = new Summary(options);
        Configuration hadoop = settings.hadoop();
        Inputs inputs = new Inputs(hadoop);
        List<Piece[]> tasks = planTasks(listed, inputs, settings);
        if (tasks.isEmpty() || (tasks.size() <= MOST_FILES_ON_DRIVER && isSmall(listed, inputs))) {
            Piece[] all = tasks.stream().flatMap(Stream::of).toArray(Piece[]::new);
            summarize(all, summary, options, settings.fileOptions(), new TaskInputs(hadoop, options, new Pace()));
        } else {
            summary = runJob(tasks, options, settings, hadoop);
        }
        List<String> files = tasks.stream()
                .flatMap(Stream::of)
                .map(piece -> piece.part().path().toString())
                .toList();
        return new Survey(summary, files, !infersZonelessTimestamps(settings, options));
    }

    /** Logs the reasons for a schema, if the settings ask for them. */
    public static void explain(Settings settings, List<String> explanation) {
        if (settings.explainsSchema()) {
            LOG.warn("Why the inferred schema is what it is:\n{}", String.join("\n", explanation));
        }
    }

    /** Not with a pattern, since a column without a zone would then be read in another form than was tried. */
    public static boolean infersZonelessTimestamps(Settings settings, Options options) {
        return settings.conf().timestampType().equals(DataTypes.TimestampNTZType)
                && !options.isSet(Options.TIMESTAMP_FORMAT)
                && !options.isSet(Options.TIMESTAMP_NTZ_FORMAT);
    }

    private static boolean isSmall(List<FileStatus> files, Inputs inputs) {
        long total = 0;
        for (FileStatus file : files) {
            total += file.getLen();
            if (total > MOST_BYTES_ON_DRIVER || inputs.isCompressed(file.getPath())) {
                return false;
            }
        }
        return files.size() <= MOST_FILES_ON_DRIVER;
    }

    private static Summary runJob(List<Piece[]> tasks, Options options, Settings settings, Configuration hadoop) {
        SharedConfiguration shared = settings.broadcast(hadoop);
        FileSourceOptions tolerance = settings.fileOptions();
        int tasksInJvm = settings.context().isLocal()
                ? Math.min(tasks.size(), settings.context().defaultParallelism())
                : settings.context().getConf().getInt("spark.executor.cores", 1);
        byte[] merged = settings.context()
                .parallelize(tasks.stream().map(InferenceJob::pack).toList(), tasks.size())
                .map(task -> {
                    // Two tasks may each take a summary's usual share of the heap, and more must divide theirs.
                    Summary summary = new Summary(options, (tasksInJvm + 1) / 2);
                    summarize(
                            unpack(task, Piece[].class),
                            summary,
                            options,
                            tolerance,
                            new TaskInputs(shared.copy(), options, shared.pace()));
                    return pack(summary);
                })
                .treeReduce((one, other) -> pack(unpack(one, Summary.class).merge(unpack(other, Summary.class))));
        return unpack(merged, Summary.class);
    }

    /** Cuts large files and packs small ones, by the settings that Spark plans a scan with. */
    private static List<Piece[]> planTasks(List<FileStatus> listed, Inputs inputs, Settings settings) {
        List<FileStatus> files = new ArrayList<>(listed);
        files.sort(Comparator.comparing(file -> file.getPath().toString()));
        long openCost = settings.conf().filesOpenCostInBytes();
        long total = 0;
        for (FileStatus file : files) {
            total += file.getLen() + openCost;
        }
        long share = Math.max(openCost, total / settings.context().defaultParallelism());
        long taskBytes = Math.max(1, Math.min(settings.conf().filesMaxPartitionBytes(), share));
        List<Piece[]> tasks = new ArrayList<>();
        List<Piece> task = new ArrayList<>();
        long room = taskBytes;
        int number = 0;
        for (FileStatus file : files) {
            long length = file.getLen();
            long step = inputs.isSplittable(file.getPath()) ? taskBytes : length;
            for (long start = 0; start < length; start += step) {
                long size = Math.min(step, length - start);
                if (size > room && !task.isEmpty()) {
                    tasks.add(task.toArray(new Piece[0]));
                    task.clear();
                    room = taskBytes;
                }
                task.add(new Piece(FilePart.of(file, start, start + size), number++));
                room -= size + openCost;
            }
        }
        if (!task.isEmpty()) {
            tasks.add(task.toArray(new Piece[0]));
        }
        return tasks;
    }

    private static void summarize(
            Piece[] pieces, Summary summary, Options options, FileSourceOptions tolerance, TaskInputs inputs) {
        try (inputs) {
            inputs.sampleAt(options.get(Options.SAMPLING_RATIO));
            inputs.expect(Stream.of(pieces).map(Piece::part).toList());
            for (Piece piece : pieces) {
                summarize(piece, summary, options, tolerance, inputs);
            }
        }
    }

    private static void summarize(
            Piece piece, Summary summary, Options options, FileSourceOptions tolerance, TaskInputs inputs) {
        Path path = piece.part().path();
        try (TaskInputs.Range range = inputs.range(piece.part())) {
            Engine.summarize(range.split(), piece.number(), summary);
        } catch (NdjsonException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            if (!isIgnored(e, tolerance) && !Engine.goesOnPast(e, options)) {
                throw Failures.inFile(path.toString(), e);
            }
            LOG.warn("Inferring the schema without {}", Printable.of(path.toString()), e);
        }
    }

    private static boolean isIgnored(Exception failure, FileSourceOptions tolerance) {
        if (failure instanceof FileNotFoundException) {
            return tolerance.ignoreMissingFiles();
        }
        return tolerance.ignoreCorruptFiles() && Failures.isDamage(failure);
    }

    /** Data travels as bytes, because the job's serializer may be Kryo, which knows neither records nor summaries. */
    private static byte[] pack(Serializable value) {
        return Utils.serialize(value);
    }

    private static <T> T unpack(byte[] bytes, Class<T> type) {
        return type.cast(Utils.deserialize(bytes, InferenceJob.class.getClassLoader()));
    }
}
