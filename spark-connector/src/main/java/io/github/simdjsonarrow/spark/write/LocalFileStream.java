package io.github.simdjsonarrow.spark.write;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.zip.CRC32;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** Writes a local file and its checksum file as Hadoop does, but without cutting each write into pieces of 4 KiB. */
public final class LocalFileStream extends OutputStream {
    private final OutputStream file;
    private final DataOutputStream sums;
    private final int bytesPerSum;
    private final CRC32 sum = new CRC32();
    private int summed;

    private LocalFileStream(OutputStream file, OutputStream sumsFile, int bytesPerSum) {
        this.file = file;
        this.sums = new DataOutputStream(new BufferedOutputStream(sumsFile));
        this.bytesPerSum = bytesPerSum;
    }

    /** Fails if the file exists. */
    public static OutputStream create(LocalFileSystem files, Path path) throws IOException {
        // Hadoop makes the folders, sets the permissions, and either starts a checksum file or removes a stale one.
        files.create(path, false).close();
        File checksums = files.pathToFile(files.getChecksumFile(path));
        OutputStream sums = checksums.exists()
                ? Files.newOutputStream(checksums.toPath(), APPEND)
                : OutputStream.nullOutputStream();
        try {
            return new LocalFileStream(
                    Files.newOutputStream(files.pathToFile(path).toPath(), APPEND), sums, files.getBytesPerSum());
        } catch (IOException e) {
            sums.close();
            throw e;
        }
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, bytesPerSum - summed);
            sum.update(bytes, from + done, count);
            done += count;
            summed += count;
            if (summed == bytesPerSum) {
                endSum();
            }
        }
        file.write(bytes, from, length);
    }

    @Override
    public void close() throws IOException {
        try (file;
                sums) {
            if (summed > 0) {
                endSum();
            }
        }
    }

    private void endSum() throws IOException {
        sums.writeInt((int) sum.getValue());
        sum.reset();
        summed = 0;
    }
}
