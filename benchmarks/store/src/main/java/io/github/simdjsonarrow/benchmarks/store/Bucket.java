package io.github.simdjsonarrow.benchmarks.store;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The files under a folder, links included, as S3 describes its objects. */
record Bucket(Path root) {
    private static final int MOST_KEYS = 1000;

    record Description(long size, Instant modified, String etag) {}

    Path file(String key) throws IOException {
        Path file = root.resolve(key).normalize();
        if (!file.startsWith(root)) {
            throw new IOException(key + " is outside the bucket");
        }
        return file;
    }

    Description describe(String key) throws IOException {
        BasicFileAttributes file = Files.readAttributes(file(key), BasicFileAttributes.class);
        Instant modified = file.lastModifiedTime().toInstant();
        String etag = "\"%x-%x-%x\"".formatted(file.size(), modified.getEpochSecond(), modified.getNano());
        return new Description(file.size(), modified.truncatedTo(ChronoUnit.SECONDS), etag);
    }

    /** One page of the answer to ListObjectsV2, for a prefix that is a folder. */
    String list(Map<String, String> query) throws IOException {
        Path folder = file(query.getOrDefault("prefix", ""));
        String after = query.getOrDefault("continuation-token", "");
        boolean oneLevel = !query.getOrDefault("delimiter", "").isEmpty();
        List<String> keys;
        try (Stream<Path> paths = Files.isDirectory(folder)
                ? Files.walk(folder, oneLevel ? 1 : Integer.MAX_VALUE, FileVisitOption.FOLLOW_LINKS)
                : Stream.of(folder)) {
            keys = paths.skip(1)
                    .map(path -> root.relativize(path) + (Files.isDirectory(path) ? "/" : ""))
                    .filter(key -> (oneLevel || !key.endsWith("/")) && key.compareTo(after) > 0)
                    .sorted()
                    .toList();
        }
        int count =
                Math.min(keys.size(), Math.min(MOST_KEYS, Integer.parseInt(query.getOrDefault("max-keys", "1000"))));
        StringBuilder page =
                new StringBuilder(element("KeyCount", count) + element("IsTruncated", count < keys.size()));
        if (count < keys.size()) {
            page.append(element("NextContinuationToken", escaped(keys.get(count - 1))));
        }
        for (String key : keys.subList(0, count)) {
            page.append(key.endsWith("/") ? element("CommonPrefixes", element("Prefix", escaped(key))) : entry(key));
        }
        return element("ListBucketResult", page);
    }

    private String entry(String key) throws IOException {
        Description object = describe(key);
        return element(
                "Contents",
                element("Key", escaped(key))
                        + element("LastModified", object.modified())
                        + element("ETag", object.etag())
                        + element("Size", object.size()));
    }

    private static String element(String name, Object content) {
        return "<" + name + ">" + content + "</" + name + ">";
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
