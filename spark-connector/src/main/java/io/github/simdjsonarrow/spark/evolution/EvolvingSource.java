package io.github.simdjsonarrow.spark.evolution;

import io.github.simdjsonarrow.internal.schema.Type.Struct;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.read.streaming.ReadLimit;
import org.apache.spark.sql.connector.read.streaming.SupportsTriggerAvailableNow;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.execution.streaming.Offset;
import org.apache.spark.sql.execution.streaming.Source;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Spark's source of files, with a {@link MicroBatch} for each batch that it gives. */
final class EvolvingSource implements Source, SupportsTriggerAvailableNow {
    private final Source files;
    private final SupportsTriggerAvailableNow offsets;
    private final EvolvingSchema evolving;
    private final Struct stored;

    /** Until Spark asks for new files, it can only be running again a batch that an earlier run left unfinished. */
    private boolean isRecovering = true;

    private @Nullable MicroBatch lastBatch;

    EvolvingSource(Source files, EvolvingSchema evolving, Struct stored) {
        this.files = files;
        this.offsets = (SupportsTriggerAvailableNow) files;
        this.evolving = evolving;
        this.stored = stored;
    }

    @Override
    public Dataset<Row> getBatch(Option<Offset> start, Offset end) {
        Dataset<Row> rows = files.getBatch(start, end);
        HadoopFsRelation relation = (HadoopFsRelation) ((LogicalRelation)
                        rows.queryExecution().analyzed().collectLeaves().head())
                .relation();
        lastBatch = new MicroBatch(evolving, stored, (PartitioningAwareFileIndex) relation.location(), isRecovering);
        ((MicroBatchFormat) relation.fileFormat()).serve(lastBatch);
        return rows;
    }

    @Override
    public org.apache.spark.sql.connector.read.streaming.Offset latestOffset(
            org.apache.spark.sql.connector.read.streaming.Offset start, ReadLimit limit) {
        isRecovering = false;
        return offsets.latestOffset(start, limit);
    }

    /** Spark calls this before it reports the stream's end, which is a source's one chance to act on a failed batch. */
    @Override
    public void stop() {
        files.stop();
        if (lastBatch != null) {
            lastBatch.end();
        }
    }

    @Override
    public StructType schema() {
        return files.schema();
    }

    @Override
    public Option<Offset> getOffset() {
        return files.getOffset();
    }

    @Override
    public ReadLimit getDefaultReadLimit() {
        return offsets.getDefaultReadLimit();
    }

    @Override
    public void prepareForTriggerAvailableNow() {
        offsets.prepareForTriggerAvailableNow();
    }

    @Override
    public void commit(Offset end) {
        files.commit(end);
    }

    @Override
    public String toString() {
        return files.toString();
    }
}
