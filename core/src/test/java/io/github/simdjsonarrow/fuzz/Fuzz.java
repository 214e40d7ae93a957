package io.github.simdjsonarrow.fuzz;

import com.code_intelligence.jazzer.Jazzer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs Jazzer on {@link ReaderFuzzer}. It takes a folder, for the corpus and any find, and then libFuzzer's flags, such
 * as {@code -max_total_time=600}. The JVM's modules decide the kernels.
 */
public final class Fuzz {
    private static final int SEEDS = 1000;

    private Fuzz() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Path.of(arguments[0]);
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        for (int seed = 0; seed < SEEDS; seed++) {
            Files.write(corpus.resolve("seed-" + seed), Seeds.input(seed));
        }
        String engine = "io.github.simdjsonarrow.";
        List<String> flags = new ArrayList<>(List.of(
                "--target_class=" + ReaderFuzzer.class.getName(),
                "--instrumentation_includes=" + engine + "**",
                "--instrumentation_excludes=" + engine + "fuzz.**:" + engine + "testing.**:" + engine + "Option**",
                "--custom_hook_includes=" + engine + "none.**",
                "--reproducer_path=" + folder,
                "-artifact_prefix=" + folder + "/",
                "-dict=" + Files.write(folder.resolve("dictionary"), Seeds.dictionary()),
                "-max_len=2048",
                "-timeout=120"));
        flags.addAll(List.of(arguments).subList(1, arguments.length));
        flags.add(corpus.toString());
        Jazzer.main(flags.toArray(String[]::new));
    }
}
