/** A schema that is stored in {@code schemaLocation}, and grows as files bring new keys. */
@NullMarked
package io.github.simdjsonarrow.spark.evolution;

import org.jspecify.annotations.NullMarked;
