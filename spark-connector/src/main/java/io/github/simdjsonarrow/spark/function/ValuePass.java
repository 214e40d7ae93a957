package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.internal.connector.ValueReader;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The pass of {@code from_json} and {@code parse_json}. It reads the union of its expressions' types. */
final class ValuePass extends Pass<ValueReader> {
    private static final long serialVersionUID = 1L;

    private final ZoneId zone;
    private Type type;

    ValuePass(Type type, ZoneId zone) {
        this.type = type;
        this.zone = zone;
    }

    /** Reads another type as well, unless it or its zone conflicts with those so far. */
    boolean widen(Type other, ZoneId otherZone) {
        Type both = zone.equals(otherZone) ? union(type, other) : null;
        if (both != null) {
            type = both;
        }
        return both != null;
    }

    /** The used part of a value, all of which this pass must read. */
    Answer value(DataType result, Usage usage) {
        return new Answer() {
            private transient @Nullable Values values;

            @Override
            public Object to(Object input) {
                ValueReader reader = read((UTF8String) input);
                if (reader == null) {
                    return DECLINED;
                }
                if (values == null) {
                    values = new Values(result, usage, type, reader.column());
                }
                return values.mayPassSparksLimit() ? DECLINED : values.get(0);
            }
        };
    }

    @Override
    ValueReader newReader() {
        return new ValueReader(type, zone);
    }

    private static @Nullable Type union(Type one, Type other) {
        if (one instanceof Type.Struct left && other instanceof Type.Struct right) {
            Map<String, Field> fields = new LinkedHashMap<>();
            left.fields().forEach(field -> fields.put(field.name(), field));
            for (Field field : right.fields()) {
                Field known = fields.get(field.name());
                Type both = known == null ? field.type() : union(known.type(), field.type());
                if (both == null) {
                    return null;
                }
                fields.put(field.name(), field.withType(both));
            }
            return new Type.Struct(List.copyOf(fields.values()));
        }
        if (one instanceof Type.ListOf left && other instanceof Type.ListOf right) {
            Type both = union(left.element(), right.element());
            return both == null ? null : new Type.ListOf(both, true);
        }
        return one.equals(other) ? one : null;
    }
}
