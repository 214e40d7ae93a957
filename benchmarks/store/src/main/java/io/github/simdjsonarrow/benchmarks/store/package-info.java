/** A simulated object store, which needs only the JDK. */
@NullMarked
package io.github.simdjsonarrow.benchmarks.store;

import org.jspecify.annotations.NullMarked;
