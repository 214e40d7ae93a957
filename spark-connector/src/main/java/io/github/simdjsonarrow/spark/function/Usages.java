package io.github.simdjsonarrow.spark.function;

import io.github.simdjsonarrow.spark.types.Scala;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.JsonToStructs;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;

/** The {@link Usage} of each column that an operator takes in, and of each {@code from_json} in it. */
final class Usages {
    /** For where nothing is known of the operators above. */
    static final Usages UNKNOWN = new Usages();

    private final Map<Object, Usage> byKey = new HashMap<>();

    private Usages() {}

    /** Takes an operator whose only output, unless it is a filter, is what its expressions give. */
    static Usages of(SparkPlan operator, Usages above) {
        Usages usages = new Usages();
        if (operator instanceof FilterExec) {
            Scala.toJava(operator.output()).forEach(column -> usages.note(column, above.of(column)));
        }
        for (Expression expression : Scala.toJava(operator.expressions())) {
            if (operator instanceof ProjectExec && expression instanceof NamedExpression named) {
                usages.note(named instanceof Alias alias ? alias.child() : expression, above.of(named.toAttribute()));
            } else {
                usages.note(expression, Usage.WHOLE);
            }
        }
        return usages;
    }

    Usage of(Expression value) {
        return byKey.getOrDefault(key(value), Usage.WHOLE);
    }

    private static Object key(Expression value) {
        return value instanceof Attribute column ? column.exprId() : value.canonicalized();
    }

    private void note(Expression value, Usage usage) {
        if (value instanceof GetStructField field) {
            note(field.child(), new Usage(false, Map.of(field.ordinal(), usage)));
            return;
        }
        if (value instanceof Attribute || value instanceof JsonToStructs) {
            byKey.merge(key(value), usage, Usage::and);
        }
        Usage ofChildren = value instanceof IsNull || value instanceof IsNotNull ? Usage.NULLNESS : Usage.WHOLE;
        Scala.toJava(value.children()).forEach(child -> note(child, ofChildren));
    }
}
