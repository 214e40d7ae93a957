package io.github.simdjsonarrow.flink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.flink.row.FlinkProfile;
import io.github.simdjsonarrow.flink.row.FlinkTypes;
import io.github.simdjsonarrow.flink.row.GenericRows;
import io.github.simdjsonarrow.flink.row.RowForm;
import io.github.simdjsonarrow.flink.row.RowWriter;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.connector.MessageReader;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.encode.Style;
import io.github.simdjsonarrow.internal.schema.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.flink.formats.common.TimestampFormat;
import org.apache.flink.formats.json.JsonRowDataDeserializationSchema;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.table.types.utils.TypeConversions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Flink compares and hashes binary rows by their bytes, so ours must have the bytes that its own writers give. */
class RowLayoutTest {
    @Test
    void aMessagesNestedTimestampsKeepTheirDigits() throws Exception {
        RowType type = (RowType) LogicalTypeParser.parse(
                "ROW<r ROW<n INT, a ARRAY<TIMESTAMP(3)>, t TIMESTAMP(3)>>",
                getClass().getClassLoader());
        Type.Struct schema = FlinkTypes.toSchema(TypeConversions.fromLogicalToDataType(type));
        GenericRows generic = new GenericRows(new Selection(schema, new int[][] {{0}}), type);
        byte[] message = "{\"r\":{\"t\":\"2026-03-01 10:00:00.123456\"}}".getBytes(UTF_8);
        List<RowData> rows = new ArrayList<>();
        new MessageReader(new ReadPlan(schema, schema, FlinkProfile.DEFAULTS)
                        .withRules(Set.of(ReadPlan.Rule.SPLIT_TIMESTAMPS)))
                .read(message, batch -> rows.add(generic.copy(batch, 0)));
        var theirs = new JsonRowDataDeserializationSchema(
                type, InternalTypeInfo.of(type), false, false, TimestampFormat.SQL);
        theirs.open(null);
        assertThat(rows).containsExactly(theirs.deserialize(message));
    }

    @ParameterizedTest
    @EnumSource
    void givesTheBytesOfFlinksOwnRows(RowForm form) throws Exception {
        String columns = TypeMatrix.columns()
                + ", months INTERVAL YEAR TO MONTH, millis INTERVAL DAY TO SECOND(3), clock TIME(3)";
        RowType type = (RowType)
                LogicalTypeParser.parse("ROW<" + columns + ">", getClass().getClassLoader());
        DataType dataType = TypeConversions.fromLogicalToDataType(type);
        Type.Struct schema = FlinkTypes.toSchema(dataType);
        Selection all = new Selection(schema, Projection.all(dataType).toNestedIndexes());
        var theirs = new JsonRowDataDeserializationSchema(
                type, InternalTypeInfo.of(type), false, false, TimestampFormat.SQL);
        theirs.open(null);
        MessageReader reader = new MessageReader(
                new ReadPlan(schema, schema, FlinkProfile.DEFAULTS).withRules(Set.of(ReadPlan.Rule.SPLIT_TIMESTAMPS)));
        GenericRows generic = new GenericRows(all, type);
        RowWriter writer = new RowWriter.Plan(
                        schema,
                        FlinkProfile.DEFAULTS,
                        new Style(
                                Style.TimeStyle.FLINK_SQL, Style.RowFormat.COMPACT, Style.NullKeys.FAIL, "", Set.of()))
                .newWriter();

        for (String line : TypeMatrix.lines(200)) {
            String message = line.substring(0, line.length() - 1)
                    + ",\"months\":-14,\"millis\":86400001,\"clock\":\"10:00:00.12\"}";
            // A new serializer each time, since a used one leaves old bytes in its padding.
            BinaryRowData expected =
                    new RowDataSerializer(type).toBinaryRow(theirs.deserialize(message.getBytes(UTF_8)));
            List<RowData> rows = new ArrayList<>();
            reader.read(message.getBytes(UTF_8), batch -> {
                rows.add(new RowDataSerializer(type).toBinaryRow(generic.copy(batch, 0)));
                batch.finish(batch.length());
                rows.add(new RowDataSerializer(type)
                        .toBinaryRow(form.rows(all, batch).apply(0)));
            });
            assertThat(rows).as(message).containsExactly(expected, expected);

            assertThat(new String(writer.toMessage(rows.get(1)), UTF_8)).isEqualTo(message);
        }
    }
}
