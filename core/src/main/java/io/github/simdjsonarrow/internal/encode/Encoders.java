package io.github.simdjsonarrow.internal.encode;

import io.github.simdjsonarrow.Option;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.encode.StructEncoder.Member;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.internal.schema.Unit;
import io.github.simdjsonarrow.internal.temporal.Patterns;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Builds the tree of encoders for a schema. */
final class Encoders {
    private final Options options;
    private final Style style;
    private final StringText text;
    private final boolean writeNulls;
    private final boolean asJackson;

    Encoders(Options options, Style style) {
        this.options = options;
        this.style = style;
        this.asJackson = Profile.of(options).has(Profile.Trait.AS_JACKSON);
        this.text = new StringText(options);
        this.writeNulls = options.get(Options.WRITE_NULLS);
    }

    private StructEncoder struct(Type.Struct type, Accessor values, int depth) {
        RowEncoder.checkDepth(depth);
        List<Member> members = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Field field : type.fields()) {
            String name = field.name();
            try {
                if (!names.add(name)) {
                    throw new EncodeFailure("two fields have the same name", "rename one");
                }
                members.add(new Member(
                        name,
                        new Literal(',' + text.quoted(name) + ':'),
                        of(field.type(), values.child(members.size()), depth + 1),
                        writeNulls || (depth == 1 && style.alwaysWritten().contains(name))));
            } catch (EncodeFailure failure) {
                throw failure.within(name);
            }
        }
        if (style.rowFormat().sortKeys()) {
            members.sort(Comparator.comparing(Member::name));
        }
        return new StructEncoder(values, members);
    }

    Encoder of(Type type, Accessor values, int depth) {

        return switch (type.kind()) {
            case NULL -> new NullEncoder(values);
            case BOOLEAN -> new BooleanEncoder(values);
            case INT8, INT16, INT32, INT64 -> new IntegerEncoder(values, false);
            case UINT8, UINT16, UINT32, UINT64 -> new IntegerEncoder(values, true);
            case FLOAT32, FLOAT64 -> {
                boolean single = type == Type.Scalar.FLOAT32;
                Encoder usual = new FloatEncoder(values, single, options.get(Options.NON_FINITE));
                yield asJackson ? JavaNumbers.floats(usual, single) : usual;
            }
            case STRING, ANY_TEXT -> new StringEncoder(values, text);
            case VARIANT -> new VariantEncoder(values, text, (scalar, inside) -> of(scalar, inside, depth), depth);
            case BINARY -> new BinaryEncoder(values);
            case DATE -> new DateEncoder(values, false, form(Options.DATE_FORMAT));
            case DATE_MILLIS -> new DateEncoder(values, true, form(Options.DATE_FORMAT));
            case INTERVAL_MONTHS -> count(type, Unit.SECOND, values);
            case INTERVAL_DAYS_MILLIS, INTERVAL_MONTHS_DAYS_NANOS -> new IntervalEncoder(values, type);
            case DURATION -> count(type, ((Type.Duration) type).unit(), values);
            case DECIMAL -> {
                Encoder plain = new DecimalEncoder(values, ((Type.Decimal) type).scale());
                yield asJackson ? JavaNumbers.decimals(plain) : plain;
            }
            case TIME -> new TimeEncoder(values, ((Type.Time) type).unit(), form(Options.TIME_FORMAT));
            case TIMESTAMP -> {
                Option<String> pattern = Patterns.optionFor((Type.Timestamp) type, options);
                yield new TimestampEncoder(
                        values, (Type.Timestamp) type, options.get(Options.TIME_ZONE), form(pattern));
            }
            case STRUCT -> struct((Type.Struct) type, values, depth);
            case LIST -> {
                RowEncoder.checkDepth(depth);
                yield new ListEncoder(values, of(((Type.ListOf) type).element(), values.child(0), depth + 1));
            }
            case MAP -> map((Type.MapOf) type, values, depth);
        };
    }

    private Encoder map(Type.MapOf map, Accessor values, int depth) {
        Options.MapEncoding encoding = options.get(Options.MAP_ENCODING);
        int innerDepth = encoding == Options.MapEncoding.KV ? depth + 1 : depth;
        RowEncoder.checkDepth(innerDepth);
        // A key cannot be null, so one that is not finite is always spelled out.
        Encoders spelling = new Encoders(options.with(Options.NON_FINITE, Options.NonFinite.STRING), style);
        Encoder keys = spelling.of(map.key(), values.child(0), innerDepth + 1);
        return new MapEncoder(values, keys, of(map.value(), values.child(1), innerDepth + 1), encoding, style, text);
    }

    /** An interval that is one count, which each host writes in its own way. */
    private Encoder count(Type type, Unit unit, Accessor values) {
        Optional<IntervalFields> fields = values.intervalFields();
        if (fields.isPresent()) {
            return new IntervalLiteralEncoder(values, fields.get(), unit);
        }
        return style.timeStyle().isFlink() ? new IntegerEncoder(values, false) : new IntervalEncoder(values, type);
    }

    private TemporalEncoder.Form form(Option<String> option) {
        Optional<DateTimeFormatter> formatter =
                options.find(option).map(pattern -> Patterns.formatter(pattern, options));
        return new TemporalEncoder.Form(style.timeStyle(), formatter.orElse(null), text);
    }
}
