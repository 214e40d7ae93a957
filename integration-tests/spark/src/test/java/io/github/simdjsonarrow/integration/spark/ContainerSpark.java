package io.github.simdjsonarrow.integration.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.integration.support.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.Container.ExecResult;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.utility.DockerImageName;

/** The official image, on a Linux engine on this machine: it shares the host's network and mounts its folders. */
final class ContainerSpark implements SparkHost {
    private final Path folder;
    private final GenericContainer<?> container =
            new GenericContainer<>(DockerImageName.parse(System.getProperty("spark.image")));

    ContainerSpark(Path folder) {
        this.folder = folder;
        String s3a = System.getProperty("s3a.folder");
        container
                .withNetworkMode("host")
                .withFileSystemBind(folder.toString(), folder.toString(), BindMode.READ_WRITE)
                .withFileSystemBind(s3a, s3a, BindMode.READ_ONLY)
                .withWorkingDirectory(folder.toString())
                .withEnv(ENVIRONMENT)
                // The image's own user may not write to the mounted folder.
                .withCreateContainerCmdModifier(create ->
                        create.withUser("root").withEntrypoint("sleep").withCmd("infinity"))
                .start();
    }

    @Override
    public void run(String script, List<String> arguments, Path log) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of("timeout", Await.PATIENCE.toSeconds() + "s", "/opt/spark/bin/" + script));
        command.addAll(arguments);
        ExecResult result = container.execInContainer(command.toArray(String[]::new));
        Files.writeString(log, result.getStdout() + result.getStderr());
        // So that the tests can read, and later delete, what root wrote.
        assertSuccess(container.execInContainer("chown", "-R", "--reference=" + folder, folder.toString()));
        assertSuccess(result);
    }

    @Override
    public void kill(long pid) throws IOException, InterruptedException {
        assertSuccess(container.execInContainer("bash", "-c", "kill -KILL " + pid));
    }

    @Override
    public void close() {
        container.stop();
    }

    private static void assertSuccess(ExecResult result) {
        assertThat(result.getExitCode())
                .as("%s%s", result.getStdout(), result.getStderr())
                .isZero();
    }
}
