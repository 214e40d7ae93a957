package io.github.simdjsonarrow.flink.file;

import static io.github.simdjsonarrow.flink.file.Emitted.ids;
import static io.github.simdjsonarrow.flink.file.Emitted.read;
import static io.github.simdjsonarrow.flink.file.Emitted.splits;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.flink.row.FlinkProfile;
import io.github.simdjsonarrow.flink.row.RowForm;
import io.github.simdjsonarrow.flink.row.Selection;
import io.github.simdjsonarrow.internal.ddl.Ddl;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.FileSourceSplitSerializer;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives the bulk format as Flink's source reader does. */
class RestoreTest {
    private static final int ROWS = 40;
    private static final List<Integer> ALL = IntStream.range(0, ROWS).boxed().toList();
    private static final Options OPTIONS = FlinkProfile.DEFAULTS.with(Options.MODE, Options.Mode.DROPMALFORMED);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "lines",
                "crlf",
                "mixed",
                "pretty",
                "array",
                "separators",
                "glued",
                "brace",
                "envelopes",
                "envelope",
                "utf16",
                "gz",
                "bz2",
                "xz",
                "zst",
                "deflate"
            })
    void restoresAfterEveryRowWithAnyBlockSize(String kind) throws IOException {
        Path file = Files.write(folder.resolve("data." + kind), content(kind));
        Options options = kind.equals("utf16")
                ? OPTIONS.with(Options.ENCODING, "UTF-16")
                : kind.startsWith("envelope") ? OPTIONS.with(Options.RECORD_PATH, "/a/b") : OPTIONS;
        for (long splitBytes : new long[] {FileListing.WHOLE_FILES, 97}) {
            List<Integer> all = new ArrayList<>();
            for (FileSourceSplit split : splits(file, splitBytes)) {
                List<Emitted> whole = read(format(options, 64), split);
                all.addAll(ids(whole));
                for (int blockSize : new int[] {7, 64, 4096}) {
                    NdjsonBulkFormat format = format(options, blockSize);
                    for (int done = 1; done <= whole.size(); done++) {
                        List<Emitted> rest = read(
                                format,
                                split.updateWithCheckpointedPosition(
                                        whole.get(done - 1).position()));
                        assertThat(ids(rest)).isEqualTo(ids(whole.subList(done, whole.size())));
                        if (!rest.isEmpty()) {
                            // A position taken after a restore must hold too.
                            assertThat(ids(read(
                                            format,
                                            split.updateWithCheckpointedPosition(
                                                    rest.get(0).position()))))
                                    .isEqualTo(ids(rest.subList(1, rest.size())));
                        }
                    }
                }
            }
            assertThat(all).isEqualTo(ALL);
        }
    }

    @Test
    void refusesALinesOffsetInAFileThatIsNoLongerReadByLines() throws IOException {
        Path file = Files.writeString(folder.resolve("data"), "{\"id\":0}\n{\"id\":1}{\"id\":2}\n");
        FileSourceSplit split = splits(file, FileListing.WHOLE_FILES).get(0);
        CheckpointedPosition position = read(format(OPTIONS, 10), split).get(1).position();
        NdjsonBulkFormat changed = format(OPTIONS.with(Options.MULTI_LINE, Options.MultiLine.TRUE), 10);
        assertThatThrownBy(() -> read(changed, split.updateWithCheckpointedPosition(position)))
                .hasMessageContaining("cannot resume");
    }

    /** Such positions are in the checkpoints of released versions: never change them. */
    @ParameterizedTest
    @CsvSource({
        "lines, 0, 770, -1, 3, 3, 40",
        "lines, 0, 770, 54, 2, 5, 40",
        "lines, 100, 100, -1, 1, 7, 11",
        "lines, 100, 100, 108, 2, 8, 11",
        "gz, 0, 100, -1, 25, 25, 40",
        "pretty, 0, 100, -1, 25, 25, 40"
    })
    void resumesFromAStoredPosition(
            String kind, long start, long length, long offset, long rows, int firstId, int endId) throws IOException {
        Path file = Files.write(folder.resolve("data." + kind), content(kind));
        var path = new org.apache.flink.core.fs.Path(file.toUri());
        FileSourceSplit stored = new FileSourceSplit(
                path + "@" + start,
                path,
                start,
                length,
                0,
                Files.size(file),
                new String[0],
                new CheckpointedPosition(offset, rows));
        NdjsonBulkFormat format = format(OPTIONS, 64);
        var serializer = new SplittingSource(stored.path(), new FileListing(List.of(), null, 1), format, null, null)
                .getSplitSerializer();
        FileSourceSplit restored = serializer.deserialize(1, FileSourceSplitSerializer.INSTANCE.serialize(stored));
        assertThat(ids(read(format, restored))).isEqualTo(ALL.subList(firstId, endId));
    }

    @Test
    void refusesAFileThatHasShrunkSinceItWasListed() throws IOException {
        Path file = Files.write(folder.resolve("data"), content("lines"));
        FileSourceSplit split = splits(file, FileListing.WHOLE_FILES).get(0);
        Files.writeString(file, "{\"id\":0}\n");
        assertThatThrownBy(() -> read(format(OPTIONS, 64), split))
                .hasMessageContainingAll(file.toString(), "when it was listed, but is now shorter");
    }

    @Test
    void keepsBatchesUntilTheyAreReleasedAndStringsForGood() throws IOException {
        FileSourceSplit split = splits(Files.write(folder.resolve("data"), content("lines")), FileListing.WHOLE_FILES)
                .get(0);
        NdjsonBulkFormat format = format(OPTIONS, 64);
        List<BulkFormat.RecordIterator<RowData>> queued = new ArrayList<>();
        try (BulkFormat.Reader<RowData> reader = format.createReader(new Configuration(), split)) {
            for (var batch = reader.readBatch(); batch != null; batch = reader.readBatch()) {
                queued.add(batch);
            }
        }
        List<StringData> kept = new ArrayList<>();
        for (var batch : queued) {
            for (var next = batch.next(); next != null; next = batch.next()) {
                kept.add(next.getRecord().getString(1));
            }
            batch.releaseBatch();
            read(format, split);
        }
        assertThat(kept)
                .map(StringData::toString)
                .isEqualTo(ALL.stream().map(id -> "s" + id).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bz2", "xz", "zst", "deflate"})
    void refusesACompressedFileThatIsCutOff(String kind) throws IOException {
        byte[] whole = content(kind);
        for (int missing : new int[] {2, 20}) {
            Path file = Files.write(folder.resolve("cut." + kind), Arrays.copyOf(whole, whole.length - missing));
            assertThatThrownBy(() -> read(format(OPTIONS, 64), splits(file, 97).get(0)))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("cut." + kind)
                    .hasMessageNotContaining("null");
        }
    }

    @Test
    void refusesAnXzFileThatAsksForMoreThanTheHeap() throws IOException {
        int blockHeader = 12;
        byte oneGibibyte = 36;
        ByteBuffer xz = ByteBuffer.wrap(content("xz")).order(ByteOrder.LITTLE_ENDIAN);
        xz.put(blockHeader + 4, oneGibibyte);
        CRC32 checksum = new CRC32();
        checksum.update(xz.array(), blockHeader, 8);
        xz.putInt(blockHeader + 8, (int) checksum.getValue());
        Path file = Files.write(folder.resolve("greedy.xz"), xz.array());
        assertThatThrownBy(() -> read(format(OPTIONS, 64), splits(file, 97).get(0)))
                .hasMessageContainingAll("greedy.xz", "of memory would be needed");
    }

    private static NdjsonBulkFormat format(Options options, int blockSize) {
        Type.Struct schema = Ddl.parse("id int, s string");
        return new NdjsonBulkFormat(
                new ReadPlan(schema, schema, options.with(Options.BLOCK_SIZE, blockSize)),
                new Resumption(Resumption.Origin.AUTO, false, new JsonCount(false, false)),
                new Selection(schema, new int[][] {{0}, {1}}),
                RowForm.COLUMNAR,
                FileColumns.NONE,
                true,
                TypeInformation.of(RowData.class));
    }

    private static byte[] content(String kind) throws IOException {
        List<String> records = ALL.stream()
                .map(id -> "{\"id\":%d,\"s\":\"s%d\"}".formatted(id, id))
                .toList();
        String lines = String.join("\n", records) + "\n";
        return switch (kind) {
            case "lines" -> lines.getBytes(UTF_8);
            case "crlf" -> lines.replace("\n", "\r\n").getBytes(UTF_8);
            // A line that opens an object would make the file multi-line, if it were judged from there.
            case "mixed" ->
                lines.replace("1\"}\n", "1\"}")
                        .replace("3\"}\n", "3\"}\n{\n\nbad\n")
                        .replaceAll("(\\{.*7\"})", "[$1]")
                        .getBytes(UTF_8);
            case "pretty" -> lines.replace(",", ",\n").getBytes(UTF_8);
            case "array" -> ("[\n" + String.join(",\n", records) + "]").getBytes(UTF_8);
            case "separators" ->
                lines.replace("{", "\0\u001E{").replace("}", "},").getBytes(UTF_8);
            case "glued" ->
                lines.replace("\n", "").replace("3\"}", "3\"}{\"id\":,}").getBytes(UTF_8);
            case "brace" -> ("{\n" + lines).getBytes(UTF_8);
            case "envelopes" ->
                ("{\"a\":{\"b\":[" + String.join(",", records).replace("5\"},", "5\"}]}}\n{}\n{\"a\":{\"b\":[") + "]}}")
                        .getBytes(UTF_8);
            case "envelope" -> ("{\n\"a\":{\"b\":[" + String.join(",\n", records) + "]},\"c\":1}").getBytes(UTF_8);
            case "utf16" -> lines.getBytes(StandardCharsets.UTF_16);
            default -> compress(kind, lines.substring(0, 300), lines.substring(300));
        };
    }

    private static byte[] compress(String kind, String... members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = switch (kind) {
                case "gz" -> new GZIPOutputStream(bytes);
                case "bz2" -> new BZip2CompressorOutputStream(bytes, 1);
                case "xz" -> new XZCompressorOutputStream(bytes, 0);
                case "zst" -> new ZstdOutputStream(bytes);
                default -> new DeflaterOutputStream(bytes);
            }) {
                out.write(member.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
