package io.github.simdjsonarrow.flink;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A random history of one table, as the messages that a tool for change data capture would send. */
final class History {
    static final String COLUMNS = "id BIGINT NOT NULL, name STRING, price DECIMAL(10,2), score DOUBLE, active BOOLEAN, "
            + "born DATE, seen TIMESTAMP(3), tags ARRAY<STRING>, place ROW<city STRING, zip INT>, note STRING";

    /** The tools, with the options of their format and the metadata that it has, as Flink's manual types it. */
    enum Tool {
        DEBEZIUM("debezium", List.of(), Tool.OF_DEBEZIUM),
        DEBEZIUM_WITH_SCHEMA("debezium", List.of("schema-include=true"), Tool.OF_DEBEZIUM),
        CANAL("canal", List.of(), Tool.OF_CANAL),
        CANAL_OF_MANY_TABLES("canal", List.of("database.include=sh.p", "table.include=orders(_\\d+)?"), Tool.OF_CANAL),
        MAXWELL(
                "maxwell",
                List.of(),
                "database STRING;table STRING;primary-key-columns ARRAY<STRING>;ingestion-timestamp TIMESTAMP_LTZ(3)"),
        OGG(
                "ogg",
                List.of(),
                "table STRING;primary-keys ARRAY<STRING>;ingestion-timestamp TIMESTAMP_LTZ(6);"
                        + "event-timestamp TIMESTAMP_LTZ(6)");

        private static final String OF_CANAL =
                "database STRING;table STRING;sql-type MAP<STRING, INT>;pk-names ARRAY<STRING>;"
                        + "ingestion-timestamp TIMESTAMP_LTZ(3);event-timestamp TIMESTAMP_LTZ(3)";
        private static final String OF_DEBEZIUM = "schema STRING;ingestion-timestamp TIMESTAMP_LTZ(3);"
                + "source.timestamp TIMESTAMP_LTZ(3);source.database STRING;source.schema STRING;source.table STRING;"
                + "source.properties MAP<STRING, STRING>";

        private final String prefix;
        private final String options;
        private final String metadata;

        Tool(String prefix, List<String> options, String metadata) {
            this.prefix = prefix;
            this.options = String.join(";", options);
            this.metadata = metadata;
        }

        /** Takes {@code json} or our own name. */
        String format(String family) {
            return prefix + "-" + family;
        }

        /** Each as {@code key=value}, with no prefix. */
        List<String> options() {
            return options.isEmpty() ? List.of() : List.of(options.split(";"));
        }

        /** Each as a key, a space and a type. */
        List<String> metadata() {
            return List.of(metadata.split(";"));
        }
    }

    private static final DateTimeFormatter SQL = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS");
    private static final List<String> WORDS = List.of("", "plain", "é世界", "a \\\"b\\\"\\n", "null", "x".repeat(200));
    private static final Map<String, Function<Random, String>> VALUES = new LinkedHashMap<>();

    static {
        VALUES.put("name", History::word);
        VALUES.put(
                "price", random -> random.nextInt(-999, 99_999) + "." + random.nextInt(1, 10) + random.nextInt(1, 10));
        VALUES.put("score", random -> random.nextInt(1000) + ".25");
        VALUES.put("active", random -> "" + random.nextBoolean());
        VALUES.put("born", random -> quote(LocalDate.ofEpochDay(random.nextInt(-20_000, 20_000))));
        VALUES.put("seen", random -> quote(SQL.format(time(random.nextLong(1L << 41)))));
        VALUES.put("tags", random -> random.nextBoolean() ? "[]" : "[" + word(random) + ",null]");
        VALUES.put("place", random -> "{\"city\":" + word(random) + ",\"zip\":" + random.nextInt(99_999) + "}");
        VALUES.put("note", History::word);
        VALUES.put("undeclared", random -> "{\"deep\":[1,2]}");
    }

    private final Tool tool;
    private final Random random;
    private final List<Map<String, String>> table = new ArrayList<>();
    private final List<String> messages = new ArrayList<>();
    private long clock = 1_700_000_000_000L;

    private History(Tool tool, long seed) {
        this.tool = tool;
        this.random = new Random(seed);
    }

    /** A null is a tombstone. */
    static List<String> messages(Tool tool, long seed, int statements) {
        History history = new History(tool, seed);
        for (int statement = 0; statement < statements; statement++) {
            history.runStatement();
        }
        return history.messages;
    }

    /** A file has an empty line for a tombstone. */
    static String[] lines(Tool tool, long seed, int statements) {
        return messages(tool, seed, statements).stream()
                .map(message -> message == null ? "" : message)
                .toArray(String[]::new);
    }

    private void runStatement() {
        clock += random.nextInt(5000);
        Collections.shuffle(table, random);
        int count = random.nextInt(1, 4);
        int choice = table.size() < count ? 0 : random.nextInt(5);
        List<Map<String, String>> befores = new ArrayList<>();
        List<Map<String, String>> afters = new ArrayList<>();
        List<String> columns = VALUES.keySet().stream()
                .filter(column -> choice < 2 || random.nextInt(3) == 0)
                .toList();
        for (int index = 0; index < count; index++) {
            Map<String, String> row = choice < 2 ? Map.of("id", "" + (clock * 4 + index)) : table.remove(0);
            befores.add(choice < 2 ? null : row);
            Map<String, String> after = new LinkedHashMap<>(row);
            columns.forEach(column -> after.put(
                    column, random.nextInt(4) == 0 ? "null" : VALUES.get(column).apply(random)));
            afters.add(choice == 4 ? null : after);
        }
        afters.stream().filter(row -> row != null).forEach(table::add);
        String operation = choice < 2 ? "insert" : choice < 4 ? "update" : "delete";
        boolean isCanal = tool.prefix.equals("canal");
        if (isCanal) {
            sendCanal(operation, befores, afters, columns);
        }
        for (int index = 0; index < count && !isCanal; index++) {
            messages.add(message(operation, befores.get(index), afters.get(index), columns));
        }
        if (choice == 4) {
            messages.add(random.nextBoolean() ? null : "");
        }
    }

