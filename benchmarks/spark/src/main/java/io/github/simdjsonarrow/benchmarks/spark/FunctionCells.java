package io.github.simdjsonarrow.benchmarks.spark;

import static io.github.simdjsonarrow.benchmarks.data.Shape.FLAT;
import static io.github.simdjsonarrow.benchmarks.data.Workloads.GH;
import static io.github.simdjsonarrow.benchmarks.data.Workloads.GH6;
import static io.github.simdjsonarrow.benchmarks.spark.Spark.OURS;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.lit;

import io.github.simdjsonarrow.benchmarks.Contender;
import io.github.simdjsonarrow.benchmarks.Contest;
import io.github.simdjsonarrow.benchmarks.Scratch;
import io.github.simdjsonarrow.benchmarks.Target;
import io.github.simdjsonarrow.benchmarks.Work;
import io.github.simdjsonarrow.benchmarks.data.Shape;
import io.github.simdjsonarrow.benchmarks.data.Workload;
import io.github.simdjsonarrow.internal.ddl.SparkDdl;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The cells of JSON in a string column: one query with the extension's switch on and off. */
final class FunctionCells {
    private static final String SWITCH = "spark.simdjsonArrow.functions.enabled";
    private static final String BUILT_IN = "Spark";

    /** The address of a broker on which the Kafka cell may make and delete a topic. */
    private static final String BROKER = System.getProperty("kafka", "");

    private static final List<String> FLAT_PATHS = List.of("name", "user", "price", "tag");
    private static final List<String> GH_PATHS = List.of("type", "actor.login", "repo.name", "created_at");

    private final SparkSession spark;

    FunctionCells(SparkSession spark) {
        this.spark = spark;
    }

    List<Work> works() {
        String[] withBroker = BROKER.isEmpty() ? new String[0] : new String[] {FLAT, GH6};
        return List.of(
                Work.onEveryShape("from-json", this::fromJson, FLAT, GH6)
                        .except(Shape.GZIP, Shape.SMALL_FILE, Shape.SMALL_FILES),
                Work.on("one-path", (workload, scratch) -> paths(workload, scratch, 1, 5, 0), FLAT, GH),
                Work.on("four-paths", (workload, scratch) -> paths(workload, scratch, 4, 10, 5), FLAT, GH),
                Work.on("json-tuple", this::jsonTuple, FLAT),
                Work.on("parse-json", this::parseJson, FLAT),
                Work.on("to-json", this::toJson, FLAT),
                Work.on("malformed", this::malformed, FLAT),
                Work.on("kafka", this::kafka, withBroker));
    }

    private Contest fromJson(Workload workload, Scratch scratch) throws IOException {
        double goal = Map.of(FLAT, 5.0, GH6, 2.5).getOrDefault(workload.shape(), 2.0);
        return versus(workload, stored(lines(workload), scratch), texts -> parse(texts, workload), goal);
    }

    private Contest paths(Workload workload, Scratch scratch, int count, double onFlat, double onOthers)
            throws IOException {
        String[] calls = (workload.is(FLAT) ? FLAT_PATHS : GH_PATHS)
                .stream()
                        .limit(count)
                        .map("get_json_object(value, '$.%s')"::formatted)
                        .toArray(String[]::new);
        return select(workload, scratch, workload.is(FLAT) ? onFlat : onOthers, calls);
    }

    private Contest jsonTuple(Workload workload, Scratch scratch) throws IOException {
        return select(workload, scratch, 5, "json_tuple(value, '" + String.join("', '", FLAT_PATHS) + "')");
    }

    private Contest parseJson(Workload workload, Scratch scratch) throws IOException {
        return select(workload, scratch, 3, "parse_json(value)");
    }

    private Contest toJson(Workload workload, Scratch scratch) throws IOException {
        Dataset<Row> rows = stored(parse(lines(workload), workload).select("record.*"), scratch);
        return versus(workload, rows, all -> all.selectExpr("to_json(struct(*))"), 2);
    }

