package io.github.simdjsonarrow.flink.file;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.option.HostOptions;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How the rows of flink-json are counted, with which a position must agree.
 *
 * @param isInDoubt whether the table may go back to a flink-json that drops records, so that reading must count exactly
 * @param readsTrees whether that would parse each line into a tree first
 */
public record JsonCount(boolean isInDoubt, boolean readsTrees) implements Serializable {
    ReadPlan forReading(ReadPlan plan) throws IOException {
        return isInDoubt ? exact(plan) : plan;
    }

    /** A plan that gives the same rows, unfiltered, and has flink-json judge each unusual line. */
    ReadPlan exact(ReadPlan plan) throws IOException {
        Set<String> selected =
                plan.selected().fields().stream().map(Field::name).collect(Collectors.toSet());
        List<Field> columns = plan.table().fields().stream()
                .filter(field -> selected.contains(field.name()))
                .toList();
        try {
            Options options =
                    plan.options().with(HostOptions.PEER, new FlinkJson(new Type.Struct(columns), readsTrees));
            return plan.withOptions(options);
        } catch (NoClassDefFoundError e) {
            // A cluster without flink-json has no job to switch from.
            return plan;
        }
    }
}
