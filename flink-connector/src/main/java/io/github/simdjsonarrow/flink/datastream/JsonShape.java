package io.github.simdjsonarrow.flink.datastream;

import java.time.Duration;
import java.time.Period;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** The JSON that elements of one type are: a type of rows in which each class is a ROW, and what absent keys stand for. */
final class JsonShape {
    private final Map<List<String>, String> defaults = new HashMap<>();
    private final DataType rowType;

    JsonShape(DataType element) {
        if (!element.getLogicalType().isAnyOf(LogicalTypeRoot.ROW, LogicalTypeRoot.STRUCTURED_TYPE)) {
            throw new ValidationException("an element must be a POJO, a record or a row, not " + element);
        }
        rowType = withRows(element, List.of(), false);
    }

    DataType rowType() {
        return rowType;
    }

    /** As JSON, by the keys that lead to each. */
    Map<List<String>, String> defaults() {
        return defaults;
    }

    private DataType withRows(DataType type, List<String> path, boolean isInClass) {
        List<DataType> children = type.getChildren();
        DataType result = switch (type.getLogicalType().getTypeRoot()) {
            case STRUCTURED_TYPE -> row(type, path, new BeanProperties(type));
            case ROW -> row(type, path, null);
            case ARRAY -> DataTypes.ARRAY(withRows(children.get(0), path, isInClass));
            case MAP -> DataTypes.MAP(children.get(0), withRows(children.get(1), longer(path, "*"), isInClass));
            default -> isInClass ? checked(type, path) : type;
        };
        return type.getLogicalType().isNullable() ? result.nullable() : result.notNull();
    }

    private DataType row(DataType type, List<String> path, @Nullable BeanProperties bean) {
        List<DataTypes.Field> fields = new ArrayList<>();
        for (DataTypes.Field field : DataType.getFields(type)) {
            String key = bean == null ? field.getName() : bean.keyOf(field.getName());
            List<String> inner = longer(path, key);
            DataType fieldType = withRows(field.getDataType(), inner, bean != null);
            if (bean != null && bean.hasVaryingDefault(key)) {
                fieldType = fieldType.notNull();
            } else if (bean != null) {
                bean.defaultOf(key, fieldType).ifPresent(json -> defaults.put(inner, json));
            }
            fields.add(DataTypes.FIELD(key, fieldType));
        }
        return DataTypes.ROW(fields);
    }

    /** Jackson counts these in other units than Flink, so a job that changed its schema would change its values. */
    private static DataType checked(DataType type, List<String> path) {
        Class<?> java = type.getConversionClass();
        if (java == Duration.class || java == Period.class || Date.class.isAssignableFrom(java)) {
            throw new ValidationException("field %s is a %s; declare a number, a String, or a date or time of java.time"
                    .formatted(String.join(".", path), java.getName()));
        }
        return type;
    }

    private static List<String> longer(List<String> path, String key) {
        List<String> longer = new ArrayList<>(path);
        longer.add(key);
        return longer;
    }
}
