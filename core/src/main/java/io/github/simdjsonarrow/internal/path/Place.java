package io.github.simdjsonarrow.internal.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.internal.scan.Key;
import io.github.simdjsonarrow.internal.scan.KeyReader;
import io.github.simdjsonarrow.internal.scan.KeyTable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node in the tree of paths, with where its value last lay; or another key, kept only to predict the one after it. */
final class Place extends Key<Place> {
    private static final int MOST_OTHER_KEY_BYTES = 1 << 18;
    private static final int BYTES_PER_KEY = 192;

    final boolean isOnPath;

    /** What predicts an object's first key. Null unless a path goes on to a member. */
    @Nullable
    Place beforeFirst;

    /** The greatest index to which a path goes on. */
    long lastElement = -1;

    /** The number of the document that last had a value here. */
    long document = -1;

    int start;
    int end;

    private @Nullable KeyTable<Place> members;
    private Map<Long, Place> elements = Map.of();
    private int roomForOtherKeys = MOST_OTHER_KEY_BYTES;

    Place(byte[] name, boolean isOnPath) {
        super(name);
        this.isOnPath = isOnPath;
    }

    /** The place that a step leads to, which is added if it is new. */
    Place extend(Step step) {
        if (step instanceof Step.Element element) {
            elements = new HashMap<>(elements);
            lastElement = Math.max(lastElement, element.index());
            return elements.computeIfAbsent(element.index(), index -> new Place(new byte[0], true));
        }
        beforeFirst = new Place(new byte[0], false);
        Place added = new Place(((Step.Member) step).name().getBytes(UTF_8), true);
        Place known = members().find(added);
        if (known != null) {
            return known;
        }
        members().add(added);
        return added;
    }

    @Nullable
    Place element(long index) {
        return index > lastElement ? null : elements.get(index);
    }

    /** Reads the key after a comma or brace, which was not the one predicted. The reader then knows where its value starts. */
    Place readKey(KeyReader keys, byte[] json, int from, Place previous) {
        KeyTable<Place> table = members();
        Place member = keys.glance(table, json, from);
        if (member == null) {
            keys.read(json, from);
            member = keys.findIn(table, json);
            if (member == null) {
                member = new Place(keys.name(json), false);
                if (roomForOtherKeys <= 0) {
                    return member;
                }
                roomForOtherKeys -= BYTES_PER_KEY + member.nameBytes().length;
                table.add(member);
            }
            keys.learn(table, member, json);
        }
        previous.setSuccessor(member);
        return member;
    }

    private KeyTable<Place> members() {
        if (members == null) {
            members = new KeyTable<>();
        }
        return members;
    }
}
