package io.github.simdjsonarrow.benchmarks.data;

import static java.util.stream.Collectors.joining;

import io.github.simdjsonarrow.benchmarks.data.Lines.Generator;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** A kind of generated data, with the schema under which it is read. */
public record Shape(String name, String ddl, Generator generator) {
    public static final String FLAT = "flat";
    public static final String SMALL_FILE = "small-file";
    public static final String SMALL_FILES = "small-files";
    public static final String GZIP = "gzip";
    public static final String BAD_LINES = "bad-lines";
    public static final String UNIQUE_KEYS = "unique-keys";
    public static final String SPARSE = "sparse";
    public static final String VARIANT = "variant";

    private static final String FLAT_DDL = "id bigint, user bigint, price double, lat double, lon double, "
            + "name string, tag string, active boolean, count bigint";
    private static final String TEXT_DDL = "id bigint, title string, body string";

    public static final List<Shape> ALL = List.of(
            new Shape(FLAT, FLAT_DDL, Lines::flat),
            new Shape("spaced", FLAT_DDL, Lines::spaced),
            new Shape("shuffled", FLAT_DDL, Lines::shuffled),
            new Shape("mostly-null", FLAT_DDL, Lines::mostlyNull),
            new Shape(SPARSE, sparseDdl(), Lines::sparse),
            new Shape(UNIQUE_KEYS, "id bigint, scores map<string, bigint>", Lines::uniqueKeys),
            new Shape("timestamps", "id bigint, at timestamp, day date, amount decimal(12, 2)", Lines::timestamps),
            new Shape("escapes", TEXT_DDL, Lines::escapes),
            new Shape("non-ascii", TEXT_DDL, Lines::nonAscii),
            new Shape("float-arrays", "id bigint, embedding array<double>", Lines::floatArray),
            new Shape(VARIANT, "id bigint, payload variant", Lines::mixedPayload),
            new Shape(BAD_LINES, FLAT_DDL, Lines::sometimesBad),
            new Shape(GZIP, FLAT_DDL, Lines::flat),
            new Shape(SMALL_FILE, FLAT_DDL, Lines::flat),
            new Shape(SMALL_FILES, FLAT_DDL, Lines::flat));

    /** A flat schema of the seed's own, with from 5 to 30 columns of any names and types. */
    static Shape varied(int seed) {
        Random random = new Random(seed);
        StringJoiner ddl = new StringJoiner(", ");
        List<Generator> members = new ArrayList<>();
        for (int column = random.nextInt(5, 31); column > 0; column--) {
            String name = "f" + column + "_" + Long.toHexString(random.nextLong() >>> random.nextInt(64));
            Lines.Values values = Lines.VALUES.get(random.nextInt(Lines.VALUES.size()));
            ddl.add(name + " " + values.type());
            members.add((id, source) -> '"' + name + "\":" + values.generator().line(id, source));
        }
        return new Shape(
                "varied-" + seed,
                ddl.toString(),
                (id, source) ->
                        members.stream().map(member -> member.line(id, source)).collect(joining(",", "{", "}")));
    }

    private static String sparseDdl() {
        return IntStream.range(0, Lines.SPARSE_COLUMNS)
                .mapToObj(column -> "c" + column + " bigint")
                .collect(joining(", ", "id bigint, ", ""));
    }
}
