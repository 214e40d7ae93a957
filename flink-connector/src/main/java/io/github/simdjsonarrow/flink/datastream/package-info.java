/** The DataStream API, which starts at {@link io.github.simdjsonarrow.flink.datastream.NdjsonFormat}. */
@NullMarked
package io.github.simdjsonarrow.flink.datastream;

import org.jspecify.annotations.NullMarked;
