/** Finding the values at a few paths in a document, in one pass and with no schema. */
@NullMarked
package io.github.simdjsonarrow.internal.path;

import org.jspecify.annotations.NullMarked;
