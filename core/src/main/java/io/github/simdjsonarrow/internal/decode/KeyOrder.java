package io.github.simdjsonarrow.internal.decode;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The order in which the objects of one struct have their keys, by which they can be read in lockstep. */
final class KeyOrder {
    private static final int MOST_KEYS = 512;
    /** A key costs each line a little even when it is absent, so only about half may be. */
    private static final int SPARE_KEYS = 4;

    private final Session session;
    private final int depth;
    private final Set<Decoder> required;
    private final List<Member> learnt = new ArrayList<>();
    /** The same keys, or none if lockstep cannot read them. */
    private Member[] order = {};

    private boolean[] isRequired = {};

    KeyOrder(Session session, int depth, Set<Decoder> required) {
        this.session = session;
        this.depth = depth;
        this.required = required;
    }

    /** The keys that lockstep reads, with those of the structs inside. */
    int keyCount() {
        int count = order.length;
        for (Member member : order) {
            count += member.decoder instanceof StructDecoder inner ? inner.keyOrder.keyCount() : 0;
        }
        return count;
    }

    /**
     * Reads the objects whose opening braces the lanes stand at, and returns the lanes that turned out to depart from the
     * order. Whatever was stored for those must be undone.
     */
    long read(byte[] json, long objects) {
        Lanes lanes = session.lanes();
        long regular = objects;
        long atBrace = objects;
        for (int index = 0; index < order.length; index++) {
            Member member = order[index];
            regular &= lanes.alive;
            long present = lanes.passKey(',', member, json, regular & ~atBrace);
            if (atBrace != 0) {
                present |= lanes.passKey('{', member, json, regular & atBrace);
            }
            atBrace &= ~present;
            if (isRequired[index]) {
                regular &= present;
            }
            Decoder decoder = member.decoder;
            long skipped = decoder == null ? present : present & lanes.refused;
            if (mustBeNoted(member)) {
                lanes.skipEmpty(session.scan(), json, skipped, depth + 1);
            } else {
                lanes.skipEach(session.scan().skipper, json, skipped, depth + 1);
            }
            if (decoder instanceof FilterDecoder filter) {
                filter.filterLanes(json, present ^ skipped);
            } else if (decoder != null) {
                lanes.decodeAll(decoder, json, present ^ skipped);
            }
        }
        return objects & lanes.alive & ~lanes.passClosingBrace(json, regular & lanes.alive);
    }

    /** Fits the keys of one more object into the order. */
    void learn(List<Member> keys) {
        if (keys.size() > MOST_KEYS) {
            return;
        }
        int next = 0;
        for (Member key : keys) {
            int index = learnt.indexOf(key);
            if (index >= next) {
                next = index + 1;
                continue;
            }
            if (index >= 0) {
                learnt.remove(index);
                next--;
            }
            learnt.add(next++, key);
        }
        if (learnt.size() > 2 * keys.size() + SPARE_KEYS) {
            learnt.retainAll(keys);
        }
        order = suitsLockstep() ? learnt.toArray(Member[]::new) : new Member[0];
        isRequired = new boolean[order.length];
        for (int index = 0; index < order.length; index++) {
            isRequired[index] = required.contains(FilterDecoder.unwrap(order[index].decoder));
        }
    }

    /** Not if two keys compete for a field, a required field has none, or an unknown key must always be noted. */
    private boolean suitsLockstep() {
        Set<Decoder> decoders = new HashSet<>();
        for (Member member : learnt) {
            boolean suits = member.decoder == null
                    ? !mustBeNoted(member) || session.rules().passesEmptyKeys
                    : decoders.add(FilterDecoder.unwrap(member.decoder));
            if (!suits) {
                return false;
            }
        }
        return decoders.containsAll(required);
    }

    private boolean mustBeNoted(Member member) {
        return !member.known && session.rules().notesUnknownKeys;
    }
}
