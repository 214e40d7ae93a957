package io.github.simdjsonarrow.integration.flink;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.simdjsonarrow.integration.support.ForkedProcess;
import io.github.simdjsonarrow.integration.support.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;

/** A PostgreSQL server of its own on loopback, which logs changes for logical replication. */
final class Postgres implements AutoCloseable {
    static final String USER = "postgres";
    static final String DATABASE = "postgres";

    private static final Path DEBIAN = Path.of("/usr/lib/postgresql");

    /** PostgreSQL refuses to run as root. */
    private static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));

    private static final String UNPRIVILEGED = "nobody";

    final int port = Loopback.freePort();

    private final Path programs = findPrograms();

    /** Not in the test's folder, which only its owner may enter. */
    private final Path data = Files.createTempDirectory("postgres");

    private final ForkedProcess server;

    /** Skips the test if PostgreSQL is not installed, except in CI. */
    Postgres() throws Exception {
        if (IS_ROOT) {
            Files.setOwner(
                    data, data.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED));
        }
        ForkedProcess.run(
                command("initdb", "--auth=trust", "--no-sync", "--no-locale", "--encoding=UTF8", "--username=" + USER),
                Processes.LOGS.resolve("initdb.log"));
        server = ForkedProcess.start(
                command(
                        "postgres",
                        "--listen_addresses=" + Loopback.HOST,
                        "--port=" + port,
                        "--unix_socket_directories=",
                        "--wal_level=logical",
                        "--fsync=off"),
                Processes.LOGS.resolve("postgres.log"));
        server.await("PostgreSQL", () -> {
            connect().close();
            return true;
        });
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://%s:%d/%s".formatted(Loopback.HOST, port, DATABASE), USER, "");
    }

    /** It is asked to stop first, since a killed server leaves its shared memory behind. */
    @Override
    public void close() throws IOException {
        try (server) {
            server.handle().destroy();
            server.handle()
                    .onExit()
                    .completeOnTimeout(null, 20, TimeUnit.SECONDS)
                    .join();
        }
        FileUtils.deleteDirectory(data.toFile());
    }

    private ProcessBuilder command(String program, String... arguments) {
        List<String> command = new ArrayList<>();
        if (IS_ROOT) {
            command.addAll(List.of("setpriv", "--reuid=" + UNPRIVILEGED, "--regid=65534", "--clear-groups"));
        }
        command.addAll(List.of(programs.resolve(program).toString(), "-D", data.toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).directory(data.toFile());
    }

    private static Path findPrograms() throws IOException {
        String given = System.getenv("POSTGRES_BIN");
        if (given != null) {
            return Path.of(given);
        }
        Optional<Path> found;
        try (Stream<Path> versions = Files.isDirectory(DEBIAN) ? Files.list(DEBIAN) : Stream.empty()) {
            found = versions.map(version -> version.resolve("bin"))
                    .filter(folder -> Files.exists(folder.resolve("initdb")))
                    .max(Comparator.naturalOrder());
        }
        String missing =
                "PostgreSQL is missing. Install Debian's postgresql, or set POSTGRES_BIN to the folder of initdb.";
        assumeTrue(found.isPresent() || "true".equals(System.getenv("CI")), missing);
        return found.orElseThrow(() -> new AssertionError(missing));
    }
}
