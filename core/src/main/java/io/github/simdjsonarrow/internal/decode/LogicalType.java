package io.github.simdjsonarrow.internal.decode;

import static io.github.simdjsonarrow.Options.EpochUnit.DAYS;
import static io.github.simdjsonarrow.Options.EpochUnit.MICROSECONDS;
import static io.github.simdjsonarrow.Options.EpochUnit.MILLISECONDS;
import static io.github.simdjsonarrow.Options.EpochUnit.NANOSECONDS;

import io.github.simdjsonarrow.Options.EpochUnit;

/** What the schema of a Debezium message says that a value stands for. */
sealed interface LogicalType {
    LogicalType PLAIN = new Plain();

    /** A value that is what it seems. */
    record Plain() implements LogicalType {}

    /** A number that counts from midnight if it is a time of day, and otherwise from 1970. */
    record Count(EpochUnit unit, boolean isTimeOfDay) implements LogicalType {}

    /** A date, time or timestamp whose text ends in a Z, though the database has no zone for it. */
    record MarkedAsUtc() implements LogicalType {}

    /** The bytes of an unscaled two's complement integer, in base64. */
    record Decimal(int scale) implements LogicalType {}

    /** An object with such bytes as its {@code value}, and a {@code scale}. */
    record VariableDecimal() implements LogicalType {}

    /** Takes the name of a schema, and its parameter {@code scale}. */
    static LogicalType named(String name, String scale) {
        return switch (name) {
            case "io.debezium.time.Date", "org.apache.kafka.connect.data.Date" -> new Count(DAYS, false);
            case "io.debezium.time.Time", "org.apache.kafka.connect.data.Time" -> new Count(MILLISECONDS, true);
            case "io.debezium.time.MicroTime" -> new Count(MICROSECONDS, true);
            case "io.debezium.time.NanoTime" -> new Count(NANOSECONDS, true);
            case "io.debezium.time.Timestamp", "org.apache.kafka.connect.data.Timestamp" ->
                new Count(MILLISECONDS, false);
            case "io.debezium.time.MicroTimestamp" -> new Count(MICROSECONDS, false);
            case "io.debezium.time.NanoTimestamp" -> new Count(NANOSECONDS, false);
            case "io.debezium.time.IsoDate",
                    "io.debezium.time.IsoTime",
                    "io.debezium.time.IsoTimestamp",
                    "io.debezium.time.ZonedTime" -> new MarkedAsUtc();
            case "org.apache.kafka.connect.data.Decimal" -> decimal(scale);
            case "io.debezium.data.VariableScaleDecimal" -> new VariableDecimal();
            default -> PLAIN;
        };
    }

    /** A decimal of this scale, if that is an integer. */
    static LogicalType decimal(String scale) {
        try {
            return new Decimal(Integer.parseInt(scale));
        } catch (NumberFormatException e) {
            return PLAIN;
        }
    }
}
