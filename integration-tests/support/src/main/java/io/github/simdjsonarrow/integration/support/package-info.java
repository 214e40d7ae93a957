/** What the tests on real clusters share: processes, ports, waiting, and records that can be accounted for. */
@NullMarked
package io.github.simdjsonarrow.integration.support;

import org.jspecify.annotations.NullMarked;
