package io.github.simdjsonarrow.benchmarks.spark;

import static io.github.simdjsonarrow.benchmarks.data.Shape.FLAT;
import static io.github.simdjsonarrow.benchmarks.data.Shape.SMALL_FILE;
import static io.github.simdjsonarrow.benchmarks.data.Workloads.GH;
import static io.github.simdjsonarrow.benchmarks.data.Workloads.GH6;
import static io.github.simdjsonarrow.benchmarks.spark.Spark.BUILT_IN;
import static io.github.simdjsonarrow.benchmarks.spark.Spark.OURS;

import io.github.simdjsonarrow.benchmarks.Checksums;
import io.github.simdjsonarrow.benchmarks.Contender;
import io.github.simdjsonarrow.benchmarks.Contest;
import io.github.simdjsonarrow.benchmarks.Interface;
import io.github.simdjsonarrow.benchmarks.Scratch;
import io.github.simdjsonarrow.benchmarks.Settings;
import io.github.simdjsonarrow.benchmarks.Suite;
import io.github.simdjsonarrow.benchmarks.Target;
import io.github.simdjsonarrow.benchmarks.Work;
import io.github.simdjsonarrow.benchmarks.data.Shape;
import io.github.simdjsonarrow.benchmarks.data.Workload;
import io.github.simdjsonarrow.internal.ddl.SparkDdl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The cells of Spark. */
public final class SparkSuite {
    private static final int MANY_SCHEMAS = 30;
    private static final Target ANY_SHAPE = Target.goal(4);
    private static final Target NO_SLOWER = Target.goal(1);
    private static final Target NEAR_LOAD = new Target(0.85, 0.85);
    private static final Target NEAR_GIVEN_SCHEMA = new Target(0.95, 0.95);
    private static final Target FILTER_OR_WRITE = new Target(2.5, 3);
    private static final Map<String, Target> READ =
            Map.of(FLAT, new Target(6, 8), GH6, new Target(3, 4), SMALL_FILE, NO_SLOWER);
    private static final Map<String, Target> WRITE = Map.of(FLAT, FILTER_OR_WRITE, SMALL_FILE, NO_SLOWER);
    private static final Map<String, Target> INFER = Map.of(GH, new Target(5, 6), SMALL_FILE, NO_SLOWER);
    private static final Map<String, Target> INFER_AND_READ = Map.of(GH, new Target(3, 4), SMALL_FILE, NO_SLOWER);

    private final SparkSession spark;
    private final Settings settings;

    private SparkSuite(SparkSession spark, Settings settings) {
        this.settings = settings;
        this.spark = spark;
    }

    public static void main(String[] arguments) throws Exception {
        Settings settings = Settings.parse(arguments);
        try (Scratch scratch = new Scratch()) {
            new SparkSuite(Spark.start(settings.threads(), scratch), settings)
                    .suite()
                    .run(settings);
        }
    }

    private Suite suite() {
        List<Work> works = new ArrayList<>(List.of(
                Work.onEveryShape("read", this::read, FLAT, GH6),
                Work.on("aggregate", (workload, scratch) -> aggregate(workload)),
                Work.on("filter", (workload, scratch) -> filter(workload), FLAT),
                Work.onEveryShape("sql", this::sqlTable, FLAT),
                Work.onEveryShape("stream", this::stream, FLAT),
                Work.on("stream-stored", this::streamWithStoredSchema, FLAT, GH),
                Work.onEveryShape("write", this::write, FLAT).except(Shape.SMALL_FILES),
                Work.onEveryShape("infer", (workload, scratch) -> infer(workload), GH)
                        .except(Shape.SMALL_FILES),
                Work.onEveryShape("infer-read", this::inferAndRead, GH, SMALL_FILE),
                Work.on("many-schemas", (workload, scratch) -> manySchemas(), SMALL_FILE),
                Work.on("cold", (workload, scratch) -> cold(workload), SMALL_FILE)));
        works.addAll(new FunctionCells(spark).works());
        works.addAll(StoreCells.all(spark));
        return new Suite(Interface.SPARK, "Spark " + spark.version(), works);
    }

    private Contest read(Workload workload, Scratch scratch) {
        return versus(workload, READ, format -> query(format, () -> load(format, workload)))
                .against(replay(load(OURS, workload), scratch), Target.NONE);
    }

