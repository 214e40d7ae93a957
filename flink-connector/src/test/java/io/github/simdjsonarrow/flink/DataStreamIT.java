package io.github.simdjsonarrow.flink;

import static io.github.simdjsonarrow.flink.DirectTable.deserialize;
import static io.github.simdjsonarrow.flink.SharedBroker.BROKER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.simdjsonarrow.flink.Broker.Message;
import io.github.simdjsonarrow.flink.datastream.NdjsonFormat;
import java.io.File;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.formats.json.JsonDeserializationSchema;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonAlias;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonCreator;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonProperty;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The DataStream API, beside Flink's {@code JsonDeserializationSchema}. */
public class DataStreamIT {
    private static final DataType ROW = DataTypes.ROW(
            DataTypes.FIELD("id", DataTypes.BIGINT()), DataTypes.FIELD("tags", DataTypes.ARRAY(DataTypes.STRING())));

    public record Item(
            @JsonProperty("code") String sku,
            int count,
            @DataTypeHint("DECIMAL(6,2)") BigDecimal price) {}

    public static class Place {
        public String city = "unknown";
        public short floor;
    }

    @JsonIgnoreProperties(ignoreUnknown = true)
    public static class Order {
        @JsonProperty("order_id")
        public long id;

        public String status = "new";
        public Double weight;
        public Instant placed;
        public LocalDate due;
        public LocalDateTime packed;
        public byte[] seal;
        public float[] scores;
        public List<Item> items = List.of();
        public Map<String, Place> places;
        private boolean eGift;

        // Jackson's name for it is egift.
        public boolean isEGift() {
            return eGift;
        }

        public void setEGift(boolean gift) {
            eGift = gift;
        }
    }

    public static class Stamped {
        public long created = System.currentTimeMillis();
    }

    public static class Swapped {
        public String name;
        public String city;

        public Swapped() {}

        public Swapped(String first, String second) {
            name = first;
            city = second;
        }
    }

    public static class Created {
        public final long id;

        @JsonCreator
        public Created(@JsonProperty("order_id") long id) {
            this.id = id;
        }
    }

    public record Secret(
            @JsonProperty(access = JsonProperty.Access.WRITE_ONLY)
            String password) {}

    public record Aliased(@JsonAlias("b") String a) {}

    public record Timed(Duration delay) {}

    public record Unscaled(BigDecimal amount) {}

    public record Enumerated(TimeUnit unit) {}

    @TempDir
    Path folder;

    @Tag(Sql.EVERY_VERSION)
    @Test
    void readsObjectsAsJacksonDoesAndWritesWhatItReadsBack() throws Exception {
        String[] messages = {
            "{'order_id':1,'status':'sent','weight':1.5,'placed':'2026-03-01T10:00:00.123456789+02:00','due':'2026-03-02',"
                    + "'packed':'2026-03-01T11:00:00','seal':'AQI=','scores':[0.5,2],'egift':true,'other':[1],"
                    + "'items':[{'code':'é','count':2,'price':9.95},{'code':null}],'places':{'to':{'floor':3},'from':{'city':null}}}",
            "{}",
            "{'status':null,'items':null}"
        };
        NdjsonFormat<Order> format = NdjsonFormat.of(Order.class);
        JsonDeserializationSchema<Order> jackson = new JsonDeserializationSchema<>(Order.class);
        List<Order> expected = deserialize(jackson, messages);
        assertThat(deserialize(format.deserializer(), messages))
                .usingRecursiveComparison()
                .isEqualTo(expected);
        assertThat(format.deserializer().getProducedType()).isEqualTo(jackson.getProducedType());

        var serializer = InstantiationUtil.clone(format.serializer());
        String[] written = expected.stream()
                .map(order -> new String(serializer.serialize(order), UTF_8))
                .toArray(String[]::new);
        assertThat(deserialize(jackson, written)).usingRecursiveComparison().isEqualTo(expected);
    }

    @Test
    void takesTheOptionsOfTheFormat() throws Exception {
        NdjsonFormat<Item> items = NdjsonFormat.of(Item.class);
        String[] messages = {"{'count':'x'}", null, "[{'count':1},{'count':2}]"};
        assertThatThrownBy(() -> deserialize(items.deserializer(), messages)).hasMessageContaining("field /count");
        assertThat(deserialize(items.with("bad-records-path", folder.toString()).deserializer(), messages))
                .containsExactly(new Item(null, 1, null), new Item(null, 2, null));
        assertThat(Sql.lines(folder)).singleElement().asString().contains(Item.class.getName());
        assertThat(items.with("write-nulls", "false").serializer().serialize(new Item(null, 1, null)))
                .asString(UTF_8)
                .isEqualTo("{\"count\":1}");
        assertThatThrownBy(() -> items.with("modes", "x")).hasMessageContaining("unknown");
        assertThatThrownBy(() -> items.with("compression", "gzip").encoder()).hasMessageContaining("bulkWriter");
    }

