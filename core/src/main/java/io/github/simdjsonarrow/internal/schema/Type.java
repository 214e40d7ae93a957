package io.github.simdjsonarrow.internal.schema;

import java.io.Serializable;
import java.util.List;

/** The type of a column. A schema is a {@link Struct}. */
public sealed interface Type extends Serializable {
    /** Every type, without its parameters. Switch on it with no default, so that a new type does not compile unhandled. */
    enum Kind {
        NULL,
        BOOLEAN,
        INT8,
        INT16,
        INT32,
        INT64,
        UINT8,
        UINT16,
        UINT32,
        UINT64,
        FLOAT32,
        FLOAT64,
        STRING,
        ANY_TEXT,
        BINARY,
        VARIANT,
        DATE,
        DATE_MILLIS,
        INTERVAL_MONTHS,
        INTERVAL_DAYS_MILLIS,
        INTERVAL_MONTHS_DAYS_NANOS,
        DECIMAL,
        TIME,
        TIMESTAMP,
        DURATION,
        STRUCT,
        LIST,
        MAP
    }

    /** The types that have no parameter. */
    enum Scalar implements Type {
        NULL,
        BOOLEAN,
        INT8,
        INT16,
        INT32,
        INT64,
        UINT8,
        UINT16,
        UINT32,
        UINT64,
        FLOAT32,
        FLOAT64,
        STRING,
        /** A string that takes any value, as its source text, whatever the coercion: the type of a conflict. */
        ANY_TEXT,
        BINARY,
        /** Any value in the Variant encoding, laid out as a struct of two binaries: value, then metadata. */
        VARIANT,
        /** Days since 1970, in 32 bits. */
        DATE,
        /** Milliseconds since 1970 of a day's start, in 64 bits. */
        DATE_MILLIS,
        /** Months, in 32 bits. */
        INTERVAL_MONTHS,
        /** Days, then milliseconds, in 32 bits each. */
        INTERVAL_DAYS_MILLIS,
        /** Months and days in 32 bits each, then nanoseconds in 64. */
        INTERVAL_MONTHS_DAYS_NANOS;

        private final Kind kind = Kind.valueOf(name());

        @Override
        public Kind kind() {
            return kind;
        }
    }

    /** An unscaled two's complement integer of 128 bits. */
    record Decimal(int precision, int scale) implements Type {
        public static final int MAX_PRECISION = 38;

        public Decimal {
            if (precision < 1 || precision > MAX_PRECISION) {
                throw new IllegalArgumentException("a decimal's precision must be from 1 to 38, not " + precision);
            }
        }

        @Override
        public Kind kind() {
            return Kind.DECIMAL;
        }
    }

    /** A time of day with {@code precision} digits of a second: 32 bits up to milliseconds, else 64. */
    record Time(int precision) implements Type {
        @Override
        public Kind kind() {
            return Kind.TIME;
        }

        public Unit unit() {
            return Unit.forPrecision(precision);
        }
    }

    /** Units since 1970 in 64 bits: an instant if zoned, else a wall-clock time counted as if in UTC. */
    record Timestamp(int precision, boolean zoned) implements Type {
        @Override
        public Kind kind() {
            return Kind.TIMESTAMP;
        }

        public Unit unit() {
            return Unit.forPrecision(precision);
        }
    }

    /** A count of units in 64 bits. */
    record Duration(Unit unit) implements Type {
        @Override
        public Kind kind() {
            return Kind.DURATION;
        }
    }

    /** A record with a fixed set of fields. */
    record Struct(List<Field> fields) implements Type {
        public Struct {
            fields = List.copyOf(fields);
        }

        public static Struct of(Field... fields) {
            return new Struct(List.of(fields));
        }

        @Override
        public Kind kind() {
            return Kind.STRUCT;
        }

        @Override
        public List<Field> children() {
            return fields;
        }
    }

    /** A sequence of values of one type. */
    record ListOf(Type element, boolean elementNullable) implements Type {
        @Override
        public Kind kind() {
            return Kind.LIST;
        }

        @Override
        public List<Field> children() {
            return List.of(new Field("item", element, elementNullable));
        }

        /** Whether it has the layout of a map. */
        public boolean holdsEntries() {
            return element instanceof Struct entry
                    && entry.fields().stream().map(Field::name).toList().equals(List.of(MapOf.KEY, MapOf.VALUE))
                    && MapOf.canBeKey(entry.fields().get(0).type());
        }
    }

    /** Keys of one scalar type, never null, with values of one type. */
    record MapOf(Type key, Type value, boolean valueNullable) implements Type {
        public static final String KEY = "key";
        public static final String VALUE = "value";

        public MapOf {
            if (!canBeKey(key)) {
                throw new IllegalArgumentException("a map's keys must be strings or other scalars, not " + key);
            }
        }

        public static boolean canBeKey(Type type) {
            return !type.isNested() && type != Scalar.NULL && type != Scalar.VARIANT;
        }

        /** The list of key and value records that has the same layout. */
        public ListOf asEntries() {
            return new ListOf(Struct.of(new Field(KEY, key, false), new Field(VALUE, value, valueNullable)), false);
        }

        @Override
        public Kind kind() {
            return Kind.MAP;
        }

        @Override
        public List<Field> children() {
            return List.of(new Field(VALUE, value, valueNullable));
        }
    }

    Kind kind();

    /** The JSON values directly inside it: a struct's fields, a list's element, or a map's value but not its key. */
    default List<Field> children() {
        return List.of();
    }

    default boolean isNested() {
        return this instanceof Struct || this instanceof ListOf || this instanceof MapOf;
    }
}
