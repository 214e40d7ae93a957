package io.github.simdjsonarrow.benchmarks.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A request with no body, in S3's path style.
 *
 * @param key the object's, or empty for the bucket
 * @param fields the query's parameters, and the headers with their names in lower case
 * @param start the first byte that is wanted
 * @param last the last one, which may lie past the object's end
 */
public record Request(String method, String key, Map<String, String> fields, long start, long last) {
    private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d*)");

    /** The next request of a connection, or null if the client has hung up. */
    static @Nullable Request read(BufferedReader client) throws IOException {
        String first = client.readLine();
        if (first == null) {
            return null;
        }
        String[] words = first.split(" ", 3);
        URI target = URI.create(words[1]);
        Map<String, String> fields = new HashMap<>();
        for (String parameter :
                Objects.requireNonNullElse(target.getRawQuery(), "").split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            fields.put(pair[0], pair.length == 1 ? "" : URLDecoder.decode(pair[1], UTF_8));
        }
        for (String line = client.readLine(); line != null && !line.isEmpty(); line = client.readLine()) {
            String[] pair = line.split(":", 2);
            fields.put(pair[0].toLowerCase(Locale.ROOT), pair[1].strip());
        }
        String[] path = target.getPath().split("/", 3);
        Matcher range = RANGE.matcher(fields.getOrDefault("range", ""));
        boolean isRange = range.matches();
        return new Request(
                words[0],
                path.length < 3 ? "" : path[2],
                fields,
                isRange ? Long.parseLong(range.group(1)) : 0,
                isRange && !range.group(2).isEmpty() ? Long.parseLong(range.group(2)) : Long.MAX_VALUE - 1);
    }

    /** Whether it asks for an object's bytes. */
    public boolean isRead() {
        return method.equals("GET") && !key.isEmpty();
    }
}
