package io.github.simdjsonarrow.integration.flink;

import io.debezium.connector.postgresql.PostgresConnector;
import io.debezium.engine.ChangeEvent;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.format.Json;
import io.github.simdjsonarrow.integration.support.Loopback;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.connect.storage.MemoryOffsetBackingStore;

/** Debezium in this JVM, sending one table's changes to Kafka in its default form, as Kafka Connect would. */
final class Debezium implements AutoCloseable {
    static final String TOPIC = "shop.public.orders";

    private final KafkaProducer<String, String> producer;
    private final DebeziumEngine<ChangeEvent<String, String>> engine;
    private final AtomicReference<Throwable> failure = new AtomicReference<>();

    Debezium(Postgres database, String broker) throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker))) {
            admin.createTopics(List.of(new NewTopic(TOPIC, 2, (short) 1))).all().get();
        }
        // A new partition that turned away its first batch but took the next would never take the first.
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", broker, "max.in.flight.requests.per.connection", 1),
                new StringSerializer(),
                new StringSerializer());
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "name",
                "orders",
                "connector.class",
                PostgresConnector.class.getName(),
                "offset.storage",
                MemoryOffsetBackingStore.class.getName(),
                "database.hostname",
                Loopback.HOST,
                "database.port",
                Integer.toString(database.port),
                "database.user",
                Postgres.USER,
                "database.dbname",
                Postgres.DATABASE,
                "plugin.name",
                "pgoutput",
                "topic.prefix",
                "shop",
                "table.include.list",
                "public.orders"));
        engine = DebeziumEngine.create(Json.class)
                .using(settings)
                .using((success, message, error) -> noteFailure(error))
                .notifying(this::send)
                .build();
        new Thread(engine, "debezium").start();
    }

    void assertRunning() {
        if (failure.get() != null) {
            throw new AssertionError("Debezium has failed", failure.get());
        }
    }

    @Override
    public void close() throws IOException {
        try (producer) {
            engine.close();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets any failure.
    private void send(ChangeEvent<String, String> change) {
        producer.send(
                new ProducerRecord<>(change.destination(), change.key(), change.value()),
                (sent, error) -> noteFailure(error));
    }

    private void noteFailure(Throwable error) {
        failure.compareAndSet(null, error);
    }
}
