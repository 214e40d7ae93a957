package io.github.simdjsonarrow.benchmarks.flink;

import static io.github.simdjsonarrow.benchmarks.data.Shape.FLAT;

import io.github.simdjsonarrow.benchmarks.Contender;
import io.github.simdjsonarrow.benchmarks.Contest;
import io.github.simdjsonarrow.benchmarks.Interface;
import io.github.simdjsonarrow.benchmarks.Scratch;
import io.github.simdjsonarrow.benchmarks.StoredWorkload;
import io.github.simdjsonarrow.benchmarks.Target;
import io.github.simdjsonarrow.benchmarks.Work;
import io.github.simdjsonarrow.benchmarks.data.Workload;
import java.io.IOException;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.plugin.DefaultPluginManager;
import org.apache.flink.core.plugin.PluginDescriptor;
import org.apache.flink.core.plugin.PluginManager;

/** The cells that read from the simulated object store, through the plugin flink-s3-fs-hadoop. */
final class StoreCells {
    /** The Hadoop inside the plugin does not run from this release on. */
    private static final int FIRST_UNFIT_JDK = 23;

    private final Flink flink;
    private final PluginManager plugins;

    private StoreCells(Flink flink) throws IOException {
        this.flink = flink;
        URL[] jar = {Interface.FLINK.built("flink-s3-fs-hadoop.jar").toUri().toURL()};
        this.plugins = new DefaultPluginManager(
                List.of(new PluginDescriptor("s3", jar, new String[0])),
                CoreOptions.getPluginParentFirstLoaderPatterns(new Configuration()));
    }

    static List<Work> all(Flink flink) throws IOException {
        if (Runtime.version().feature() >= FIRST_UNFIT_JDK) {
            return List.of();
        }
        StoreCells cells = new StoreCells(flink);
        Map<String, String> connector = Map.of("connector", Format.OURS.identifier());
        Map<String, String> format = Map.of("connector", "filesystem", "format", Format.OURS.identifier());
        return List.of(
                Work.on("s3", (one, scratch) -> cells.read(one, connector, 5, scratch), FLAT),
                Work.on("s3-format", (one, scratch) -> cells.read(one, format, 5, scratch), FLAT),
                Work.on(
                        "s3-small",
                        (one, scratch) -> cells.read(StoredWorkload.inSmallFiles(one), connector, 4, scratch),
                        FLAT));
    }

    /** The built-in's checksums are of the local files. */
    private Contest read(Workload workload, Map<String, String> ours, double goal, Scratch scratch) throws IOException {
        StoredWorkload stored = new StoredWorkload(workload, scratch);
        FileSystem.initialize(Configuration.fromMap(stored.s3aSettings()), plugins);
        String path = stored.freshPath();
        Contender local = flink.reading(Format.BUILT_IN.identifier(), workload, Format.BUILT_IN.files(workload));
        Callable<Double> builtIn = flink.reading(local.name(), workload, at(path, Format.BUILT_IN.files(workload)))
                .run();
        return Contest.of(workload.bytes(), flink.reading(Format.OURS.identifier(), workload, at(path, ours)))
                .against(new Contender(local.name(), builtIn, local.checksums(), true), Target.goal(goal));
    }

    private static Map<String, String> at(String path, Map<String, String> options) {
        Map<String, String> table = new HashMap<>(options);
        table.put("path", path);
        return table;
    }
}