    /**
     * One pass over files whose schemas are new to a JVM that has seen as many others. The sides take turns, since Spark's
     * code generator is still getting faster.
     */
    private Contest manySchemas() throws Exception {
        List<Workload> all = settings.workloads().varied(2 * MANY_SCHEMAS);
        readInTurns(all.subList(0, MANY_SCHEMAS));
        List<Workload> files = all.subList(MANY_SCHEMAS, all.size());
        Map<String, Double> seconds = readInTurns(files);
        Function<String, Contender> side = format -> new Contender(
                format, () -> seconds.get(format), () -> SparkChecksums.of(load(format, files.get(0))), false);
        return Contest.of(files.stream().mapToLong(Workload::bytes).sum(), side.apply(OURS))
                .against(side.apply(BUILT_IN), NO_SLOWER);
    }

    /** Returns each format's seconds. */
    private Map<String, Double> readInTurns(List<Workload> files) throws Exception {
        Map<String, Double> seconds = new HashMap<>();
        for (Workload file : files) {
            for (String format : List.of(OURS, BUILT_IN)) {
                seconds.merge(format, Contender.secondsOf(() -> Spark.consume(load(format, file))), Double::sum);
            }
        }
        return seconds;
    }

    /** Consumes the values with aggregates, which cost less than rows do. It takes structs and scalars. */
    private Contest aggregate(Workload workload) {
        return versus(
                workload,
                READ,
                format -> query(format, () -> {
                    Dataset<Row> rows = load(format, workload);
                    return rows.selectExpr(maxima("", rows.schema()).toArray(String[]::new));
                }));
    }

    private static Stream<String> maxima(String parent, StructType struct) {
        return Arrays.stream(struct.fields()).flatMap(field -> {
            String path = parent + "`" + field.name().replace("`", "``") + "`";
            if (field.dataType() instanceof StructType inner) {
                return maxima(path + ".", inner);
            }
            boolean text = field.dataType().equals(DataTypes.StringType);
            return Stream.of("max(" + (text ? "octet_length(" + path + ")" : path) + ")");
        });
    }

    private Contest filter(Workload workload) {
        return versus(
                workload,
                Map.of(workload.shape(), FILTER_OR_WRITE),
                format -> query(format, () -> load(format, workload).where("`user` < 1000")));
    }

    private Contest sqlTable(Workload workload, Scratch scratch) {
        String location = workload.path().toString().replace("\\", "\\\\").replace("'", "\\'");
        spark.sql("CREATE TABLE input (%s) USING `%s` OPTIONS (mode '%s') LOCATION '%s'"
                .formatted(SparkDdl.of(workload.schema()), OURS, mode(workload), location));
        scratch.keep(() -> spark.sql("DROP TABLE input"));
        return versusLoad(workload, query(OURS, () -> spark.sql("SELECT * FROM input")));
    }

    private Contest stream(Workload workload, Scratch scratch) throws IOException {
        Dataset<Row> rows =
                streamReader(workload).schema(SparkDdl.of(workload.schema())).load(linkedFolder(workload, scratch));
        return versusLoad(workload, streaming(OURS, rows, scratch));
    }

    /** What it costs to watch for new keys where none comes. */
    private Contest streamWithStoredSchema(Workload workload, Scratch scratch) throws IOException {
        String folder = linkedFolder(workload, scratch);
        Dataset<Row> stored = streamReader(workload)
                .option("schemaLocation", scratch.vacant("schema").toString())
                .load(folder);
        Dataset<Row> given = streamReader(workload).schema(stored.schema()).load(folder);
        return Contest.of(workload.bytes(), streaming(OURS, stored, scratch))
                .against(streaming("our stream with a given schema", given, scratch), NEAR_GIVEN_SCHEMA);
    }

    private static String linkedFolder(Workload workload, Scratch scratch) throws IOException {
        Path folder = Files.createDirectory(scratch.vacant("input"));
        for (Path file : workload.files()) {
            Files.createSymbolicLink(folder.resolve(file.getFileName()), file);
        }
        return folder.toString();
    }

    private DataStreamReader streamReader(Workload workload) {
        return spark.readStream().format(OURS).option("mode", mode(workload));
    }

