package io.github.simdjsonarrow.benchmarks.flink;

import static java.util.stream.Collectors.joining;

import io.github.simdjsonarrow.benchmarks.data.Shape;
import io.github.simdjsonarrow.benchmarks.data.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A tool for change data capture, which puts the rows of flat in the envelopes that it sends by default. */
enum Tool {
    DEBEZIUM,
    DEBEZIUM_SCHEMA,
    CANAL,
    MAXWELL,
    OGG;

    /** Four inserts, five updates and a delete, by their first letters. */
    private static final String MIX = "iuiuuiudui";

    /** An update changes the price and the count. */
    private static final List<Integer> CHANGED = List.of(2, 8);

    private static final String CONNECT_SCHEMA = connectSchema();

    String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** This tool's variant of a plain format. */
    Format format(Format plain) {
        return new Format(
                title().replace("-schema", "") + "-" + plain.identifier(),
                this == DEBEZIUM_SCHEMA ? Map.of("schema-include", "true") : Map.of());
    }

    /** Writes a log of about as many bytes as the workload has. */
    Workload log(Workload flat, Path file) throws IOException {
        if (!flat.is(Shape.FLAT)) {
            throw new IllegalArgumentException("change logs are made only of " + Shape.FLAT);
        }
        try (BufferedReader lines = Files.newBufferedReader(flat.path());
                Writer out = Files.newBufferedWriter(file)) {
            List<String> previous = members(lines.readLine());
            long bytes = 0;
            for (int index = 0; bytes < flat.bytes(); index++) {
                List<String> row = members(lines.readLine());
                String message = message(MIX.charAt(index % MIX.length()), row, previous, 1_700_000_000_000L + index);
                out.append(message).append('\n');
                bytes += message.length() + 1;
                previous = row;
            }
        }
        return new Workload(flat.shape(), file, Files.size(file), flat.schema());
    }

    private String message(char kind, List<String> row, List<String> other, long time) {
        String whole = object(row.stream());
        String before = kind == 'i'
                ? "null"
                : object(IntStream.range(0, row.size())
                        .mapToObj(field -> (kind == 'u' && CHANGED.contains(field) ? other : row).get(field)));
        String after = kind == 'd' ? "null" : whole;
        String word = kind == 'i' ? "insert" : kind == 'u' ? "update" : "delete";
        return switch (this) {
            case DEBEZIUM -> """
                    {"before":%s,"after":%s,"source":{"version":"3.7.1.Final","connector":"postgresql","name":"shop",\
                    "ts_ms":%d,"snapshot":"false","db":"shop","sequence":"[\\"24023119\\",\\"24023128\\"]",\
                    "schema":"public","table":"events","txId":555,"lsn":24023128,"xmin":null},\
                    "transaction":null,"op":"%s","ts_ms":%3$d}""".formatted(before, after, time, kind == 'i' ? 'c' : kind);
            case DEBEZIUM_SCHEMA ->
                "{\"schema\":" + CONNECT_SCHEMA + ",\"payload\":" + DEBEZIUM.message(kind, row, other, time) + "}";
            case CANAL ->
                """
                    {"data":[%s],"database":"shop","es":%d,"id":3,"isDdl":false,"mysqlType":{"id":"bigint","user":"bigint",\
                    "price":"double","lat":"double","lon":"double","name":"varchar(255)","tag":"varchar(32)",\
                    "active":"tinyint(1)","count":"bigint"},"old":%s,"pkNames":["id"],"sql":"","sqlType":{"id":-5,"user":-5,\
                    "price":8,"lat":8,"lon":8,"name":12,"tag":12,"active":-6,"count":-5},"table":"events","ts":%2$d,\
                    "type":"%s"}""".formatted(
                        object(row.stream().map(Tool::quoted)),
                        time,
                        kind == 'u'
                                ? "[" + object(CHANGED.stream().map(other::get).map(Tool::quoted)) + "]"
                                : "null",
                        word.toUpperCase(Locale.ROOT));
            case MAXWELL ->
                """
                    {"database":"shop","table":"events","type":"%s","ts":%d,"xid":7125,"commit":true,"data":%s%s}""".formatted(
                        word,
                        time / 1000,
                        whole,
                        kind == 'u' ? ",\"old\":" + object(CHANGED.stream().map(other::get)) : "");
            case OGG -> """
                    {"table":"SHOP.EVENTS","op_type":"%S","op_ts":"2023-11-14 22:13:20.000000",\
                    "current_ts":"2023-11-14T22:13:21.000000","pos":"%020d","primary_keys":["id"],"before":%s,"after":%s}""".formatted(kind, time, before, after);
        };
    }

    private static String connectSchema() {
        String row = fields("id:int64 user:int64 price:double lat:double lon:double name:string tag:string "
                + "active:boolean count:int64");
        String source = fields("version:string connector:string name:string ts_ms:int64 snapshot:string db:string "
                + "sequence:string schema:string table:string txId:int64 lsn:int64 xmin:int64");
        return "{\"type\":\"struct\",\"fields\":[%s,%s,%s,%s,%s],\"optional\":false,\"name\":\"shop.public.events.Envelope\"}"
                .formatted(
                        struct("before", row, "shop.public.events.Value"),
                        struct("after", row, "shop.public.events.Value"),
                        struct("source", source, "io.debezium.connector.postgresql.Source"),
                        struct("transaction", fields("id:string total_order:int64"), "event.block"),
                        fields("op:string ts_ms:int64"));
    }

    private static String struct(String field, String fields, String name) {
        return "{\"type\":\"struct\",\"fields\":[%s],\"optional\":true,\"name\":\"%s\",\"field\":\"%s\"}"
                .formatted(fields, name, field);
    }

    private static String fields(String namesAndTypes) {
        return namesAndTypes
                .replaceAll("(\\w+):(\\w+)", "{\"type\":\"$2\",\"optional\":true,\"field\":\"$1\"}")
                .replace(' ', ',');
    }

    private static List<String> members(String line) {
        return List.of(line.substring(1, line.length() - 1).split(",", -1));
    }

    private static String quoted(String member) {
        return member.endsWith("\"") ? member : member.replace(":", ":\"") + '"';
    }

    private static String object(Stream<String> members) {
        return members.collect(joining(",", "{", "}"));
    }
}
