package io.github.simdjsonarrow.flink.message;

import static java.util.Objects.requireNonNull;

import io.github.simdjsonarrow.RecordCounts;
import io.github.simdjsonarrow.flink.file.FlinkFolder;
import io.github.simdjsonarrow.flink.row.GenericRows;
import io.github.simdjsonarrow.flink.row.RecordCounters;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.connector.MessageReader;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.util.Collector;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/** Reads one message as its rows: usually one, none for a tombstone, several for an array. */
public final class MessageDeserializer<T> implements DeserializationSchema<T> {
    private static final long serialVersionUID = 1L;

    /** Makes, on a task, what adds the elements in some columns to a list. */
    public interface Elements<T> extends Serializable {
        BiConsumer<StructColumn, List<T>> open();
    }

    private final String table;
    private final ReadPlan plan;
    private final Elements<T> elements;
    private final TypeInformation<T> producedType;

    private transient @Nullable Reading reading;

    public MessageDeserializer(String table, ReadPlan plan, Elements<T> elements, TypeInformation<T> producedType) {
        this.table = table;
        this.plan = plan;
        this.elements = elements;
        this.producedType = producedType;
    }

    /** An element for each record, made from its row. */
    public static <T> Elements<T> rows(Selection selection, RowType type, SerializableFunction<RowData, T> element) {
        return () -> {
            GenericRows copier = new GenericRows(selection, type);
            return (columns, out) -> {
                for (int row = 0; row < columns.length(); row++) {
                    out.add(element.apply(copier.copy(columns, row)));
                }
            };
        };
    }

    @Override
    public void open(InitializationContext context) {
        reading = new Reading(RecordCounters.in(context.getMetricGroup()));
    }

    @Override
    public void deserialize(byte @Nullable [] message, Collector<T> out) {
        List<T> rows = read(message);
        for (int row = 0; row < rows.size(); row++) {
            out.collect(rows.get(row));
        }
    }

    @Override
    public @Nullable T deserialize(byte @Nullable [] message) throws IOException {
        List<T> rows = read(message);
        if (rows.size() > 1) {
            throw new IOException(
                    "a message holds " + rows.size() + " records, but this connector takes one from each");
        }
        return rows.isEmpty() ? null : rows.get(0);
    }

    @Override
    public boolean isEndOfStream(T next) {
        return false;
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return producedType;
    }

    private List<T> read(byte @Nullable [] message) {
        return message == null
                ? List.of()
                : requireNonNull(reading, "the deserializer is not open").read(message);
    }

    /** One task's decoders. Rows are emitted only after it returns, so a failure downstream never passes through it. */
    private final class Reading implements Consumer<StructColumn> {
        private final MessageReader reader = Engine.messageReader(plan, new FlinkFolder(), table);
        private final BiConsumer<StructColumn, List<T>> copier = elements.open();
        private final List<T> rows = new ArrayList<>();
        private final RecordCounters counters;

        Reading(RecordCounters counters) {
            this.counters = counters;
        }

        List<T> read(byte[] message) {
            rows.clear();
            RecordCounts before = reader.counts();
            reader.read(message, this);
            counters.add(before, reader.counts());
            return rows;
        }

        @Override
        public void accept(StructColumn columns) {
            copier.accept(columns, rows);
        }
    }
}
