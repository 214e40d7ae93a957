package io.github.simdjsonarrow.spark.evolution;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.internal.connector.StoredSchema;
import io.github.simdjsonarrow.internal.infer.GrownSchema;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.spark.Jvms;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaStoreIT {
    private static final String STORED = "stored ";
    private static final int COLUMNS_BEFORE_KILL = 15;

    @TempDir
    Path folder;

    /** Adds one column after another, and prints each once it is stored. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] arguments) {
            SchemaStore store = new SchemaStore(arguments[0], new Configuration());
            for (int column = 0; column < 1000; column++) {
                String name = arguments[1] + column;
                store.update(current -> with(name, current));
                System.out.println(STORED + name + ";");
            }
        }
    }

    @Test
    void processesThatWriteAtOnceAndAreKilledLoseNoColumn() throws Exception {
        List<Path> logs = List.of(folder.resolve("a"), folder.resolve("b"));
        List<Process> writers = new ArrayList<>();
        try {
            for (Path log : logs) {
                writers.add(Jvms.start(
                        Writer.class, log, folder.toString(), log.getFileName().toString()));
            }
            for (int writer = 0; writer < logs.size(); writer++) {
                awaitStored(COLUMNS_BEFORE_KILL, writers.get(writer), logs.get(writer));
            }
        } finally {
            writers.forEach(writer -> writer.destroyForcibly().onExit().join());
        }

        List<Field> columns = new SchemaStore(folder.toString(), new Configuration())
                .update(current -> with("last", current))
                .fields();
        for (Path log : logs) {
            assertThat(columns).map(Field::name).containsAll(storedBy(log));
        }
        for (int version = 1; version <= columns.size(); version++) {
            byte[] json = Files.readAllBytes(folder.resolve("_schemas/%05d.json".formatted(version)));
            assertThat(StoredSchema.read(json).fields()).isEqualTo(columns.subList(0, version));
        }
    }

    /** Two writers seldom meet between Hadoop's look for a name and its rename, so this holds the gap open. */
    @Test
    void aWriterWaitsWhileAnotherProcessHasItsTurn() throws Exception {
        Path log = folder.resolve("log");
        SchemaStore store = new SchemaStore(folder.toString(), new Configuration());
        Process writer = Jvms.start(Writer.class, log, folder.toString(), "a");
        try {
            awaitStored(2, writer, log);
            Type.Struct held;
            try (FileChannel turn = FileChannel.open(folder.resolve("_schemas/.lock"), StandardOpenOption.WRITE)) {
                turn.lock();
                held = store.current();
                Thread.sleep(500);
                assertThat(store.current()).isEqualTo(held);
            }
            awaitStored(held.fields().size() + 1, writer, log);
        } finally {
            writer.destroyForcibly().onExit().join();
        }
    }

    private static void awaitStored(int columns, Process writer, Path log) throws Exception {
        while (storedBy(log).size() < columns) {
            assertThat(writer.isAlive()).as(Files.readString(log)).isTrue();
            Thread.sleep(10);
        }
    }

    private static GrownSchema with(String name, Type.Struct schema) {
        List<Field> fields = Stream.concat(schema.fields().stream(), Stream.of(new Field(name, Type.Scalar.INT64)))
                .distinct()
                .toList();
        return new GrownSchema(new Type.Struct(fields), List.of("/" + name), List.of());
    }

    private static List<String> storedBy(Path log) throws IOException {
        return Files.readAllLines(log).stream()
                .filter(line -> line.startsWith(STORED) && line.endsWith(";"))
                .map(line -> line.substring(STORED.length(), line.length() - 1))
                .toList();
    }
}
