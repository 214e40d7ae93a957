package io.github.simdjsonarrow.internal.decode;

import static io.github.simdjsonarrow.internal.decode.Locator.ABSENT;
import static java.util.Objects.requireNonNull;

import io.github.simdjsonarrow.internal.column.Column;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.decode.ChangeLog.Images;
import io.github.simdjsonarrow.internal.decode.ChangeLog.Operation;
import io.github.simdjsonarrow.internal.decode.ChangedRows.Kind;
import io.github.simdjsonarrow.internal.decode.Faults.Fault;
import io.github.simdjsonarrow.internal.frame.RecordFinder;
import io.github.simdjsonarrow.internal.schema.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a change as the list of its rows. It first finds the parts of the envelope, since the operation and the table's
 * name usually come last, and then decodes only the images that the change needs.
 */
final class ChangeDecoder extends Decoder {
    private final ChangeEnvelope envelope;
    private final StructDecoder image;
    private final ChangedRows rows;
    private final RecordFinder finder;
    private final Images images;

    /** The record in hand, by its row in the batch and its offset in the input. */
    private int record;

    private long recordOffset;
    private @Nullable BrokenChange lastBroken;

    private ChangeDecoder(ChangeEnvelope envelope, StructDecoder image, StructColumn batch, RecordFinder finder) {
        super(new Site(image.session, Type.Struct.of(), false, 0, List.of()), batch);
        this.envelope = envelope;
        this.image = image;
        this.rows = new ChangedRows(batch);
        this.finder = finder;
        this.images = envelope.layout.images();
    }

    /** Takes the decoder of the table's rows, and those inside it that the schema of a message may instruct. */
    static ChangeDecoder of(ChangeLog log, StructDecoder image, List<LogicalDecoder> logical, RecordFinder finder) {
        ChangeEnvelope envelope = new ChangeEnvelope(log, image.session, logical);
        List<Column> fields = new ArrayList<>(envelope.metadataColumns());
        fields.add(image.column);
        return new ChangeDecoder(envelope, image, ChangedRows.newBatch(image.session.budget(), fields), finder);
    }

    @Override
    int decode(byte[] json, int start, int row) {
        int end = envelope.locate(json, start);
        record = row;
        recordOffset = finder.offsetOf(start);
        rows.beginRecord(row);
        try {
            readRows(json, envelope.operation(json));
        } catch (BrokenChange broken) {
            state.faults.add(new Fault(Verdict.BROKEN_CHANGE, this, broken.position(), end, broken.step(), true));
            lastBroken = broken;
        }
        rows.endRecord(row);
        return end;
    }

    /** What the last fault of this decoder was about. */
    BrokenChange lastBroken() {
        return requireNonNull(lastBroken);
    }

    private void readRows(byte[] json, Operation operation) {
        if (operation == Operation.NONE) {
            return;
        }
        boolean inArrays = images == Images.ARRAYS_OF_CHANGED_COLUMNS;
        char opening = inArrays ? '[' : '{';
        boolean isRowBefore = operation == Operation.DELETE && images == Images.WHOLE;
        int before = operation == Operation.UPDATE ? envelope.image(json, true, opening) : ABSENT;
        int row = envelope.image(json, isRowBefore, opening);
        if (inArrays) {
            readArrays(json, operation, before, row);
        } else if (operation == Operation.UPDATE) {
            readBefore(json, before, row);
            readRow(json, row, Kind.UPDATE_AFTER);
        } else {
            readRow(json, row, kindOf(operation));
        }
    }

    private void readArrays(byte[] json, Operation operation, int befores, int afters) {
        int before = befores;
        int row = Locator.nextElement(scan.lexer, json, afters);
        while (row != ABSENT) {
            envelope.requireObject(json, false, row);
            if (operation == Operation.UPDATE) {
                before = Locator.nextElement(scan.lexer, json, before);
                envelope.requireObject(json, true, before);
                before = readBefore(json, before, row);
            }
            row = Locator.nextElement(scan.lexer, json, readRow(json, row, kindOf(operation)));
        }
    }

    private int readBefore(byte[] json, int before, int after) {
        return images == Images.WHOLE
                ? readRow(json, before, Kind.UPDATE_BEFORE)
                : image.decodeOver(json, before, after, addRow(json, Kind.UPDATE_BEFORE));
    }

    private int readRow(byte[] json, int start, Kind kind) {
        return image.decode(json, start, addRow(json, kind));
    }

    private int addRow(byte[] json, Kind kind) {
        int row = rows.add(kind, record, recordOffset);
        envelope.readMetadata(json, row);
        image.column.claim(row);
        return row;
    }

    private static Kind kindOf(Operation operation) {
        return operation == Operation.UPDATE
                ? Kind.UPDATE_AFTER
                : operation == Operation.INSERT ? Kind.INSERT : Kind.DELETE;
    }
}
