package io.github.simdjsonarrow.flink.datastream;

import io.github.simdjsonarrow.flink.file.BufferedWriters;
import io.github.simdjsonarrow.flink.file.FileColumns;
import io.github.simdjsonarrow.flink.file.NdjsonBulkFormat;
import io.github.simdjsonarrow.flink.file.RollingEncoder;
import io.github.simdjsonarrow.flink.message.MessageDeserializer;
import io.github.simdjsonarrow.flink.message.MessageSerializer;
import io.github.simdjsonarrow.flink.option.TableSettings;
import io.github.simdjsonarrow.flink.row.RowForm;
import io.github.simdjsonarrow.flink.row.RowWriter;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.Encoder;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.ExternalTypeInfo;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.Row;

/**
 * Reads and writes the elements of a DataStream as JSON. It is immutable, and only hands out what sources and sinks take.
 *
 * <pre>{@code
 * NdjsonFormat<Order> orders = NdjsonFormat.of(Order.class).with("mode", "dropmalformed");
 * KafkaSource.<Order>builder().setValueOnlyDeserializer(orders.deserializer());
 * FileSink.forRowFormat(folder, orders.encoder());
 * }</pre>
 *
 * <p>Its methods throw {@link ValidationException} for a type that JSON cannot hold, and for a bad option.
 *
 * @param <T> the elements
 */
public final class NdjsonFormat<T> {
    private static final Map<String, String> DEFAULTS =
            Map.of("timestamp-format.standard", "ISO-8601", "time-zone", "UTC");

    private final DataType elementType;
    private final TypeInformation<T> typeInformation;
    private final JsonShape shape;
    private final Map<String, String> options;
    private final TableSettings settings;

    private NdjsonFormat(
            DataType elementType, TypeInformation<T> typeInformation, JsonShape shape, Map<String, String> options) {
        this.elementType = elementType;
        this.typeInformation = typeInformation;
        this.shape = shape;
        this.options = options;
        this.settings = new TableSettings(elementType.getConversionClass().getName(), options);
    }

    /** The format of a public POJO or record, with a key for each field. */
    public static <T> NdjsonFormat<T> of(Class<T> type) {
        DataType extracted = ClassTypes.extract(type);
        return new NdjsonFormat<>(extracted, TypeInformation.of(type), new JsonShape(extracted), DEFAULTS);
    }

    /** The format of {@link Row}s of a type such as {@code DataTypes.ROW(DataTypes.FIELD("id", DataTypes.BIGINT()))}. */
    public static NdjsonFormat<Row> ofRow(DataType rowType) {
        JsonShape shape = new JsonShape(rowType);
        DataType external = rowType.bridgedTo(Row.class);
        return new NdjsonFormat<>(external, ExternalTypeInfo.of(external), shape, DEFAULTS);
    }

    /** As {@link #ofRow}, for {@link RowData}, which needs no conversion. */
    public static NdjsonFormat<RowData> ofRowData(DataType rowType) {
        JsonShape shape = new JsonShape(rowType);
        return new NdjsonFormat<>(
                rowType.bridgedTo(RowData.class), InternalTypeInfo.of(rowType.getLogicalType()), shape, DEFAULTS);
    }

    /** A copy with one of the table format's options, which is named without its prefix, as in {@code epoch-unit}. */
    public NdjsonFormat<T> with(String option, String value) {
        Map<String, String> more = new HashMap<>(options);
        more.put(option, value);
        return new NdjsonFormat<>(elementType, typeInformation, shape, more);
    }

    /** For {@code KafkaSource} and other sources of messages. A tombstone gives no element, and an array several. */
    public DeserializationSchema<T> deserializer() {
        Selection all = selectAll();
        return new MessageDeserializer<>(
                settings.tableName(),
                readPlan(all),
                MessageDeserializer.rows(all, (RowType) shape.rowType().getLogicalType(), conversion()::toElement),
                typeInformation);
    }

    /** For {@code KafkaSink} and other sinks of messages. */
    public SerializationSchema<T> serializer() {
        return new ConvertingSerializer<>(new MessageSerializer(writePlan()), conversion(), typeInformation);
    }

    /** For {@code FileSource.forBulkFileFormat}. It reads each file in order, in one task. */
    public BulkFormat<T, FileSourceSplit> fileFormat() {
        Selection all = selectAll();
        NdjsonBulkFormat rows = new NdjsonBulkFormat(
                readPlan(all),
                settings.resumption(false),
                all,
                elementType.getConversionClass() == RowData.class ? RowForm.BINARY : RowForm.COLUMNAR,
                FileColumns.NONE,
                false,
                InternalTypeInfo.of(shape.rowType().getLogicalType()));
        return new ConvertingBulkFormat<>(rows, conversion(), typeInformation);
    }

    /** For {@code FileSink.forRowFormat}, which rolls files by size and time, and cannot compress them. */
    public Encoder<T> encoder() {
        if (Engine.outputCodec(settings.options()).isPresent()) {
            throw new ValidationException("an encoder cannot compress; use bulkWriter() with FileSink.forBulkFormat");
        }
        Conversion<T> conversion = conversion();
        RollingEncoder rows = new RollingEncoder(writePlan());
        return (element, out) -> rows.encode(conversion.toRow(element), out);
    }

    /** For {@code FileSink.forBulkFormat}, which starts a file at each checkpoint. It takes {@code compression}. */
    public BulkWriter.Factory<T> bulkWriter() {
        return new ConvertingWriters<>(new BufferedWriters(writePlan()), conversion());
    }

    private Conversion<T> conversion() {
        return new Conversion<>(elementType);
    }

    private Selection selectAll() {
        return new Selection(
                settings.schema(shape.rowType()),
                Projection.all(shape.rowType()).toNestedIndexes());
    }

    private ReadPlan readPlan(Selection all) {
        return settings.readPlan(all.schema(), all).withDefaultsByPath(shape.defaults());
    }

    private RowWriter.Plan writePlan() {
        return settings.writePlan(shape.rowType());
    }
}
