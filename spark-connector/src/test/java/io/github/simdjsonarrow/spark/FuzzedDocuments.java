package io.github.simdjsonarrow.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Documents of a few members each, so that one oddity is seldom hidden by another. Most suit {@link #SCHEMA}. */
final class FuzzedDocuments {
    /** A field's type, and spellings of it that are clean. */
    private record Kind(String name, String type, List<String> clean) {
        Kind(String name, String type, String clean) {
            this(name, type, List.of(clean.split(" ¦ ")));
        }
    }

    private static final String FLOATS =
            "0.0 ¦ -0.0 ¦ 1 ¦ 1.50 ¦ 1e3 ¦ 2E-3 ¦ 0.00099 ¦ 9999999.9 ¦ 1e7 ¦ 2e23 ¦ 1e-400"
                    + " ¦ 4.9e-324 ¦ 16777217 ¦ 9007199254740993 ¦ 123456789012345678901234567890 ¦ 1.00000017881393432617187499";
    private static final String DECIMALS = "0 ¦ -0.0 ¦ 1.005 ¦ -1.005 ¦ 1e3 ¦ 1e-7 ¦ 0.0000001234 ¦ 1234567.894";
    private static final String LOCAL_TIMES = "\"2024-02-29\" ¦ \"2024-03-31T02:30:00\" ¦ \"2024-10-27 02:30:00.5\""
            + " ¦ \"1969-12-31T23:59:59.999999999\" ¦ \"1582-10-10T00:00:00\"";

    private static final List<Kind> KINDS = Stream.of(
                    new Kind("b", "boolean", "true ¦ false"),
                    new Kind("y", "tinyint", "-128 ¦ 127 ¦ -0"),
                    new Kind("h", "smallint", "-32768 ¦ 32767"),
                    new Kind("i", "int", "-2147483648 ¦ 2147483647 ¦ 0"),
                    new Kind("l", "bigint", "-9223372036854775808 ¦ 9223372036854775807 ¦ 7"),
                    new Kind("f", "float", FLOATS),
                    new Kind("d", "double", FLOATS),
                    new Kind("n", "decimal(9,2)", DECIMALS),
                    new Kind("w", "decimal(38,10)", DECIMALS + " ¦ -9999999999999999999999999999.9999999999"),
                    new Kind(
                            "s",
                            "string",
                            "\"\" ¦ \"é😀\\\"\\\\\\/\\b\\f\\n\\r\\t\\u0000\\u001f\u007f\\u00e9\\ud83d\\ude00\u2028\" ¦ -0 ¦ 1.10 ¦ true"
                                    + " ¦ { \"é😀\\/\" : [ 1.0e2, -0, null, \"\\u001f\\n😀\" ], \"\" : { } } ¦ \""
                                    + "long ".repeat(60)
                                    + "\""),
                    new Kind("x", "binary", "\"\" ¦ \"AA==\" ¦ \"AAE\\u003d\" ¦ \"+\\/8A\" ¦ \"QR==\""),
                    new Kind("a", "date", "\"0001-01-01\" ¦ \"1582-10-10\" ¦ \"2024-02-29\" ¦ \"9999-12-31\""),
                    new Kind(
                            "t",
                            "timestamp",
                            LOCAL_TIMES
                                    + " ¦ \"2024-01-01T00:00:00Z\" ¦ \"2024-01-01T00:00:00.123+05:30\" ¦ 1700000000 ¦ -1"
                                    + " ¦ \"2024-01-01 00:00:00-0800\" ¦ \"2024-01-01T00:00:00+02\""),
                    new Kind("z", "timestamp_ntz", LOCAL_TIMES),
                    new Kind("u", "void", "null"),
                    new Kind("r", "array<int>", "[] ¦ [1,null, 3]"),
                    new Kind("m", "map<string,string>", "{} ¦ {\"i\":\"x\",\"\\u00e9\":null,\"k\":[1.0],\"\":2}"),
                    new Kind(
                            "o",
                            "struct<i:int,s:string,r:array<int>,o:struct<i:int,d:double>>",
                            "{} ¦ {\"s\":\"x\",\"i\":1,\"other\":[{}]} ¦ {\"o\":{\"i\":2,\"d\":0.5},\"r\":[4,5]}"),
                    new Kind("q", "array<struct<i:int,m:map<string,int>>>", "[{\"i\":1},null,{\"m\":{\"k\":1}},{}]"),
                    new Kind(
                            "j",
                            "variant",
                            "1 ¦ 1.50 ¦ 1e2 ¦ \"x\" ¦ {\"z\":[1,-129,70000,5e-1],\"é\":{},\"😀\":1,\"ｱ\":null}"))
            .filter(kind -> Sparks.isAtLeast("4") || !kind.type().equals("variant"))
            .toList();

    static final String SCHEMA =
            KINDS.stream().map(kind -> kind.name() + " " + kind.type()).collect(Collectors.joining(", "));

    private static final List<String> ODD =
            List.of(("128 ¦ 255 ¦ 256 ¦ 2147483648 ¦ 9223372036854775808 ¦ 1e999 ¦ -1e39 ¦ 7.0 ¦ 01 ¦ +1 ¦ .5"
                            + " ¦ 1. ¦ NaN ¦ -Infinity ¦ -INF ¦ \"NaN\" ¦ \"INF\" ¦ \"+Infinity\" ¦ \"7\" ¦ \"1,000.5\" ¦ \" \" ¦ 'x'"
                            + " ¦ \"\\ud83d\" ¦ \"\\ude00x\" ¦ \"\t\" ¦ \"\\x\" ¦ \"AA\" ¦ \"AA= =\" ¦ \"A A==\" ¦ \"AA==AA==\" ¦ \"====\""
                            + " ¦ \"2024\" ¦ \"2024-2-3\" ¦ \"2023-02-29\" ¦ \"+12024-01-01\" ¦ \"0000-01-01\" ¦ \"2024-01-01t00:00:00z\""
                            + " ¦ \"2024-01-01T00:00\" ¦ \"2024-01-01T00:00Z\" ¦ \"2024-01-01T00:00:00,5\" ¦ \"2024-01-01T00:00:00 Z\""
                            + " ¦ \"2024-01-01T00:00:00UTC\" ¦ \"2024-01-01T24:00:00\" ¦ \"2024-01-01T00:00:00.1234567891\""
                            + " ¦ \"2024-01-01T00:00:00+01:02:03\" ¦ \"0001-01-01T00:00:00+18:00\" ¦ 253402300800 ¦ [[]] ¦ [\"x\",1]"
                            + " ¦ [1,] ¦ [{\"key\":\"k\",\"value\":\"v\"}] ¦ {\"i\":1,\"i\":1} ¦ {\"i\":null,\"i\":2} ¦ {\"\\ud83d\":1}"
                            + " ¦ {\"r\":[\"x\"],\"i\":1} ¦ {\"i\":\"x\",\"s\":\"y\"} ¦ {\"o\":{\"i\":{\"i\":3},\"d\":1},\"i\":4} ¦ /**/1"
                            + " ¦ 0." + "0".repeat(37) + "1 ¦ 0." + "0".repeat(38) + "1 ¦ " + "9".repeat(38) + " ¦ "
                            + "9".repeat(39)
                            + " ¦ 1" + "0".repeat(1000))
                    .split(" ¦ "));

    private final Random random;

    FuzzedDocuments(long seed) {
        random = new Random(seed);
    }

    /** Each clean spelling of each type, and null, alone in a document. */
    static List<byte[]> clean() {
        return KINDS.stream()
                .flatMap(kind -> Stream.concat(kind.clean().stream(), Stream.of("null"))
                        .map(value -> " {\"%s\": %s}\r\n".formatted(kind.name(), value)))
                .map(document -> document.getBytes(UTF_8))
                .toList();
    }

    /** Documents on each side of Jackson's limits. */
    static List<byte[]> atLimits() {
        Stream<String> deep = IntStream.of(990, 998, 999, 1000, 1001, 1030)
                .mapToObj(depth -> "\"deep\":" + "[".repeat(depth) + "]".repeat(depth));
        Stream<String> lengthy = IntStream.of(49_999, 50_001, 200_000)
                .mapToObj(length -> "\\\"" + "k".repeat(length - 1))
                .flatMap(text -> Stream.of("\"other\":{\"%s\" :1}".formatted(text), "\"s\":\"%s\"".formatted(text)));
        // These are never mutated, since Spark takes minutes over a slightly smaller exponent.
        Stream<String> exponents = Stream.of("\"n\":1e-2147483649", "\"n\":0e2147483649");
        return Stream.concat(exponents, Stream.concat(deep, lengthy))
                .map(member -> ("{\"i\":1," + member + "}").getBytes(UTF_8))
                .toList();
    }

    byte[] next() {
        String object = IntStream.range(0, random.nextInt(4))
                .mapToObj(member -> member())
                .collect(Collectors.joining(space() + ",", space() + "{", space() + "}" + space()));
        String document = switch (random.nextInt(30)) {
            case 0 -> anyValue();
            case 1 -> "[" + object + "]";
            case 2 -> object + anyValue();
            default -> object;
        };
        byte[] bytes = document.getBytes(UTF_8);
        int at = random.nextInt(bytes.length);
        switch (random.nextInt(25)) {
            case 0 -> bytes[at] = (byte) random.nextInt(256);
            case 1, 2 ->
                bytes[at] = (byte)
                        pick(List.of("{}[],:\"\\0189.-+eETZ =".split(""))).charAt(0);
            case 3 -> bytes = Arrays.copyOf(bytes, at);
            default -> {}
        }
        return bytes;
    }

    private String member() {
        Kind kind = pick(KINDS);
        String name = switch (random.nextInt(40)) {
            case 0 -> kind.name().toUpperCase(Locale.ROOT);
            case 1 -> "\\u00" + Integer.toHexString(kind.name().charAt(0));
            case 2 -> "_corrupt_record";
            default -> kind.name();
        };
        String value = random.nextInt(4) == 0 ? anyValue() : pick(kind.clean());
        return space() + '"' + name + '"' + space() + ":" + space() + value;
    }

    private String anyValue() {
        return switch (random.nextInt(6)) {
            case 0 -> pick(pick(KINDS).clean());
            case 1 -> String.valueOf(random.nextGaussian() * Math.pow(10, random.nextInt(-8, 12)));
            case 2 ->
                BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(20))
                        .toPlainString();
            default -> pick(ODD);
        };
    }

    private String space() {
        return random.nextInt(8) == 0 ? pick(List.of(" ", "\n", "\t", "\r\n ")) : "";
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
