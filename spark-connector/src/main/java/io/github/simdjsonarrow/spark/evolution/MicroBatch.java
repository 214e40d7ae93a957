package io.github.simdjsonarrow.spark.evolution;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.infer.GrownSchema;
import io.github.simdjsonarrow.internal.schema.Type.Struct;
import io.github.simdjsonarrow.spark.option.EvolutionMode;
import io.github.simdjsonarrow.spark.option.Settings;
import io.github.simdjsonarrow.spark.read.FileIterators;
import io.github.simdjsonarrow.spark.read.ScanPlan;
import io.github.simdjsonarrow.spark.types.Scala;
import java.util.List;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.LongAccumulator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Option;

/**
 * Finds the new keys of one micro-batch, at no cost to a batch that has none.
 *
 * <p>The tasks decode as usual, and fail at the first new key. As the stream then stops, all the batch's files go through
 * inference, and the wider schema is stored. That step may fail or be killed, and cannot report a failure. So a batch that
 * is run again after a restart goes through inference first, and its tasks do not stop: no stream can fail for ever at a
 * key that inference will not add.
 */
final class MicroBatch {
    private static final Logger LOG = LoggerFactory.getLogger(MicroBatch.class);

    private final EvolvingSchema evolving;
    private final Struct schema;
    private final PartitioningAwareFileIndex files;
    private final boolean isRerun;

    /** The tasks that have failed at a new key. */
    private final LongAccumulator stoppedTasks = new LongAccumulator();

    private boolean isChecked;

    MicroBatch(EvolvingSchema evolving, Struct schema, PartitioningAwareFileIndex files, boolean isRerun) {
        this.evolving = evolving;
        this.schema = schema;
        this.files = files;
        this.isRerun = isRerun;
    }

    /** Its table is the stored schema, and not Spark's, which lacks a key that is also the name of a partition column. */
    synchronized ReadPlan readPlan(Settings settings, StructType wanted, List<Filter> filters) {
        ReadPlan plan = ScanPlan.readPlan(settings, evolving.toSpark(schema), wanted, filters);
        if (!stoppedTasks.isRegistered()) {
            boolean countsFailedTasks = true;
            stoppedTasks.register(settings.spark().sparkContext(), Option.empty(), countsFailedTasks);
        }
        if (!evolving.mode().looksForNewKeys()) {
            return plan;
        }
        if (isRerun && !isChecked) {
            evolving.refuseNewKeys(learn(), "the micro-batch that the last run left unfinished");
            isChecked = true;
        }
        return plan.checkingEveryKey(!isRerun);
    }

    FileIterators.Objection objection() {
        return new NewKeyAlarm(stoppedTasks, evolving.mode());
    }

    /** Stores the new keys, if they are what stopped the stream. */
    void end() {
        if (stoppedTasks.isZero() || evolving.mode() != EvolutionMode.ADD_NEW_COLUMNS) {
            return;
        }
        try {
            learn();
        } catch (Exception e) {
            LOG.error("The new keys could not be stored. The next run will try again, and report its failure.", e);
        }
    }

    private GrownSchema learn() {
        return evolving.learn(schema, Scala.toJava(files.allFiles()));
    }

    private record NewKeyAlarm(LongAccumulator stoppedTasks, EvolutionMode mode) implements FileIterators.Objection {
        @Override
        public RuntimeException to(NdjsonException failure) {
            if (!failure.reason().equals(ReadPlan.NEW_KEY)) {
                return failure;
            }
            stoppedTasks.add(1L);
            NdjsonException.Location at = failure.location();
            return new UnknownFieldException(at.field(), at.file() + " at offset " + at.offset(), mode);
        }
    }
}
