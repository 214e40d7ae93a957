package io.github.simdjsonarrow.flink.datastream;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.catalog.UnresolvedIdentifier;
import org.apache.flink.table.types.AbstractDataType;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.UnresolvedDataType;
import org.apache.flink.table.types.extraction.DataTypeExtractor;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.table.types.utils.TypeInfoDataTypeConverter;

/** Runs Flink's extraction of a class's type with no table environment, and so with no catalog and no RAW types. */
record ClassTypes(ClassLoader loader) implements DataTypeFactory {
    static DataType extract(Class<?> type) {
        return new ClassTypes(Thread.currentThread().getContextClassLoader()).createDataType(type);
    }

    @Override
    public DataType createDataType(AbstractDataType<?> type) {
        return type instanceof UnresolvedDataType unresolved ? unresolved.toDataType(this) : (DataType) type;
    }

    @Override
    public DataType createDataType(String type) {
        return DataTypes.of(createLogicalType(type));
    }

    @Override
    public DataType createDataType(UnresolvedIdentifier name) {
        return DataTypes.of(createLogicalType(name));
    }

    @Override
    public <T> DataType createDataType(Class<T> type) {
        return DataTypeExtractor.extractFromType(this, type);
    }

    @Override
    public <T> DataType createDataType(TypeInformation<T> type) {
        return TypeInfoDataTypeConverter.toDataType(this, type);
    }

    @Override
    public <T> DataType createRawDataType(Class<T> type) {
        throw cannotHold(type.getName());
    }

    @Override
    public <T> DataType createRawDataType(TypeInformation<T> type) {
        throw cannotHold(type);
    }

    @Override
    public LogicalType createLogicalType(String type) {
        return LogicalTypeParser.parse(type, loader);
    }

    @Override
    public LogicalType createLogicalType(UnresolvedIdentifier name) {
        throw cannotHold(name);
    }

    private static ValidationException cannotHold(Object type) {
        return new ValidationException("JSON cannot hold the type " + type);
    }
}
