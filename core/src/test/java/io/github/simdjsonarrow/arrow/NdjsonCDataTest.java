package io.github.simdjsonarrow.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.c.Data;
import org.apache.arrow.c.NativeUtil;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class NdjsonCDataTest {
    private static final Options OPTIONS = Options.defaults().with(Options.BLOCK_SIZE, 4096);
    private static final String DDL = "id bigint, name string, tags array<int>, at struct<x: double>";
    private static final String ROWS = IntStream.range(0, 5_000)
            .mapToObj(row -> "{\"id\":%d,\"name\":\"é%<d\",\"tags\":[%<d,null],\"at\":{\"x\":0.5}}\n".formatted(row))
            .collect(joining());

    /** Closing it fails the test if memory has leaked. */
    @AutoClose
    private final BufferAllocator allocator = new RootAllocator();

    private final WriteBuffer json = new WriteBuffer();

    @Test
    void duckDbConsumesWhatWeRead() throws Exception {
        assertThat(
                        query(
                                ROWS,
                                "select (count(*), sum(id), max(name), sum(tags[1]), count(tags[2]), sum(\"at\".x))::text from t"))
                .isEqualTo("(5000, 12497500, é999, 12497500, 0, 2500.0)");
    }

    @Test
    void aConsumerMayStopEarly() throws Exception {
        assertThat(query(ROWS, "select name from t limit 1")).isEqualTo("é0");
    }

    @Test
    void anErrorInMidStreamReachesDuckDbWithItsMessage() {
        assertThatThrownBy(() -> query(ROWS + "{\"id\":\"x\"}\n" + ROWS, "select sum(id) from t"))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("expected a 64-bit signed integer, found a string (row 5000, field /id)")
                .hasMessageNotContaining("io.github");
    }

    @Test
    void weWriteWhatDuckDbProduces() throws Exception {
        writeResult(
                "select i id, 'é' || i \"name\", [i::int, null] tags, {x: 0.5::double} \"at\" from range(5000) t(i)");
        assertThat(json).hasToString(ROWS);
        json.clear();
        writeResult("""
                select 1.50::decimal(9, 2) d, date '2024-02-29' dt, map {'k': 1} m, 'b'::enum('a', 'b') e,
                    [1, 2]::int[2] f, 'hi'::blob b, 18446744073709551615::ubigint u""");
        assertThat(json).hasToString("""
                {"d":1.50,"dt":"2024-02-29","m":{"k":1},"e":"b","f":[1,2],"b":"aGk=","u":18446744073709551615}
                """);
    }

    @Test
    void aTypeThatCannotBeWrittenReleasesTheStream() {
        assertThatThrownBy(() -> writeResult("select union_value(n := 1) u"))
                .isInstanceOf(NdjsonException.class)
                .hasMessageContaining("cannot be written as JSON");
    }

    @Test
    void aProducerThatFailsAddsNothingToTheBuffer() {
        try (ArrowArrayStream stream = export(ROWS + "{")) {
            assertThatThrownBy(() -> NdjsonCData.write(stream, NdjsonWriter.to(json, OPTIONS)))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("row 5000");
        }
        assertThat(json.size()).isZero();
    }

    @ParameterizedTest
    @MethodSource("io.github.simdjsonarrow.arrow.WriteSamples#fields")
    void offsetsAreHonoured(Field field) throws IOException {
        try (VectorSchemaRoot root = VectorSchemaRoot.create(new Schema(List.of(field)), allocator)) {
            root.allocateNew();
            WriteSamples samples = new WriteSamples();
            IntStream.range(0, 100).forEach(row -> samples.put(root.getVector(0), row));
            root.setRowCount(100);
            NdjsonWriter.to(json, OPTIONS).write(root);
            List<String> lines = json.toString().lines().toList();

            assertThat(writeSliced(root, batch -> {})).isEqualTo(lines);
            assertThat(writeSliced(root, batch -> slice(batch, 11, 70))).isEqualTo(lines.subList(11, 81));
            assertThat(writeSliced(root, batch -> {
                        slice(batch, 2, 30);
                        slice(ArrowArray.wrap(NativeUtil.toJavaArray(batch.snapshot().children, 1)[0]), 13, 50);
                    }))
                    .isEqualTo(lines.subList(15, 45));
        }
    }

    private List<String> writeSliced(VectorSchemaRoot root, Consumer<ArrowArray> slicer) throws IOException {
        json.clear();
        try (ArrowSchema schema = ArrowSchema.allocateNew(allocator);
                ArrowArray batch = ArrowArray.allocateNew(allocator)) {
            Data.exportVectorSchemaRoot(allocator, root, null, batch, schema);
            slicer.accept(batch);
            NdjsonCData.write(schema, batch, NdjsonWriter.to(json, OPTIONS));
        }
        return json.toString().lines().toList();
    }

    /** Slices as Arrow C++ does, which leaves the buffers alone and the count of nulls unknown. */
    private static void slice(ArrowArray array, int offset, int length) {
        ArrowArray.Snapshot header = array.snapshot();
        header.offset = offset;
        header.length = length;
        header.null_count = header.null_count == 0 ? 0 : -1;
        array.save(header);
    }

    private ArrowArrayStream export(String text) {
        ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator);
        Input input = Input.of(text.getBytes(UTF_8));
        NdjsonCData.export(
                Ndjson.read(input, Ndjson.schema(DDL), allocator, OPTIONS.with(Options.THREADS, 2)), allocator, stream);
        return stream;
    }

    private String query(String text, String sql) throws SQLException {
        try (ArrowArrayStream stream = export(text);
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            duckDb.unwrap(DuckDBConnection.class).registerArrowStream("t", stream);
            try (ResultSet result = statement.executeQuery(sql)) {
                assertThat(result.next()).isTrue();
                return result.getString(1);
            }
        }
    }

    /** The driver shows its stream only as a reader, so that is exported again. */
    private void writeResult(String sql) throws SQLException, IOException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql);
                ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
            Object reader = result.unwrap(DuckDBResultSet.class).arrowExportStream(allocator, 700);
            Data.exportArrayStream(allocator, (ArrowReader) reader, stream);
            NdjsonCData.write(stream, NdjsonWriter.to(json, OPTIONS));
        }
    }
}
