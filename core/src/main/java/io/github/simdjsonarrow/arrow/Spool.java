package io.github.simdjsonarrow.arrow;

import io.github.simdjsonarrow.Input;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An input that can be read twice: the given one if it can, else a copy in a temporary file. */
record Spool(Input input, @Nullable Path file) implements Closeable {
    static Spool of(Input original) throws IOException {
        if (original.isRepeatable()) {
            return new Spool(original, null);
        }
        Path file = TemporaryFiles.copyOf(() -> original.open(0));
        return new Spool(new Renamed(original.name(), Input.of(file)), file);
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            TemporaryFiles.delete(file);
        }
    }

    private record Renamed(String name, Input copy) implements Input {
        @Override
        public long length() throws IOException {
            return copy.length();
        }

        @Override
        public InputStream open(long offset) throws IOException {
            return copy.open(offset);
        }
    }
}
