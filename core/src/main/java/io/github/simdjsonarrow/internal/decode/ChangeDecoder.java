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
 * Reads a change as the list of its rows. The operation usually comes last, so whole images are decoded where they are met,
 * in the hope that it needs them. If it does not, the record is read again carefully, with the envelope first.
 */
final class ChangeDecoder extends Decoder {
    private final ChangeEnvelope envelope;
    private final StructDecoder image;
    private final ChangedRows rows;
    private final RecordFinder finder;
    private final boolean isWhole;
    private final boolean inArrays;
    private final Side before;
    private final Side after;
    private @Nullable BrokenChange lastBroken;

    private ChangeDecoder(ChangeEnvelope envelope, StructDecoder image, StructColumn batch, RecordFinder finder) {
        super(new Site(image.session, Type.Struct.of(), false, 0, List.of()), batch);
        this.envelope = envelope;
        this.image = image;
        this.rows = new ChangedRows(batch);
        this.finder = finder;
        this.isWhole = envelope.layout.images() == Images.WHOLE;
        this.inArrays = envelope.layout.images() == Images.ARRAYS_OF_CHANGED_COLUMNS;
        this.before = new Side(envelope.before, isWhole);
        this.after = new Side(envelope.after, true);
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
        int first = rows.beginRecord(row, finder.offsetOf(start));
        before.first = ABSENT;
        after.first = ABSENT;
        int end = envelope.locate(json, start);
        try {
            addRows(json, envelope.operation(json));
        } catch (BrokenChange broken) {
            state.faults.add(new Fault(Verdict.BROKEN_CHANGE, this, broken.position(), end, broken.step(), true));
            lastBroken = broken;
        }
        if (!rows.endRecord(row)) {
            state.faults.requestCarefulReading();
        }
        envelope.readMetadata(json, first, rows.count());
        return end;
    }

    /** What the last fault of this decoder was about. */
    BrokenChange lastBroken() {
        return requireNonNull(lastBroken);
    }

    private void addRows(byte[] json, Operation operation) {
        if (operation == Operation.UPDATE) {
            // So that a change with neither image names the likelier cause.
            before.start(json);
            after.read(json);
            if (isWhole) {
                before.read(json);
            } else {
                readChangedColumns(json);
            }
            for (int index = 0; index < after.count; index++) {
                rows.add(Kind.UPDATE_BEFORE, before.first + index);
                rows.add(Kind.UPDATE_AFTER, after.first + index);
            }
        } else if (operation != Operation.NONE) {
            Side side = operation == Operation.DELETE && isWhole ? before : after;
            side.read(json);
            for (int index = 0; index < side.count; index++) {
                rows.add(operation == Operation.INSERT ? Kind.INSERT : Kind.DELETE, side.first + index);
            }
        }
    }

    private void readChangedColumns(byte[] json) {
        before.first = rows.count();
        int position = before.start(json);
        for (int index = 0; index < after.count; index++) {
            position = inArrays ? Locator.nextElement(scan.lexer, json, position) : position;
            if (position == ABSENT) {
                throw envelope.lacksImage(before.place);
            }
            position = image.decodeOver(json, position, after.first + index, claimImage());
        }
    }

    private int claimImage() {
        int index = rows.claimImage();
        image.column.claim(index);
        return index;
    }

    /** The record's images before or after its change. */
    private final class Side implements Locator.Shortcut {
        final Locator place;

        /** Where they are among the batch's, or {@link Locator#ABSENT} until they are read. */
        int first;

        int count;

        Side(Locator place, boolean standsAlone) {
            this.place = place;
            if (standsAlone) {
                place.passBy(this);
            }
        }

        @Override
        public int pass(byte[] json, int start, int depth) {
            return json[start] == opening() && !state.careful && envelope.allowsImages()
                    ? readFrom(json, start)
                    : scan.skipper.skip(json, start, depth);
        }

        int start(byte[] json) {
            int start = place.startOf(opening(), json);
            if (start == ABSENT) {
                throw envelope.lacksImage(place);
            }
            return start;
        }

        void read(byte[] json) {
            if (first == ABSENT) {
                readFrom(json, start(json));
            }
        }

        private int readFrom(byte[] json, int start) {
            first = rows.count();
            int end = inArrays ? readArray(json, start) : image.decode(json, start, claimImage());
            count = rows.count() - first;
            return end;
        }

        private int readArray(byte[] json, int start) {
            int content = scan.lexer.skipWhitespace(json, start + 1);
            int position = json[content] == ']' ? content : start;
            while (json[position] != ']') {
                position = scan.lexer.separator(json, image.decode(json, position + 1, claimImage()), (byte) ']');
            }
            return position + 1;
        }

        private char opening() {
            return inArrays ? '[' : '{';
        }
    }
}
