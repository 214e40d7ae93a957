package io.github.simdjsonarrow.spark.io;

import io.github.simdjsonarrow.internal.fetch.RangeSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FutureDataInputStreamBuilder;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.functional.FutureIO;
import org.jspecify.annotations.Nullable;

/** An object on one of Hadoop's file systems. Each range has a stream of its own, opened as the task's user. */
final class HadoopObject implements RangeSource {
    private final Store store;
    private final FilePart part;
    private final Path path;
    private final UserGroupInformation user;
    private final HadoopInput asItIsNow;
    private volatile @Nullable FileStatus status;

    HadoopObject(Store store, FilePart part, UserGroupInformation user) {
        this.store = store;
        this.part = part;
        this.path = part.path();
        this.user = user;
        this.status = store.listedStatus(part);
        this.asItIsNow = new HadoopInput(path, part.fileLength(), store.files(), () -> openSequentially(null));
    }

    /** The input for a split that is not fetched in ranges. */
    HadoopInput sequential(boolean trustsListing) {
        return store.isAnalytics()
                ? new HadoopInput(path, length(), store.files(), () -> openSequentially(trustsListing ? status : null))
                : new HadoopInput(path, length(), store.files());
    }

    @Override
    public String name() {
        return path.toString();
    }

    @Override
    public String scheme() {
        return part.file().getScheme();
    }

    @Override
    public Version listed() {
        return new Version(part.fileLength(), part.modified());
    }

    @Override
    public Version current() throws IOException {
        return versionOf(asUser(() -> store.files().getFileStatus(path)));
    }

    @Override
    public boolean servesRanges() {
        return store.servesRanges();
    }

    @Override
    public boolean isFetchedWhole() {
        return store.isAnalytics() && length() <= AnalyticsStream.SMALL_OBJECT;
    }

    @Override
    public boolean isPinned() {
        return store.pins() && FilePart.etagOf(status) != null;
    }

    @Override
    public InputStream open(long offset) throws IOException {
        return asItIsNow.open(offset);
    }

    @Override
    public int read(long position, byte[] into, int from, int length) throws IOException {
        return asUser(() -> {
            FileStatus known = position == 0 && length >= length() && !store.isAnalytics() ? status : requireStatus();
            int wanted = known == null ? length : (int) Math.min(length, length() - position);
            // Only under the sequential policy does the analytics stream let go of its bytes when it is closed.
            FutureDataInputStreamBuilder opening = store.files()
                    .openFile(path)
                    .opt(HadoopInput.POLICY, store.isAnalytics() ? "sequential" : "random")
                    .opt("fs.s3a.experimental.input.fadvise", "random")
                    .opt("fs.azure.buffered.pread.disable", "true");
            IOSupplier<FSDataInputStream> opener = () -> await(
                    known == null
                            ? opening.opt(HadoopInput.LENGTH, Integer.toString(length))
                            : opening.withFileStatus(known));
            if (store.isAnalytics() && store.servesRanges() && from == 0) {
                AnalyticsStream.read(path, opener, position, into, wanted);
                return wanted;
            }
            try (FSDataInputStream stream = opener.get()) {
                return readAt(stream, position, into, from, wanted);
            }
        });
    }

    @Override
    public void close() throws IOException {
        asItIsNow.close();
    }

    /** Asks the store once for all ranges, if the listing did not say enough. */
    private synchronized FileStatus requireStatus() throws IOException {
        FileStatus known = status;
        if (known == null) {
            known = store.files().getFileStatus(path);
            if (!versionOf(known).matches(listed())) {
                throw new IOException("it is not the object that was listed");
            }
            status = known;
        }
        return known;
    }

    private FSDataInputStream openSequentially(@Nullable FileStatus known) throws IOException {
        FutureDataInputStreamBuilder opening = HadoopInput.sequentially(store.files(), path);
        FSDataInputStream stream = await(known == null ? opening : opening.withFileStatus(known));
        try {
            if (store.isAnalytics() && part.start() > 0) {
                // Its one large fetch must be of the split, and not of the file's start, which is read first.
                stream.read(part.start() - 1, new byte[1], 0, 1);
            }
            return stream;
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(stream);
            throw e;
        }
    }

    private static int readAt(FSDataInputStream stream, long position, byte[] into, int from, int length)
            throws IOException {
        int filled = 0;
        while (filled < length) {
            int count = stream.read(position + filled, into, from + filled, length - filled);
            if (count < 0) {
                break;
            }
            filled += count;
        }
        return filled;
    }

    private static FSDataInputStream await(FutureDataInputStreamBuilder opening) throws IOException {
        CompletableFuture<FSDataInputStream> stream = opening.build();
        try {
            return FutureIO.awaitFuture(stream);
        } catch (InterruptedIOException e) {
            CompletableFuture<Void> unused = stream.thenAccept(IOUtils::closeQuietly);
            throw e;
        }
    }

    private static Version versionOf(FileStatus status) {
        return new Version(status.getLen(), status.getModificationTime());
    }

    private <T> T asUser(PrivilegedExceptionAction<T> request) throws IOException {
        try {
            return user.doAs(request);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while reading");
        }
    }
}
