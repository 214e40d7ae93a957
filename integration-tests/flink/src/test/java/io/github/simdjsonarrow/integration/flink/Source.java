package io.github.simdjsonarrow.integration.flink;

import static io.github.simdjsonarrow.integration.flink.Copy.OURS;

import io.github.simdjsonarrow.integration.support.NumberedRecords;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** The ways in which records come into a job. Each has work for two tasks. */
enum Source {
    /** One task is part way through a plain file when a fault comes, and the other through a compressed one. */
    FORMAT,
    /** Both tasks are part way through splits of one file. */
    CONNECTOR,
    KAFKA;

    private static final int PARTITIONS = 2;

    /** Stores that many records in the folder, or in a topic with its name, and returns the options that read them. */
    Map<String, String> fill(Deployment deployment, Path folder, int count) throws Exception {
        return switch (this) {
            case FORMAT -> twoFiles(folder, count);
            case CONNECTOR -> oneFile(folder, count);
            case KAFKA -> topic(deployment, folder.getFileName().toString(), count);
        };
    }

    /** Small blocks give positions far into a file. */
    private static Map<String, String> twoFiles(Path folder, int count) throws IOException {
        NumberedRecords.write(folder.resolve("first.ndjson"), 0, count / 2);
        NumberedRecords.write(folder.resolve("second.ndjson.gz"), count / 2, count);
        return Map.of(
                "connector",
                "filesystem",
                "format",
                OURS,
                "path",
                folder.toUri().toString(),
                OURS + ".block-size",
                "8k");
    }

    private static Map<String, String> oneFile(Path folder, int count) throws IOException {
        NumberedRecords.write(folder.resolve("all.ndjson"), 0, count);
        return Map.of(
                "connector", OURS, "path", folder.toUri().toString(), "source.split-size", "600k", "block-size", "8k");
    }

    private static Map<String, String> topic(Deployment deployment, String topic, int count) throws Exception {
        Map<String, Object> client = Map.of("bootstrap.servers", deployment.kafkaAddressForTests());
        try (Admin admin = Admin.create(client);
                var producer = new KafkaProducer<>(client, new StringSerializer(), new StringSerializer())) {
            admin.createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 1)))
                    .all()
                    .get();
            List<Future<?>> sent = new ArrayList<>();
            for (int id = 0; id < count; id++) {
                sent.add(producer.send(new ProducerRecord<>(topic, id % PARTITIONS, null, NumberedRecords.line(id))));
                if (id < PARTITIONS) {
                    // A new partition that turned away its first batch but took the next would never take the first.
                    producer.flush();
                }
            }
            for (Future<?> message : sent) {
                message.get();
            }
        }
        return Map.of(
                "connector",
                "kafka",
                "format",
                OURS,
                "topic",
                topic,
                "properties.bootstrap.servers",
                deployment.kafkaAddressForJobs(),
                "scan.startup.mode",
                "earliest-offset");
    }
}
