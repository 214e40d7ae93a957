package io.github.simdjsonarrow.flink.datastream;

import static org.apache.flink.table.types.extraction.ExtractionUtils.extractAssigningConstructor;
import static org.apache.flink.table.types.extraction.ExtractionUtils.getStructuredField;
import static org.apache.flink.table.types.extraction.ExtractionUtils.getStructuredFieldGetter;
import static org.apache.flink.table.types.extraction.ExtractionUtils.hasInvokableConstructor;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JacksonAnnotation;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonCreator;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonProperty;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonPropertyOrder;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.annotation.JsonNaming;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.MissingNode;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.jackson.JacksonMapperFactory;

/**
 * The keys of one class's fields, and their values when those keys are absent. Both come from the Jackson that Flink
 * ships, while the job is put together, so that they are what {@code JsonDeserializationSchema} had.
 */
final class BeanProperties {
    /** The annotations that only name, order or pass keys. Any other asks for something that would not be done. */
    private static final Set<Class<?>> HONOURED = Set.of(JsonNaming.class, JsonPropertyOrder.class, JsonCreator.class);

    private final ObjectMapper mapper = JacksonMapperFactory.createObjectMapper();
    private final Class<?> type;
    private final List<BeanPropertyDefinition> properties;

    /** Two new objects as JSON, which differ where a field starts as the time or a random value. */
    private final JsonNode fresh;

    private final JsonNode later;

    BeanProperties(DataType structured) {
        type = structured.getConversionClass();
        refuseOtherAnnotations();
        refuseUnmatchedConstructor(structured);
        properties = mapper.getSerializationConfig()
                .introspect(mapper.constructType(type))
                .findProperties();
        refuseKeysWithNoField(structured);
        fresh = newObject();
        // So that a field which starts as the time in milliseconds differs.
        for (long now = System.currentTimeMillis(); System.currentTimeMillis() == now; ) {
            Thread.onSpinWait();
        }
        later = newObject();
    }

    String keyOf(String fieldName) {
        Field field = getStructuredField(type, fieldName);
        Method getter = getStructuredFieldGetter(type, field).orElse(null);
        return properties.stream()
                .filter(property -> property.getInternalName().equals(fieldName)
                        || (property.hasGetter()
                                && property.getGetter().getAnnotated().equals(getter)))
                .map(BeanPropertyDefinition::getName)
                .findFirst()
                .orElse(fieldName);
    }

    boolean hasVaryingDefault(String key) {
        return !fresh.path(key).equals(later.path(key));
    }

    /** The value that a new object has, or else a primitive's zero. */
    Optional<String> defaultOf(String key, DataType field) {
        if (fresh.hasNonNull(key)) {
            return Optional.of(fresh.get(key).toString());
        }
        return Optional.of(field.getLogicalType().is(LogicalTypeRoot.BOOLEAN) ? "false" : "0")
                .filter(zero -> field.getConversionClass().isPrimitive());
    }

    private JsonNode newObject() {
        return type.isRecord() || !InstantiationUtil.hasPublicNullaryConstructor(type)
                ? MissingNode.getInstance()
                : mapper.valueToTree(InstantiationUtil.instantiate(type));
    }

    private void refuseOtherAnnotations() {
        Stream.<Class<?>>iterate(type, owner -> owner != null, Class::getSuperclass)
                .flatMap(owner -> Stream.<AnnotatedElement[]>of(
                        new AnnotatedElement[] {owner}, owner.getDeclaredFields(), owner.getDeclaredMethods()))
                .flatMap(Stream::of)
                .flatMap(element -> Stream.of(element.getAnnotations()))
                .filter(annotation -> !isHarmless(annotation))
                .findFirst()
                .ifPresent(annotation -> {
                    throw new ValidationException("%s has Jackson's @%s, which this format does not apply"
                            .formatted(
                                    type.getName(), annotation.annotationType().getSimpleName()));
                });
    }

    private static boolean isHarmless(Annotation annotation) {
        if (annotation instanceof JsonProperty property) {
            return property.access() == JsonProperty.Access.AUTO || property.access() == JsonProperty.Access.READ_WRITE;
        }
        return annotation instanceof JsonIgnoreProperties ignored
                ? ignored.value().length == 0
                : HONOURED.contains(annotation.annotationType())
                        || !annotation.annotationType().isAnnotationPresent(JacksonAnnotation.class);
    }

    /** A setter or a constructor's parameter may take a key of its own, which would be passed over here. */
    private void refuseKeysWithNoField(DataType structured) {
        List<String> keys =
                DataType.getFieldNames(structured).stream().map(this::keyOf).toList();
        for (BeanPropertyDefinition property : mapper.getDeserializationConfig()
                .introspect(mapper.constructType(type))
                .findProperties()) {
            if (property.couldDeserialize() && !keys.contains(property.getName())) {
                throw new ValidationException(
                        "%s takes the key '%s', which is no field's; name a field so with @JsonProperty"
                                .formatted(type.getName(), property.getName()));
            }
        }
    }

    /** Flink's converter calls any constructor whose types fit, even if it cannot tell which parameter is which field. */
    private void refuseUnmatchedConstructor(DataType structured) {
        List<Field> fields = DataType.getFieldNames(structured).stream()
                .map(name -> getStructuredField(type, name))
                .toList();
        Class<?>[] classes = structured.getChildren().stream()
                .map(DataType::getConversionClass)
                .toArray(Class<?>[]::new);
        if (hasInvokableConstructor(type, classes) && extractAssigningConstructor(type, fields) == null) {
            throw new ValidationException(
                    "make the constructor of %s public, and give its parameters the names of the fields"
                            .formatted(type.getName()));
        }
    }
}
