package io.github.simdjsonarrow.flink.row;

import io.github.simdjsonarrow.internal.decode.ChangedRows;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;

/** Maps the core's kinds of changed row to Flink's. */
public final class RowKinds {
    private RowKinds() {}

    /** Gives the row that kind, and returns it. */
    public static RowData mark(RowData row, ChangedRows.Kind kind) {
        row.setRowKind(
                switch (kind) {
                    case INSERT -> RowKind.INSERT;
                    case UPDATE_BEFORE -> RowKind.UPDATE_BEFORE;
                    case UPDATE_AFTER -> RowKind.UPDATE_AFTER;
                    case DELETE -> RowKind.DELETE;
                });
        return row;
    }
}
