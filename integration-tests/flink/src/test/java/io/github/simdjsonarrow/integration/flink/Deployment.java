package io.github.simdjsonarrow.integration.flink;

import java.net.URI;

/**
 * A Flink session with two TaskManagers of one slot each, and a Kafka broker. It sees the test's folder under the same
 * path as the test does, and has none of this project's classes.
 */
interface Deployment extends AutoCloseable {
    /** The lines of Flink's configuration that the scenarios rely on. */
    String SETTINGS = """
            taskmanager.numberOfTaskSlots: 1
            heartbeat.interval: 1s
            heartbeat.timeout: 30s
            web.refresh-interval: 100
            """;

    URI restAddress();

    String kafkaAddressForTests();

    String kafkaAddressForJobs();

    /** Sends SIGKILL to a TaskManager, and starts another in its place. */
    void killAndReplaceTaskManager() throws Exception;
}
