package io.github.simdjsonarrow.benchmarks.flink;

import io.github.simdjsonarrow.benchmarks.Checksums;
import io.github.simdjsonarrow.benchmarks.Hashes;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Takes the checksums of Flink's rows. */
final class FlinkChecksums implements Consumer<RowData> {
    private final Checksums checksums;
    private final Function<RowData, IntToLongFunction> columns;

    FlinkChecksums(RowType type) {
        checksums = new Checksums(type.getFieldNames());
        columns = fields(type);
    }

    @Override
    public void accept(RowData row) {
        IntToLongFunction values = columns.apply(row);
        // An insert's kind is 0.
        checksums.addRow(column -> values.applyAsLong(column) + row.getRowKind().toByteValue());
    }

    Checksums result() {
        return checksums;
    }

    private static Function<RowData, IntToLongFunction> fields(RowType type) {
        List<RowData.FieldGetter> getters = IntStream.range(0, type.getFieldCount())
                .mapToObj(field -> RowData.createFieldGetter(type.getTypeAt(field), field))
                .toList();
        List<ToLongFunction<Object>> hashers =
                type.getChildren().stream().map(FlinkChecksums::hasher).toList();
        return row -> field -> hash(getters.get(field).getFieldOrNull(row), hashers.get(field));
    }

    private static Function<ArrayData, IntToLongFunction> elements(LogicalType type) {
        ArrayData.ElementGetter getter = ArrayData.createElementGetter(type);
        ToLongFunction<Object> hasher = hasher(type);
        return array -> index -> hash(getter.getElementOrNull(array, index), hasher);
    }

    private static long hash(@Nullable Object value, ToLongFunction<Object> hasher) {
        return value == null ? Hashes.NULL : hasher.applyAsLong(value);
    }

    private static ToLongFunction<Object> hasher(LogicalType type) {
        return switch (type.getTypeRoot()) {
            case ROW -> {
                RowType row = (RowType) type;
                long[] names =
                        row.getFieldNames().stream().mapToLong(Hashes::of).toArray();
                Function<RowData, IntToLongFunction> fields = fields(row);
                yield value -> Hashes.ofObject(names.length, field -> names[field], fields.apply((RowData) value));
            }
            case ARRAY -> {
                Function<ArrayData, IntToLongFunction> elements =
                        elements(type.getChildren().get(0));
                yield value -> Hashes.ofList(((ArrayData) value).size(), elements.apply((ArrayData) value));
            }
            case MAP -> {
                Function<ArrayData, IntToLongFunction> keys =
                        elements(type.getChildren().get(0));
                Function<ArrayData, IntToLongFunction> values =
                        elements(type.getChildren().get(1));
                yield value -> {
                    MapData map = (MapData) value;
                    return Hashes.ofObject(map.size(), keys.apply(map.keyArray()), values.apply(map.valueArray()));
                };
            }
            case VARCHAR -> value -> Hashes.ofUtf8(((StringData) value).toBytes());
            case VARIANT -> value -> Hashes.of(((Variant) value).toJson());
            default -> Hashes::ofBoxed;
        };
    }
}
