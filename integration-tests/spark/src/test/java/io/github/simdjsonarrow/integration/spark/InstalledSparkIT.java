package io.github.simdjsonarrow.integration.spark;

import java.io.IOException;
import java.nio.file.Path;

class InstalledSparkIT extends SparkScenarios {
    @Override
    SparkHost host(Path folder) throws IOException {
        return new InstalledSpark(folder);
    }
}
