package io.github.simdjsonarrow.internal.decode;

import io.github.simdjsonarrow.internal.column.Column;
import io.github.simdjsonarrow.internal.column.ListColumn;
import io.github.simdjsonarrow.internal.decode.Faults.Fault;
import io.github.simdjsonarrow.internal.scan.Lexer;
import io.github.simdjsonarrow.internal.scan.Words;
import io.github.simdjsonarrow.internal.schema.Type;
import java.util.Arrays;

/** Reads the values of one field into its column. A subclass takes the usual form, and leaves the rest to this class. */
abstract class Decoder {
    final Session session;
    final ReadRules rules;
    final Scanners scan;
    final RecordState state;
    final Type type;
    final boolean nullable;
    final int depth;
    final Column column;

    Decoder(Site site, Column column) {
        this.session = site.session();
        this.rules = session.rules();
        this.scan = session.scan();
        this.state = session.state();
        this.type = site.type();
        this.nullable = site.nullable();
        this.depth = site.depth();
        this.column = column;
    }

    /** Reads the value at or after {@code start} into a row that the caller has claimed, and returns its end. */
    abstract int decode(byte[] json, int start, int row);

    /** Reads what does not start as {@link #decode} hoped. */
    final int decodeUnusual(byte[] json, int start, int row) {
        if (Words.loadInt(json, start) == Lexer.NULL) {
            return storeNull(start, start + 4, row);
        }
        int value = scan.lexer.skipWhitespace(json, start);
        return value == start ? convert(json, start, row) : decode(json, value, row);
    }

    /** Reads a value, not null, that is of another JSON type than the usual one or has an unusual form. */
    int convert(byte[] json, int start, int row) {
        int end = scan.validator.skip(json, start, depth);
        boolean emptyString = json[start] == '"' && end == start + 2;
        return emptyString && rules.lossless ? storeNull(start, end, row) : settle(Verdict.WRONG_TYPE, start, end, row);
    }

    final int storeNull(int start, int end, int row) {
        if (!nullable) {
            return settle(Verdict.NULL, start, end, row);
        }
        column.setNull(row);
        return end;
    }

    /** Unless the value was taken, makes it null and notes why. Returns its end. */
    final int settle(Verdict verdict, int start, int end, int row) {
        if (verdict != Verdict.TAKEN) {
            reject(verdict, start, end, row, "");
        }
        return end;
    }

    /** Passes a value whose key comes again, which is a loss unless the last value has the same text. */
    int passSuperseded(byte[] json, int start, int lastStart, int lastEnd) {
        int end = scan.validator.skip(json, start, depth);
        if (!Arrays.equals(json, start, end, json, lastStart, lastEnd)) {
            noteDuplicate(start, end);
        }
        return end;
    }

    final void noteDuplicate(int start, int end) {
        if (!rules.keepsLastDuplicate) {
            state.faults.add(new Fault(Verdict.DUPLICATE_KEY, this, start, end, "", false));
        }
    }

    /** Ends the row of a list or map. */
    final int endEntries(ListColumn lists, int start, int end, int row) {
        lists.endRow(row);
        return rules.emptyAsNull && lists.start(row) == lists.end(row) ? storeNull(start, end, row) : end;
    }

    final void reject(Verdict verdict, int start, int end, int row, String step) {
        column.setNull(row);
        state.faults.add(new Fault(verdict, this, start, end, step, !nullable));
    }
}
