package io.github.simdjsonarrow.arrow;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.io.WriteFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.commons.io.function.IOConsumer;

/**
 * Writes Arrow batches as NDJSON: one object a row, one row a line, the same bytes for any number of threads.
 *
 * <pre>{@code
 * NdjsonWriter.to(System.out, Options.defaults()).write(batch);
 * NdjsonWriter.writeFile(reader, Path.of("events.ndjson"), Options.defaults());
 * }</pre>
 *
 * <p>A value or type that cannot be written is an {@link NdjsonException}. A call that fails adds nothing to a buffer
 * and leaves no file; a stream or channel gets the whole rows before the bad one. Rows are numbered from the first that
 * this writer wrote.
 *
 * <p>A writer holds nothing back between calls, and never flushes or closes what it is given. It is for one thread at
 * a time.
 */
public final class NdjsonWriter {

    private final WriteTarget target;
    private final Options options;
    private final List<WriteLane> lanes;
    private long rows;

    private NdjsonWriter(WriteTarget target, Options options) {
        this.target = target;
        this.options = options;
        // With two lanes each, a thread need not wait while its last rows go to the target.
        int threads = options.get(Options.THREADS);
        this.lanes = Stream.generate(WriteLane::new)
                .limit(threads == 1 ? 1 : 2L * threads)
                .toList();
    }

    /** A writer that appends to a growable buffer. */
    public static NdjsonWriter to(WriteBuffer buffer, Options options) {
        return new NdjsonWriter(buffer.asTarget(), options);
    }

    /** A writer to a stream, which needs no buffering. */
    public static NdjsonWriter to(OutputStream out, Options options) {
        return new NdjsonWriter(new WriteTarget(out::write, () -> Integer.MAX_VALUE, null), options);
    }

    /** A writer to a blocking channel. */
    public static NdjsonWriter to(WritableByteChannel channel, Options options) {
        return to(Channels.newOutputStream(channel), options);
    }

    /** A writer to the caller's memory, from its position on. A call whose JSON passes the limit fails. */
    public static NdjsonWriter to(ByteBuffer memory, Options options) {
        WriteTarget target =
                new WriteTarget(memory::put, memory::remaining, length -> memory.position(memory.position() - length));
        return new NdjsonWriter(target, options);
    }

    /** Creates or replaces a file, compressed as its name or the options say, with the batches that the reader has left. */
    public static void writeFile(ArrowReader reader, Path path, Options options) throws IOException {
        WriteFile.replace(
                path, WriteFile.Kind.JSON, options, out -> to(out, options).write(reader));
    }

    /** Creates or replaces a file, compressed as its name or the options say, with one batch that has no dictionaries. */
    public static void writeFile(VectorSchemaRoot batch, Path path, Options options) throws IOException {
        WriteFile.replace(
                path, WriteFile.Kind.JSON, options, out -> to(out, options).write(batch));
    }

    /** Writes a batch that has no dictionaries. */
    public void write(VectorSchemaRoot batch) throws IOException {
        write(batch, new DictionaryProvider.MapDictionaryProvider());
    }

    /** Writes a batch, with its dictionaries' values in place of their codes. */
    public void write(VectorSchemaRoot batch, DictionaryProvider dictionaries) throws IOException {
        run(call -> call.write(batch, dictionaries));
    }

    /** Writes all the batches that the reader has left. */
    public void write(ArrowReader reader) throws IOException {
        run(call -> {
            while (reader.loadNextBatch()) {
                call.write(reader.getVectorSchemaRoot(), reader);
            }
        });
    }

    /** How many rows this writer has put in its output. */
    public long rowCount() {
        return rows;
    }

    void run(IOConsumer<WriteCall> batches) throws IOException {
        try (WriteCall call = new WriteCall(target, options, lanes, rows)) {
            try {
                batches.accept(call);
            } catch (Throwable e) {
                call.undo();
                throw e;
            } finally {
                rows += call.rows();
            }
        }
    }
}
