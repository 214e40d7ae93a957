package io.github.simdjsonarrow.cli;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.io.Compression;
import io.github.simdjsonarrow.internal.io.WriteFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.CountingOutputStream;

/** A file named on the command line, which is written whole or not at all, or standard output. */
record Destination(String name, boolean isStream, Terminal terminal) {
    private static final int BUFFER_BYTES = 1 << 16;

    static Destination of(String name, Terminal terminal) {
        Path file = Path.of(name);
        boolean isStream = name.equals(Source.STANDARD_STREAM) || (Files.exists(file) && !Files.isRegularFile(file));
        return new Destination(name, isStream, terminal);
    }

    boolean isStandardOutput() {
        return name.equals(Source.STANDARD_STREAM);
    }

    boolean hasSuffix(String suffix) {
        return Compression.withoutSuffix(name).toLowerCase(Locale.ROOT).endsWith(suffix);
    }

    /**
     * Refuses to write over an input, or over a file of the input's format, which is what a wildcard that matches two
     * files would ask for.
     */
    void protect(List<Source> inputs, Predicate<Format> isInputFormat, String inputFormat) throws IOException {
        Path file = Path.of(isStandardOutput() ? "/dev/stdout" : name);
        if (!Files.isRegularFile(file)) {
            return;
        }
        for (Source input : inputs) {
            if (Files.exists(input.path()) && Files.isSameFile(input.path(), file)) {
                throw new IOException(file + ": the output is the same file as the input; name another");
            }
        }
        if (!isStandardOutput() && isInputFormat.test(Format.of(file))) {
            throw new IOException("%s: the output would replace %s file; name another, or delete this one first"
                    .formatted(file, inputFormat));
        }
    }

    void write(WriteFile.Kind kind, Options options, IOConsumer<OutputStream> content) throws IOException {
        if (!isStandardOutput()) {
            WriteFile.replace(Path.of(name), kind, options, file -> writeBuffered(content, file));
            terminal.eraseProgress();
            return;
        }
        Optional<Compression> codec = Compression.ofOutput("", options);
        OutputStream out = terminal.dataOutput();
        writeBuffered(content, codec.isPresent() ? codec.get().compress(out) : out);
    }

    /** Passes on the rows so far, for which a pipe's reader may be waiting. */
    void endBatch(OutputStream out) throws IOException {
        if (isStream) {
            out.flush();
        }
    }

    private void writeBuffered(IOConsumer<OutputStream> content, OutputStream target) throws IOException {
        OutputStream watched = new CountingOutputStream(target) {
            @Override
            protected void afterWrite(int count) {
                terminal.progress("wrote", getByteCount(), -1);
            }
        };
        try (OutputStream out = new BufferedOutputStream(watched, BUFFER_BYTES)) {
            content.accept(out);
        }
    }
}
