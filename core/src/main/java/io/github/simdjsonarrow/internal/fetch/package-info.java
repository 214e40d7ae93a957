/** Fetching from object stores in parallel, ahead of the parser. */
@NullMarked
package io.github.simdjsonarrow.internal.fetch;

import org.jspecify.annotations.NullMarked;
