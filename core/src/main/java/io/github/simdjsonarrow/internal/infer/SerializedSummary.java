package io.github.simdjsonarrow.internal.infer;

import io.github.simdjsonarrow.Options;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/** A summary in transit between a job's processes. Java's own serialization would overflow the stack on a deep one. */
final class SerializedSummary implements Serializable {
    private static final long serialVersionUID = 1L;

    private transient Summary summary;

    SerializedSummary(Summary summary) {
        this.summary = summary;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.writeObject(summary.options);
        out.writeBoolean(summary.hasBadRecords);
        write(summary.records, out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        summary = new Summary((Options) in.readObject());
        summary.hasBadRecords = in.readBoolean();
        try {
            read(summary.records, in);
        } catch (NodeBudget.Exhausted e) {
            throw summary.tooManyKeys();
        }
    }

    private Object readResolve() {
        return summary;
    }

    private static void write(Shape shape, ObjectOutputStream out) throws IOException {
        List<Shape.Sighting> sightings = shape.sightings();
        out.writeByte(sightings.size());
        for (Shape.Sighting sighting : sightings) {
            out.writeByte(Feature.ALL.indexOf(sighting.feature()));
            write(sighting.first(), out);
        }
        out.writeBoolean(shape.hasBlank);
        out.writeInt(shape.integerDigits);
        out.writeInt(shape.fractionDigits);
        if (shape.has(Feature.ARRAY)) {
            write(shape.elements(), out);
        }
        out.writeInt(shape.properties().size());
        for (Property property : shape.properties()) {
            out.writeInt(property.nameBytes().length);
            out.write(property.nameBytes());
            write(property.first, out);
            out.writeBoolean(property.required);
            out.writeBoolean(property.clashes);
            write(property.values, out);
        }
        Shape folded = shape.folded();
        out.writeBoolean(folded != null);
        if (folded != null) {
            write(folded, out);
        }
    }

    private static void read(Shape shape, ObjectInputStream in) throws IOException {
        for (int left = in.readByte(); left > 0; left--) {
            shape.note(Feature.ALL.get(in.readByte()), readPosition(in));
        }
        shape.hasBlank = in.readBoolean();
        shape.integerDigits = in.readInt();
        shape.fractionDigits = in.readInt();
        if (shape.has(Feature.ARRAY)) {
            read(shape.elements(), in);
        }
        for (int left = in.readInt(); left > 0; left--) {
            Property property = shape.addProperty(in.readNBytes(in.readInt()), readPosition(in), in.readBoolean());
            Objects.requireNonNull(property).clashes = in.readBoolean();
            read(property.values, in);
            shape.reweigh(property);
        }
        if (in.readBoolean()) {
            read(shape.fold(), in);
        }
    }

    private static void write(Position position, ObjectOutputStream out) throws IOException {
        out.writeInt(position.file);
        out.writeLong(position.offset);
        out.writeLong(position.row);
    }

    private static Position readPosition(ObjectInputStream in) throws IOException {
        return new Position(in.readInt(), in.readLong(), in.readLong());
    }
}
