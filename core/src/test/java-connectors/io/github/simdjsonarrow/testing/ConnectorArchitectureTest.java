package io.github.simdjsonarrow.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.option.HostOptions;
import io.github.simdjsonarrow.internal.option.PeerReader;
import io.github.simdjsonarrow.internal.scan.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Each connector compiles and runs this. */
class ConnectorArchitectureTest {
    private static final String ROOT = "io.github.simdjsonarrow";
    private static final Set<String> ENTRANCES = Set.of(ROOT, ROOT + ".internal.connector");
    private static final List<Class<?>> UTILITIES =
            List.of(Words.class, Printable.class, HostOptions.class, PeerReader.class);

    private final JavaClasses classes = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT);
    private final Set<JavaClass> offered = new HashSet<>();

    @Test
    void usesOnlyWhatTheCoreOffersToConnectors() {
        classes.stream()
                .filter(type -> ENTRANCES.contains(type.getPackageName()))
                .forEach(this::offer);
        UTILITIES.forEach(utility -> offered.add(classes.get(utility)));

        List<Dependency> usesOfCore = classes.stream()
                .filter(ConnectorArchitectureTest::isOfConnector)
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> isOfCore(use.getTargetClass()))
                .toList();
        assertThat(usesOfCore).isNotEmpty();
        assertThat(usesOfCore)
                .filteredOn(use -> !offered.contains(use.getTargetClass().getBaseComponentType()))
                .isEmpty();
    }

    /** Offers a type with its superclass and those in its public signatures, and with its cases if it is sealed. */
    private void offer(JavaClass type) {
        if (!isOfCore(type) || !isPublic(type) || !offered.add(type)) {
            return;
        }
        type.getAllMembers().stream()
                .filter(ConnectorArchitectureTest::isPublic)
                .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                .forEach(this::offer);
        type.getRawSuperclass().ifPresent(this::offer);
        if (type.reflect().isSealed()) {
            type.getSubclasses().forEach(this::offer);
        }
    }

    private static boolean isPublic(HasModifiers element) {
        return element.getModifiers().contains(JavaModifier.PUBLIC);
    }

    private static boolean isOfCore(JavaClass type) {
        return type.getPackageName().startsWith(ROOT) && !isOfConnector(type);
    }

    private static boolean isOfConnector(JavaClass type) {
        return type.getPackageName().startsWith(ROOT + ".spark")
                || type.getPackageName().startsWith(ROOT + ".flink");
    }
}
