package example;

import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

/** Copies a file to a folder in an embedded Flink, which finds the format on its class path. */
public final class Copy {
    private static final String TABLE = """
            CREATE TABLE %s (id BIGINT, tags ARRAY<STRING>, actor ROW<login STRING>)
            WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'simdjson-arrow')""";

    private Copy() {}

    public static void main(String[] arguments) throws Exception {
        Configuration settings = new Configuration();
        settings.setString("parallelism.default", "1");
        for (String key : List.of("rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host")) {
            settings.setString(key, "127.0.0.1");
        }
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.newInstance()
                .inBatchMode()
                .withConfiguration(settings)
                .build());
        tables.executeSql(TABLE.formatted("source", arguments[0]));
        tables.executeSql(TABLE.formatted("target", arguments[1]));
        tables.executeSql("INSERT INTO target SELECT * FROM source").await();
    }
}
