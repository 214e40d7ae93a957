package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Says that each record is a database's change, in an envelope around the table's rows. A batch then holds {@link
 * ChangedRows}, and a bad record loses all its rows or none.
 *
 * @param hasSchema whether the envelope is the {@code payload} of a Kafka Connect message, beside its {@code schema}
 * @param included by key of the envelope, what the value must match for the change to be read
 * @param metadata the parts of the envelope that each row gets too
 */
public record ChangeLog(Layout layout, boolean hasSchema, Map<String, Pattern> included, List<Metadata> metadata)
        implements Serializable {
    /** What a change does to the table. */
    public enum Operation {
        INSERT,
        UPDATE,
        DELETE,
        /** A statement that changes no row. */
        NONE
    }

    /** How an envelope holds the images of a row, which are its values before and after the change. */
    public enum Images {
        /** Both are whole, and a deleted row is the one before. */
        WHOLE,
        /** The one before has only the columns that changed, and a deleted row is in the place of the one after. */
        CHANGED_COLUMNS,
        /** The same, in two arrays with an element for each row. */
        ARRAYS_OF_CHANGED_COLUMNS
    }

    /**
     * The keys of an envelope.
     *
     * @param remedy how to make the database log the image before a change
     */
    public record Layout(
            String operationKey,
            Map<String, Operation> operations,
            String beforeKey,
            String afterKey,
            Images images,
            String remedy)
            implements Serializable {}

    /**
     * A value in the envelope.
     *
     * @param path its keys with slashes between them, from the envelope, or from the whole record after a leading slash
     * @param unit what it counts, if it is a timestamp that is written as a number
     */
    public record Metadata(String path, Type type, Options.EpochUnit unit) implements Serializable {}

    /** Takes the columns of a batch or message that was read as a change log. */
    public static ChangedRows rowsIn(StructColumn columns) {
        return new ChangedRows(columns);
    }
}
