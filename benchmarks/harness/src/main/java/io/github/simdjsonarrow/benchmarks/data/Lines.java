package io.github.simdjsonarrow.benchmarks.data;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/** Makes one line of each generated shape. */
public final class Lines {
    /** Makes the line of a row, without its line end. */
    public interface Generator {
        String line(long id, Random random);
    }

    static final int SPARSE_COLUMNS = 2_000;

    private static final int SPARSE_PRESENT = 10;
    private static final long START_OF_2020 = 1_577_836_800_000L;
    private static final long FIVE_YEARS = 5 * 365 * 86_400_000L;
    private static final List<String> WORDS =
            List.of("alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel");
    private static final List<String> ESCAPED = List.of(
            "plain",
            "words",
            "between",
            "\\\"quoted\\\"",
            "line\\n",
            "tab\\t",
            "C:\\\\temp",
            "caf\\u00e9",
            "\\ud83d\\ude80");
    private static final List<String> NON_ASCII =
            List.of("東京都の天気", "数据工程", "привет", "καλημέρα", "größer", "데이터", "مرحبا", "🚀", "and");

    /** The values of a column of some type. */
    record Values(String type, Generator generator) {}

    static final List<Values> VALUES = List.of(
            new Values("bigint", (id, random) -> Long.toString(random.nextLong() >> random.nextInt(16, 64))),
            new Values("int", (id, random) -> random.nextInt(4) == 0 ? "null" : Integer.toString(random.nextInt(1000))),
            new Values("double", (id, random) -> Double.toString(random.nextGaussian())),
            new Values(
                    "decimal(12, 2)",
                    (id, random) ->
                            BigDecimal.valueOf(random.nextInt(100_000), 2).toString()),
            new Values("boolean", (id, random) -> Boolean.toString(random.nextBoolean())),
            new Values("string", (id, random) -> sentence(WORDS, random.nextInt(1, 8), random)),
            new Values("string", (id, random) -> sentence(NON_ASCII, random.nextInt(1, 4), random)),
            new Values("timestamp", (id, random) -> "\"" + Instant.ofEpochMilli(START_OF_2020 + id * 977) + "\""),
            new Values("array<string>", (id, random) -> "[" + sentence(WORDS, 1, random) + ",\"all\"]"),
            new Values("struct<x: bigint>", (id, random) -> "{\"x\":" + random.nextInt(100) + "}"));

    private Lines() {}

    static String flat(long id, Random random) {
        return object(flatMembers(id, random, ":"), ",");
    }

    static String spaced(long id, Random random) {
        return object(flatMembers(id, random, ": "), ", ");
    }

    static String shuffled(long id, Random random) {
        List<String> members = new ArrayList<>(flatMembers(id, random, ":"));
        Collections.shuffle(members, random);
        return object(members, ",");
    }

    static String mostlyNull(long id, Random random) {
        List<String> members = new ArrayList<>(flatMembers(id, random, ":"));
        members.subList(1, members.size())
                .replaceAll(member ->
                        random.nextInt(10) == 0 ? member : member.substring(0, member.indexOf(':')) + ":null");
        return object(members, ",");
    }

    /** One line in a hundred is cut short after its first member. */
    static String sometimesBad(long id, Random random) {
        String line = flat(id, random);
        return id % 100 == 99 ? line.substring(0, line.indexOf(',')) + ",\"user\":tru" : line;
    }

    static String sparse(long id, Random random) {
        int band = SPARSE_COLUMNS / SPARSE_PRESENT;
        StringJoiner line = new StringJoiner(",", "{", "}").add("\"id\":" + id);
        for (int first = 0; first < SPARSE_COLUMNS; first += band) {
            line.add("\"c" + (first + random.nextInt(band)) + "\":" + random.nextInt(1_000_000));
        }
        return line.toString();
    }

    static String uniqueKeys(long id, Random random) {
        StringJoiner line = new StringJoiner(",", "{\"id\":" + id + ",\"scores\":{", "}}");
        for (int left = 1 + random.nextInt(8); left > 0; left--) {
            line.add("\"k" + Long.toHexString(random.nextLong()) + "\":" + random.nextInt(1_000));
        }
        return line.toString();
    }

    static String timestamps(long id, Random random) {
        return "{\"id\":" + id
                + ",\"at\":\"" + Instant.ofEpochMilli(START_OF_2020 + random.nextLong(FIVE_YEARS))
                + "\",\"day\":\"" + LocalDate.ofEpochDay(random.nextInt(20_000))
                + "\",\"amount\":" + BigDecimal.valueOf(random.nextInt(1_000_000_000), 2) + "}";
    }

    static String escapes(long id, Random random) {
        return article(id, random, ESCAPED);
    }

    static String nonAscii(long id, Random random) {
        return article(id, random, NON_ASCII);
    }

    static String floatArray(long id, Random random) {
        StringJoiner line = new StringJoiner(",", "{\"id\":" + id + ",\"embedding\":[", "]}");
        for (int dimension = 0; dimension < 64; dimension++) {
            line.add(Double.toString(random.nextDouble(-1, 1)));
        }
        return line.toString();
    }

    static String mixedPayload(long id, Random random) {
        String word = pick(WORDS, random);
        String payload = switch (random.nextInt(3)) {
            case 0 -> "{\"kind\":\"click\",\"target\":\"" + word + "\",\"x\":" + random.nextInt(2_000) + "}";
            case 1 -> "{\"kind\":\"order\",\"items\":[" + random.nextInt(500) + "," + random.nextInt(500) + "]}";
            default -> "{\"kind\":\"login\",\"user\":{\"name\":\"" + word + "\",\"new\":true}}";
        };
        return "{\"id\":" + id + ",\"payload\":" + payload + "}";
    }

    private static List<String> flatMembers(long id, Random random, String colon) {
        return List.of(
                "\"id\"" + colon + id,
                "\"user\"" + colon + random.nextInt(1_000_000),
                "\"price\"" + colon + BigDecimal.valueOf(random.nextInt(100_000), 2),
                "\"lat\"" + colon + random.nextDouble(-90, 90),
                "\"lon\"" + colon + random.nextDouble(-180, 180),
                "\"name\"" + colon + '"' + pick(WORDS, random) + '-' + random.nextInt(10_000) + '"',
                "\"tag\"" + colon + '"' + pick(WORDS, random) + '"',
                "\"active\"" + colon + random.nextBoolean(),
                "\"count\"" + colon + random.nextInt(100));
    }

    private static String article(long id, Random random, List<String> words) {
        return "{\"id\":" + id + ",\"title\":" + sentence(words, 4, random) + ",\"body\":"
                + sentence(words, 20 + random.nextInt(60), random) + "}";
    }

    private static String sentence(List<String> words, int length, Random random) {
        StringJoiner text = new StringJoiner(" ", "\"", "\"");
        for (int word = 0; word < length; word++) {
            text.add(pick(words, random));
        }
        return text.toString();
    }

    private static String object(List<String> members, String comma) {
        return "{" + String.join(comma, members) + "}";
    }

    private static String pick(List<String> words, Random random) {
        return words.get(random.nextInt(words.size()));
    }
}
