package io.github.simdjsonarrow.flink;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** A real Kafka broker in this JVM, on loopback. The tests on real clusters use it too. */
public final class Broker implements AutoCloseable {
    /** Either part may be null. */
    public record Message(String key, String value) {}

    public final String address = freeAddress();

    private final KafkaRaftServer server;

    public Broker(Path folder) throws Exception {
        String controller = freeAddress();
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .setControllerListenerName("CONTROLLER")
                .addDirectory(folder.toString())
                .setMetadataLogDirectory(folder.toString())
                .run();
        server = new KafkaRaftServer(
                new KafkaConfig(Map.of(
                        "process.roles", "broker,controller",
                        "node.id", "1",
                        "log.dirs", folder.toString(),
                        "listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller,
                        "controller.listener.names", "CONTROLLER",
                        "controller.quorum.voters", "1@" + controller,
                        "offsets.topic.replication.factor", "1",
                        "offsets.topic.num.partitions", "1",
                        "log.cleaner.dedupe.buffer.size", "2097152")),
                Time.SYSTEM);
        server.startup();
    }

    void send(String topic, Message... messages) throws Exception {
        try (var producer = new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", address, "linger.ms", 0),
                new StringSerializer(),
                new StringSerializer())) {
            for (Message message : messages) {
                producer.send(new ProducerRecord<>(topic, message.key(), message.value()))
                        .get();
            }
        }
    }

    List<Message> messages(String topic) {
        List<Message> messages = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(
                Map.<String, Object>of("bootstrap.servers", address, "fetch.max.wait.ms", 10),
                new StringDeserializer(),
                new StringDeserializer())) {
            TopicPartition partition = new TopicPartition(topic, 0);
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            while (consumer.position(partition) < end) {
                consumer.poll(Duration.ofMillis(100))
                        .forEach(record -> messages.add(new Message(record.key(), record.value())));
            }
        }
        return messages;
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }

    private static String freeAddress() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getInetAddress().getHostAddress() + ":" + socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
