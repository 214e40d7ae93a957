package io.github.simdjsonarrow.spark;

import static io.github.simdjsonarrow.spark.Sparks.OURS;
import static io.github.simdjsonarrow.spark.Sparks.SPARK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A stream whose schema grows, in processes that are killed. The properties {@code kills} and {@code seed} vary it. */
class KilledStreamIT {
    private static final int KILLS = Integer.getInteger("kills", 2);
    private static final int ROWS_IN_FILE = 20;

    /** A kill follows a change in one of these, so that it falls among the steps that must agree. */
    private static final List<String> WATCHED =
            List.of("schema/_schemas", "checkpoint/offsets", "table", "table/_spark_metadata", "checkpoint/commits");

    private final ObjectMapper jackson = new ObjectMapper();
    private final Random random = new Random(Long.getLong("seed", 1));
    private final Path folder = Sparks.folder();
    private final List<JsonNode> delivered = new ArrayList<>();

    /** The job, which starts again whenever it has stopped for new columns. */
    static final class Job {
        private Job() {}

        public static void main(String[] arguments) throws Exception {
            run(Path.of(arguments[0]));
        }

        static void run(Path folder) throws TimeoutException, StreamingQueryException {
            while (true) {
                try {
                    load(folder)
                            .writeStream()
                            .option(
                                    "checkpointLocation",
                                    folder.resolve("checkpoint").toString())
                            .trigger(Trigger.AvailableNow())
                            .start(folder.resolve("table").toString())
                            .awaitTermination();
                    return;
                } catch (StreamingQueryException e) {
                    if (!e.getMessage().contains("[NEW_COLUMNS]")) {
                        throw e;
                    }
                }
            }
        }

        static Dataset<Row> load(Path folder) {
            return SPARK.readStream()
                    .format(OURS)
                    .option("schemaLocation", folder.resolve("schema").toString())
                    .option("rescuedDataColumn", "rest")
                    .option("maxFilesPerTrigger", 2)
                    .load(folder.resolve("in").toString());
        }
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void hasEachRowOnceAndLosesNoValue() throws Exception {
        deliver(1);
        Job.load(folder);
        for (int kill = 0; kill < KILLS; kill++) {
            deliver(4);
            killAfterChangeIn(folder.resolve(WATCHED.get(kill == 0 ? 0 : random.nextInt(WATCHED.size()))));
        }
        Job.run(folder);

        Dataset<Row> table = SPARK.read()
                .option("mergeSchema", true)
                .parquet(folder.resolve("table").toString());
        assertThat(table.schema().catalogString())
                .contains("amount:bigint", "top1:string", "nested2:double", "listed3:boolean");
        List<JsonNode> stored = new ArrayList<>();
        for (String json : table.toJSON().collectAsList()) {
            ObjectNode row = (ObjectNode) jackson.readTree(json);
            JsonNode rest = row.remove("rest");
            if (rest != null) {
                ObjectNode rescued = (ObjectNode) jackson.readTree(rest.asText());
                assertThat(rescued.fieldNames()).toIterable().containsExactly("amount");
                row.setAll(rescued);
            }
            stored.add(row);
        }
        assertThat(stored).containsExactlyInAnyOrderElementsOf(delivered);
    }

    /** Each file's last record adds a key at the top, in a struct or in a list, or else changes a type. */
    private void deliver(int files) throws IOException {
        for (int count = 0; count < files; count++) {
            int file = delivered.size() / ROWS_IN_FILE;
            StringBuilder lines = new StringBuilder();
            for (int row = 1; row <= ROWS_IN_FILE; row++) {
                int news = row == ROWS_IN_FILE && file > 0 ? file % 4 : -1;
                String json = "{'id':%d,'amount':%s,'user':{'name':'n'%s},'items':[{'sku':1},{'sku':2%s}]%s}"
                        .formatted(
                                delivered.size(),
                                news == 0 ? "'many'" : row,
                                news == 2 ? ",'nested" + file + "':0.5" : "",
                                news == 3 ? ",'listed" + file + "':true" : "",
                                news == 1 ? ",'top" + file + "':'x'" : "")
                        .replace('\'', '"');
                delivered.add(jackson.readTree(json));
                lines.append("{\"top%d\":null,%s\n".formatted(file + 1, json.substring(1)));
            }
            Sparks.file(folder, "in/" + file + ".json", lines.toString().getBytes(UTF_8));
        }
    }

    private void killAfterChangeIn(Path watched) throws IOException, InterruptedException {
        Path log = folder.resolve("job.log");
        Set<String> before = namesIn(watched);
        Process job = Jvms.start(Job.class, log, folder.toString());
        try {
            while (job.isAlive() && namesIn(watched).equals(before)) {
                Thread.sleep(1);
            }
            // From a millisecond to half a second, with as many in each doubling.
            job.waitFor(1L << random.nextInt(10), TimeUnit.MILLISECONDS);
            assertThat(job.isAlive() || job.exitValue() == 0)
                    .as(Files.readString(log))
                    .isTrue();
        } finally {
            job.destroyForcibly().waitFor();
        }
    }

    private static Set<String> namesIn(Path folder) {
        String[] names = folder.toFile().list();
        return names == null ? Set.of() : Set.copyOf(List.of(names));
    }
}
