package io.github.simdjsonarrow.flink.row;

import io.github.simdjsonarrow.internal.column.StructColumn;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Makes rows that stand alone, of the one class that Kafka's connector accepts. */
public final class GenericRows {
    private final Selection selection;
    private final int arity;
    private final int[][] fieldsByColumn;

    private final Boxer boxer = new Boxer();

    private @Nullable StructColumn columns;
    private Vector[] fields = {};

    public GenericRows(Selection selection, RowType type) {
        arity = type.getFieldCount();
        this.selection = selection;

        fieldsByColumn = selection.fieldsByColumn();
    }

    public GenericRowData copy(StructColumn source, int row) {
        if (columns != source) {
            columns = source;
            fields = selection.vectors(source);
        }
        GenericRowData copy = new GenericRowData(arity);
        if (source.usedFieldCount() < arity) {
            copyUsedFields(source, row, copy);
        } else {
            for (int field = 0; field < arity; field++) {
                copyField(field, row, copy);
            }
        }
        return copy;
    }

    /** As {@link #copy}, but it shares the objects of equal values with the copy that was made last, of another row. */
    public GenericRowData copyBeside(GenericRowData other, int otherRow, int row) {
        GenericRowData copy = new GenericRowData(arity);
        for (int field = 0; field < arity; field++) {
            if (!other.isNullAt(field) && fields[field].repeats(otherRow, row)) {
                copy.setField(field, other.getField(field));
            } else {
                copyField(field, row, copy);
            }
        }
        return copy;
    }

    private void copyUsedFields(StructColumn source, int row, GenericRowData copy) {
        for (int index = 0; index < source.usedFieldCount(); index++) {
            int column = source.usedField(index);
            // Columns past the selected ones are only there to be checked.
            if (column < fieldsByColumn.length) {
                for (int field : fieldsByColumn[column]) {
                    copyField(field, row, copy);
                }
            }
        }
    }

    private void copyField(int field, int row, GenericRowData copy) {
        if (!fields[field].column.isNull(row)) {
            copy.setField(field, boxer.value(fields[field], row));
        }
    }
}
