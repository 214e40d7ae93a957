package io.github.simdjsonarrow.integration.flink;

import io.github.simdjsonarrow.flink.table.FileFormatFactory;
import io.github.simdjsonarrow.integration.support.NumberedRecords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.connectors.kafka.table.KafkaDynamicTableFactory;
import org.apache.flink.table.api.TableEnvironment;

/**
 * A query that copies {@link NumberedRecords} to files on both TaskManagers, slowly until the release file exists.
 *
 * @param source the options of the table that is read
 */
record Copy(Map<String, String> source, Path output, Path release) {
    static final String OURS = "simdjson-arrow";

    Job submit(Deployment deployment, Map<String, String> settings) {
        return submit(deployment, settings, NumberedRecords.FLINK_SCHEMA, OURS);
    }

    /** Copies a table with other columns, of which the first is a BIGINT named id, to files in any format. */
    Job submit(Deployment deployment, Map<String, String> settings, String columns, String format) {
        Configuration configuration = Configuration.fromMap(settings);
        configuration.setString("execution.target", "remote");
        configuration.setString("rest.address", deployment.restAddress().getHost());
        configuration.setString(
                "rest.port", Integer.toString(deployment.restAddress().getPort()));
        configuration.setString("parallelism.default", "2");
        configuration.set(PipelineOptions.JARS, jars());
        TableEnvironment tables = TableEnvironment.create(configuration);
        tables.createTemporarySystemFunction("paced", Paced.class);
        tables.executeSql(createTable("source", columns, source));
        tables.executeSql(createTable(
                "target",
                columns,
                Map.of(
                        "connector",
                        "filesystem",
                        "format",
                        format,
                        "path",
                        output.toUri().toString(),
                        "sink.rolling-policy.file-size",
                        "32k",
                        "sink.rolling-policy.inactivity-interval",
                        "500ms",
                        "sink.rolling-policy.check-interval",
                        "200ms")));
        List<String> names = tables.from("source").getResolvedSchema().getColumnNames();
        String insert = "INSERT INTO target SELECT paced(id, %s), %s FROM source"
                .formatted(literal(release.toString()), String.join(", ", names.subList(1, names.size())));
        return new Job(tables.executeSql(insert).getJobClient().orElseThrow(), new Rest(deployment.restAddress()));
    }

    /** Such a job never ends by itself. */
    boolean readsKafka() {
        return source.containsKey("topic");
    }

    private List<String> jars() {
        List<Class<?>> members = new ArrayList<>(List.of(FileFormatFactory.class, Paced.class));
        if (readsKafka()) {
            members.add(KafkaDynamicTableFactory.class);
        }
        return members.stream()
                .map(member -> member.getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString())
                .toList();
    }

    private static String createTable(String name, String columns, Map<String, String> options) {
        String with = options.entrySet().stream()
                .map(option -> literal(option.getKey()) + " = " + literal(option.getValue()))
                .collect(Collectors.joining(", "));
        return "CREATE TABLE %s (%s) WITH (%s)".formatted(name, columns, with);
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
