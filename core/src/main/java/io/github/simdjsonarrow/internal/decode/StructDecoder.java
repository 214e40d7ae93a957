package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.column.StructColumn;
import io.github.simdjsonarrow.internal.decode.Faults.Fault;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.scan.PathWalker;
import io.github.simdjsonarrow.internal.scan.ScanFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Objects with a fixed set of fields. The usual reading takes each key as it comes, guessing it from the one before. If
 * two keys turn out to compete for a field, the record is read again carefully, with the winners chosen first.
 */
final class StructDecoder extends Decoder implements LaneDecoder {
    /** A field that is not null when absent: it takes its default, as padded JSON, or else makes a bad record. */
    record Required(String name, Decoder decoder, @Nullable ByteBuilder fallback) {}

    final KeyOrder keyOrder;
    private final Backoff backoff = new Backoff();
    private final Members members;
    private final Required[] required;
    private final Member beforeFirst = Member.none();

    StructDecoder(Site site, StructColumn column, Members members, List<Required> required) {
        super(site, column);
        this.members = members;
        this.required = required.toArray(Required[]::new);
        this.keyOrder = new KeyOrder(
                session, depth, required.stream().map(Required::decoder).collect(Collectors.toSet()));
    }

    boolean hasFieldsThatRefuseNull() {
        return Stream.of(required).anyMatch(field -> !field.decoder().nullable);
    }

    @Override
    int decode(byte[] json, int start, int row) {
        if (json[start] != '{') {
            return decodeUnusual(json, start, row);
        }
        int end = state.careful ? readCarefully(json, start, row) : readMembers(json, start, row);
        if (required.length > 0 && !state.filteredOut) {
            settleAbsentFields(start, end, row);
        }
        return end;
    }

    /** As {@link #decode}, but the fields that the object has no key for are copied from an earlier row. */
    int decodeOver(byte[] json, int start, int earlierRow, int row) {
        if (json[start] != '{') {
            return decodeUnusual(json, start, row);
        }
        int end = state.careful ? readCarefully(json, start, row) : readMembers(json, start, row);
        ((StructColumn) column).copyAbsentFields(earlierRow, row);
        settleAbsentFields(start, end, row);
        return end;
    }

    /** Reads in lockstep as far as the objects follow the key order, and the rest one by one. */
    @Override
    public void decodeLanes(byte[] json, long lanes) {
        Lanes all = session.lanes();
        if (depth >= Lanes.MOST_DEPTH || backoff.isResting()) {
            all.decodeEach(this, json, lanes);
            return;
        }
        int[] starts = all.saveCursors(depth);
        long objects = all.atOpeningBrace(json, lanes);
        column.claimRows(all.firstRow, lanes);
        long departing = (keyOrder.read(json, objects) | (lanes ^ objects)) & all.alive;
        if (departing == 0) {
            backoff.succeeded();
            return;
        }
        backoff.failed();
        int lane = Lanes.first(departing);
        learnKeyOrder(json, starts[lane]);
        column.truncate(all.firstRow + lane);
        System.arraycopy(starts, lane, all.cursors, lane, Lanes.MOST - lane);
        all.decodeEach(this, json, lanes & ~Lanes.before(departing));
    }

    /** Lets the key order learn from a value that departed from it, if that is an object. */
    void learnKeyOrder(byte[] json, int start) {
        List<Member> keys = new ArrayList<>();
        try {
            if (json[start] == '{') {
                visitMembers(json, start, (member, value) -> {
                    keys.add(member);
                    return scan.skipper.skip(json, value, depth + 1);
                });
                keyOrder.learn(keys);
            }
        } catch (ScanFailure failure) {
            // The general path will report it.
        }
    }

    private int readMembers(byte[] json, int start, int row) {
        Member previous = beforeFirst;
        int position = start;
        while (true) {
            position++;
            Member member = previous.successor();
            if (member != null && member.isSpeltAt(json, position)) {
                position += member.spellingLength();
            } else if (previous == beforeFirst && scan.lexer.isEmptyObject(json, start)) {
                return scan.lexer.skipWhitespace(json, position) + 1;
            } else {
                member = members.read(json, position, previous);
                position = scan.keys.valueStart();
            }

            Decoder decoder = member.decoder;
            if (decoder == null) {
                position = skip(member, json, position);
            } else if (decoder.column.claim(row)) {
                // Naming the commonest types lets the compiler call them directly.
                if (decoder instanceof StringDecoder strings) {
                    position = strings.decode(json, position, row);
                } else if (decoder instanceof LongDecoder longs) {
                    position = longs.decode(json, position, row);
                } else if (decoder instanceof DoubleDecoder doubles) {
                    position = doubles.decode(json, position, row);
                } else {
                    position = decoder.decode(json, position, row);
                    if (state.filteredOut) {
                        return skipLaterMembers(json, position, member);
                    }
                }
            } else {
                state.faults.noteRepeatedKey();
                position = scan.validator.skip(json, position, depth + 1);
            }

            previous = member;
            if (json[position] != ',') {
                position = scan.lexer.separator(json, position, (byte) '}');
                if (json[position] == '}') {
                    return position + 1;
                }
            }
        }
    }

