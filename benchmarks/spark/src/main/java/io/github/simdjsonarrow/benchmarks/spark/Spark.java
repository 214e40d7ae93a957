package io.github.simdjsonarrow.benchmarks.spark;

import io.github.simdjsonarrow.benchmarks.Scratch;
import io.github.simdjsonarrow.spark.SimdjsonArrowExtensions;
import java.io.IOException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The embedded Spark of the benchmarks and the demo. */
final class Spark {
    static final String OURS = "simdjson-arrow";
    static final String BUILT_IN = "json";

    private Spark() {}

    /** Starts a quiet session on the loopback address, which ends with the scratch folder. */
    static SparkSession start(int threads, Scratch scratch) throws IOException {
        return scratch.keep(SparkSession.builder()
                .master("local[" + threads + "]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.extensions", SimdjsonArrowExtensions.class.getName())
                .config(Comet.settings())
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.warehouse.dir", scratch.vacant("warehouse").toString())
                .getOrCreate());
    }

    /** Makes Spark copy every value into a row, and then drop it. */
    static void consume(Dataset<Row> rows) {
        rows.write().format("noop").mode("overwrite").save();
    }
}