    @Test
    void refusesWhatItWouldReadDifferently() {
        Map.of(
                        Swapped.class,
                        "names of the fields",
                        Created.class,
                        "'order_id'",
                        Secret.class,
                        "@JsonProperty",
                        Aliased.class,
                        "@JsonAlias",
                        Timed.class,
                        "java.time.Duration",
                        Unscaled.class,
                        "precision and scale",
                        Enumerated.class,
                        "TimeUnit",
                        String.class,
                        "a POJO, a record or a row")
                .forEach((type, words) -> assertThatThrownBy(() -> NdjsonFormat.of(type))
                        .isInstanceOf(ValidationException.class)
                        .hasStackTraceContaining(words));
        assertThatThrownBy(() -> deserialize(NdjsonFormat.of(Stamped.class).deserializer(), "{}"))
                .hasMessageContainingAll("no value", "/created");
    }

    @Tag(Sql.EVERY_VERSION)
    @Test
    void copiesFilesAsRowsRowDataAndRecords() throws Exception {
        String[] lines = IntStream.range(0, 500)
                .mapToObj("{\"id\":%d,\"tags\":[\"a long enough tag %1$d\",null]}"::formatted)
                .toArray(String[]::new);
        Path input = Sql.write(folder.resolve("input"), lines);
        Configuration configuration = new Sql(Sql.Mode.BATCH).tables.getConfig().getConfiguration();
        StreamExecutionEnvironment job = new StreamExecutionEnvironment(configuration);
        copy(job, NdjsonFormat.ofRow(ROW), input, "row");
        copy(job, NdjsonFormat.ofRowData(ROW), input, "row-data");
        copy(job, NdjsonFormat.of(Tagged.class), input, "record");
        job.executeAsync().getJobExecutionResult().get();
        for (String name : List.of("row", "row-data", "record")) {
            assertThat(Sql.lines(folder.resolve(name))).containsExactly(lines);
            Path compressed = Sql.parts(folder.resolve(name + "-gzip")).get(0);
            assertThat(Files.readAllBytes(compressed)).isEqualTo(Sql.gzip(String.join("\n", lines) + "\n"));
        }
        Row row = deserialize(NdjsonFormat.ofRow(ROW).deserializer(), lines[7]).get(0);
        assertThat(row.getField("id")).isEqualTo(7L);
    }

    @SuppressWarnings("ArrayRecordComponent") // Flink 1.20 copies a list with Kryo, which needs JVM flags.
    public record Tagged(long id, String[] tags) {}

    /** In a JVM of its own, whose class path has no planner and no flink-json. */
    @Test
    void theManualsProgramRuns() throws Exception {
        Manual manual = new Manual("flink-datastream.md");
        List<String> orders = manual.blocks("json").get(0).lines().toList();
        BROKER.send(
                "stream-orders",
                orders.stream().map(line -> new Message(null, line)).toArray(Message[]::new));
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.matches(".*flink-(table-planner|json).*"))
                .collect(Collectors.joining(File.pathSeparator));
        assertThat(System.getProperty("java.class.path")).contains("flink-table-planner");
        Path source = Files.writeString(
                folder.resolve("Orders.java"),
                manual.blocks("java")
                        .get(0)
                        .replace("localhost:9092", BROKER.address)
                        .replace("\"orders\"", "\"stream-orders\"")
                        .replace("/data", folder.toString()));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "--release", "17", "-cp", classPath, source.toString()))
                .isZero();
        Files.writeString(
                folder.resolve("arguments"), "-cp \"" + folder + File.pathSeparator + classPath + "\" Orders");
        Path log = folder.resolve("log");
        Process program = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "@" + folder.resolve("arguments"))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(program.waitFor(5, TimeUnit.MINUTES) ? program.exitValue() : -1)
                    .as(() -> "the program's exit status, after: "
                            + org.assertj.core.util.Files.contentOf(log.toFile(), UTF_8))
                    .isZero();
        } finally {
            program.destroyForcibly();
        }
        assertThat(BROKER.messages("large-orders"))
                .extracting(Message::value)
                .containsExactlyElementsOf(manual.blocks("json").get(1).lines().toList());
    }

    private <T> void copy(StreamExecutionEnvironment job, NdjsonFormat<T> format, Path input, String name) {
        var elements = job.fromSource(
                FileSource.forBulkFileFormat(format.with("block-size", "1k").fileFormat(), flink(input))
                        .build(),
                WatermarkStrategy.noWatermarks(),
                name);
        elements.sinkTo(FileSink.forRowFormat(flink(folder.resolve(name)), format.encoder())
                .build());
        elements.sinkTo(FileSink.forBulkFormat(
                        flink(folder.resolve(name + "-gzip")),
                        format.with("compression", "gzip").bulkWriter())
                .build());
    }

    private static org.apache.flink.core.fs.Path flink(Path path) {
        return new org.apache.flink.core.fs.Path(path.toUri());
    }
}
