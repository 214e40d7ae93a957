/** The formats for change data capture: Debezium's, Canal's, Maxwell's and Oracle GoldenGate's. */
@NullMarked
package io.github.simdjsonarrow.flink.changelog;

import org.jspecify.annotations.NullMarked;
