package io.github.simdjsonarrow.internal.fetch;

import io.github.simdjsonarrow.internal.fetch.RangeSource.Version;
import java.io.IOException;

/** An object is not the one that was listed. */
final class Replaced extends IOException {
    private static final long serialVersionUID = 1L;

    final transient Version current;

    Replaced(Version current) {
        this.current = current;
    }
}
