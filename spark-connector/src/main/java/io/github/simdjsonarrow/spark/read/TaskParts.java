package io.github.simdjsonarrow.spark.read;

import io.github.simdjsonarrow.internal.fetch.RangeSource;
import io.github.simdjsonarrow.spark.io.FilePart;
import io.github.simdjsonarrow.spark.types.Scala;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.jspecify.annotations.Nullable;

/**
 * All the parts that a task reads, and the place of one among them. Spark shows a reader one file at a time and drops
 * the listing's etags, so this travels among each file's metadata.
 */
public record TaskParts(List<FilePart> parts, int index) implements Serializable {
    private static final String KEY = "simdjson-arrow.parts";

    public static boolean isInStore(FileIndex index) {
        return Scala.toJava(index.rootPaths()).stream()
                .anyMatch(root -> RangeSource.isObjectStore(root.toUri().getScheme()));
    }

    /** Replaces the files of each task, which is a {@link FilePartition}, if they are in an object store. */
    public static void addTo(Object[] tasks, FileIndex index) {
        if (!isInStore(index)) {
            return;
        }
        Map<Path, FileStatus> listed = new HashMap<>();
        if (index instanceof PartitioningAwareFileIndex inMemory) {
            Scala.toJava(inMemory.allFiles()).forEach(status -> listed.put(status.getPath(), status));
        }
        for (Object task : tasks) {
            PartitionedFile[] files = ((FilePartition) task).files();
            List<FilePart> parts = Stream.of(files)
                    .map(file -> partOf(file, listed.get(file.toPath())))
                    .toList();
            for (int place = 0; place < files.length; place++) {
                files[place] = new TaskParts(parts, place).addTo(files[place]);
            }
        }
    }

    /** All the parts of a task if this is its first file, and otherwise none. */
    static List<FilePart> startingWith(PartitionedFile file) {
        return in(file).filter(task -> task.index == 0).map(TaskParts::parts).orElse(List.of());
    }

    static FilePart of(PartitionedFile file) {
        return in(file).map(task -> task.parts.get(task.index)).orElseGet(() -> partOf(file, null));
    }

    private static Optional<TaskParts> in(PartitionedFile file) {
        return Optional.ofNullable((TaskParts) metadata(file).get(KEY));
    }

    /** An index that has been refreshed since the files were cut may know another version. */
    private static FilePart partOf(PartitionedFile file, @Nullable FileStatus listed) {
        long end = file.start() + file.length();
        return listed != null
                        && listed.getLen() == file.fileSize()
                        && listed.getModificationTime() == file.modificationTime()
                ? FilePart.of(listed, file.start(), end)
                : new FilePart(
                        file.toPath().toUri(),
                        Math.max(file.fileSize(), end),
                        file.modificationTime(),
                        null,
                        file.start(),
                        end);
    }

    private PartitionedFile addTo(PartitionedFile file) {
        Map<String, Object> metadata = new HashMap<>(metadata(file));
        metadata.put(KEY, this);
        return new PartitionedFile(
                file.partitionValues(),
                file.filePath(),
                file.start(),
                file.length(),
                file.locations(),
                file.modificationTime(),
                file.fileSize(),
                Scala.map(metadata));
    }

    private static Map<String, Object> metadata(PartitionedFile file) {
        return Scala.view(file.otherConstantMetadataColumnValues());
    }
}
