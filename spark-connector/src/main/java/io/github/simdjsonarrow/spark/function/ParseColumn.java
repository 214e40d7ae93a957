package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.connector.MessageReader;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.spark.option.Settings;
import io.github.simdjsonarrow.spark.read.ScanPlan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** {@code simdjson_parse}: reads each value as the data source reads a record. It is public so that Spark can copy it. */
public final class ParseColumn extends UnaryCall {
    public static final String NAME = "simdjson_parse";

    private static final long serialVersionUID = 1L;

    private static final String FOR_SEVERAL = "to read them all, give the schema as array<struct<...>>";

    private final Definition definition;
    private final Parser parser;

    /** What to read, and whether the result is one record's struct or an array of them. */
    public record Definition(ReadPlan plan, DataType result) implements Serializable {}

    public ParseColumn(Expression child, Definition definition) {
        super(child);
        this.definition = definition;
        this.parser = new Parser(definition);
    }

    static Expression of(Expression column, DataType schema, Settings settings) {
        DataType record = schema instanceof ArrayType array ? array.elementType() : schema;
        if (!(record.asNullable() instanceof StructType declared)) {
            throw new IllegalArgumentException(
                    NAME + " takes the schema of a struct, or of an array of structs; for a map, set wrapRoot");
        }
        StructType table = settings.forReading()
                .find(Options.RESCUED_DATA_COLUMN)
                .filter(name -> declared.getFieldIndex(name).isEmpty())
                .map(name -> declared.add(name, DataTypes.StringType))
                .orElse(declared);
        Definition definition = new Definition(
                ScanPlan.readPlan(settings, table, table, List.of()),
                schema instanceof ArrayType ? DataTypes.createArrayType(table) : table);
        // Refuses a schema that cannot be read before any task starts.
        new MessageReader(definition.plan());
        return new ParseColumn(column, definition);
    }

    @Override
    Function<Object, @Nullable Object> function() {
        return parser;
    }

    @Override
    public Definition definition() {
        return definition;
    }

    @Override
    public Expression withChild(Expression child) {
        return new ParseColumn(child, definition);
    }

    @Override
    public DataType dataType() {
        return definition.result();
    }

    @Override
    public boolean nullable() {
        return true;
    }

    @Override
    public String prettyName() {
        return NAME;
    }

    @Override
    public String toString() {
        return NAME + "(" + child() + ")";
    }

    private static final class Parser implements Function<Object, @Nullable Object>, Serializable {
        private static final long serialVersionUID = 1L;

        private final Definition definition;
        private transient @Nullable MessageReader reader;
        private transient @Nullable Values values;

        Parser(Definition definition) {
            this.definition = definition;
        }

        /** Synchronized, because the driver's threads may share a plan whose constants they fold. */
        @Override
        public synchronized @Nullable Object apply(Object input) {
            if (reader == null) {
                reader = new MessageReader(definition.plan());
            }
            List<Object> records = new ArrayList<>(1);
            if (definition.result() instanceof ArrayType array) {
                reader.read(OwnFunctions.bytesOf(input), columns -> copy(columns, array.elementType(), records));
                return new GenericArrayData(records.toArray());
            }
            reader.readSingle(
                    OwnFunctions.bytesOf(input), FOR_SEVERAL, columns -> copy(columns, definition.result(), records));
            return records.isEmpty() ? null : records.get(0);
        }

        private void copy(StructColumn columns, DataType record, List<Object> records) {
            if (values == null) {
                values = new Values(record, Usage.WHOLE, definition.plan().selected(), columns);
            }
            for (int row = 0; row < columns.length(); row++) {
                records.add(values.get(row));
            }
        }
    }
}
