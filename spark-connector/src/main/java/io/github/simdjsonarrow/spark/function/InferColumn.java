package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.infer.Summary;
import io.github.simdjsonarrow.internal.schema.Type;
import io.github.simdjsonarrow.spark.infer.InferenceJob;
import io.github.simdjsonarrow.spark.infer.InferredTypes;
import io.github.simdjsonarrow.spark.option.Settings;
import io.github.simdjsonarrow.spark.types.Scala;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/** {@code simdjson_schema}: the DDL of all of a column's records. It is public so that Spark can copy it. */
public final class InferColumn extends TypedImperativeAggregate<SchemaBuffer> implements UnaryNode {
    public static final String NAME = "simdjson_schema";

    private static final long serialVersionUID = 1L;

    private final Expression child;
    private final Definition definition;

    /** How to infer, and where Spark keeps the buffers. */
    public record Definition(Options options, boolean zonesAllTimestamps, int bufferOffset, int inputOffset)
            implements Serializable {
        Definition at(int buffer, int input) {
            return new Definition(options, zonesAllTimestamps, buffer, input);
        }
    }

    public InferColumn(Expression child, Definition definition) {
        this.child = child;
        this.definition = definition;
    }

    static Expression of(Expression column, Settings settings) {
        Options options = settings.forReading();
        if (!options.isSet(Options.MAP_THRESHOLD)) {
            options = options.with(Options.MAP_THRESHOLD, Options.defaults().get(Options.MAP_THRESHOLD));
        }
        InferColumn function = new InferColumn(
                column, new Definition(options, !InferenceJob.infersZonelessTimestamps(settings, options), 0, 0));
        // Refuses a bad hint or forced type before any task starts.
        function.createAggregationBuffer();
        return function;
    }

    @Override
    public SchemaBuffer createAggregationBuffer() {
        return new SchemaBuffer(new Summary(definition.options()));
    }

    @Override
    public SchemaBuffer update(SchemaBuffer buffer, InternalRow row) {
        Object value = child().eval(row);
        if (value != null) {
            buffer.add(OwnFunctions.bytesOf(value));
        }
        return buffer;
    }

    @Override
    public SchemaBuffer merge(SchemaBuffer buffer, SchemaBuffer other) {
        buffer.summary().merge(other.summary());
        return buffer;
    }

    @Override
    public Object eval(SchemaBuffer buffer) {
        Options options = definition.options();
        // The inputs are partitions, which have no names.
        Type.Struct inferred = buffer.summary()
                .decide(Collections.nCopies(Integer.MAX_VALUE, ""), definition.zonesAllTimestamps())
                .schema();
        StructType schema = InferredTypes.toSpark(ReadPlan.withRescuedColumn(inferred, options), options);
        return UTF8String.fromString(schema.isEmpty() ? schema.sql() : schema.toDDL());
    }

    @Override
    public byte[] serialize(SchemaBuffer buffer) {
        return Utils.serialize(buffer.summary());
    }

    @Override
    public SchemaBuffer deserialize(byte[] bytes) {
        Summary summary = Utils.deserialize(bytes, InferColumn.class.getClassLoader());
        return new SchemaBuffer(summary);
    }

    @Override
    public int mutableAggBufferOffset() {
        return definition.bufferOffset();
    }

    @Override
    public int inputAggBufferOffset() {
        return definition.inputOffset();
    }

    @Override
    public ImperativeAggregate withNewMutableAggBufferOffset(int offset) {
        return new InferColumn(child(), definition.at(offset, definition.inputOffset()));
    }

    @Override
    public ImperativeAggregate withNewInputAggBufferOffset(int offset) {
        return new InferColumn(child(), definition.at(definition.bufferOffset(), offset));
    }

    @Override
    public Expression child() {
        return child;
    }

    @Override
    public Definition definition() {
        return definition;
    }

    @Override
    public Expression withChild(Expression other) {
        return new InferColumn(other, definition);
    }

    @Override
    public scala.collection.immutable.List<Expression> children() {
        return Scala.list(List.of(child));
    }

    @SuppressWarnings("MissingOverride") // It overrides in Scala 2.12, and the next in 2.13.
    public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> others) {
        return withChild(others.apply(0));
    }

    @SuppressWarnings("MissingOverride")
    public Expression withNewChildrenInternal(scala.collection.immutable.IndexedSeq<Expression> others) {
        return withChild(others.apply(0));
    }

    @Override
    public DataType dataType() {
        return DataTypes.StringType;
    }

    @Override
    public boolean nullable() {
        return false;
    }

    @Override
    public String prettyName() {
        return NAME;
    }

    @Override
    public scala.collection.Iterator<Object> flatArguments() {
        return Scala.<Object>list(List.of(child())).iterator();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof InferColumn function && isSameAs(function);
    }

    @Override
    public int hashCode() {
        return child().hashCode();
    }
}