    private static Contender streaming(String name, Dataset<Row> rows, Scratch scratch) {
        Callable<Checksums> checksums = () -> {
            List<Checksums> batches = new ArrayList<>();
            VoidFunction2<Dataset<Row>, Long> collect = (batch, id) -> batches.add(SparkChecksums.of(batch));
            runStream(rows.writeStream().foreachBatch(collect), scratch);
            return batches.stream().reduce(Checksums::merge).orElseThrow();
        };
        return new Contender(name, () -> runStream(rows.writeStream().format("noop"), scratch), checksums, true);
    }

    /** Returns the seconds that its batches took, without starting the query or writing its checkpoint. */
    static double runStream(DataStreamWriter<Row> writer, Scratch scratch) throws Exception {
        StreamingQuery query = writer.trigger(Trigger.AvailableNow())
                .option("checkpointLocation", scratch.vacant("checkpoint").toString())
                .start();
        query.awaitTermination();
        return Arrays.stream(query.recentProgress())
                .mapToDouble(progress -> progress.durationMs().getOrDefault("addBatch", 0L) / 1e3)
                .sum();
    }

    private Contest write(Workload workload, Scratch scratch) throws IOException {
        String parquet = scratch.vacant("parquet").toString();
        Path output = scratch.vacant("output");
        load(OURS, workload).write().parquet(parquet);
        Dataset<Row> rows = spark.read().parquet(parquet);
        Target target = WRITE.getOrDefault(workload.shape(), Target.goal(FILTER_OR_WRITE.goal()));
        Contest contest = versus(workload, Map.of(workload.shape(), target), format -> {
            Callable<Double> run = () -> {
                String path = scratch.vacant("output").toString();
                return Contender.secondsOf(() -> rows.write().format(format).save(path));
            };
            return new Contender(format, run, () -> SparkChecksums.of(load(OURS, workload.at(output))), true);
        });
        Contender parquetAlone = Contender.timed(Contender.NO_JSON, () -> Spark.consume(rows), null);
        return contest.against(parquetAlone, Target.NONE);
    }

    private Contest infer(Workload workload) {
        return inferring(
                workload,
                INFER,
                format -> Contender.timed(
                        format,
                        () -> inferred(format, workload).schema(),
                        () -> SparkChecksums.of(inferred(format, workload))));
    }

    private Contest inferAndRead(Workload workload, Scratch scratch) {
        Contest contest =
                inferring(workload, INFER_AND_READ, format -> query(format, () -> inferred(format, workload)));
        return contest.peers().isEmpty()
                ? contest
                : contest.against(replay(inferred(OURS, workload), scratch), Target.NONE);
    }

    private static Contest cold(Workload workload) {
        return versus(workload, Map.of(workload.shape(), NO_SLOWER), format -> FirstQuery.of(format, workload.path()));
    }

    /** The built-in makes a column of every unique key, and would run out of memory. */
    private static Contest inferring(Workload workload, Map<String, Target> targets, Function<String, Contender> side) {
        return workload.is(Shape.UNIQUE_KEYS)
                ? Contest.of(workload.bytes(), side.apply(OURS))
                : versus(workload, targets, side);
    }

    private static Contest versus(Workload workload, Map<String, Target> targets, Function<String, Contender> side) {
        return Contest.of(workload.bytes(), side.apply(OURS))
                .against(side.apply(BUILT_IN), targets.getOrDefault(workload.shape(), ANY_SHAPE));
    }

    private Contest versusLoad(Workload workload, Contender ours) {
        return Contest.of(workload.bytes(), ours).against(query("our load", () -> load(OURS, workload)), NEAR_LOAD);
    }

    private static Contender replay(Dataset<Row> like, Scratch scratch) {
        Dataset<Row> rows = ReplaySource.like(like, scratch);
        return Contender.timed(Contender.NO_JSON, () -> Spark.consume(rows), null);
    }

    private static Contender query(String name, Supplier<Dataset<Row>> rows) {
        return Contender.timed(name, () -> Spark.consume(rows.get()), () -> SparkChecksums.of(rows.get()));
    }

    private Dataset<Row> load(String format, Workload workload) {
        return reader(format, workload)
                .schema(SparkDdl.of(workload.schema()))
                .load(workload.path().toString());
    }

    private Dataset<Row> inferred(String format, Workload workload) {
        return reader(format, workload).load(workload.path().toString());
    }

    private DataFrameReader reader(String format, Workload workload) {
        return spark.read().format(format).option("mode", mode(workload));
    }

    private static String mode(Workload workload) {
        return workload.is(Shape.BAD_LINES) ? "DROPMALFORMED" : "FAILFAST";
    }
}
