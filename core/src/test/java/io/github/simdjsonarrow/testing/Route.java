package io.github.simdjsonarrow.testing;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.arrow.Ndjson;
import io.github.simdjsonarrow.arrow.NdjsonCData;
import io.github.simdjsonarrow.arrow.NdjsonReader;
import io.github.simdjsonarrow.arrow.NdjsonTable;
import io.github.simdjsonarrow.arrow.NdjsonWriter;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** The ways through the Java API, each of which takes a whole input and counts its rows. */
public enum Route {
    STREAMING,
    READ_ALL,
    C_DATA,
    WRITER;

    /** Infers the schema if the DDL is null. */
    public long rows(Input input, String ddl, BufferAllocator allocator, Options options) throws IOException {
        if (this == READ_ALL) {
            try (NdjsonTable table = ddl == null
                    ? Ndjson.readAll(input, allocator, options)
                    : Ndjson.readAll(input, Ndjson.schema(ddl), allocator, options)) {
                return table.rowCount();
            }
        }
        try (NdjsonReader reader = ddl == null
                ? Ndjson.read(input, allocator, options)
                : Ndjson.read(input, Ndjson.schema(ddl), allocator, options)) {
            return switch (this) {
                case C_DATA -> consume(reader, allocator);
                case WRITER -> write(reader, options);
                default -> count(reader);
            };
        }
    }

    /** Closing the allocator throws if anything has leaked. */
    public long rows(Input input, String ddl, Options options) throws IOException {
        try (BufferAllocator allocator = new RootAllocator()) {
            return rows(input, ddl, allocator, options);
        }
    }

    public static long count(ArrowReader reader) throws IOException {
        long rows = 0;
        while (reader.loadNextBatch()) {
            rows += reader.getVectorSchemaRoot().getRowCount();
        }
        return rows;
    }

    private static long write(NdjsonReader reader, Options options) throws IOException {
        NdjsonWriter writer = NdjsonWriter.to(OutputStream.nullOutputStream(), options);
        writer.write(reader);
        return writer.rowCount();
    }

    /** Calls the stream as native code does, with structures that are not from the producer's allocator. */
    private static long consume(NdjsonReader reader, BufferAllocator allocator) throws IOException {
        try (BufferAllocator own = new RootAllocator();
                ArrowArrayStream stream = ArrowArrayStream.allocateNew(own);
                ArrowSchema schema = ArrowSchema.allocateNew(own);
                ArrowArray array = ArrowArray.allocateNew(own)) {
            NdjsonCData.export(reader, allocator, stream);
            try {
                stream.getSchema(schema);
                schema.release();
                long rows = 0;
                for (stream.getNext(array); array.snapshot().release != 0; stream.getNext(array)) {
                    rows += array.snapshot().length;
                    array.release();
                }
                return rows;
            } finally {
                stream.release();
            }
        }
    }
}
