package io.github.simdjsonarrow.spark.write;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.encode.RowEncoder;
import io.github.simdjsonarrow.internal.encode.Style;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.spark.io.Failures;
import io.github.simdjsonarrow.spark.option.Settings;
import io.github.simdjsonarrow.spark.types.SparkTypes;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Makes the writer of each file. Spark's commit protocol decides which of them are kept. */
public final class NdjsonWriterFactory extends OutputWriterFactory {
    private static final long serialVersionUID = 1L;

    private static final Style KEY_STYLE =
            new Style(Style.TimeStyle.SPARK, Style.RowFormat.COMPACT, Style.NullKeys.FAIL, "null", Set.of());

    private final Options options;
    private final Style style;

    public NdjsonWriterFactory(Settings settings, StructType schema) {
        options = settings.forWriting();
        // Left out, a null would read back as the column's default.
        Set<String> defaulted = Stream.of(schema.fields())
                .filter(field -> settings.conf().jsonWriteNullIfWithDefaultValue()
                        && field.getExistenceDefaultValue().isDefined())
                .map(StructField::name)
                .collect(Collectors.toSet());
        style = new Style(Style.TimeStyle.SPARK, settings.rowFormat(), Style.NullKeys.FAIL, "null", defaulted);
        // Refuses a schema that cannot be written before any task starts.
        encoder(new PackedRows(schema));
    }

    @Override
    public String getFileExtension(TaskAttemptContext context) {
        return ".json" + Outputs.suffix(context, options);
    }

    @Override
    public OutputWriter newInstance(String path, StructType schema, TaskAttemptContext context) {
        PackedRows rows = new PackedRows(schema);
        RowEncoder encoder = encoder(rows);
        try {
            return new NdjsonOutputWriter(
                    path, rows, encoder, options, Outputs.create(new Path(path), context, options));
        } catch (IOException e) {
            throw Failures.unchecked(e);
        }
    }

    private RowEncoder encoder(PackedRows rows) {
        StructType schema = rows.schema();
        Type type = SparkTypes.toWritten(schema);
        RowAccessor values = RowAccessor.of(rows);
        values.addKeyEncoders((key, keys) -> Engine.writer(SparkTypes.toWritten(key), keys, options, KEY_STYLE));
        if (!options.isSet(Options.WRAP_ROOT)) {
            return Engine.writer(type, values, options, style);
        }
        String wrapper = options.get(Options.WRAP_ROOT);
        if (!List.of(schema.fieldNames()).equals(List.of(wrapper))) {
            throw new IllegalArgumentException(
                    "with wrapRoot, the only column to write must be '%s'".formatted(Printable.of(wrapper)));
        }
        return Engine.writer(type.children().get(0).type(), values.child(0), options, style);
    }
}
