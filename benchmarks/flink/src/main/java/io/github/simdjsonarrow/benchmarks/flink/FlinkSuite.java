package io.github.simdjsonarrow.benchmarks.flink;

import static io.github.simdjsonarrow.benchmarks.data.Shape.FLAT;
import static io.github.simdjsonarrow.benchmarks.data.Workloads.GH6;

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
import io.github.simdjsonarrow.flink.datastream.NdjsonFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.flink.formats.json.JsonDeserializationSchema;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.data.RowData;

/** The cells of Flink. It has none that infers, since flink-json cannot and ours is the Java API's call. */
public final class FlinkSuite {
    private static final Map<String, Target> READ = Map.of(FLAT, new Target(5, 6), GH6, new Target(4, 5));
    private static final Target STREAM_OR_WRITE = new Target(2.5, 2.5);
    private static final Target MESSAGE = new Target(2.5, 3);
    private static final Target CHANGES_READ = new Target(3, 3);
    private static final Target OBJECTS = new Target(2, 2);
    private static final Target TWO_SLOTS = new Target(1.7, 1.85);
    private static final Target NO_SLOWER = Target.goal(1);
    /** Flat in other files gives the same messages, and flink-json has no VARIANT. */
    private static final String[] NOT_AS_MESSAGES = {Shape.GZIP, Shape.SMALL_FILE, Shape.SMALL_FILES, Shape.VARIANT};

    private interface Side {
        Contender of(Format format) throws Exception;
    }

    private FlinkSuite() {}

    public static void main(String[] arguments) throws Exception {
        Settings settings = Settings.parse(arguments);
        try (Cluster cluster = new Cluster(Math.max(2, settings.threads()))) {
            suite(cluster, settings.threads()).run(settings);
        }
        // Flink's file source now and then leaves a fetcher thread waiting for good, which would keep the JVM alive.
        System.exit(0);
    }

    private static Suite suite(Cluster cluster, int slots) throws IOException {
        Flink batch = cluster.batch(slots);
        Flink streaming = cluster.streaming(slots);
        List<Work> works = new ArrayList<>(List.of(
                Work.onEveryShape("read", (workload, scratch) -> readBesideFloor(batch, workload), FLAT, GH6),
                Work.onEveryShape("stream", (workload, scratch) -> read(streaming, workload, STREAM_OR_WRITE), FLAT)
                        .except(Shape.SMALL_FILES),
                Work.on("two-slots", (workload, scratch) -> twoSlots(cluster, workload), FLAT, GH6),
                Work.onEveryShape("write", (workload, scratch) -> write(batch, workload, scratch), FLAT)
                        .except(Shape.SMALL_FILES),
                Work.on("stream-write", (workload, scratch) -> write(streaming, workload, scratch)),
                Work.onEveryShape("kafka-read", (workload, scratch) -> decode(workload), FLAT)
                        .except(NOT_AS_MESSAGES),
                Work.onEveryShape("kafka-write", (workload, scratch) -> encode(workload), FLAT)
                        .except(NOT_AS_MESSAGES),
                Work.on("pojo-read", (workload, scratch) -> decodeObjects(workload), FLAT)));
        for (Tool tool : Tool.values()) {
            works.addAll(changeLog(tool, streaming));
        }
        String version = TableEnvironment.class.getPackage().getImplementationVersion();
        return new Suite(
                Interface.FLINK,
                "Flink " + version,
                Stream.concat(works.stream(), StoreCells.all(batch).stream()).toList());
    }

