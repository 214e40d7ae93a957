package io.github.simdjsonarrow.flink.file;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.flink.row.FlinkProfile;
import io.github.simdjsonarrow.internal.connector.Batch;
import io.github.simdjsonarrow.internal.connector.BatchReader;
import io.github.simdjsonarrow.internal.connector.BatchReaderFactory;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.frame.Split;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.plan.stats.TableStats;

/** Estimates the rows in files for the planner, from their sizes and the first records of the largest. */
public final class RowEstimate {
    private static final int SAMPLE_BYTES = 64 << 10;

    private RowEstimate() {}

    /** For files of which only the paths are known. One listing of a folder costs less than a request for each file. */
    public static TableStats ofPaths(List<Path> paths, Options options) {
        Set<Path> wanted = new HashSet<>(paths);
        List<FileSourceSplit> files = new ArrayList<>();
        try {
            for (List<Path> siblings :
                    paths.stream().collect(groupingBy(Path::getParent)).values()) {
                Path first = siblings.get(0);
                FileStatus[] listed =
                        first.getFileSystem().listStatus(siblings.size() == 1 ? first : first.getParent());
                for (FileStatus status : requireNonNullElse(listed, new FileStatus[0])) {
                    if (wanted.remove(status.getPath())) {
                        files.add(new FileSourceSplit(
                                "",
                                status.getPath(),
                                0,
                                status.getLen(),
                                status.getModificationTime(),
                                status.getLen()));
                    }
                }
            }
        } catch (IOException e) {
            return TableStats.UNKNOWN;
        }
        return of(files, options);
    }

    /** Unknown if a file is compressed, or the sample cannot be read; the query itself will then say why. */
    public static TableStats of(List<FileSourceSplit> files, Options options) {
        if (files.isEmpty() || files.stream().map(FileSourceSplit::path).anyMatch(FlinkInput::isCompressed)) {
            return TableStats.UNKNOWN;
        }
        FileSourceSplit largest = Collections.max(files, Comparator.comparingLong(FileSourceSplit::fileSize));
        long total = files.stream().mapToLong(FileSourceSplit::fileSize).sum();
        try (SplitInputs.Opened sample = new SplitInputs(options).open(SplitInputs.startOf(largest, SAMPLE_BYTES), 0)) {
            return scale(sample.input(), total, options);
        } catch (IOException | NdjsonException e) {
            return TableStats.UNKNOWN;
        }
    }

    private static TableStats scale(Input sample, long totalBytes, Options options) throws IOException {
        Options counting = FlinkProfile.DEFAULTS
                .with(Options.BLOCK_SIZE, SAMPLE_BYTES)
                .with(Options.MODE, Options.Mode.PERMISSIVE)
                .with(Options.MULTI_LINE, options.get(Options.MULTI_LINE))
                .with(Options.ENCODING, options.get(Options.ENCODING));
        BatchReaderFactory readers = Engine.fileReaders(new ReadPlan(Type.Struct.of(), Type.Struct.of(), counting));
        try (BatchReader reader = readers.open(Split.whole(sample))) {
            Batch batch = reader.next();
            return batch == null || sample.length() == Input.SEQUENTIAL
                    ? TableStats.UNKNOWN
                    : new TableStats(Math.round((double) batch.rows() * totalBytes / reader.bytesRead()));
        }
    }
}