    private String message(
            String operation, Map<String, String> before, Map<String, String> after, List<String> changed) {
        Map<String, String> envelope = new LinkedHashMap<>();
        if (tool == Tool.MAXWELL) {
            envelope.putAll(Map.of("database", quote("shop"), "table", quote("orders"), "type", quote(operation)));
            envelope.put("ts", "" + clock / 1000);
            envelope.put("primary_key_columns", "[\"id\"]");
            envelope.put("data", object(after == null ? before : after));
            if (operation.equals("update")) {
                envelope.put("old", object(only(changed, before)));
            }
            return shuffled(envelope);
        }
        envelope.put("before", object(before));
        envelope.put("after", object(after));
        if (tool == Tool.OGG) {
            envelope.values().removeIf(image -> image.equals("null") && random.nextBoolean());
            envelope.put("op_type", quote(operation.substring(0, 1).toUpperCase(Locale.ROOT)));
            envelope.put("table", quote("SHOP.ORDERS"));
            envelope.put("primary_keys", "[\"id\"]");
            envelope.put("op_ts", quote(SQL.format(time(clock - 7)) + "000"));
            envelope.put("current_ts", quote(SQL.format(time(clock)).replace(' ', 'T') + "000"));
            return shuffled(envelope);
        }
        String op = operation.equals("insert") ? random.nextBoolean() ? "c" : "r" : operation.substring(0, 1);
        envelope.put("op", quote(op));
        if (random.nextInt(10) > 0) {
            envelope.put("ts_ms", "" + clock);
            envelope.put(
                    "source",
                    "{\"db\":\"shop\",\"schema\":\"public\",\"table\":\"orders\",\"ts_ms\":%d,\"snapshot\":false,\"xmin\":null}"
                            .formatted(clock - 7));
        }
        if (tool == Tool.DEBEZIUM) {
            return shuffled(envelope);
        }
        String schema = "{\"type\":\"struct\",\"fields\":[{\"field\":\"after\",\"fields\":[]}],\"version\":%d}"
                .formatted(random.nextInt(40));
        return shuffled(Map.of("schema", schema, "payload", shuffled(envelope)));
    }

    private void sendCanal(
            String operation,
            List<Map<String, String>> befores,
            List<Map<String, String>> afters,
            List<String> changed) {
        Map<String, String> envelope = new LinkedHashMap<>();
        envelope.putAll(Map.of("database", quote("shop"), "table", quote("orders_" + random.nextInt(3))));
        envelope.putAll(Map.of("es", "" + (clock - 7), "ts", "" + clock));
        envelope.put("sqlType", "{\"id\":-5,\"name\":12}");
        envelope.put("pkNames", "[\"id\"]");
        envelope.put("type", quote(operation.toUpperCase(Locale.ROOT)));
        envelope.put("data", quotedRows(operation.equals("delete") ? befores : afters));
        envelope.put(
                "old",
                operation.equals("update")
                        ? quotedRows(
                                befores.stream().map(row -> only(changed, row)).toList())
                        : "null");
        messages.add(shuffled(envelope));
        if (random.nextInt(5) == 0) {
            envelope.putAll(Map.of("type", quote("CREATE"), "data", "null", "old", "null", "isDdl", "true"));
            messages.add(shuffled(envelope));
        }
        if (tool == Tool.CANAL_OF_MANY_TABLES && random.nextInt(5) == 0) {
            envelope.put(random.nextBoolean() ? "table" : "database", quote("orders_shop"));
            envelope.putAll(Map.of("type", quote("ALTER"), "data", "[{\"id\":\"of another type\"}]"));
            messages.add(shuffled(envelope));
        }
    }

    /** Canal quotes every number and boolean. */
    private String quotedRows(List<Map<String, String>> rows) {
        return rows.stream()
                .map(row -> {
                    Map<String, String> quoted = new LinkedHashMap<>(row);
                    quoted.replaceAll((key, value) -> value.matches("[-0-9tf].*") ? quote(value) : value);
                    return object(quoted);
                })
                .collect(Collectors.joining(random.nextBoolean() ? "," : " , ", "[", "]"));
    }

    private String shuffled(Map<String, String> members) {
        List<String> keys = new ArrayList<>(members.keySet());
        Collections.sort(keys);
        Collections.shuffle(keys, random);
        String colon = random.nextInt(4) == 0 ? " : " : ":";
        return keys.stream()
                .map(key -> quote(key) + colon + members.get(key))
                .collect(Collectors.joining(",", "{", "}"));
    }

    private String object(Map<String, String> row) {
        return row == null ? "null" : shuffled(row);
    }

    private static Map<String, String> only(List<String> columns, Map<String, String> row) {
        return columns.stream().collect(Collectors.toMap(column -> column, row::get));
    }

    private static LocalDateTime time(long millis) {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC);
    }

    private static String word(Random random) {
        return quote(WORDS.get(random.nextInt(WORDS.size())));
    }

    private static String quote(Object text) {
        return "\"" + text + "\"";
    }
}
