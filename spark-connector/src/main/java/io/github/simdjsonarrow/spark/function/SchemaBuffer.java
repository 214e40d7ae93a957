package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.infer.MessageSummarizer;
import io.github.simdjsonarrow.internal.infer.Summary;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** The summary of one group's values. */
final class SchemaBuffer {
    private final Summary summary;

    /** Made at the first value, since most buffers are only merged. */
    private @Nullable MessageSummarizer summarizer;

    SchemaBuffer(Summary summary) {
        this.summary = summary;
    }

    Summary summary() {
        return summary;
    }

    void add(byte[] json) {
        if (summarizer == null) {
            summarizer = Engine.messageSummarizer(summary, TaskContext.getPartitionId());
        }
        summarizer.add(json);
    }
}
