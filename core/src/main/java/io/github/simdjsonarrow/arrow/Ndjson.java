package io.github.simdjsonarrow.arrow;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.arrow.internal.ArrowTypes;
import io.github.simdjsonarrow.internal.connector.InferringRead;
import io.github.simdjsonarrow.internal.ddl.Ddl;
import io.github.simdjsonarrow.internal.infer.Inference;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * Reads newline-delimited JSON into Arrow. Bad input raises {@link NdjsonException}; a bad option or schema raises
 * {@link IllegalArgumentException}.
 *
 * <pre>{@code
 * try (NdjsonReader reader = Ndjson.read(Input.of(path), allocator, Options.defaults())) {
 *     while (reader.loadNextBatch()) {
 *         use(reader.getVectorSchemaRoot());
 *     }
 * }
 * }</pre>
 */
public final class Ndjson {
    /** Each batch of a table has vectors of its own, which in a wide schema cost more than a megabyte of rows does. */
    private static final int TABLE_BLOCK_SIZE = 4 << 20;

    private Ndjson() {}

    /** A schema from DDL such as {@code id bigint, tags array<string>}. */
    public static Schema schema(String ddl) {
        return ArrowTypes.toArrow(Ddl.parse(ddl));
    }

    /** Streams an input under a schema, to which a rescued column is added if the options name one that it lacks. */
    public static NdjsonReader read(Input input, Schema schema, BufferAllocator allocator, Options options) {
        return read(List.of(input), schema, allocator, options);
    }

    /** Streams several inputs under a schema, one after another. */
    public static NdjsonReader read(List<Input> inputs, Schema schema, BufferAllocator allocator, Options options) {
        return new NdjsonReader(new Spool(List.copyOf(inputs), List.of()), schema, allocator, options);
    }

    /** Infers the schema, then streams the input. That reads it twice, so a stream is first spooled to a temporary file. */
    public static NdjsonReader read(Input input, BufferAllocator allocator, Options options) throws IOException {
        return read(List.of(input), allocator, options);
    }

    /** Infers one schema for several inputs, then streams them one after another. */
    public static NdjsonReader read(List<Input> inputs, BufferAllocator allocator, Options options) throws IOException {
        Spool source = Spool.of(inputs);
        try {
            return new NdjsonReader(source, infer(source.inputs(), options).toArrow(), allocator, options);
        } catch (IOException | RuntimeException | Error e) {
            source.close();
            throw e;
        }
    }

    /** Reads a whole input under a schema. On failure it leaves nothing allocated. */
    public static NdjsonTable readAll(Input input, Schema schema, BufferAllocator allocator, Options options)
            throws IOException {
        return readAll(List.of(input), schema, allocator, options);
    }

    /** Reads several whole inputs under a schema. On failure it leaves nothing allocated. */
    public static NdjsonTable readAll(List<Input> inputs, Schema schema, BufferAllocator allocator, Options options)
            throws IOException {
        List<VectorSchemaRoot> batches = new ArrayList<>();
        try (NdjsonReader reader = read(inputs, schema, allocator, forTable(options))) {
            for (VectorSchemaRoot batch = reader.takeNextBatch(); batch != null; batch = reader.takeNextBatch()) {
                batches.add(batch);
            }
            return new NdjsonTable(reader.readSchema(), List.copyOf(batches));
        } catch (IOException | RuntimeException | Error e) {
            batches.forEach(VectorSchemaRoot::close);
            throw e;
        }
    }

    /** Infers the schema and reads a whole input, in one pass if it is regular. On failure it leaves nothing allocated. */
    public static NdjsonTable readAll(Input input, BufferAllocator allocator, Options options) throws IOException {
        return readAll(List.of(input), allocator, options);
    }

    /** Infers one schema for several inputs and reads them whole. On failure it leaves nothing allocated. */
    public static NdjsonTable readAll(List<Input> inputs, BufferAllocator allocator, Options options)
            throws IOException {

        try (Spool source = Spool.of(inputs)) {
            if (source.inputs().size() != 1) {
                return readAll(source.inputs(), infer(source.inputs(), options).toArrow(), allocator, options);
            }
            IdentityHashMap<Type.Struct, Schema> schemas = new IdentityHashMap<>();
            InferringRead.Result<VectorSchemaRoot> result = InferringRead.run(
                    source.inputs().get(0),
                    forTable(options),
                    (batch, type) -> BatchLoader.copy(
                            batch, type, schemas.computeIfAbsent(type, ArrowTypes::toArrow), allocator),
                    VectorSchemaRoot::close);
            return new NdjsonTable(ArrowTypes.toArrow(result.schema()), List.copyOf(result.batches()));
        }
    }

    /** Infers the schema of an input. */
    public static NdjsonSchema infer(Input input, Options options) throws IOException {
        return infer(List.of(input), options);
    }

    /** Infers one schema for several inputs. Its fields are in the order of their first appearance. */
    public static NdjsonSchema infer(List<Input> inputs, Options options) throws IOException {
        return new NdjsonSchema(Inference.infer(Spool.filesOf(inputs), options));
    }

    private static Options forTable(Options options) {
        return options.isSet(Options.BLOCK_SIZE) ? options : options.with(Options.BLOCK_SIZE, TABLE_BLOCK_SIZE);
    }
}