    /** A later key for the same field may yet replace the value that a filter has refused. */
    @SuppressWarnings("ReferenceEquality") // A field has one decoder.
    private int skipLaterMembers(byte[] json, int from, Member refused) {
        int position = scan.lexer.separator(json, from, (byte) '}');
        for (Member member = refused; json[position++] == ','; ) {
            Member guess = member.successor();
            if (guess != null && guess.isSpeltAt(json, position)) {
                member = guess;
                position += guess.spellingLength();
            } else {
                member = members.read(json, position, member);
                position = scan.keys.valueStart();
            }
            if (member.decoder == refused.decoder) {
                state.filteredOut = false;
                state.faults.noteRepeatedKey();
            }
            position = scan.lexer.separator(json, scan.skipper.skip(json, position, depth + 1), (byte) '}');
        }
        return position;
    }

    private int skip(Member member, byte[] json, int from) {
        return member.known || !rules.notesUnknownKeys
                ? scan.skipper.skip(json, from, depth + 1)
                : noteUnknown(member, json, from);
    }

    private int noteUnknown(Member member, byte[] json, int from) {
        int start = scan.lexer.skipWhitespace(json, from);
        int end = scan.validator.skip(json, start, depth + 1);
        if (!(rules.passesEmptyKeys && EmptyValues.isEmpty(scan, json, start, end, rules.isSparkSample))) {
            boolean stops = rules.stopsAtNewKeys && couldBeField(member);
            state.faults.add(new Fault(stops ? Verdict.NEW_KEY : Verdict.UNKNOWN_KEY, this, start, end, "", false));
        }
        return end;
    }

    /** Not a key that has lost its field to another spelling, nor one that is named as the rescued column is. */
    private boolean couldBeField(Member unknown) {
        String rescued =
                depth == 0 ? rules.options.find(Options.RESCUED_DATA_COLUMN).orElse(null) : null;
        return unknown != beforeFirst && !unknown.name().equals(rescued);
    }

    private void settleAbsentFields(int start, int end, int row) {
        for (Required field : required) {
            if (field.decoder().column.length() > row) {
                continue;
            }
            if (field.fallback() != null) {
                takeDefault(field, field.fallback().bytes(), row);
            } else {
                String step = PathWalker.pointerStep(field.name());
                state.faults.add(new Fault(Verdict.ABSENT, field.decoder(), start, end, step, true));
            }
        }
    }

    private void takeDefault(Required field, byte[] fallback, int row) {
        int mark = state.faults.mark();
        field.decoder().column.claim(row);
        field.decoder().decode(fallback, 0, row);
        if (state.faults.mark() != mark) {
            throw new IllegalArgumentException(
                    "the default of column '" + Printable.of(field.name()) + "' is not of its type");
        }
    }

    /** The keys with the best claim to a field: the exact ones if there are any. */
    private record Claim(boolean exact, int lastStart, int lastEnd) {
        Claim against(Claim later) {
            return exact && !later.exact ? this : later;
        }
    }

    private interface MemberVisitor {
        /** Returns the end of the value. */
        int visit(Member member, int value);
    }

    private int readCarefully(byte[] json, int start, int row) {
        Map<Decoder, Claim> claims = new HashMap<>();
        visitMembers(json, start, (member, value) -> {
            int end = scan.skipper.skip(json, value, depth + 1);
            if (member.decoder != null) {
                claims.merge(member.decoder, new Claim(member.exact, value, end), Claim::against);
            }
            return end;
        });
        return visitMembers(json, start, (member, value) -> {
            Decoder decoder = member.decoder;
            Claim claim = claims.get(decoder);
            if (decoder == null || claim == null) {
                return skip(member, json, value);
            }
            if (member.exact != claim.exact()) {
                return skip(beforeFirst, json, value);
            }
            if (value != claim.lastStart()) {
                return decoder.passSuperseded(json, value, claim.lastStart(), claim.lastEnd());
            }
            decoder.column.claim(row);
            return decoder.decode(json, value, row);
        });
    }

    private int visitMembers(byte[] json, int start, MemberVisitor visitor) {
        int position = scan.lexer.isEmptyObject(json, start) ? scan.lexer.skipWhitespace(json, start + 1) : start;
        for (Member member = beforeFirst; json[position] != '}'; ) {
            member = members.read(json, position + 1, member);
            position = scan.lexer.separator(json, visitor.visit(member, scan.keys.valueStart()), (byte) '}');
        }
        return position + 1;
    }
}
