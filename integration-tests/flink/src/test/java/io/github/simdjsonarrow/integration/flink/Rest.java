package io.github.simdjsonarrow.integration.flink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;

/** Reads a JobManager's REST API. */
record Rest(URI address) {
    private static final ObjectMapper JACKSON = new ObjectMapper();

    JsonNode get(String path) throws IOException {
        try (InputStream body = address.resolve("/" + path)
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()) {
            return JACKSON.readTree(body);
        }
    }
}
