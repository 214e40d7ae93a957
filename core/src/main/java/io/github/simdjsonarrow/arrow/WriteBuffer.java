package io.github.simdjsonarrow.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** JSON in memory, which grows up to 2 GiB as an {@link NdjsonWriter} adds to it. */
public final class WriteBuffer {
    static final int MOST_BYTES = Integer.MAX_VALUE - 256;

    private final ByteBuilder content = new ByteBuilder();

    /** The number of bytes. */
    public int size() {
        return content.length();
    }

    /** The bytes so far, with no copy. They stay valid until {@link #clear}. */
    public ByteBuffer view() {
        return ByteBuffer.wrap(content.bytes(), 0, size()).slice().asReadOnlyBuffer();
    }

    /** A copy of the bytes. */
    public byte[] toByteArray() {
        return Arrays.copyOf(content.bytes(), size());
    }

    /** Drops the content, and keeps the memory for reuse. */
    public void clear() {
        content.setLength(0);
    }

    /** The JSON as text. */
    @Override
    public String toString() {
        return new String(content.bytes(), 0, size(), UTF_8);
    }

    WriteTarget asTarget() {
        return new WriteTarget(
                content::append, () -> MOST_BYTES - size(), length -> content.setLength(size() - length));
    }
}
