package io.github.simdjsonarrow.flink;

import java.nio.file.Files;
import java.nio.file.Path;

/** The one broker that all the tests in a JVM share, each with topics of its own. */
final class SharedBroker {
    static final Broker BROKER = start();

    private SharedBroker() {}

    private static Broker start() {
        try {
            Broker broker = new Broker(
                    Files.createTempDirectory(Path.of("target"), "kafka").toAbsolutePath());
            Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
            return broker;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
