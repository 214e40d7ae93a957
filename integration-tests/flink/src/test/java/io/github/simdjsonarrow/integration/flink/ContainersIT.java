package io.github.simdjsonarrow.integration.flink;

import io.github.simdjsonarrow.integration.support.NeedsDocker;
import java.io.IOException;
import java.nio.file.Path;

/** The scenarios on the official images. These have no {@code jcmd}, so only {@link ProcessesIT} looks for leaks. */
@NeedsDocker
class ContainersIT extends Scenarios<Containers> {
    @Override
    Containers deploy(Path folder) throws IOException {
        return new Containers(folder);
    }
}
