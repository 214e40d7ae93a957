package io.github.simdjsonarrow.integration.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Marks a test class that runs only with {@code -Dcontainers=true}. Without it, nothing looks for a Docker engine. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(
        named = "containers",
        matches = "true",
        disabledReason = "Needs Docker: pass -Dcontainers=true where there is an engine")
public @interface NeedsDocker {}
