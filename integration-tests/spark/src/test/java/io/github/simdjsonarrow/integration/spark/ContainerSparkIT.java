package io.github.simdjsonarrow.integration.spark;

import io.github.simdjsonarrow.integration.support.NeedsDocker;
import java.nio.file.Path;

@NeedsDocker
class ContainerSparkIT extends SparkScenarios {
    @Override
    SparkHost host(Path folder) {
        return new ContainerSpark(folder);
    }
}
