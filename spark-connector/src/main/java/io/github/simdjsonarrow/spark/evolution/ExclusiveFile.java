package io.github.simdjsonarrow.spark.evolution;

import io.github.simdjsonarrow.spark.types.SparkVersions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes a file that appears whole or not at all, and never replaces another, through Spark's checkpoint file manager. */
final class ExclusiveFile {
    private static final Logger LOG = LoggerFactory.getLogger(ExclusiveFile.class);
    private static final String LOCK = ".lock";

    private ExclusiveFile() {}

    /**
     * On a local disk Hadoop looks for the name and then renames over it, so writers take turns: threads here, and
     * processes by a lock that the system frees when its holder dies.
     */
    static synchronized void createIfAbsent(FileSystem files, Path file, byte[] content, Configuration hadoop)
            throws IOException {
        if (!(files instanceof RawLocalFileSystem local)) {
            create(files, file, content, hadoop);
            return;
        }
        try (FileChannel turn = FileChannel.open(
                local.pathToFile(new Path(file.getParent(), LOCK)).toPath(),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE)) {
            try {
                turn.lock();
            } catch (IOException e) {
                LOG.warn("Writing {} without a lock, which its file system does not give", file, e);
            }
            create(files, file, content, hadoop);
        }
    }

    private static void create(FileSystem files, Path file, byte[] content, Configuration hadoop) throws IOException {
        if (files.exists(file)) {
            return;
        }
        Class<?> managers = SparkVersions.streamingClass("checkpointing", "CheckpointFileManager");
        Object manager = SparkVersions.call(() ->
                managers.getMethod("create", Path.class, Configuration.class).invoke(null, file.getParent(), hadoop));
        OutputStream out = (OutputStream) SparkVersions.call(() ->
                managers.getMethod("createAtomic", Path.class, boolean.class).invoke(manager, file, false));
        try {
            out.write(content);
            // Closing is what publishes it, so that must not follow a failure.
            out.close();
        } catch (IOException | RuntimeException e) {
            SparkVersions.call(() -> MethodUtils.invokeMethod(out, "cancel"));
            if (!(e instanceof FileAlreadyExistsException)) {
                throw e;
            }
        }
    }
}
