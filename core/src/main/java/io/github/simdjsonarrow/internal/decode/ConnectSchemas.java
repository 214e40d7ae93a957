package io.github.simdjsonarrow.internal.decode;

import static io.github.simdjsonarrow.internal.decode.Locator.ABSENT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads the schemas that Kafka Connect puts in each message, for the logical types of the table's columns. A schema is
 * most of its message and seldom changes, so one that has been seen lately is only compared.
 */
final class ConnectSchemas implements Locator.Shortcut {
    /** Partitions may be at different versions of a table, and a topic may hold the shards of several. */
    private static final int MOST_REMEMBERED = 32;

    private static final int MOST_REMEMBERED_BYTES = 4 << 20;

    private static final class Schema {
        final byte[] text;
        final Map<List<String>, LogicalType> types = new HashMap<>();

        Schema(byte[] text) {
            this.text = text;
        }
    }

    private final Scanners scan;
    private final List<LogicalDecoder> decoders;

    /** The paths of the decoders, and those that lead to them. */
    private final Set<List<String>> wanted = new HashSet<>();

    private final Locator node;
    private final Schema none = new Schema(new byte[0]);

    /** The one seen last comes first. */
    private final List<Schema> recent = new ArrayList<>();

    private Schema inForce = none;

    ConnectSchemas(Session session, List<LogicalDecoder> decoders) {
        this.scan = session.scan();
        this.decoders = decoders;
        this.node = Locator.of(session, List.of("field", "name", "parameters/scale", "fields", "items", "values"));
        for (LogicalDecoder decoder : decoders) {
            for (int length = 0; length <= decoder.path.size(); length++) {
                wanted.add(decoder.path.subList(0, length));
            }
        }
    }

    /** Passes a schema, and gives the decoders its types. */
    @Override
    public int pass(byte[] json, int start, int depth) {
        for (int index = 0; index < recent.size(); index++) {
            byte[] text = recent.get(index).text;
            if (text.length <= json.length - start
                    && Arrays.equals(json, start, start + text.length, text, 0, text.length)) {
                instructWith(recent.get(index));
                if (index > 0) {
                    recent.add(0, recent.remove(index));
                }
                return start + text.length;
            }
        }
        int end = scan.validator.skip(json, start, depth);
        instructWith(json[start] == '{' ? learn(json, start, end) : none);
        return end;
    }

    /** For a message with no schema. */
    void instructWithNone() {
        instructWith(none);
    }

    private void instructWith(Schema schema) {
        if (schema != inForce) {
            inForce = schema;
            decoders.forEach(decoder -> decoder.expect(schema.types.getOrDefault(decoder.path, LogicalType.PLAIN)));
        }
    }

    private Schema learn(byte[] json, int start, int end) {
        Schema schema = new Schema(Arrays.copyOfRange(json, start, end));
        node.locate(json, start);
        fieldsOfNode(json).forEach((name, field) -> {
            if (name.equals("before") || name.equals("after")) {
                collect(json, field, List.of(), schema);
            }
        });
        recent.add(0, schema);
        while (recent.size() > MOST_REMEMBERED
                || (recent.size() > 1
                        && recent.stream().mapToLong(kept -> kept.text.length).sum() > MOST_REMEMBERED_BYTES)) {
            recent.remove(recent.size() - 1);
        }
        return schema;
    }

    /** Notes the logical types in the schema of one value. Its path is a {@link Site}'s. */
    private void collect(byte[] json, int start, List<String> path, Schema into) {
        if (start == ABSENT || !wanted.contains(path)) {
            return;
        }
        node.locate(json, start);
        int items = node.at("items").start();
        int values = node.at("values").start();
        into.types.put(
                path,
                LogicalType.named(
                        node.at("name").text(json), node.at("parameters/scale").text(json)));
        fieldsOfNode(json).forEach((name, field) -> collect(json, field, longer(path, name), into));
        collect(json, items, path, into);
        collect(json, values, longer(path, "*"), into);
    }

    /** Where the schema of each of a struct's fields starts. */
    private Map<String, Integer> fieldsOfNode(byte[] json) {
        Map<String, Integer> fields = new HashMap<>();
        int array = node.at("fields").startOf('[', json);
        int field = array == ABSENT ? ABSENT : Locator.nextElement(scan.lexer, json, array);
        while (field != ABSENT) {
            int end = node.locate(json, field);
            fields.put(node.at("field").text(json), field);
            field = Locator.nextElement(scan.lexer, json, end);
        }
        return fields;
    }

    private List<String> longer(List<String> path, String name) {
        List<String> longer = new ArrayList<>(path);
        longer.add(decoders.get(0).folded(name));
        return longer;
    }
}
