package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.flink.row.RecordCounters;
import io.github.simdjsonarrow.flink.row.RowForm;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.connector.BatchReaderFactory;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Reads the splits of NDJSON files as rows. A task's splits share its decoders and buffers. */
public final class NdjsonBulkFormat implements BulkFormat<RowData, FileSourceSplit> {
    private static final long serialVersionUID = 1L;

    private final ReadPlan plan;
    private final Resumption resumption;
    private final Selection selection;
    private final RowForm form;
    private final FileColumns fileColumns;
    private final boolean splittable;
    private final TypeInformation<RowData> producedType;

    private transient @Nullable BatchReaderFactory readers;
    private transient @Nullable SplitInputs inputs;
    private transient @Nullable RecordCounters counters;

    public NdjsonBulkFormat(
            ReadPlan plan,
            Resumption resumption,
            Selection selection,
            RowForm form,
            FileColumns fileColumns,
            boolean splittable,
            TypeInformation<RowData> producedType) {
        this.plan = plan;
        this.resumption = resumption;
        this.selection = selection;
        this.form = form;
        this.fileColumns = fileColumns;
        this.splittable = splittable;
        this.producedType = producedType;
    }

    /** A copy for one task, which counts bad records. */
    NdjsonBulkFormat countingIn(MetricGroup metrics) {
        NdjsonBulkFormat copy =
                new NdjsonBulkFormat(plan, resumption, selection, form, fileColumns, splittable, producedType);
        copy.counters = RecordCounters.in(metrics);
        return copy;
    }

    @Override
    public Reader<RowData> createReader(Configuration configuration, FileSourceSplit split) throws IOException {
        FileSourceSplit upgraded = Position.upgraded(split);
        return new SplitReader(
                new SplitCursor(upgraded, resumption.find(upgraded, plan), readers(), plan.options(), inputs()),
                split.fileSize(),
                columns -> fileColumns.addTo(form.rows(selection, columns), split),
                counters);
    }

    @Override
    public Reader<RowData> restoreReader(Configuration configuration, FileSourceSplit split) throws IOException {
        return createReader(configuration, split);
    }

    @Override
    public boolean isSplittable() {
        return splittable;
    }

    @Override
    public TypeInformation<RowData> getProducedType() {
        return producedType;
    }

    synchronized SplitInputs inputs() {
        if (inputs == null) {
            inputs = new SplitInputs(plan.options());
        }
        return inputs;
    }

    private synchronized BatchReaderFactory readers() throws IOException {
        if (readers == null) {
            readers = Engine.fileReaders(resumption.jsonCount().forReading(plan), new FlinkFolder());
        }
        return readers;
    }
}
