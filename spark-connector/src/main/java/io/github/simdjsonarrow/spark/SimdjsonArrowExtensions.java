package io.github.simdjsonarrow.spark;

import io.github.simdjsonarrow.spark.function.OwnFunctions;
import io.github.simdjsonarrow.spark.function.ReplaceJsonFunctions;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * The class to name in {@code spark.sql.extensions}. It makes {@code from_json}, {@code get_json_object},
 * {@code json_tuple}, {@code parse_json}, {@code try_parse_json} and {@code to_json} faster, with the same answers, and adds
 * the functions {@code simdjson_schema} and {@code simdjson_parse}.
 */
public final class SimdjsonArrowExtensions extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        extensions.injectColumnar(spark -> new ColumnarRule() {
            private final Rule<SparkPlan> rule = new ReplaceJsonFunctions(spark);

            @Override
            public Rule<SparkPlan> postColumnarTransitions() {
                return rule;
            }
        });
        // An adaptive plan meets the rule above only stage by stage as it runs, which is too late for EXPLAIN.
        extensions.injectQueryStagePrepRule(ReplaceJsonFunctions::new);
        for (OwnFunctions function : OwnFunctions.values()) {
            extensions.injectFunction(new scala.Tuple3<>(function.identifier(), function.info(), function::build));
        }
        return BoxedUnit.UNIT;
    }
}
