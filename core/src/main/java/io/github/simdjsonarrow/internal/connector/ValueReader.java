package io.github.simdjsonarrow.internal.connector;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.column.Column;
import io.github.simdjsonarrow.internal.decode.BatchDecoder;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.frame.DocumentReader;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import java.time.ZoneId;
import java.util.List;

/** Reads each document as one value of a type, under {@link Profile.Trait#AS_JACKSON}. It declines null, and any fault. */
public final class ValueReader extends DocumentReader {
    private static final String WRAPPER = "value";

    private final BatchDecoder decoder;
    private final Column column;

    public ValueReader(Type type, ZoneId zone) {
        Type.Struct table = new Type.Struct(List.of(new Field(WRAPPER, type)));
        Options options = Profile.of(Profile.Spelling.CAMEL_CASE, Profile.Trait.AS_JACKSON)
                .options()
                .with(Options.WRAP_ROOT, WRAPPER)
                .with(Options.ALLOW_NON_NUMERIC_NUMBERS, false)
                .with(Options.TIME_ZONE, zone);
        decoder = BatchDecoder.leavingColumnsUnfinished(new ReadPlan(table, table, options));
        column = decoder.columns().field(0);
    }

    /** The unfinished column whose row 0 holds the value. */
    public Column column() {
        return column;
    }

    @Override
    protected boolean parse(byte[] json, int length) {
        boolean clean = decoder.readAlone(json, length);
        if (decoder.isLarge()) {
            // The columns outlast this call, and must not keep memory that the JVM's tasks share.
            decoder.trim();
            return false;
        }
        return clean && !column.isNull(0);
    }
}
