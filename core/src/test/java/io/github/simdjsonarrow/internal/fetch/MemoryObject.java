package io.github.simdjsonarrow.internal.fetch;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.function.IOConsumer;

/** An object in a store that holds no read to a version, as most do not. */
final class MemoryObject implements RangeSource {
    final AtomicInteger reads = new AtomicInteger();
    final AtomicInteger inquiries = new AtomicInteger();
    final AtomicLong bytesFetched = new AtomicLong();
    /** Is given each read's position. */
    volatile IOConsumer<Long> beforeRead = position -> {};

    volatile int longestReply = Integer.MAX_VALUE;

    private final String name;
    private final Version listed;
    private volatile State state;

    @SuppressWarnings("ArrayRecordComponent")
    private record State(byte[] bytes, long modified) {}

    MemoryObject(String name, byte[] bytes) {
        this.name = name;
        this.state = new State(bytes, 1000);
        this.listed = new Version(bytes.length, state.modified());
    }

    void replace(byte[] bytes) {
        state = new State(bytes, listed.modified() + 1000);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String scheme() {
        return name.substring(0, name.indexOf(':'));
    }

    @Override
    public Version listed() {
        return listed;
    }

    @Override
    public Version current() {
        inquiries.incrementAndGet();
        State now = state;
        return new Version(now.bytes().length, now.modified());
    }

    @Override
    public boolean servesRanges() {
        return true;
    }

    @Override
    public boolean isPinned() {
        return false;
    }

    @Override
    public int read(long position, byte[] into, int from, int length) throws IOException {
        reads.incrementAndGet();
        beforeRead.accept(position);
        int count = open(position).readNBytes(into, from, Math.min(length, longestReply));
        bytesFetched.addAndGet(count);
        return count;
    }

    @Override
    public InputStream open(long offset) {
        byte[] bytes = state.bytes();
        return new ByteArrayInputStream(bytes, (int) offset, bytes.length);
    }

    @Override
    public void close() {}
}
