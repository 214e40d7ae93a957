package io.github.simdjsonarrow.integration.spark;

import static io.github.simdjsonarrow.integration.support.NumberedRecords.committedLines;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.integration.support.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the PySpark job of the manual as a scheduler would, while its input changes, and kills two of the runs. */
class BronzeJobIT {
    private static final Pattern JOB = Pattern.compile("(?s)## A bronze table.*?```python\n(.*?)```");

    private final Random random = new Random(Long.getLong("seed", 1));
    private Path folder;
    private Path job;
    private Path landing;
    private Path bronze;
    private InstalledSpark host;
    private Application application;

    @Test
    void hasEachRowOnceAndLosesNoValue() throws Exception {
        folder = Files.createTempDirectory(
                Files.createDirectories(Path.of(System.getProperty("work.folder"))), "bronze");
        String manual = Files.readString(Path.of("../../docs/spark.md"));
        job = Files.writeString(
                folder.resolve("bronze.py"),
                JOB.matcher(manual).results().findFirst().orElseThrow().group(1));
        landing = Files.createDirectory(folder.resolve("landing"));
        bronze = folder.resolve("bronze");
        try (InstalledSpark spark = new InstalledSpark(folder)) {
            host = spark;
            application = new Application(host, folder);
            application.set("spark.master", "local[2]");

            deliver("a", "{'id':1,'user':{'name':'a'},'items':[{'sku':1}],'note':null}");
            killSoonAfter("checkpoint/offsets/0");
            deliver("b", "{'id':2,'note':[2]}\n{'id':3,'user':{'name':'c','city':'d'}}\nbroken");
            killSoonAfter("checkpoint/offsets/1");
            deliver("c", "{'id':'four','items':[{'sku':4,'price':0.5}]}");
            application.python("check_bronze.py", job, landing, bronze, folder.resolve("result"));
        }
        assertThat(committedLines(folder.resolve("result/table")))
                .map(row -> row.replace('"', '\''))
                .containsExactlyInAnyOrder(
                        "{'id':1,'items':[{'sku':1}],'user':{'name':'a'}}",
                        "{'id':2,'note':[2]}",
                        "{'id':3,'user':{'name':'c','city':'d'}}",
                        "{'items':[{'sku':4,'price':0.5}],'_rescued_data':'{\\'id\\':\\'four\\'}'}");
        assertThat(committedLines(folder.resolve("result/bad"))).containsExactly("broken");
    }

    private void deliver(String name, String lines) throws IOException {
        Files.writeString(landing.resolve(name + ".json"), lines.replace('\'', '"'));
    }

    private void killSoonAfter(String file) throws Exception {
        FutureTask<Void> run = new FutureTask<>(() -> {
            application.python(job, landing, bronze);
            return null;
        });
        Thread scheduler = new Thread(run, "spark-application");
        scheduler.start();
        Await.until(file, () -> run.isDone() || Files.exists(bronze.resolve(file)));
        if (run.isDone()) {
            run.get();
        }
        Thread.sleep(random.nextInt(1500));
        host.close();
        scheduler.join();
    }
}
