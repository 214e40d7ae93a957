package io.github.simdjsonarrow.cli;

import io.github.simdjsonarrow.Option.Use;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.Printable;
import io.github.simdjsonarrow.arrow.NdjsonWriter;
import io.github.simdjsonarrow.arrow.TemporaryFiles;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.commons.io.function.IOSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "to-json", description = "Converts Arrow IPC to NDJSON.")
final class ToJsonCommand extends Subcommand {
    private static final String FILE_MAGIC = "ARROW1";
    private static final String STREAM_MAGIC = "\377\377\377\377";

    @Parameters(index = "0", paramLabel = "IN", description = "An Arrow IPC file or stream, or - for standard input.")
    String in = "";

    @Parameters(index = "1", paramLabel = "OUT", description = "NDJSON, or - for standard output.")
    String out = "";

    ToJsonCommand(Terminal terminal) {
        super(terminal, Use.WRITE);
    }

    @Override
    int run(Options options) throws IOException {
        Source source = Source.of(in, terminal);
        // Never closed: Arrow Java leaks the buffers of a damaged message, and the process is about to end.
        BufferAllocator allocator = new RootAllocator();
        try (InputStream bytes = new BufferedInputStream(source.open(0));
                ArrowReader reader = open(source, bytes, allocator)) {
            new Destination(out, terminal).write(json -> {
                NdjsonWriter writer = NdjsonWriter.to(json, options);
                while (blaming(source, reader::loadNextBatch)) {
                    writer.write(reader.getVectorSchemaRoot(), reader);
                }
            });
        }
        return ExitCode.OK;
    }

    private ArrowReader open(Source source, InputStream bytes, BufferAllocator allocator) throws IOException {
        bytes.mark(FILE_MAGIC.length());
        String start = new String(bytes.readNBytes(FILE_MAGIC.length()), StandardCharsets.ISO_8859_1);
        bytes.reset();
        if (start.startsWith(STREAM_MAGIC)) {
            return new ArrowStreamReader(bytes, allocator, CommonsCompressionFactory.INSTANCE);
        }
        if (!start.equals(FILE_MAGIC)) {
            throw new IOException(
                    source.name() + (start.isEmpty() ? ": empty, so " : ": ") + "not an Arrow IPC file or stream");
        }
        // The file format is read from its end. A copy is deleted when the process ends.
        Path file = source.length() == Source.SEQUENTIAL ? TemporaryFiles.copyOf(() -> bytes) : Path.of(in);
        return new ArrowFileReader(Files.newByteChannel(file), allocator, CommonsCompressionFactory.INSTANCE);
    }

    /** Arrow Java meets damaged data with exceptions of any kind. */
    private static boolean blaming(Source source, IOSupplier<Boolean> read) throws IOException {
        try {
            return read.get();
        } catch (IOException | RuntimeException e) {
            throw new IOException(
                    source.name() + ": the Arrow data is damaged or cut short: " + Printable.of(Failures.describe(e)),
                    e);
        }
    }
}
