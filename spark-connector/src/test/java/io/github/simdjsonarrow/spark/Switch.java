package io.github.simdjsonarrow.spark;

import static io.github.simdjsonarrow.spark.Sparks.SPARK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.spark.types.Scala;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;

/** Runs a query with Spark's JSON functions and then with ours, and holds the two results to the same bytes. */
final class Switch {
    static final Map<String, String> ON = Map.of("spark.simdjsonArrow.functions.enabled", "true");

    private Switch() {}

    /** How many values our functions answered for, and how many they left to Spark. */
    record Counts(long answered, long fellBack) {
        void assertAllAnswered() {
            assertThat(fellBack).as("values left to Spark").isZero();
            assertThat(answered).as("values answered").isPositive();
        }
    }

    /** A table of one string column {@code v}, in which a text need not be UTF-8. */
    static Dataset<Row> column(List<byte[]> texts) {
        Dataset<Row> data = SPARK.createDataset(texts, Encoders.BINARY()).selectExpr("cast(value as string) as v");
        return SPARK.read().schema("v string").parquet(Sparks.write(data, "parquet", Map.of()));
    }

    static Dataset<Row> column(String... texts) {
        return column(Stream.of(texts)
                .map(text -> text == null ? null : text.getBytes(UTF_8))
                .toList());
    }

    static Counts assertSame(Supplier<Dataset<Row>> query) throws Exception {
        Dataset<Row> theirs = query.get();
        List<byte[]> expected = bytes(theirs);
        List<byte[]> actual = new ArrayList<>();
        Counts counts = count(() -> {
            Dataset<Row> ours = query.get();
            assertThat(ours.schema()).isEqualTo(theirs.schema());
            actual.addAll(bytes(ours));
        });
        assertThat(actual).hasSameSizeAs(expected);
        for (int row = 0; row < expected.size(); row++) {
            if (!Arrays.equals(actual.get(row), expected.get(row))) {
                assertThat(show(actual.get(row), theirs.schema())).isEqualTo(show(expected.get(row), theirs.schema()));
                assertThat(actual.get(row))
                        .as(show(expected.get(row), theirs.schema()))
                        .isEqualTo(expected.get(row));
            }
        }
        return counts;
    }

    /** Does the work with our functions on. */
    static Counts count(Sparks.Work work) throws Exception {
        AtomicLong answered = new AtomicLong();
        AtomicLong fellBack = new AtomicLong();
        Map<String, AtomicLong> totals =
                Map.of("simdjson-arrow: values answered", answered, "simdjson-arrow: values left to Spark", fellBack);
        SparkListener listener = new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd task) {
                Scala.toJava(task.taskInfo().accumulables()).stream()
                        .filter(count -> count.name().exists(totals::containsKey))
                        .forEach(count -> totals.get(count.name().get())
                                .addAndGet((Long) count.update().get()));
            }
        };
        SPARK.sparkContext().listenerBus().waitUntilEmpty();
        SPARK.sparkContext().addSparkListener(listener);
        try {
            Sparks.withSettings(ON, work);
            SPARK.sparkContext().listenerBus().waitUntilEmpty();
        } finally {
            SPARK.sparkContext().removeSparkListener(listener);
        }
        return new Counts(answered.get(), fellBack.get());
    }

    private static List<byte[]> bytes(Dataset<Row> query) {
        // As for a query's own actions, the tasks get the session's settings through the job's properties.
        Set<String> names =
                Scala.toJava(SPARK.conf().getAll()).asCaseSensitiveMap().keySet();
        List<String> settings =
                names.stream().filter(name -> name.startsWith("spark.sql.")).toList();
        settings.forEach(
                name -> SPARK.sparkContext().setLocalProperty(name, SPARK.conf().get(name)));
        try {
            return query.queryExecution()
                    .toRdd()
                    .toJavaRDD()
                    .map(row -> ((UnsafeRow) row).copy().getBytes())
                    .collect();
        } finally {
            settings.forEach(name -> SPARK.sparkContext().setLocalProperty(name, null));
        }
    }

    private static String show(byte[] bytes, StructType schema) {
        UnsafeRow row = new UnsafeRow(schema.size());
        row.pointTo(bytes, bytes.length);
        return String.valueOf(org.apache.spark.sql.catalyst.CatalystTypeConverters.convertToScala(row, schema));
    }
}
