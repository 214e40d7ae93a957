package io.github.simdjsonarrow.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.benchmarks.data.Workload;
import io.github.simdjsonarrow.benchmarks.store.LoopbackStore;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/** A workload in the simulated object store. */
public final class StoredWorkload {
    private static final int LARGE_FILES = 16;
    private static final int SMALL_FILES = 300;
    private static final int SMALL_FILE_BYTES = 250_000;

    private final Workload local;
    private final Path root;
    private final LoopbackStore store;
    private int copies;

    public StoredWorkload(Workload local, Scratch scratch) throws IOException {
        this.local = local;
        this.root = Files.createDirectory(scratch.vacant("bucket"));
        this.store = scratch.keep(new LoopbackStore(root, LoopbackStore.LATENCY));
    }

    /** The same lines in a few gzip files. */
    public static Workload inLargeFiles(Workload one) throws IOException {
        return gzipped(one, LARGE_FILES, one.bytes());
    }

    /** Its first lines, in gzip files such as a delivery stream leaves. */
    public static Workload inSmallFiles(Workload one) throws IOException {
        return gzipped(one, SMALL_FILES, Math.min(one.bytes(), (long) SMALL_FILES * SMALL_FILE_BYTES));
    }

    public Map<String, String> s3aSettings() {
        return store.s3aSettings();
    }

    /** The hosts keep a file system for each bucket, so each store has one of its own. */
    public String bucket() {
        return "s3a://store-" + store.port();
    }

    /** The file or folder under a name that has never been read, so that no client has any of it in a cache. */
    public String freshPath() throws IOException {
        Path folder = Files.createDirectory(root.resolve("copy-" + copies++));
        for (Path file : local.files()) {
            Files.createSymbolicLink(folder.resolve(file.getFileName()), file);
        }
        String file = Files.isDirectory(local.path()) ? "" : "/" + local.path().getFileName();
        return bucket() + "/" + folder.getFileName() + file;
    }

    private static Workload gzipped(Workload one, int files, long bytes) throws IOException {
        Path folder = one.path().resolveSibling(one.path().getFileName() + "-in-" + files);
        // Written last, so that an interrupted run leaves nothing that looks whole.
        Path size = folder.resolveSibling(folder.getFileName() + ".size");
        if (!Files.exists(size)) {
            Files.createDirectories(folder);
            long written = 0;
            try (BufferedReader lines = Files.newBufferedReader(one.path())) {
                for (int file = 1; file <= files; file++) {
                    Path part = folder.resolve(String.format(Locale.ROOT, "part-%03d.json.gz", file));
                    written += copy(lines, part, bytes * file / files - written);
                }
            }
            Files.writeString(size, Long.toString(written));
        }
        return new Workload(one.shape(), folder, Long.parseLong(Files.readString(size)), one.schema());
    }

    private static long copy(BufferedReader lines, Path file, long leastBytes) throws IOException {
        long written = 0;
        try (OutputStream out = new BufferedOutputStream(new GZIPOutputStream(Files.newOutputStream(file), 1 << 16))) {
            while (written < leastBytes) {
                byte[] line = (lines.readLine() + "\n").getBytes(UTF_8);
                out.write(line);
                written += line.length;
            }
        }
        return written;
    }
}
