package io.github.simdjsonarrow.arrow;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.arrow.internal.ArrowTypes;
import io.github.simdjsonarrow.internal.encode.Accessor;
import io.github.simdjsonarrow.internal.encode.EncodeFailure;
import io.github.simdjsonarrow.internal.encode.RowEncoder;
import io.github.simdjsonarrow.internal.encode.Style;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.jspecify.annotations.Nullable;

/**
 * An encoder tied to a batch's vectors, for one thread. A wide schema costs as much to bind as a batch does to write,
 * so a binding moves on to any batch whose vectors have the same types.
 */
final class WriteBinding {
    /** The vector that stands at one place of the schema in the present batch. */
    private static final class Slot {
        final String name;
        final ArrowType type;
        final @Nullable DictionaryEncoding encoding;
        FieldVector vector;

        Slot(FieldVector first) {
            name = nameOf(first);
            vector = VectorAccessor.storageOf(first);
            type = vector.getField().getType();
            encoding = vector.getField().getDictionary();
        }

        /** Returns whether the vector can be read as the one before was. */
        boolean moveTo(FieldVector next) {
            FieldVector before = vector;
            vector = VectorAccessor.storageOf(next);
            return name.equals(nameOf(next))
                    && vector.getClass() == before.getClass()
                    && vector.getField().getType().equals(type)
                    && Objects.equals(vector.getField().getDictionary(), encoding);
        }

        private static String nameOf(FieldVector vector) {
            return Objects.requireNonNullElse(vector.getName(), "");
        }
    }

    private record Node(Type type, Accessor values) {}

    private record Members(Type.Struct type, List<Accessor> values) {}

    /** What the tree took for granted when it was built. */
    private final List<BooleanSupplier> conditions = new ArrayList<>();

    /** What takes the buffers and lengths of the vectors' present content. */
    private final List<Runnable> loads = new ArrayList<>();

    private final RowEncoder encoder;
    private WriteBatch batch;

    WriteBinding(WriteBatch first) {
        batch = first;
        try {
            Members columns = members(
                    watch(() -> batch.root().getFieldVectors()),
                    () -> batch.root().getRowCount(),
                    1,
                    false);
            encoder = new RowEncoder(
                    columns.type(), new VectorAccessor(columns.values()), first.options(), Style.STANDARD);
        } catch (EncodeFailure failure) {
            throw failure.at(NdjsonException.UNKNOWN, Profile.of(first.options()));
        }
        loads.forEach(Runnable::run);
    }

    RowEncoder encoder() {
        return encoder;
    }

    /** Makes the encoder read this batch, or returns false if that takes a new binding. */
    @SuppressWarnings("ReferenceEquality") // An equal batch may have other content.
    boolean moveTo(WriteBatch next) {
        if (next != batch) {
            batch = next;
            if (!conditions.stream().allMatch(BooleanSupplier::getAsBoolean)) {
                return false;
            }
            loads.forEach(Runnable::run);
        }
        return true;
    }

    private List<Slot> watch(Supplier<List<FieldVector>> source) {
        List<Slot> slots = source.get().stream().map(Slot::new).toList();
        conditions.add(() -> {
            List<FieldVector> vectors = source.get();
            boolean fits = vectors.size() == slots.size();
            for (int index = 0; fits && index < slots.size(); index++) {
                fits = slots.get(index).moveTo(vectors.get(index));
            }
            return fits;
        });
        return slots;
    }

    private Members members(List<Slot> slots, IntSupplier length, int depth, boolean scattered) {
        List<Field> fields = new ArrayList<>();
        List<Accessor> values = new ArrayList<>();
        for (Slot slot : slots) {
            try {
                BooleanSupplier longEnough = () -> slot.vector.getValueCount() >= length.getAsInt();
                if (!longEnough.getAsBoolean()) {
                    throw new EncodeFailure("the Arrow vector is malformed: it has " + slot.vector.getValueCount()
                            + " values for " + length.getAsInt() + " rows");
                }
                conditions.add(longEnough);
                Node node = node(slot, depth + 1, scattered);
                fields.add(new Field(slot.name, node.type()));
                values.add(node.values());
            } catch (EncodeFailure failure) {
                throw failure.within(slot.name);
            }
        }
        return new Members(new Type.Struct(fields), values);
    }

    private Node node(Slot slot, int depth, boolean scattered) {
        // The batch itself is at depth 1.
        if (depth - 1 > ArrowTypes.MAX_DEPTH) {
            throw new EncodeFailure(ArrowTypes.TOO_DEEP);
        }
        DictionaryEncoding encoding = slot.encoding;
        if (encoding == null) {
            return plain(slot, depth, scattered);
        }
        List<Slot> found = watch(() -> {
            Dictionary dictionary = batch.dictionaries().lookup(encoding.getId());
            return dictionary == null ? List.of() : List.of(dictionary.getVector());
        });
        if (found.isEmpty()) {
            throw new EncodeFailure("the dictionary " + encoding.getId() + " was not provided");
        }
        Slot entries = found.get(0);
        Node decoded = plain(entries, depth, true);
        DictionaryAccessor values =
                new DictionaryAccessor(plain(slot, depth, scattered).values(), decoded.values());
        loads.add(() -> values.setSize(entries.vector.getValueCount()));
        return new Node(decoded.type(), values);
    }

    private Node plain(Slot slot, int depth, boolean scattered) {
        ArrowType arrowType = slot.type;
        List<Slot> inner = arrowType.isComplex() ? watch(() -> slot.vector.getChildrenFromFields()) : List.of();
        Type type;
        List<Accessor> children = List.of();
        switch (arrowType.getTypeID()) {
            case Struct -> {
                Members members = members(inner, () -> slot.vector.getValueCount(), depth, scattered);
                type = members.type();
                children = members.values();
            }
            case List, LargeList, FixedSizeList, ListView, LargeListView -> {
                Node element = node(inner.get(0), depth + 1, scattered);
                type = new Type.ListOf(element.type(), true);
                children = List.of(element.values());
            }
            case Map -> {
                Slot entries = inner.get(0);
                Members members = members(
                        watch(() -> entries.vector.getChildrenFromFields()),
                        () -> entries.vector.getValueCount(),
                        depth + 1,
                        scattered);
                List<Field> entry = members.type().fields();
                if (entry.size() != 2 || !Type.MapOf.canBeKey(entry.get(0).type())) {
                    throw new EncodeFailure("a map cannot be written unless its keys are strings or other scalars");
                }
                type = new Type.MapOf(entry.get(0).type(), entry.get(1).type(), true);
                children = members.values();
            }
            default -> type = ArrowTypes.forWriting(arrowType);
        }
        if (type == null) {
            throw new EncodeFailure("the Arrow type " + arrowType + " cannot be written as JSON");
        }
        VectorAccessor values = new VectorAccessor(slot.vector, arrowType, children, scattered);
        loads.add(() -> values.load(
                slot.vector, inner.isEmpty() ? 0 : inner.get(0).vector.getValueCount()));
        return new Node(type, values);
    }
}
