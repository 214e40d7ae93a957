package example;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.arrow.Ndjson;
import io.github.simdjsonarrow.arrow.NdjsonReader;
import io.github.simdjsonarrow.arrow.NdjsonWriter;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** Copies a file through Arrow batches, with an inferred schema. */
public final class Copy {
    private Copy() {}

    public static void main(String[] arguments) throws IOException {
        Input input = Input.of(Path.of(arguments[0]));
        try (BufferAllocator allocator = new RootAllocator();
                NdjsonReader reader = Ndjson.read(input, allocator, Options.defaults())) {
            NdjsonWriter.writeFile(reader, Path.of(arguments[1]), Options.defaults());
        }
    }
}
