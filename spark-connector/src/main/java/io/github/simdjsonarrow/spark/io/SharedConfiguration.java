package io.github.simdjsonarrow.spark.io;

import io.github.simdjsonarrow.internal.fetch.Pace;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * Hadoop's settings, for tasks. Hadoop's own serial form runs gzip once for each of a thousand settings, which is much
 * of what a small query costs.
 *
 * @param entries each name, followed by its value
 */
public record SharedConfiguration(Broadcast<String[]> entries) implements Serializable {
    /** By a broadcast's value, which is one array for all the tasks of a scan in a JVM. */
    private static final Map<Object, Pace> PACES = Collections.synchronizedMap(new WeakHashMap<>());

    public static SharedConfiguration of(JavaSparkContext context, Configuration hadoop) {
        List<String> entries = new ArrayList<>();
        for (Map.Entry<String, String> entry : hadoop) {
            entries.add(entry.getKey());
            entries.add(entry.getValue());
        }
        return new SharedConfiguration(context.broadcast(entries.toArray(new String[0])));
    }

    /** What the tasks that were given these settings share in this JVM. */
    public Pace pace() {
        return PACES.computeIfAbsent(entries.value(), scan -> new Pace());
    }

    public Configuration copy() {
        Configuration hadoop = new Configuration(false);
        String[] texts = entries.value();
        for (int index = 0; index < texts.length; index += 2) {
            hadoop.set(texts[index], texts[index + 1]);
        }
        return hadoop;
    }
}
