package io.github.simdjsonarrow.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.simdjsonarrow.NdjsonException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.api.ValidationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What the change-log formats do with single messages, where that is more than Flink's do or differs from it. */
class ChangeLogTest {
    private static final String COLUMNS = "id INT NOT NULL, v INT";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            debezium | {'op':'u','before':null,'after':{'id':1}}                | /before   | REPLICA IDENTITY
            debezium | {'op':'d'}                                               | /before   | REPLICA IDENTITY
            ogg      | {'op_type':'U','before':7,'after':{'id':1}}              | /before   | REPLICA IDENTITY
            debezium | {'op':'u','before':{'id':1},'after':null}                | /after    | lacks its row in 'after'
            debezium | {'op':'u','before':{'id':1},'after':{'id':null}}         | /after/id | not nullable
            debezium | {'op':'u','before':{'v':1},'after':{'id':1}}             | /before/id | not nullable
            debezium | {'op':'t','before':null,'after':null}                    | /op       | none of c, d, r, u
            debezium | {'op':5,'after':{'id':1}}                                | /op       | none of c, d, r, u
            debezium | {'after':{'id':1}}                                       | /op       | has no 'op'
            debezium | {'schema':{},'payload':{'op':'c','after':{'id':1}}}      | /op       | set schema-include=true
            debezium | {'op':'u','before':{'id':1},'after':{'id':1}             |           | offset
            debezium | 'u'                                                      |           | string
            maxwell  | {'type':'update','data':{'id':1}}                        | /old      | binlog_row_image
            maxwell  | {'type':'update','data':{'id':1},'old':{'id':null}}      | /old/id   | not nullable
            canal    | {'type':'UPDATE','data':[{'id':1},{'id':2}],'old':[{}]}  | /old      | binlog_row_image
            canal    | {'type':'INSERT','data':[{'id':1},null]}                 | /data/1   | not nullable
            canal    | {'type':'DELETE','data':[{'id':1},{'id':'x'}]}           | /data/1/id | 32-bit
            canal    | {'type':'TRUNCATE','data':null}                          | /type     | none of CREATE, DELETE
            """)
    void aBrokenChangeGivesNoRowInAnyMode(String tool, String message, String field, String words) throws Exception {
        assertThatThrownBy(() -> table(tool, COLUMNS).read(message))
                .isInstanceOf(NdjsonException.class)
                .hasMessageContainingAll(words, field == null ? "" : "field " + field + ")")
                .hasMessageNotContaining("rescued");
        for (String option : List.of(
                "mode=permissive", "mode=dropmalformed", "ignore-parse-errors=true", "bad-records-path=" + folder)) {
            assertThat(table(tool, COLUMNS, option).read(message)).as(option).isEmpty();
            assertThat(table(tool, COLUMNS, option).read(new int[][] {{1}}, message))
                    .as(option)
                    .isEmpty();
        }
        assertThat(Sql.lines(folder))
                .hasSize(2)
                .allMatch(line -> line.contains("\"text\":\"" + message.replace("'", "\\\"") + "\""));
    }

    /** Each message is whole, cut off, or has one character changed. Nothing may be left over for the next. */
    @ParameterizedTest
    @EnumSource
    void damagedMessagesGiveWholeChangesAndSpoilNoOthers(History.Tool tool) throws Exception {
        DirectTable table = new DirectTable(
                tool.format(Sql.OURS),
                History.COLUMNS,
                Stream.concat(tool.options().stream(), Stream.of("mode=dropmalformed"))
                        .toArray(String[]::new));
        DirectTable flinks = new DirectTable(
                tool.format("json"), History.COLUMNS, tool.options().toArray(String[]::new));
        String[] whole = History.lines(tool, 7, 400);
        assertThat(table.read(whole)).isEqualTo(flinks.read(whole));

        Random random = new Random(7);
        List<String> mixed = new ArrayList<>();
        List<String> alone = new ArrayList<>();
        for (String line : List.of(whole).subList(0, 120)) {
            int at = random.nextInt(line.length() + 1);
            String rest = random.nextInt(8) == 0 ? "" : line.substring(Math.min(at + 1, line.length()));
            mixed.add(
                    random.nextBoolean() ? line : line.substring(0, at) + "x1 ,{[]}'".charAt(random.nextInt(9)) + rest);
            alone.addAll(table.read(mixed.get(mixed.size() - 1)));
        }
        assertThat(table.read(mixed.toArray(String[]::new))).isEqualTo(alone);
        assertThat(alone.stream().map(row -> row.substring(0, 2)).collect(Collectors.joining()))
                .matches("(\\+I|-D|-U\\+U)++");
    }

    @Test
    void aMismatchIsNullOrTakesItsWholeChangeAlong() throws Exception {
        String[] messages = {
            "{'op':'u','before':{'id':1,'v':1},'after':{'id':1,'v':'x'}}", "{'op':'c','after':{'id':2,'v':2}}"
        };
        for (String family : List.of("json", Sql.OURS)) {
            assertThat(new DirectTable("debezium-" + family, COLUMNS, "ignore-parse-errors=true").read(messages))
                    .containsExactly("-U[1, 1]", "+U[1, null]", "+I[2, 2]");
        }
        DirectTable dropping = table("debezium", COLUMNS, "mode=dropmalformed");
        assertThat(dropping.read(messages)).containsExactly("+I[2, 2]");
        assertThat(dropping.read(new int[][] {{0}}, messages)).containsExactly("+I[2]");
        assertThat(table("debezium", COLUMNS).read(new int[][] {}, messages)).containsExactly("-U[]", "+U[]", "+I[]");
    }

    @Test
    void anImageThatTheChangeDoesNotNeedIsNeitherCheckedNorKept() throws Exception {
        assertThat(table("debezium", COLUMNS)
                        .read(
                                "{'before':{'v':'x'},'after':{'id':1},'op':'c'}",
                                "{'after':{'id':2},'before':{'id':1},'op':'d'}",
                                "{'after':{'id':4},'before':{'id':3},'op':'u'}"))
                .containsExactly("+I[1, null]", "-D[1, null]", "-U[3, null]", "+U[4, null]");
        assertThat(table("canal", COLUMNS)
                        .read("{'data':[{'id':'x'}],'type':'CREATE'}", "{'data':[ ],'type':'INSERT'}"))
                .isEmpty();
    }

    @Test
    void anAbsentKeyInOldIsUnchangedAndANullIsNull() throws Exception {
        String message = "{'type':'UPDATE','data':[{'id':1,'v':10},{'id':2,'v':20}],'old':[{'v':null},{'id':3}]}";
        assertThat(table("canal", COLUMNS).read(message))
                .containsExactly("-U[1, null]", "+U[1, 10]", "-U[3, 20]", "+U[2, 20]");
        // Flink's looks for the key in the other rows too.
        assertThat(new DirectTable("canal-json", "id INT, v INT").read(message))
                .containsExactly("-U[null, null]", "+U[1, 10]", "-U[3, null]", "+U[2, 20]");
    }

    @Test
    void appliesTheOptionsOfColumnsToImagesAndNotToTheEnvelope() throws Exception {
        String repeats = "{'type':'update','old':{'id':0,'id':1},'data':{'id':2,'v':3,'V':4,'v':5},'xid':9}";
        assertThat(table("maxwell", COLUMNS, "duplicate-keys=last").read(repeats))
                .containsExactly("-U[1, 5]", "+U[2, 5]");
        assertThatThrownBy(() -> table("maxwell", COLUMNS).read(repeats)).hasMessageContaining("duplicate key");
        assertThatThrownBy(() -> table("ogg", COLUMNS).read("{'op_type':'I','after':{'id':1},'op_type':'D'}"))
                .hasMessageContainingAll("duplicate key", "/op_type");

        DirectTable strict = table("maxwell", COLUMNS, "error-on-unknown-fields=true", "fail-on-missing-field=true");
        assertThat(strict.read("{'type':'update','old':{},'data':{'id':2,'v':3},'xid':9}"))
                .hasSize(2);
        assertThatThrownBy(() -> strict.read("{'type':'insert','data':{'id':2,'v':3,'w':4}}"))
                .hasMessageContaining("/data/w");

        assertThat(table("maxwell", "t TIMESTAMP(0)", "epoch-unit=days", "timestamp-format=yyyy")
                        .readWith("ingestion-timestamp", "{'type':'insert','ts':60,'data':{'t':1}}"))
                .containsExactly("+I[1970-01-02T00:00, 1970-01-01T00:01:00Z]");
        assertThat(table("ogg", "_corrupt_record STRING")
                        .readWith(
                                "event-timestamp",
                                "{'op_type':'I','op_ts':'2020-05-13 15:40:06.123456','after':{'_corrupt_record':'x'}}"))
                .containsExactly("+I[x, 2020-05-13T15:40:06.123456Z]");
    }

    @Test
    void aColumnMayHaveTheNameOfSomeMetadata() throws Exception {
        assertThat(table("ogg", "`table` INT").readWith("table", "{'op_type':'I','table':'seats','after':{'table':4}}"))
                .containsExactly("+I[4, seats]");
    }

    @Test
    void readsNestedProjectionsAndWideOrLongMessages() throws Exception {
        assertThat(table("maxwell", "a INT, r ROW<x INT, y INT>")
                        .read(
                                new int[][] {{1, 1}, {0}},
                                "{'type':'update','old':{'r':null},'data':{'a':1,'r':{'x':[],'y':2}}}"))
                .containsExactly("-U[null, 1]", "+U[2, 1]");
        String wide = IntStream.range(0, 150).mapToObj("c%d INT"::formatted).collect(Collectors.joining(","));
        String rows = IntStream.range(0, 3000)
                .mapToObj(row -> "{'c%d':%d}".formatted(row % 150, row))
                .collect(Collectors.joining(",", "{'type':'INSERT','data':[", "]}"));
        assertThat(table("canal", wide).read(rows, rows))
                .containsExactlyElementsOf(new DirectTable("canal-json", wide).read(rows, rows));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DATE             | io.debezium.time.Date                   | -1                      | 1969-12-31
            DATE             | org.apache.kafka.connect.data.Date      | 19000                   | 2022-01-08
            TIMESTAMP(0)     | io.debezium.time.Date                   | 1                       | 1970-01-02T00:00
            TIME(3)          | io.debezium.time.Time                   | 0                       | 00:00
            TIME(3)          | org.apache.kafka.connect.data.Time      | 3600001                 | 01:00:00.001
            TIME(3)          | io.debezium.time.MicroTime              | 86399999000             | 23:59:59.999
            TIME(3)          | io.debezium.time.NanoTime               | 1000000000              | 00:00:01
            TIME(3)          | io.debezium.time.ZonedTime              | '10:15:30.5Z'           | 10:15:30.500
            TIME(3)          | io.debezium.time.IsoTime                | '10:15:30Z'             | 10:15:30
            DATE             | io.debezium.time.IsoDate                | '2019-07-09Z'           | 2019-07-09
            TIMESTAMP(3)     | io.debezium.time.IsoTimestamp           | '2019-07-09T02:28:57Z'  | 2019-07-09T02:28:57
            TIMESTAMP(3)     | io.debezium.time.Timestamp              | -1                      | 1969-12-31T23:59:59.999
            TIMESTAMP(3)     | org.apache.kafka.connect.data.Timestamp | 1529507596945           | 2018-06-20T15:13:16.945
            TIMESTAMP(6)     | io.debezium.time.MicroTimestamp         | 1529507596945104        | 2018-06-20T15:13:16.945104
            TIMESTAMP(9)     | io.debezium.time.NanoTimestamp          | 1529507596945104001     | 2018-06-20T15:13:16.945104001
            TIMESTAMP_LTZ(6) | io.debezium.time.MicroTimestamp         | 1529507596945104        | 2018-06-20T15:13:16.945104Z
            TIMESTAMP_LTZ(3) | io.debezium.time.ZonedTimestamp         | '2018-06-20T13:13:16Z'  | 2018-06-20T13:13:16Z
            TIMESTAMP(3)     | io.debezium.time.Timestamp              | null                    | null
            DECIMAL(10,2)    | org.apache.kafka.connect.data.Decimal   | 'MDk='                  | 123.45
            DECIMAL(10,1)    | org.apache.kafka.connect.data.Decimal   | 'z8c='                  | -123.5
            DECIMAL(10,2)    | org.apache.kafka.connect.data.Decimal   | '1234'                  | -26588.24
            DECIMAL(38,2)    | org.apache.kafka.connect.data.Decimal   | 'AQAAAAAAAAAA'          | 184467440737095516.16
            DECIMAL(10,2)    | org.apache.kafka.connect.data.Decimal   | 123.45                  | 123.45
            DOUBLE           | org.apache.kafka.connect.data.Decimal   | 'MDk='                  | 123.45
            BIGINT           | org.apache.kafka.connect.data.Decimal   | 'ASw='                  | 3
            DECIMAL(10,3)    | io.debezium.data.VariableScaleDecimal   | {'scale':3,'value':'MDk='} | 12.345
            DECIMAL(10,0)    | io.debezium.data.VariableScaleDecimal   | {'value':'AQ==','scale':-2} | 100
            BIGINT           | io.debezium.time.MicroTimestamp         | 1529507596945104        | 1529507596945104
            STRING           | org.apache.kafka.connect.data.Decimal   | 'MDk='                  | MDk=
            DECIMAL(4,2)     | org.apache.kafka.connect.data.Decimal   | 'MDk='                  | error: outside its range
            INT              | org.apache.kafka.connect.data.Decimal   | 'MDk='                  | error: a fraction
            DECIMAL(4,2)     | org.apache.kafka.connect.data.Decimal   | '1.5'                   | error: another form
            DECIMAL(4,2)     | io.debezium.data.VariableScaleDecimal   | {'value':'AQ=='}        | error: found an object
            TIME(3)          | io.debezium.time.MicroTime              | 86400000000             | error: outside its range
            TIME(3)          | io.debezium.time.MicroTime              | -1                      | error: outside its range
            TIMESTAMP(3)     | io.debezium.time.MicroTime              | 5                       | error: epoch-unit
            TIMESTAMP(3)     | another.Type                            | 5                       | error: epoch-unit
            DATE             | io.debezium.time.Timestamp              | 5                       | error: a time of day too
            """)
    void readsLogicalTypes(String type, String name, String value, String expected) throws Exception {
        DirectTable table = table("debezium", "v " + type, "schema-include=true");
        String message =
                withSchema("{'field':'v','name':'" + name + "','parameters':{'scale':'2'}}", "{'v':" + value + "}");
        if (expected.startsWith("error: ")) {
            assertThatThrownBy(() -> table.read(message))
                    .hasMessageContainingAll(expected.substring("error: ".length()), "/payload/after/v");
        } else {
            assertThat(table.read(message, message)).containsExactly("+I[" + expected + "]", "+I[" + expected + "]");
        }
    }

