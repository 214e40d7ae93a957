package io.github.simdjsonarrow.spark.evolution;

import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.connector.StoredSchema;
import io.github.simdjsonarrow.internal.infer.GrownSchema;
import io.github.simdjsonarrow.internal.schema.Type.Struct;
import io.github.simdjsonarrow.spark.io.Failures;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The versions of a schema, as numbered files that are never changed. The highest number is the current one. */
final class SchemaStore {
    private static final Logger LOG = LoggerFactory.getLogger(SchemaStore.class);

    /** Spark lists no folder that starts so, which lets the location be the input's folder or the checkpoint's. */
    private static final String FOLDER = "_schemas";

    private static final String SUFFIX = ".json";
    private static final Pattern VERSION = Pattern.compile("\\d{1,18}" + Pattern.quote(SUFFIX));

    private final Configuration hadoop;
    private final FileSystem files;
    private final Path folder;

    SchemaStore(String location, Configuration hadoop) {
        this.hadoop = hadoop;
        Path given = new Path(location, FOLDER);
        try {
            FileSystem system = given.getFileSystem(hadoop);
            // The local one's checksums would refuse a file that someone has mended by hand.
            this.files = system instanceof LocalFileSystem local ? local.getRaw() : system;
        } catch (IOException e) {
            throw Failures.unchecked(e);
        }
        this.folder = files.makeQualified(given);
    }

    /** The current schema, which has no fields if none is stored. */
    Struct current() {
        try {
            return schemaIn(latest());
        } catch (IOException e) {
            throw Failures.unchecked(e);
        }
    }

    /**
     * Stores what the current schema grows into, unless that is the same, and returns it. If another writer takes the
     * number first, its schema is grown instead, so that neither loses a field.
     */
    Struct update(Function<Struct, GrownSchema> growth) {
        try {
            while (true) {
                Optional<Path> latest = latest();
                Struct current = schemaIn(latest);
                GrownSchema grown = growth.apply(current);
                if (grown.schema().equals(current)) {
                    return current;
                }
                long number = latest.map(SchemaStore::numberOf).orElse(0L) + 1;
                Path next = new Path(folder, String.format(Locale.ROOT, "%05d%s", number, SUFFIX));
                byte[] json = StoredSchema.write(grown);
                files.mkdirs(folder);
                ExclusiveFile.createIfAbsent(files, next, json, hadoop);
                if (Arrays.equals(json, read(next))) {
                    LOG.info("Stored {}, which adds {}", next, Printable.of(String.join(", ", grown.added())));
                    return StoredSchema.read(json);
                }
            }
        } catch (IOException e) {
            throw Failures.unchecked(e);
        }
    }

    @Override
    public String toString() {
        return Printable.of(folder.toString());
    }

    private Optional<Path> latest() throws IOException {
        try {
            return Stream.of(files.listStatus(
                            folder, path -> VERSION.matcher(path.getName()).matches()))
                    .map(FileStatus::getPath)
                    .max(Comparator.comparingLong(SchemaStore::numberOf).thenComparing(Path::getName));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    /** A version that cannot be read is never passed over, since a sink may have its columns already. */
    private Struct schemaIn(Optional<Path> version) throws IOException {
        try {
            return version.isEmpty() ? Struct.of() : StoredSchema.read(read(version.get()));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "cannot read the stored schema %s: %s"
                            .formatted(Printable.of(version.orElseThrow().toString()), e.getMessage()),
                    e);
        }
    }

    private byte[] read(Path version) throws IOException {
        try (InputStream json = files.open(version)) {
            return json.readAllBytes();
        }
    }

    private static long numberOf(Path version) {
        return Long.parseLong(version.getName().replace(SUFFIX, ""));
    }
}
