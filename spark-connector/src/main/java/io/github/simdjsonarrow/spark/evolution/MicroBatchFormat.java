package io.github.simdjsonarrow.spark.evolution;

import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.spark.NdjsonFileFormat;
import io.github.simdjsonarrow.spark.option.Settings;
import io.github.simdjsonarrow.spark.read.FileIterators;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The format of a stream with a stored schema. Spark makes one for each micro-batch, by the name of this class. */
public final class MicroBatchFormat extends NdjsonFileFormat {
    private static final long serialVersionUID = 1L;

    private transient @Nullable MicroBatch batch;

    void serve(MicroBatch batch) {
        this.batch = batch;
    }

    @Override
    protected ReadPlan readPlan(Settings settings, StructType table, StructType wanted, List<Filter> filters) {
        return Objects.requireNonNull(batch).readPlan(settings, wanted, filters);
    }

    @Override
    protected FileIterators.Objection objection() {
        return Objects.requireNonNull(batch).objection();
    }
}
