package io.github.simdjsonarrow.benchmarks.spark;

import java.util.Map;
import org.apache.spark.util.Utils;

/** Apache DataFusion Comet, which is a peer when the profile {@code comet} has put it on the class path. */
final class Comet {
    static final String NAME = "Comet";
    static final String ENABLED = "spark.comet.enabled";

    private static final String PLUGIN = "org.apache.spark.CometPlugin";

    private Comet() {}

    static boolean isPresent() {
        return Utils.classIsLoadable(PLUGIN);
    }

    /** Loads it, switched off, and allows its native JSON functions, although their answers may differ from Spark's. */
    static Map<String, Object> settings() {
        return !isPresent()
                ? Map.of()
                : Map.of(
                        "spark.plugins",
                        PLUGIN,
                        ENABLED,
                        false,
                        "spark.memory.offHeap.enabled",
                        true,
                        "spark.memory.offHeap.size",
                        "2g",
                        "spark.comet.exec.shuffle.enabled",
                        false,
                        "spark.comet.expression.JsonToStructs.allowIncompatible",
                        true,
                        "spark.comet.expression.GetJsonObject.allowIncompatible",
                        true,
                        "spark.comet.expression.StructsToJson.allowIncompatible",
                        true);
    }
}
