package io.github.simdjsonarrow.integration.flink;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.flink.Broker;
import io.github.simdjsonarrow.integration.support.ForkedProcess;
import io.github.simdjsonarrow.integration.support.Loopback;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint;
import org.apache.flink.runtime.taskexecutor.TaskManagerRunner;

/** Flink as JVMs forked from its Maven jars, and the broker in this one, all on loopback. */
final class Processes implements Deployment {
    static final Path LOGS = Path.of(System.getProperty("build.folder"), "logs");

    /** Flink's scripts would work out the sizes, which a TaskManager must be told. */
    @SuppressWarnings("InlineFormatString") // It is too long to stand inside a call.
    private static final String CONFIGURATION = """
            jobmanager.rpc.address: %1$s
            jobmanager.bind-host: %1$s
            jobmanager.rpc.port: %2$d
            rest.address: %1$s
            rest.bind-address: %1$s
            rest.port: %3$d
            taskmanager.host: %1$s
            taskmanager.bind-host: %1$s
            taskmanager.cpu.cores: 1
            taskmanager.memory.framework.heap.size: 128m
            taskmanager.memory.framework.off-heap.size: 128m
            taskmanager.memory.jvm-metaspace.size: 256m
            taskmanager.memory.jvm-overhead.min: 192m
            taskmanager.memory.jvm-overhead.max: 192m
            taskmanager.memory.task.heap.size: 128m
            taskmanager.memory.task.off-heap.size: 0b
            taskmanager.memory.managed.size: 64m
            taskmanager.memory.network.min: 64m
            taskmanager.memory.network.max: 64m
            """;

    private final Path folder;
    private final int restPort = Loopback.freePort();
    private final String classPath = Files.readString(LOGS.resolveSibling("cluster-class-path"));
    /** The JobManager, then the TaskManagers from the oldest. */
    private final List<ForkedProcess> flink = new ArrayList<>();

    private final Broker broker;
    private int started;

    Processes(Path folder) throws Exception {
        this.folder = folder;
        assertThat(classPath.split(File.pathSeparator, -1))
                .noneMatch(entry -> new File(entry).getName().startsWith("simdjson-arrow"));
        Files.writeString(
                folder.resolve("config.yaml"),
                SETTINGS + CONFIGURATION.formatted(Loopback.HOST, Loopback.freePort(), restPort));
        start(StandaloneSessionClusterEntrypoint.class);
        broker = new Broker(Files.createDirectory(folder.resolve("kafka")));
        flink.get(0)
                .await(
                        "the JobManager",
                        () -> new Rest(restAddress()).get("overview").has("taskmanagers"));
        start(TaskManagerRunner.class);
        start(TaskManagerRunner.class);
        flink.get(1)
                .await(
                        "the TaskManagers",
                        () -> new Rest(restAddress())
                                        .get("overview")
                                        .path("taskmanagers")
                                        .asInt()
                                == 2);
    }

    @Override
    public URI restAddress() {
        return URI.create("http://" + Loopback.HOST + ":" + restPort);
    }

    @Override
    public String kafkaAddressForTests() {
        return broker.address;
    }

    @Override
    public String kafkaAddressForJobs() {
        return broker.address;
    }

    @Override
    public void killAndReplaceTaskManager() throws IOException {
        flink.remove(1).close();
        start(TaskManagerRunner.class);
    }

    List<ProcessHandle> flinkProcesses() {
        return flink.stream().map(ForkedProcess::handle).toList();
    }

    @Override
    public void close() {
        flink.forEach(ForkedProcess::close);
        broker.close();
    }

    private void start(Class<?> main) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                ForkedProcess.JAVA,
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // For the check of leaks: Flink sizes its thread pools by the cores, and caches classes softly.
                "-XX:ActiveProcessorCount=2",
                "-XX:SoftRefLRUPolicyMSPerMB=0",
                // Otherwise a full collection may leave megabytes of filler, which a histogram counts.
                "-XX:MarkSweepDeadRatio=0",
                "-Djava.io.tmpdir=" + Files.createTempDirectory(folder, "scratch"),
                "-cp",
                classPath,
                main.getName(),
                "--configDir",
                folder.toString());
        flink.add(ForkedProcess.start(command, LOGS.resolve(started++ + "-" + main.getSimpleName() + ".log")));
    }
}