    /** Each line lacks its closing brace, so it is read to its end before it fails. */
    private Contest malformed(Workload workload, Scratch scratch) throws IOException {
        Dataset<Row> cut = stored(lines(workload).selectExpr("left(value, length(value) - 1) as value"), scratch);
        return versus(workload, cut, texts -> parse(texts, workload), 0.9);
    }

    /** A stream of one partition, from the broker to a sink, with the start of the query and its checkpoint. */
    private Contest kafka(Workload workload, Scratch scratch) throws Exception {
        String topic = "simdjson-arrow-benchmark-" + System.nanoTime();
        Admin admin = scratch.keep(Admin.create(Map.<String, Object>of("bootstrap.servers", BROKER)));
        admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
        scratch.keep(() -> admin.deleteTopics(List.of(topic)).all().get());
        Map<String, String> options = Map.of(
                "kafka.bootstrap.servers", BROKER, "topic", topic, "subscribe", topic, "startingOffsets", "earliest");
        lines(workload).write().format("kafka").options(options).save();
        Dataset<Row> texts =
                spark.readStream().format("kafka").options(options).load().selectExpr("string(value)");
        Dataset<Row> batch =
                spark.read().format("kafka").options(options).load().selectExpr("string(value)");
        Function<Dataset<Row>, Contender.Action> stream =
                rows -> () -> SparkSuite.runStream(rows.writeStream().format("noop"), scratch);
        Function<String, Contender> side =
                name -> side(name, stream.apply(parse(texts, workload)), () -> parse(batch, workload));
        return Contest.of(workload.bytes(), side.apply(OURS))
                .against(side.apply(BUILT_IN), Target.NONE)
                .against(Contender.timed(Contender.NO_JSON, stream.apply(texts), null), Target.NONE);
    }

    private Contest select(Workload workload, Scratch scratch, double goal, String... calls) throws IOException {
        return versus(workload, stored(lines(workload), scratch), texts -> texts.selectExpr(calls), goal);
    }

    private Contest versus(Workload workload, Dataset<Row> input, UnaryOperator<Dataset<Row>> query, double goal) {
        Function<String, Contender> side =
                name -> side(name, () -> Spark.consume(query.apply(input)), () -> query.apply(input));
        Contest contest =
                Contest.of(workload.bytes(), side.apply(OURS)).against(side.apply(BUILT_IN), Target.goal(goal));
        if (Comet.isPresent()) {
            contest = contest.against(side.apply(Comet.NAME), Target.goal(2));
        }
        return contest.against(Contender.timed(Contender.NO_JSON, () -> Spark.consume(input), null), Target.NONE);
    }

    private Contender side(String name, Contender.Action run, Supplier<Dataset<Row>> rows) {
        return new Contender(
                name,
                () -> as(name, () -> Contender.secondsOf(run)),
                () -> as(name, () -> SparkChecksums.of(rows.get())),
                true);
    }

    private <T> T as(String name, Callable<T> work) throws Exception {
        spark.conf().set(SWITCH, name.equals(OURS));
        spark.conf().set(Comet.ENABLED, name.equals(Comet.NAME));
        try {
            return work.call();
        } finally {
            spark.conf().set(SWITCH, true);
            spark.conf().set(Comet.ENABLED, false);
        }
    }

    private static Dataset<Row> parse(Dataset<Row> texts, Workload workload) {
        return texts.select(
                from_json(col("value"), lit(SparkDdl.of(workload.schema()))).as("record"));
    }

    private Dataset<Row> lines(Workload workload) {
        return spark.read().text(workload.path().toString());
    }

    /** Uncompressed Parquet with no dictionary, since a corpus file's lines repeat. */
    private Dataset<Row> stored(Dataset<Row> rows, Scratch scratch) throws IOException {
        String folder = scratch.vacant("parquet").toString();
        rows.write()
                .option("compression", "none")
                .option("parquet.enable.dictionary", false)
                .parquet(folder);
        return spark.read().parquet(folder);
    }
}
