/** What the test jobs take to a Flink cluster besides the shipped jar. */
@NullMarked
package io.github.simdjsonarrow.integration.flink;

import org.jspecify.annotations.NullMarked;
