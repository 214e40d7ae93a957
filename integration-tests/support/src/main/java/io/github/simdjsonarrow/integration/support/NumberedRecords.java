package io.github.simdjsonarrow.integration.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Records whose content follows from their number, so that output can be checked for loss, repeats and damage. Jackson
 * writes and reads them, never the product. A file whose name ends in {@code .gz} is compressed.
 */
public final class NumberedRecords {
    /** The columns in Spark's SQL. */
    public static final String SPARK_SCHEMA =
            "id BIGINT, name STRING, tags ARRAY<STRING>, detail STRUCT<score: DOUBLE, even: BOOLEAN>";

    /** The columns in Flink's SQL. */
    public static final String FLINK_SCHEMA =
            "id BIGINT, name STRING, tags ARRAY<STRING>, detail ROW<score DOUBLE, even BOOLEAN>";

    private static final ObjectMapper JACKSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private NumberedRecords() {}

    /** The record with this number, with no line end. */
    public static String line(int id) {
        return record(id).toString();
    }

    /** Writes the records from {@code first} up to but not including {@code end}. */
    public static void write(Path file, int first, int end) throws IOException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        try (OutputStream bytes = Files.newOutputStream(file);
                Writer lines = new BufferedWriter(new OutputStreamWriter(
                        isGzip(file) ? new GZIPOutputStream(bytes) : bytes, StandardCharsets.UTF_8))) {
            for (int id = first; id < end; id++) {
                lines.write(line(id));
                lines.write('\n');
            }
        }
    }

    /** The files under a folder that a reader would take: none whose path has a name that starts with . or _. */
    public static List<Path> committedFiles(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "[!._]*")) {
            for (Path entry : entries) {
                files.addAll(Files.isDirectory(entry) ? committedFiles(entry) : List.of(entry));
            }
        }
        return files;
    }

    /** The lines of all {@link #committedFiles}. */
    public static List<String> committedLines(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : committedFiles(folder)) {
            try (InputStream bytes = Files.newInputStream(file);
                    BufferedReader text = new BufferedReader(new InputStreamReader(
                            isGzip(file) ? new GZIPInputStream(bytes) : bytes, StandardCharsets.UTF_8))) {
                text.lines().forEach(lines::add);
            }
        }
        return lines;
    }

    /** Asserts that the committed files hold each of the first {@code count} records once, intact, and nothing else. */
    public static void assertExactlyOnce(Path folder, int count) throws IOException {
        assertExactlyOnce(committedLines(folder), count);
    }

    /** Asserts that the lines are the first {@code count} records, intact, in any order. */
    public static void assertExactlyOnce(List<String> lines, int count) throws IOException {
        BitSet seen = new BitSet(count);
        for (String line : lines) {
            JsonNode actual = JACKSON.readTree(line);
            int id = actual.path("id").asInt(-1);
            if (id < 0 || id >= count) {
                throw new AssertionError("A record that was never sent: " + line);
            }
            if (seen.get(id)) {
                throw new AssertionError("Record " + id + " arrived twice");
            }
            seen.set(id);
            assertEquals(record(id), actual, "A record was changed");
        }
        if (seen.cardinality() < count) {
            throw new AssertionError((count - seen.cardinality()) + " of " + count
                    + " records were lost, the first being " + seen.nextClearBit(0));
        }
    }

    /** Lengths vary, so that splits and buffers end at every part of a record. */
    private static JsonNode record(int id) {
        ObjectNode record =
                JACKSON.createObjectNode().put("id", id).put("name", "n°" + id + " \"€\"\n" + "x".repeat(id % 37));
        record.putArray("tags").add("t" + id % 7).add("u" + id % 11);
        record.putObject("detail").put("score", id + 0.25).put("even", id % 2 == 0);
        return record;
    }

    private static boolean isGzip(Path file) {
        return file.toString().endsWith(".gz");
    }
}
