package io.github.simdjsonarrow.internal.fetch;

import io.github.simdjsonarrow.internal.Workers;
import io.github.simdjsonarrow.internal.fetch.RangeSource.Version;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.function.Erase;
import org.jspecify.annotations.Nullable;

/** Bytes of the listed version of an object, which a thread of their own fetches. */
final class Range {
    private static final int INTERRUPT_MILLIS = 50;

    final long start;
    final long end;

    private final RangeSource source;
    private final Share share;
    private final CompletableFuture<byte[]> bytes = new CompletableFuture<>();
    private final Thread thread;
    /** The reader and the thread. The bytes go back to the budget when both have let go. */
    private final AtomicInteger holders = new AtomicInteger(2);

    /** Starts the request, which has been taken from the share. */
    Range(RangeSource source, long start, int length, Share share) {
        this.source = source;
        this.start = start;
        this.end = start + length;
        this.share = share;
        this.thread = Workers.forRequest("fetcher", this::run);
        try {
            thread.start();
        } catch (OutOfMemoryError noThread) {
            finish(null, noThread);
        }
    }

    /** The bytes, or null if they take longer than this. It throws what the request threw. */
    byte @Nullable [] await(long millis) throws IOException {
        try {
            return bytes.get(millis, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            return null;
        } catch (ExecutionException e) {
            throw Erase.rethrow(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for the store");
        }
    }

    /** Gives the bytes up, and stops the request if it is still running. Call it once. */
    void release() {
        if (!bytes.isDone()) {
            thread.interrupt();
            Workers.forRequest("canceller", this::insist).start();
        }
        letGo();
    }

    /** AWS's client may take one interrupt as the signal to read the rest of the reply and throw it away. */
    private void insist() {
        try {
            for (thread.join(INTERRUPT_MILLIS); thread.isAlive(); thread.join(INTERRUPT_MILLIS)) {
                thread.interrupt();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try {
            finish(fetch(), null);
        } catch (IOException | RuntimeException | Error e) {
            finish(null, e);
        }
    }

    private void finish(byte @Nullable [] fetched, @Nullable Throwable failure) {
        share.endRequest();
        letGo();
        if (failure == null) {
            bytes.complete(fetched);
        } else {
            bytes.completeExceptionally(failure);
        }
    }

    private byte[] fetch() throws IOException {
        int length = (int) (end - start);
        boolean isWhole = length == source.length();
        // One reply is of one version, and a byte more shows whether that is longer than the listed one.
        byte[] into = new byte[isWhole ? length + 1 : length];
        int filled = 0;
        int count;
        try {
            do {
                count = source.read(start + filled, into, filled, into.length - filled);
                filled += count;
            } while (count > 0 && filled < length);
            if (filled != length) {
                throw new IOException("the store gave %d bytes at offset %d, not %d".formatted(filled, start, length));
            }
        } catch (IOException | RuntimeException e) {
            blameAChange(e);
            if (e instanceof EOFException) {
                // It would pass for a file that is cut short, which a job may set aside for good.
                throw new IOException("the store's reply ended early: " + e.getMessage(), e);
            }
            throw e;
        }
        if (!source.isPinned() && !(isWhole && count == length)) {
            requireListed();
        }
        return into;
    }

    /** Throws if a failure is explained by what has become of the object. */
    private void blameAChange(Exception failure) throws IOException {
        if (failure instanceof FileNotFoundException || holders.get() == 1) {
            return;
        }
        try {
            requireListed();
        } catch (Replaced | FileNotFoundException cause) {
            throw cause;
        } catch (IOException | RuntimeException unexplained) {
            // The first failure says as much.
        }
    }

    private void requireListed() throws IOException {
        Version current = source.current();
        if (!current.matches(source.listed())) {
            throw new Replaced(current);
        }
    }

    private void letGo() {
        if (holders.decrementAndGet() == 0) {
            share.release((int) (end - start));
        }
    }
}
