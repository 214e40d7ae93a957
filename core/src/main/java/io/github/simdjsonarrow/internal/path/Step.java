package io.github.simdjsonarrow.internal.path;

import java.io.Serializable;

/** One step of a path, from a container to a value in it. */
public sealed interface Step extends Serializable {
    /** To an object's member. */
    record Member(String name) implements Step {}

    /** To an array's element, counted from 0. */
    record Element(long index) implements Step {}
}
