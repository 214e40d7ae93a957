package io.github.simdjsonarrow.internal.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.column.FixedColumn;
import io.github.simdjsonarrow.internal.column.ListColumn;
import io.github.simdjsonarrow.internal.column.StringColumn;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.ddl.Ddl;
import io.github.simdjsonarrow.internal.ddl.SparkDdl;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.encode.StringText;
import io.github.simdjsonarrow.internal.infer.GrownSchema;
import io.github.simdjsonarrow.internal.schema.Type.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The JSON in which a growing schema is kept. Users hold such files, so every later release must read this version. */
public final class StoredSchema {
    private static final String VERSION_KEY = "formatVersion";

    private static final long VERSION = 1;

    private static final Struct HEAD = Ddl.parse(VERSION_KEY + " bigint not null");
    private static final Struct BODY =
            Ddl.parse("columns array<struct<name string not null, type string not null> not null> not null");

    private StoredSchema() {}

    /** Whether JSON text is meant to be of this form, and not another form of a schema. */
    public static boolean isIn(String json) {
        return Pattern.compile('"' + VERSION_KEY + "\"\\s*:").matcher(json).find();
    }

    /** The list of what was added is for people, and is never read back. */
    public static byte[] write(GrownSchema grown) {
        StringText text = new StringText(Options.defaults());
        Stream<String> columns = grown.schema().fields().stream()
                .map(column -> "{\"name\": %s, \"type\": %s}"
                        .formatted(text.quoted(column.name()), text.quoted(SparkDdl.storedType(column.type()))));
        return "{\n  \"%s\": %s,\n  \"added\": %s,\n  \"columns\": %s\n}\n"
                .formatted(VERSION_KEY, VERSION, array(grown.added().stream().map(text::quoted)), array(columns))
                .getBytes(UTF_8);
    }

    /** Throws {@link IllegalArgumentException} if the text is no such schema, or is of a later version. */
    public static Struct read(byte[] json) {
        long version = decode(json, HEAD, head -> ((FixedColumn) head.field(0)).getLong(0));
        if (version != VERSION) {
            throw new IllegalArgumentException(
                    "its %s is %s, and this release reads only %s".formatted(VERSION_KEY, version, VERSION));
        }
        // Parsed as one list, which also refuses a name that is there twice.
        return Ddl.parse(decode(json, BODY, body -> {
            ListColumn list = (ListColumn) body.field(0);
            StructColumn columns = (StructColumn) list.elements();
            return IntStream.range(0, list.end(0))
                    .mapToObj(row -> SparkDdl.name(text(columns, 0, row)) + " " + text(columns, 1, row))
                    .collect(Collectors.joining(", "));
        }));
    }

    private static <T> T decode(byte[] json, Struct form, Function<StructColumn, T> reading) {
        List<T> documents = new ArrayList<>();
        try {
            new MessageReader(new ReadPlan(form, form, Options.defaults()))
                    .read(
                            json,
                            rows -> IntStream.range(0, rows.length())
                                    .forEach(row -> documents.add(reading.apply(rows))));
        } catch (NdjsonException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        if (documents.size() != 1) {
            throw new IllegalArgumentException("it holds " + documents.size() + " JSON objects, and not one");
        }
        return documents.get(0);
    }

    private static String text(StructColumn columns, int field, int row) {
        return new String(((StringColumn) columns.field(field)).copyOf(row), UTF_8);
    }

    private static String array(Stream<String> elements) {
        String lines = elements.collect(Collectors.joining(",\n    "));
        return lines.isEmpty() ? "[]" : "[\n    " + lines + "\n  ]";
    }
}
