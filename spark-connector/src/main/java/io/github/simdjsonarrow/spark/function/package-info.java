/** JSON in string columns: faster stand-ins for Spark's own functions, and the functions that follow the data source's rules. */
@NullMarked
package io.github.simdjsonarrow.spark.function;

import org.jspecify.annotations.NullMarked;
