package io.github.simdjsonarrow.internal.connector;

import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.infer.Inference;
import io.github.simdjsonarrow.internal.infer.InferredSchema;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.Type.Struct;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Says when a record that decodes strictly is sure to leave the inferred schema as it is. */
final class OnePassRules {
    /** With any other option changed, inference may depend on more than decoding notices. */
    static final List<Option<?>> SAFE = List.of(
            Options.THREADS,
            Options.BLOCK_SIZE,
            Options.MULTI_LINE,
            Options.ENCODING,
            Options.ZSTD_WINDOW_LOG,
            Options.INVALID_UTF8,
            Options.VALIDATE_SKIPPED,
            Options.ERROR_ON_UNKNOWN_FIELDS,
            Options.COERCION,
            Options.ALLOW_NON_NUMERIC_NUMBERS,
            Options.ALLOW_UNQUOTED_CONTROL_CHARS,
            Options.EMPTY_AS_NULL,
            Options.WRAP_ROOT,
            Options.EPOCH_UNIT,
            Options.TIME_ZONE,
            Options.DATE_FORMAT,
            Options.TIME_FORMAT,
            Options.TIMESTAMP_FORMAT,
            Options.TIMESTAMP_NTZ_FORMAT,
            Options.LOCALE,
            Options.CORRUPT_RECORD_COLUMN,
            Options.MAX_RECORD_SIZE,
            Options.MAX_BATCH_MEMORY,
            Options.MAX_PREFETCH_MEMORY,
            Options.ON_TYPE_CONFLICT,
            Options.SORT_FIELDS,
            Options.MAP_THRESHOLD,
            Options.MAP_MAX_REQUIRED_KEYS,
            Options.NO_UNIFY,
            Options.MAP_ENCODING,
            Options.MAX_COLUMNS,
            Options.WRITE_NULLS,
            Options.NON_FINITE,
            Options.COMPRESSION);

    private OnePassRules() {}

    static boolean mayStart(Options options) {
        return Options.all().stream()
                .filter(option -> !SAFE.contains(option))
                .allMatch(option -> options.find(option)
                        .equals(Optional.ofNullable(Profile.of(options).defaultOf(option))));
    }

    /** Whether to decode on under a schema, now that a record has failed under the one before. */
    static boolean mayGoOn(Struct before, InferredSchema inferred, Options options) {
        Struct schema = inferred.schema();
        // Such a key's column takes any value, so a conflict in it would pass unseen.
        boolean hidesConflict = Inference.hasKeyNamedAsCorruptColumn(schema, options);
        return !hidesConflict
                && !inferred.isFragile()
                && !schema.equals(before)
                && onlyAdds(before, schema)
                && decodingVouchesFor(schema, false);
    }

    /** A decimal's digits, and the fields under each of a map's keys, can change without any value failing to decode. */
    private static boolean decodingVouchesFor(Type type, boolean inMap) {
        for (Field child : type.children()) {
            if (!decodingVouchesFor(child.type(), inMap || type instanceof Type.MapOf)) {
                return false;
            }
        }
        return switch (type.kind()) {
            case STRUCT, MAP -> !inMap;
            case DECIMAL -> false;
            case NULL, BOOLEAN, INT64, FLOAT64, STRING, ANY_TEXT, VARIANT, LIST -> true;
            // Inference gives these only under options that are not safe.
            case INT8, INT16, INT32, UINT8, UINT16, UINT32, UINT64, FLOAT32, BINARY, DATE, DATE_MILLIS -> false;
            case TIME, TIMESTAMP, DURATION, INTERVAL_MONTHS, INTERVAL_DAYS_MILLIS, INTERVAL_MONTHS_DAYS_NANOS -> false;
        };
    }

    /** Whether the later type differs only in new fields, and in types for what was always null. */
    private static boolean onlyAdds(Type earlier, Type later) {
        if (earlier instanceof Struct old && later instanceof Struct wider) {
            Map<String, Type> types = wider.fields().stream().collect(Collectors.toMap(Field::name, Field::type));
            for (Field field : old.fields()) {
                Type type = types.get(field.name());
                if (type == null || !onlyAdds(field.type(), type)) {
                    return false;
                }
            }
            return true;
        }
        if (earlier instanceof Type.ListOf old && later instanceof Type.ListOf wider) {
            return onlyAdds(old.element(), wider.element());
        }
        return earlier == Type.Scalar.NULL || earlier.equals(later);
    }
}
