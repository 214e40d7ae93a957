package io.github.simdjsonarrow.internal.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.option.Profile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Writes a file whole or not at all, by way of a temporary file beside it. */
public final class WriteFile {

    /** What is written, and the suffixes that promise it. */
    public enum Kind {
        JSON("NDJSON", "(nd|ld)?jsonl?"),
        ARROW("Arrow IPC", "arrows?|feather|ipc");

        private static final String OTHERS = "parquet|pq|orc|avro|csv|tsv|xlsx?|xml|zip|7z|tar|tgz|lz4|snappy|br";

        private final String format;
        private final String suffixes;

        Kind(String format, String suffixes) {
            this.format = format;
            this.suffixes = suffixes;
        }

        /** Whether a file's name promises this, compressed or not. */
        public boolean isNamedBy(String file) {
            return suffixOf(file).matches(suffixes);
        }

        private void requireSuits(String file) {
            String suffix = suffixOf(file);
            if (suffix.matches(OTHERS) || (this == JSON ? ARROW : JSON).isNamedBy(file)) {
                throw new IllegalArgumentException("%s: the output is %s, but its name promises .%s; name another"
                        .formatted(Printable.of(file), format, suffix));
            }
        }

        private static String suffixOf(String file) {
            String name = Compression.withoutSuffix(file).toLowerCase(Locale.ROOT);
            return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
        }
    }

    private static final int BUFFER_BYTES = 512 << 10;

    private WriteFile() {}

    /**
     * Creates or replaces the file, keeping its permissions, and compresses it as its name or the options say. A pipe or
     * a device is written in place. A name that promises something else is an {@link IllegalArgumentException}.
     */
    public static void replace(Path path, Kind kind, Options options, IOConsumer<OutputStream> content)
            throws IOException {
        String name = path.toString();
        kind.requireSuits(name);
        Optional<Compression> codec = Compression.ofOutput(name, options);
        if (Compression.ofName(name).isPresent() && !codec.equals(Compression.ofName(name))) {
            throw new IllegalArgumentException("%s: the name promises another codec than option %s gives"
                    .formatted(Printable.of(name), Profile.of(options).spell(Options.COMPRESSION)));
        }
        if (codec.isEmpty()) {
            replace(path, content);
            return;
        }
        replace(path, file -> {
            try (OutputStream out = codec.get().compress(CloseShieldOutputStream.wrap(file))) {
                content.accept(out);
            }
        });
    }

    private static void replace(Path path, IOConsumer<OutputStream> content) throws IOException {
        boolean exists = Files.exists(path);
        if (exists && !Files.isRegularFile(path)) {
            try (OutputStream out = Files.newOutputStream(path)) {
                content.accept(out);
            }
            return;
        }
        Path file = exists ? path.toRealPath() : path;
        Path temporary = TemporaryFiles.track(file.resolveSibling("." + UUID.randomUUID() + ".tmp"));
        try {
            try (OutputStream out = create(temporary, path)) {
                if (exists && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(file));
                }
                content.accept(out);
            }
            Files.move(temporary, file, ATOMIC_MOVE);
        } finally {
            TemporaryFiles.delete(temporary);
        }
    }

    /** A failure names the file that the caller knows. */
    private static OutputStream create(Path temporary, Path path) throws IOException {
        try {
            return new BufferedOutputStream(
                    Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW), BUFFER_BYTES);
        } catch (NoSuchFileException e) {
            throw new NoSuchFileException(path.toString());
        } catch (AccessDeniedException e) {
            throw new AccessDeniedException(path.toString());
        }
    }
}
