package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.encode.RowEncoder;
import io.github.simdjsonarrow.internal.encode.Style;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.ByteBuilder;
import io.github.simdjsonarrow.internal.schema.Type;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Set;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The text of {@code to_json}. */
final class ToJson implements Answer {
    private static final long serialVersionUID = 1L;

    private static final Style STYLE =
            new Style(Style.TimeStyle.SPARK, Style.RowFormat.COMPACT, Style.NullKeys.FAIL, "null", Set.of());

    private final Type type;
    private final Options options;

    private transient @Nullable ValueAccessor values;
    private transient @Nullable RowEncoder encoder;
    private transient @Nullable ByteBuilder text;

    ToJson(Type type, ZoneId zone, boolean writesNulls) {
        this.type = type;
        this.options = Profile.of(Profile.Spelling.CAMEL_CASE, Profile.Trait.AS_JACKSON)
                .options()
                .with(Options.TIME_ZONE, zone)
                .with(Options.WRITE_NULLS, writesNulls);
    }

    @Override
    public Object to(Object value) {
        if (values == null || encoder == null || text == null) {
            values = new ValueAccessor(type, options.get(Options.TIME_ZONE));
            encoder = Engine.writer(type, values, options, STYLE);
            text = new ByteBuilder();
        }
        values.moveTo(value);
        text.setLength(0);
        try {
            encoder.append(0, NdjsonException.UNKNOWN, text);
            return UTF8String.fromBytes(Arrays.copyOf(text.bytes(), text.length()));
        } catch (NdjsonException | ValueAccessor.Declined e) {
            return DECLINED;
        }
    }
}