    @Test
    void findsLogicalTypesInsideOtherValuesAndInAnyCase() throws Exception {
        String day = "{'field':'D','name':'io.debezium.time.Date'}";
        String fields =
                "{'field':'a','items':%s},{'field':'m','values':%1$s},{'field':'R','fields':[%1$s]}".formatted(day);
        assertThat(table(
                                "debezium",
                                "a ARRAY<DATE>, m MAP<INT, DATE>, r ROW<d DATE>",
                                "schema-include=true",
                                "case-sensitive=false")
                        .read(withSchema(fields, "{'a':[1,null],'m':{'7':2},'R':{'D':3}}")))
                .containsExactly("+I[[1970-01-02, null], {7=1970-01-03}, +I[1970-01-04]]");
    }

    @Test
    void followsEachMessagesOwnSchema() throws Exception {
        List<String> messages = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        // More schemas than are remembered, each of which comes back both soon and late.
        for (int step = 0; step < 300; step++) {
            int scale = step % 3 == 0 ? step / 3 % 37 : step % 3;
            messages.add(withSchema(
                    "{'field':'v','name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'" + scale
                            + "'}}",
                    "{'v':'AQ=='}"));
            expected.add("+I[" + Double.parseDouble("1e-" + scale) + "]");
        }
        messages.add("{'payload':{'op':'c','after':{'v':'1234'}}}");
        messages.add("{'schema':null,'payload':null}");
        expected.add("+I[1234.0]");
        assertThat(table("debezium", "v DOUBLE", "schema-include=true").read(messages.toArray(String[]::new)))
                .isEqualTo(expected);
    }

