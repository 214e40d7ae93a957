package io.github.simdjsonarrow.integration.flink;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.LoggerFactory;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.output.Slf4jLogConsumer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.kafka.KafkaContainer;

/** The official images of Flink and Kafka on a network of their own. The Docker engine must see this machine's files. */
final class Containers implements Deployment {
    private static final String FLINK_IMAGE = "flink:" + System.getProperty("flink.version") + "-java17";
    private static final String KAFKA_IMAGE = "apache/kafka:" + System.getProperty("kafka.version");
    private static final String JOB_MANAGER = "jobmanager";
    private static final String KAFKA_LISTENER = "kafka:19092";
    private static final int REST_PORT = 8081;
    private static final Duration STARTUP = Duration.ofMinutes(3);

    private final Path folder;
    private final Network network = Network.newNetwork();
    private final KafkaContainer kafka;
    private final GenericContainer<?> jobManager;
    private final Deque<GenericContainer<?>> taskManagers = new ArrayDeque<>();

    Containers(Path folder) throws IOException {
        this.folder = folder;
        // The image runs Flink as a user of its own.
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        kafka = new KafkaContainer(KAFKA_IMAGE)
                .withNetwork(network)
                .withListener(KAFKA_LISTENER)
                .withStartupTimeout(STARTUP);
        kafka.start();
        jobManager = flink(JOB_MANAGER)
                .withNetworkAliases(JOB_MANAGER)
                .withExposedPorts(REST_PORT)
                .waitingFor(Wait.forHttp("/overview").forPort(REST_PORT).withStartupTimeout(STARTUP));
        jobManager.start();
        startTaskManager();
        startTaskManager();
    }

    @Override
    public URI restAddress() {
        return URI.create("http://" + jobManager.getHost() + ":" + jobManager.getMappedPort(REST_PORT));
    }

    @Override
    public String kafkaAddressForTests() {
        return kafka.getBootstrapServers();
    }

    @Override
    public String kafkaAddressForJobs() {
        return KAFKA_LISTENER;
    }

    @Override
    public void killAndReplaceTaskManager() {
        try (GenericContainer<?> victim = taskManagers.remove()) {
            victim.getDockerClient()
                    .killContainerCmd(victim.getContainerId())
                    .withSignal("KILL")
                    .exec();
        }
        startTaskManager();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        try (network;
                kafka;
                jobManager) {
            taskManagers.forEach(GenericContainer::stop);
            // Otherwise the test could not delete what Flink's user wrote.
            jobManager.execInContainer("chmod", "-R", "a+rwX", folder.toString());
        }
    }

    private void startTaskManager() {
        GenericContainer<?> taskManager = flink("taskmanager")
                .waitingFor(Wait.forLogMessage(".*Successful registration at resource manager.*", 1)
                        .withStartupTimeout(STARTUP));
        taskManagers.add(taskManager);
        taskManager.start();
    }

    private GenericContainer<?> flink(String role) {
        return new GenericContainer<>(FLINK_IMAGE)
                .withNetwork(network)
                .withEnv("FLINK_PROPERTIES", SETTINGS + "jobmanager.rpc.address: " + JOB_MANAGER)
                .withFileSystemBind(folder.toString(), folder.toString(), BindMode.READ_WRITE)
                .withLogConsumer(new Slf4jLogConsumer(LoggerFactory.getLogger(role)))
                .withCommand(role);
    }
}
