package io.github.simdjsonarrow.benchmarks.flink;

import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.jspecify.annotations.Nullable;

/** A line of flat as a POJO. */
public final class FlatEvent {
    public long id;
    public long user;
    public double price;
    public double lat;
    public double lon;
    public @Nullable String name;
    public @Nullable String tag;
    public boolean active;
    public long count;

    RowData toRow() {
        return GenericRowData.of(
                id, user, price, lat, lon, StringData.fromString(name), StringData.fromString(tag), active, count);
    }
}
