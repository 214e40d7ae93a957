package io.github.simdjsonarrow.flink.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.internal.option.PeerReader;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.formats.common.TimestampFormat;
import org.apache.flink.formats.json.JsonParserRowDataDeserializationSchema;
import org.apache.flink.formats.json.JsonParserToRowDataConverters;
import org.apache.flink.formats.json.JsonParserToRowDataConverters.JsonParserToRowDataConverter;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonParser;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonToken;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.json.JsonReadFeature;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.util.JsonParserDelegate;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.BooleanType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;

/**
 * Asks the cluster's own flink-json which rows it gives for a line under {@code ignore-parse-errors}. No rule could say,
 * since after a value of the wrong shape its parser goes on from inside that value, and may or may not find its way out.
 */
final class FlinkJson implements PeerReader {
    private static final long serialVersionUID = 1L;

    private final ObjectMapper mapper =
            new ObjectMapper().enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS.mappedFeature());
    private final JsonParserToRowDataConverter converter;
    private final boolean readsTrees;
    private final boolean readsArrays;

    /** Takes the top-level columns that are selected, and whether flink-json would parse each line into a tree first. */
    FlinkJson(Type.Struct columns, boolean readsTrees) throws IOException {
        this.readsTrees = readsTrees;
        RowType type = (RowType) shapeOf(columns);
        converter = new JsonParserToRowDataConverters(false, true, TimestampFormat.SQL).createConverter(null, type);
        readsArrays = readsArrays(type);
    }

    @Override
    public boolean streamsArrays() {
        return readsArrays && !readsTrees;
    }

    @Override
    public void findRows(byte[] text, int from, int to, IntConsumer rowStarts) {
        List<Integer> starts = new ArrayList<>();
        boolean isWhole = true;
        try (JsonParser parser = new Bounded(mapper.getFactory().createParser(text, from, to - from))) {
            JsonToken first = parser.nextToken();
            if (first == JsonToken.START_OBJECT && readRow(parser)) {
                starts.add(from);
            }
            while (first == JsonToken.START_ARRAY && readsArrays && parser.nextToken() != JsonToken.END_ARRAY) {
                int start =
                        from + (int) Math.max(0, parser.currentTokenLocation().getByteOffset());
                if (readRow(parser)) {
                    starts.add(start);
                } else if (!readsTrees) {
                    break;
                }
            }
        } catch (IOException e) {
            isWhole = false;
        }
        if (isWhole || !readsTrees) {
            starts.forEach(rowStarts::accept);
        }
    }

    private boolean readRow(JsonParser parser) throws IOException {
        return readsTrees ? parser.readValueAsTree().isObject() : converter.convert(parser) != null;
    }

    /** Flink 1.20 does not. */
    private static boolean readsArrays(RowType type) throws IOException {
        var reader = new JsonParserRowDataDeserializationSchema(
                type, TypeInformation.of(RowData.class), false, true, TimestampFormat.SQL);
        List<RowData> rows = new ArrayList<>();
        try {
            reader.open(null);
        } catch (Exception e) {
            throw new IOException("cannot set up flink-json's reader", e);
        }
        reader.deserialize("[{}]".getBytes(UTF_8), new ListCollector<>(rows));
        return !rows.isEmpty();
    }

    /** A type for which the parser moves in the same way. A boolean stands for most scalars, since it costs least. */
    private static LogicalType shapeOf(Type type) {
        return switch (type.kind()) {
            case STRUCT ->
                RowType.of(
                        type.children().stream()
                                .map(field -> shapeOf(field.type()))
                                .toArray(LogicalType[]::new),
                        type.children().stream().map(Field::name).toArray(String[]::new));
            case LIST -> new ArrayType(shapeOf(((Type.ListOf) type).element()));
            case MAP -> new MapType(VarCharType.STRING_TYPE, shapeOf(((Type.MapOf) type).value()));
            case STRING, ANY_TEXT, VARIANT -> VarCharType.STRING_TYPE;
            case BINARY -> new VarBinaryType();
            default -> new BooleanType();
        };
    }

    /** Where flink-json loses its way inside an array, it reads past the line's end until it runs out of memory, and drops it. */
    private static final class Bounded extends JsonParserDelegate {
        Bounded(JsonParser parser) {
            super(parser);
        }

        @Override
        public JsonToken nextToken() throws IOException {
            JsonToken token = super.nextToken();
            if (token == null && isClosed()) {
                throw new EOFException();
            }
            return token;
        }
    }
}
