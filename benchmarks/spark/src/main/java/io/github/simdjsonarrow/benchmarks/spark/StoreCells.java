package io.github.simdjsonarrow.benchmarks.spark;

import static io.github.simdjsonarrow.benchmarks.data.Shape.FLAT;
import static io.github.simdjsonarrow.benchmarks.data.Workloads.GH6;
import static io.github.simdjsonarrow.benchmarks.spark.Spark.BUILT_IN;
import static io.github.simdjsonarrow.benchmarks.spark.Spark.OURS;

import io.github.simdjsonarrow.benchmarks.Contender;
import io.github.simdjsonarrow.benchmarks.Contest;
import io.github.simdjsonarrow.benchmarks.Scratch;
import io.github.simdjsonarrow.benchmarks.StoredWorkload;
import io.github.simdjsonarrow.benchmarks.Target;
import io.github.simdjsonarrow.benchmarks.Work;
import io.github.simdjsonarrow.benchmarks.data.Workload;
import io.github.simdjsonarrow.internal.ddl.SparkDdl;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The cells that read from the simulated object store, through s3a with one type of stream. */
record StoreCells(SparkSession spark, String stream) {
    static List<Work> all(SparkSession spark) {
        return Stream.of("classic", "analytics")
                .flatMap(stream -> new StoreCells(spark, stream).works())
                .toList();
    }

    private Stream<Work> works() {
        String name = "s3-" + stream;
        return Stream.of(
                Work.on(name, (one, scratch) -> read(one, true, goal(6, one.is(GH6) ? 2 : 4), scratch), FLAT, GH6),
                Work.on(
                        name + "-gzip",
                        (one, scratch) -> read(StoredWorkload.inLargeFiles(one), true, goal(2.5, 1), scratch),
                        GH6),
                Work.on(
                        name + "-small",
                        (one, scratch) -> read(StoredWorkload.inSmallFiles(one), true, goal(12, 1), scratch),
                        FLAT),
                Work.on(
                        name + "-small-infer",
                        (one, scratch) -> read(StoredWorkload.inSmallFiles(one), false, goal(12, 1), scratch),
                        FLAT));
    }

    /** The analytics stream fetches ahead for the built-in too. */
    private Target goal(double onClassic, double onAnalytics) {
        return Target.goal(stream.equals("classic") ? onClassic : onAnalytics);
    }

    /** Listing is timed, and opening the file system is not. The built-in's checksums are of the local files. */
    private Contest read(Workload workload, boolean hasSchema, Target target, Scratch scratch) throws IOException {
        StoredWorkload stored = new StoredWorkload(workload, scratch);
        Configuration hadoop = spark.sparkContext().hadoopConfiguration();
        stored.s3aSettings().forEach(hadoop::set);
        hadoop.set("fs.s3a.input.stream.type", stream);
        scratch.keep(FileSystem.get(URI.create(stored.bucket()), hadoop));
        BiFunction<String, String, Dataset<Row>> load = (format, path) -> {
            DataFrameReader reader = spark.read().format(format).option("mode", "FAILFAST");
            return (hasSchema ? reader.schema(SparkDdl.of(workload.schema())) : reader).load(path);
        };
        Function<String, Contender> side = format -> new Contender(
                format,
                () -> {
                    String path = stored.freshPath();
                    return Contender.secondsOf(() -> Spark.consume(load.apply(format, path)));
                },
                () -> SparkChecksums.of(load.apply(
                        format,
                        format.equals(OURS)
                                ? stored.freshPath()
                                : workload.path().toString())),
                true);
        return Contest.of(workload.bytes(), side.apply(OURS)).against(side.apply(BUILT_IN), target);
    }
}