    private static List<Work> changeLog(Tool tool, Flink flink) {
        Work.Setup readMessages = (flat, scratch) -> {
            Workload log = tool.log(flat, scratch.vacant("log"));
            Messages messages = new Messages(log);
            return versus(log, CHANGES_READ, plain -> messages.decoding(tool.format(plain)));
        };
        Work.Setup readFile = (flat, scratch) -> {
            Workload log = tool.log(flat, scratch.vacant("log"));
            return versus(
                    log,
                    CHANGES_READ,
                    plain -> flink.reading(
                            tool.format(plain).identifier(),
                            log,
                            tool.format(plain).files(log)));
        };
        Work.Setup writeMessages = (flat, scratch) -> {
            Workload log = tool.log(flat, scratch.vacant("log"));
            Messages messages = new Messages(log);
            List<RowData> rows = messages.rows(tool.format(Format.OURS));
            return versus(log, STREAM_OR_WRITE, plain -> messages.encoding(tool.format(plain), rows));
        };
        Work.Setup writeFile = (flat, scratch) -> write(flink, flat, scratch, tool::format);
        List<Work> works = List.of(
                Work.on(tool.title() + "-kafka-read", readMessages, FLAT),
                Work.on(tool.title() + "-file-read", readFile, FLAT),
                Work.on(tool.title() + "-kafka-write", writeMessages, FLAT),
                Work.on(tool.title() + "-file-write", writeFile));
        // No format writes a schema.
        return tool == Tool.DEBEZIUM_SCHEMA ? works.subList(0, 2) : works;
    }

    private static Contest decodeObjects(Workload workload) throws Exception {
        Messages messages = new Messages(workload);
        return Contest.of(
                        workload.bytes(),
                        messages.decodingObjects(
                                Format.OURS.identifier(),
                                NdjsonFormat.of(FlatEvent.class).deserializer()))
                .against(
                        messages.decodingObjects(
                                "JsonDeserializationSchema", new JsonDeserializationSchema<>(FlatEvent.class)),
                        OBJECTS);
    }

    private static Contest readBesideFloor(Flink flink, Workload workload) throws Exception {
        List<RowData> rows = new Messages(workload).rows(Format.OURS);
        Callable<Double> replay = () -> flink.write(rows, workload, MeasuringSink.options(false));
        return read(flink, workload, READ.getOrDefault(workload.shape(), Target.goal(4)))
                .against(new Contender(Contender.NO_JSON, replay, null, true), Target.NONE);
    }

    private static Contest read(Flink flink, Workload workload, Target target) throws Exception {
        return versus(workload, target, format -> flink.reading(format.identifier(), workload, format.files(workload)));
    }

    /** A slot has a thread that decodes and one that emits, so on a machine of two cores one slot already uses both. */
    private static Contest twoSlots(Cluster cluster, Workload workload) {
        Map<String, String> splitting = Map.of(
                "connector", Format.OURS.identifier(), "path", workload.path().toString());
        Contender oneSlot = cluster.batch(1).reading("ours on one slot", workload, splitting);
        return Contest.of(workload.bytes(), cluster.batch(2).reading(Format.OURS.identifier(), workload, splitting))
                .against(oneSlot, TWO_SLOTS)
                .against(OneCore.confine(oneSlot), TWO_SLOTS);
    }

    private static Contest write(Flink flink, Workload workload, Scratch scratch) throws Exception {
        return write(flink, workload, scratch, plain -> plain);
    }

    private static Contest write(Flink flink, Workload workload, Scratch scratch, UnaryOperator<Format> variant)
            throws Exception {
        List<RowData> rows = new Messages(workload).rows(Format.OURS);
        Workload written = workload.at(scratch.vacant("output"));
        Contender readBack =
                flink.reading("written", written, variant.apply(Format.OURS).files(written));
        return versus(workload, STREAM_OR_WRITE, plain -> {
            Format format = variant.apply(plain);
            Callable<Double> run =
                    () -> flink.write(rows, workload, format.files(workload.at(scratch.vacant("output"))));
            return new Contender(format.identifier(), run, readBack.checksums(), true);
        });
    }

    private static Contest decode(Workload workload) throws Exception {
        return versus(workload, MESSAGE, new Messages(workload)::decoding);
    }

    private static Contest encode(Workload workload) throws Exception {
        Messages messages = new Messages(workload);
        List<RowData> rows = messages.rows(Format.OURS);
        return versus(workload, MESSAGE, format -> messages.encoding(format, rows));
    }

    private static Contest versus(Workload workload, Target target, Side side) throws Exception {
        return Contest.of(workload.bytes(), side.of(Format.OURS))
                .against(side.of(Format.BUILT_IN), workload.is(Shape.SMALL_FILE) ? NO_SLOWER : target);
    }
}
