package io.github.simdjsonarrow.flink.datastream;

import java.io.Serializable;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** Flink's own converter between elements and rows, which a task opens when it first needs it. It is for one thread. */
final class Conversion<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final DataType type;
    private transient @Nullable DataStructureConverter<Object, Object> converter;

    Conversion(DataType type) {
        this.type = type;
    }

    @SuppressWarnings("unchecked") // T is the type's conversion class.
    T toElement(RowData row) {
        return (T) converter().toExternal(row);
    }

    RowData toRow(T element) {
        return (RowData) converter().toInternal(element);
    }

    private DataStructureConverter<Object, Object> converter() {
        if (converter == null) {
            converter = DataStructureConverters.getConverter(type);
            converter.open(Thread.currentThread().getContextClassLoader());
        }
        return converter;
    }
}
