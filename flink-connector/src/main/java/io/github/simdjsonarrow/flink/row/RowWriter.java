package io.github.simdjsonarrow.flink.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.encode.RowEncoder;
import io.github.simdjsonarrow.internal.encode.Style;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;

/** Turns Flink's rows into JSON messages, or into lines that it holds until they are drained. It is for one thread at a time. */
public final class RowWriter {
    /** The text before and after a row's JSON. */
    public record Wrapping(String before, String after) implements Serializable {}

    /**
     * What a writer is made from, on the task that uses it.
     *
     * @param wrappings none, or one for rows that are added and one for those that are removed
     */
    public record Plan(Type.Struct schema, Options options, Style style, List<Wrapping> wrappings)
            implements Serializable {
        public Plan(Type.Struct schema, Options options, Style style) {
            this(schema, options, style, List.of());
        }

        public Plan wrapping(Wrapping added, Wrapping removed) {
            return new Plan(schema, options, style, List.of(added, removed));
        }

        public RowWriter newWriter() {
            return new RowWriter(this);
        }
    }

    /** The root, which is whichever row is being written. */
    private final GenericRowData holder = new GenericRowData(1);

    private final ByteBuilder buffer = new ByteBuilder();
    private final RowEncoder encoder;
    private final byte[][] befores;
    private final byte[][] afters;

    private RowWriter(Plan plan) {
        DataAccessor.Parent parent = new DataAccessor.Parent();
        parent.row = holder;
        encoder =
                Engine.writer(plan.schema(), new DataAccessor(plan.schema(), parent, 0), plan.options(), plan.style());
        befores = plan.wrappings().stream()
                .map(text -> text.before().getBytes(UTF_8))
                .toArray(byte[][]::new);
        afters = plan.wrappings().stream()
                .map(text -> text.after().getBytes(UTF_8))
                .toArray(byte[][]::new);
    }

    /** The row's JSON, with no line end. It drops any lines that are held. */
    public byte[] toMessage(RowData row) {
        buffer.setLength(0);
        append(row);
        return Arrays.copyOf(buffer.bytes(), buffer.length());
    }

    /** Returns the bytes that are now held. */
    public int addLine(RowData row) {
        append(row);
        buffer.append((byte) '\n');
        return buffer.length();
    }

    /** Writes the lines that are held. If that fails they are gone, so that no later call writes a part of them twice. */
    public void drainTo(OutputStream out) throws IOException {
        int length = buffer.length();
        buffer.setLength(0);
        out.write(buffer.bytes(), 0, length);
    }

    private void append(RowData row) {
        holder.setField(0, row);
        if (befores.length == 0) {
            encoder.append(0, NdjsonException.UNKNOWN, buffer);
        } else {
            appendWrapped(row.getRowKind() == RowKind.INSERT || row.getRowKind() == RowKind.UPDATE_AFTER ? 0 : 1);
        }
    }

    private void appendWrapped(int wrapping) {
        int kept = buffer.length();
        try {
            buffer.append(befores[wrapping], 0, befores[wrapping].length);
            encoder.append(0, NdjsonException.UNKNOWN, buffer);
            buffer.append(afters[wrapping], 0, afters[wrapping].length);
            kept = buffer.length();
        } finally {
            buffer.setLength(kept);
        }
    }
}
