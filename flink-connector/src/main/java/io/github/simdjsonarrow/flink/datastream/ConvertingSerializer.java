package io.github.simdjsonarrow.flink.datastream;

import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.table.data.RowData;

/** Writes each element as its row's message. Kafka's sink asks for the elements' type, to report lineage. */
record ConvertingSerializer<T>(SerializationSchema<RowData> rows, Conversion<T> conversion, TypeInformation<T> type)
        implements SerializationSchema<T>, ResultTypeQueryable<T> {
    @Override
    public byte[] serialize(T element) {
        return rows.serialize(conversion.toRow(element));
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return type;
    }
}