    @Test
    void takesUnitsFromTheOptionsWhereThereIsNoSchema() throws Exception {
        String columns = "d DATE, t TIME(3), ts TIMESTAMP(6)";
        String message = "{'op':'c','after':{'d':1,'t':1000000,'ts':1000001}}";
        assertThat(table("debezium", columns, "epoch-unit=d:days,/t:microseconds,ts:microseconds")
                        .read(message))
                .containsExactly("+I[1970-01-02, 00:00:01, 1970-01-01T00:00:01.000001]");
        assertThatThrownBy(() -> table("debezium", columns, "epoch-unit=d:days").read(message))
                .hasMessageContainingAll("/after/t", "give its unit in epoch-unit");
        // Milliseconds near 1970 would pass for seconds.
        assertThatThrownBy(() -> table("debezium", columns, "epoch-unit=d:days,t:microseconds")
                        .read(message))
                .hasMessageContainingAll("/after/ts", "give its unit in epoch-unit");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            maxwell  | schema-include=true      | unknown
            debezium | table.include=a          | unknown
            canal    | table.include=(          | regular expression
            ogg      | rescued-data-column=r    | does not apply
            ogg      | wrap-root=r              | does not apply
            debezium | schema-include=true      | cannot be written
            debezium | compression=gzip         | is for files
            """)
    void refusesOptionsThatDoNotApply(String tool, String option, String words) {
        assertThatThrownBy(() -> table(tool, "r STRING", option).serializer())
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining(words);
    }

    private static String withSchema(String fields, String after) {
        return "{'payload':{'op':'c','after':%s},'schema':{'fields':[{'field':'after','fields':[%s]}]}}"
                .formatted(after, fields);
    }

    private static DirectTable table(String tool, String columns, String... options) {
        return new DirectTable(tool + "-" + Sql.OURS, columns, options);
    }
}
