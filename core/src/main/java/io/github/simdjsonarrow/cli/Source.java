package io.github.simdjsonarrow.cli;

import io.github.simdjsonarrow.Input;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.zip.ZipException;
import org.apache.commons.io.input.ProxyInputStream;

/** A file named on the command line, or standard input. Reading it shows progress, and a failure names it. */
record Source(String name, Input input, Terminal terminal) implements Input {
    static final String STANDARD_STREAM = "-";

    static Source of(String argument, Terminal terminal) {
        return argument.equals(STANDARD_STREAM)
                ? new Source("standard input", Input.of(System.in), terminal)
                : new Source(argument, Input.of(Path.of(argument)), terminal);
    }

    @Override
    public long length() throws IOException {
        return input.length();
    }

    @Override
    public boolean isRepeatable() {
        return input.isRepeatable();
    }

    @Override
    public InputStream open(long offset) throws IOException {
        long total = length();
        try {
            return new ProxyInputStream(input.open(offset)) {
                private long position = offset;

                @Override
                protected void afterRead(int count) {
                    position += Math.max(count, 0);
                    terminal.progress("read", position, total);
                }

                @Override
                protected void handleIOException(IOException failure) throws IOException {
                    throw named(failure);
                }
            };
        } catch (ZipException | EOFException e) {
            throw named(e);
        }
    }

    private IOException named(IOException failure) {
        return new IOException(name + ": " + Failures.describe(failure), failure);
    }
}
