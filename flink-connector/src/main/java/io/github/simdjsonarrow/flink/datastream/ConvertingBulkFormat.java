package io.github.simdjsonarrow.flink.datastream;

import static org.apache.flink.connector.file.src.util.RecordMapperWrapperRecordIterator.wrapReader;

import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.table.data.RowData;

/** Reads files as rows, and hands each on as an element with the same position. */
record ConvertingBulkFormat<T>(
        BulkFormat<RowData, FileSourceSplit> rows, Conversion<T> conversion, TypeInformation<T> producedType)
        implements BulkFormat<T, FileSourceSplit> {
    @Override
    public Reader<T> createReader(Configuration configuration, FileSourceSplit split) throws IOException {
        return wrapReader(rows.createReader(configuration, split), conversion::toElement);
    }

    @Override
    public Reader<T> restoreReader(Configuration configuration, FileSourceSplit split) throws IOException {
        return wrapReader(rows.restoreReader(configuration, split), conversion::toElement);
    }

    @Override
    public boolean isSplittable() {
        return rows.isSplittable();
    }

    @Override
    public TypeInformation<T> getProducedType() {
        return producedType;
    }
}
