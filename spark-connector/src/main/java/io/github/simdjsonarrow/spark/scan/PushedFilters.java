package io.github.simdjsonarrow.spark.scan;

import io.github.simdjsonarrow.internal.filter.Comparison;
import io.github.simdjsonarrow.internal.filter.RowFilter;
import io.github.simdjsonarrow.spark.read.FileMetadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.DataSourceStrategy$;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualNullSafe;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;
import org.apache.spark.sql.sources.StringContains;
import org.apache.spark.sql.sources.StringEndsWith;
import org.apache.spark.sql.sources.StringStartsWith;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Turns Spark's filters on top-level numbers, times and strings into tests that the core runs as it reads. */
public final class PushedFilters {
    /** A list is searched in order, so a longer one would cost more than it saves. */
    private static final int MOST_LISTED_VALUES = 32;

    private final Map<String, StructField> columns = new HashMap<>();

    /** Takes the columns that are read. */
    public PushedFilters(StructType schema) {
        // A filter may quote a name, and a dot in a bare one leads to a nested field.
        if (Stream.of(schema.fieldNames()).noneMatch(name -> name.contains("`"))) {
            for (StructField field : schema.fields()) {
                columns.put('`' + field.name() + '`', field);
                if (!field.name().contains(".")) {
                    columns.put(field.name(), field);
                }
            }
        }
    }

    /** Those of a scan's filters that the core can test. */
    List<Filter> testable(List<Expression> filters) {
        return filters.stream()
                .filter(filter -> !FileMetadata.isUsedBy(filter))
                .map(filter -> DataSourceStrategy$.MODULE$.translateFilter(filter, false))
                .filter(filter -> filter.isDefined() && translate(filter.get()).isPresent())
                .map(scala.Option::get)
                .toList();
    }

    public Optional<RowFilter> translate(Filter filter) {
        return Stream.of(filter.references()).findFirst().map(columns::get).flatMap(field -> translate(filter, field));
    }

    /** The field is that of a comparison. */
    private Optional<RowFilter> translate(Filter filter, StructField field) {
        if (filter instanceof Not not) {
            return translate(not.child()).map(RowFilter.Not::new);
        }
        if (filter instanceof Or or) {
            return RowFilter.join(Stream.of(or.left(), or.right()).map(this::translate), RowFilter.AnyOf::new);
        }
        if (filter instanceof And and) {
            return RowFilter.join(Stream.of(and.left(), and.right()).map(this::translate), RowFilter::allOf);
        }
        if (filter instanceof In in && in.values().length <= MOST_LISTED_VALUES) {
            return RowFilter.join(
                    Stream.of(in.values()).map(value -> compare(field, Comparison.EQUAL, value)), RowFilter.AnyOf::new);
        }
        if (filter instanceof EqualTo equal) {
            return compare(field, Comparison.EQUAL, equal.value());
        }
        if (filter instanceof EqualNullSafe equal) {
            return compare(field, Comparison.EQUAL, equal.value());
        }
        if (filter instanceof LessThan less) {
            return compare(field, Comparison.LESS, less.value());
        }
        if (filter instanceof GreaterThan greater) {
            return compare(field, Comparison.GREATER, greater.value());
        }
        if (filter instanceof LessThanOrEqual atMost) {
            return compare(field, Comparison.AT_MOST, atMost.value());
        }
        if (filter instanceof GreaterThanOrEqual atLeast) {
            return compare(field, Comparison.AT_LEAST, atLeast.value());
        }
        if (filter instanceof StringStartsWith prefix) {
            return like(field, prefix.value(), "");
        }
        if (filter instanceof StringEndsWith suffix) {
            return like(field, "", suffix.value());
        }
        return filter instanceof StringContains part ? like(field, "", part.value(), "") : Optional.empty();
    }

    private static Optional<RowFilter> compare(StructField field, Comparison comparison, @Nullable Object operand) {
        if (operand == null) {
            return Optional.empty();
        }
        String column = field.name();
        Object value = CatalystTypeConverters.convertToCatalyst(operand);
        // A string with a collation has another name.
        return Optional.ofNullable(
                switch (field.dataType().typeName()) {
                    case "byte", "short", "integer", "long", "date", "timestamp", "timestamp_ntz" ->
                        new RowFilter.OnInteger(column, comparison, ((Number) value).longValue());
                    case "boolean" -> new RowFilter.OnInteger(column, comparison, (Boolean) value ? 1 : 0);
                    case "float", "double" ->
                        new RowFilter.OnFloat(column, comparison, ((Number) value).doubleValue(), 0);
                    case "string" -> new RowFilter.OnText(column, comparison, ((UTF8String) value).getBytes());
                    default -> null;
                });
    }

    private static Optional<RowFilter> like(StructField field, String... parts) {
        return field.dataType().typeName().equals("string")
                ? Optional.of(RowFilter.Like.of(field.name(), parts))
                : Optional.empty();
    }
}
