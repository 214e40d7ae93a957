package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.column.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is amiss in the record in hand. Decoders only note it and go on, so a clean record costs one test at its end. */
final class Faults {
    /**
     * A value that did not reach a column.
     *
     * @param step what leads on from the value to the field at fault, as the end of a JSON pointer
     * @param breaksSchema whether it leaves null in a column that is not nullable
     */
    record Fault(Verdict verdict, Decoder decoder, int start, int end, String step, boolean breaksSchema) {}

    private static final int BYTES_PER_FAULT = 48;

    private final List<Fault> faults = new ArrayList<>();
    private final boolean rescuing;
    private final int mostFaults;
    private boolean any;
    private boolean repeatedKey;

    Faults(boolean rescuing, MemoryBudget budget) {
        this.rescuing = rescuing;
        this.mostFaults = Math.max(budget.limit() / BYTES_PER_FAULT, 1000);
    }

    boolean any() {
        return any;
    }

    List<Fault> all() {
        return faults;
    }

    /** Whether a struct or map has had the same key twice, which only a second, careful reading can settle. */
    boolean hasRepeatedKey() {
        return repeatedKey;
    }

    /** Has the record read again as it would be after a repeated key. */
    void requestCarefulReading() {
        noteRepeatedKey();
    }

    void noteRepeatedKey() {
        repeatedKey = true;
        any = true;
    }

    /** Unless values are being rescued, only the first fault, the first that breaks the schema and the first new key matter. */
    void add(Fault fault) {
        any = true;
        if (faults.size() == mostFaults) {
            throw new MemoryBudget.Exhausted();
        }
        if (rescuing
                || faults.isEmpty()
                || (fault.breaksSchema() && breach() == null)
                || (fault.verdict() == Verdict.NEW_KEY && newKey() == null)) {
            faults.add(fault);
        }
    }

    /** The first fault that breaks the schema. */
    @Nullable
    Fault breach() {
        for (Fault fault : faults) {
            if (fault.breaksSchema()) {
                return fault;
            }
        }
        return null;
    }

    @Nullable
    Fault newKey() {
        for (Fault fault : faults) {
            if (fault.verdict() == Verdict.NEW_KEY) {
                return fault;
            }
        }
        return null;
    }

    int mark() {
        return faults.size();
    }

    /** Forgets the faults since a mark, when the value that held them is dropped. */
    void rewind(int mark) {
        faults.subList(mark, faults.size()).clear();
    }

    void clear() {
        faults.clear();
        any = false;
        repeatedKey = false;
    }
}
