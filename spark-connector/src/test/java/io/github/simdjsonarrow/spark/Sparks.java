package io.github.simdjsonarrow.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.simdjsonarrow.spark.types.Scala;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.Utils;

/** The one session that all tests share, and what they do with it. */
final class Sparks {
    static final String OURS = "simdjson-arrow";
    private static final Path SCRATCH =
            Utils.createTempDir(System.getProperty("java.io.tmpdir"), OURS).toPath();

    /** Kryo, since it is the serializer that asks more of a source. */
    static final SparkSession SPARK = SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .config("spark.sql.extensions", SimdjsonArrowExtensions.class.getName())
            // Most tests take Spark's own JSON functions for their reference.
            .config("spark.simdjsonArrow.functions.enabled", false)
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.defaultColumn.allowedProviders", "json," + OURS)
            .config("spark.sql.warehouse.dir", folder().toString())
            .getOrCreate();

    private Sparks() {}

    /** Work that may throw anything. */
    interface Work {
        void run() throws Exception;
    }

    /** A new, empty folder. */
    static Path folder() {
        try {
            return Files.createTempDirectory(SCRATCH, "data");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The path of a new file with this text. */
    static String file(String text) {
        return file(folder(), "data.json", text.getBytes(UTF_8));
    }

    static String file(Path folder, String name, byte[] content) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.write(folder.resolve(name), content).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The path of a new folder that has one file with this text. */
    static String folderWith(String text) {
        return Path.of(file(text)).getParent().toString();
    }

    static List<Path> filesUnder(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    static byte[] numbered(int rows) {
        return IntStream.range(0, rows)
                .mapToObj(k -> "{\"k\":" + k + "}\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }

    static byte[] gzipped(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(content);
        }
        return bytes.toByteArray();
    }

    /** Reads with a schema, or if that is null with inference. */
    static Dataset<Row> read(String format, Map<String, String> options, String schema, String path) {
        DataFrameReader reader = SPARK.read().format(format).options(options);
        return (schema == null ? reader : reader.schema(schema)).load(path);
    }

    /** Writes one file to a new folder, and returns the folder. */
    static String write(Dataset<Row> data, String format, Map<String, String> options) {
        String folder = folder().resolve("out").toString();
        data.coalesce(1).write().format(format).options(options).save(folder);
        return folder;
    }

    /** The bytes of the one file written to a folder, a character each. */
    static String text(String folder) throws IOException {
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            Path written = files.filter(path -> path.toString().endsWith(".json"))
                    .findAny()
                    .orElseThrow();
            return Files.readString(written, StandardCharsets.ISO_8859_1);
        }
    }

    /** Options written as {@code a=1&b=2}, or none for null. */
    static Map<String, String> parse(String options) {
        return Stream.ofNullable(options)
                .flatMap(Pattern.compile("&")::splitAsStream)
                .map(option -> option.replace("<LF>", "\n").split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, last) -> last, HashMap::new));
    }

    /** Each row as Spark casts it to text, sorted. */
    static List<String> rows(Dataset<Row> data) {
        return data.selectExpr("cast(struct(*) as string)").collectAsList().stream()
                .map(row -> row.getString(0))
                .sorted()
                .toList();
    }

    static List<String> rows(String query) {
        return rows(SPARK.sql(query));
    }

    static void assertFails(Work work, String... fragments) {
        assertThatThrownBy(work::run)
                .satisfies(failure -> assertThat(messages(failure)).contains(fragments));
    }

    static String messages(Throwable failure) {
        return failure == null ? "" : failure + "\n" + messages(failure.getCause());
    }

    /** Does the work with some of the session's settings changed. */
    static void withSettings(Map<String, String> settings, Work work) throws Exception {
        Map<String, String> before = Scala.toJava(SPARK.conf().getAll()).asCaseSensitiveMap();
        settings.forEach(SPARK.conf()::set);
        try {
            work.run();
        } finally {
            settings.keySet().forEach(SPARK.conf()::unset);
            settings.keySet().stream()
                    .filter(before::containsKey)
                    .forEach(name -> SPARK.conf().set(name, before.get(name)));
        }
    }

    static boolean isAtLeast(String version) {
        return Runtime.Version.parse(SPARK.version().replaceAll("(\\.0)+$", ""))
                        .compareTo(Runtime.Version.parse(version))
                >= 0;
    }

    /** The folder of real data, if the system property {@code corpus} names one. */
    static Optional<Path> corpus() {
        return Optional.of(System.getProperty("corpus", ""))
                .filter(folder -> !folder.isEmpty())
                .map(Path::of);
    }
}
