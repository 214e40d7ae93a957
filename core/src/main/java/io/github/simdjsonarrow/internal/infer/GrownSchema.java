package io.github.simdjsonarrow.internal.infer;

import io.github.simdjsonarrow.internal.schema.Type;
import java.util.List;

/**
 * A schema with all the fields that it started from, in their places and of their types, and any new ones after them.
 *
 * @param added the paths of the fields that keys and hints have brought, in which a list adds no step
 * @param explanation as in {@link InferredSchema}, for what is new
 */
public record GrownSchema(Type.Struct schema, List<String> added, List<String> explanation) {}
