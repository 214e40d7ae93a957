package io.github.simdjsonarrow;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "io.github.simdjsonarrow";
    private static final String INTERNAL = ROOT + ".internal";
    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT);

    /** The layers under {@code internal}, lowest first, each with those that it may use. */
    private static final Map<String, Set<String>> MAY_USE = Map.ofEntries(
            entry("option", Set.of()),
            entry("scan", Set.of()),
            entry("schema", Set.of()),
            entry("ddl", Set.of("schema")),
            entry("column", Set.of("scan")),
            entry("filter", Set.of("scan", "column")),
            entry("temporal", Set.of("option", "scan", "schema")),
            entry("io", Set.of("option", "scan")),
            entry("fetch", Set.of("option", "io")),
            entry("frame", Set.of("option", "scan", "io", "fetch")),
            entry("encode", Set.of("option", "scan", "schema", "temporal")),
            entry("decode", Set.of("option", "scan", "schema", "column", "filter", "temporal", "frame", "encode")),
            entry("path", Set.of("scan", "frame", "encode")),
            entry("infer", Set.of("option", "scan", "schema", "ddl", "temporal", "io", "frame")),
            entry(
                    "connector",
                    Set.of(
                            "option", "scan", "schema", "ddl", "column", "io", "fetch", "frame", "encode", "decode",
                            "path", "infer")));

    @Test
    void eachLayerUsesOnlyThoseListedForIt() {
        List<JavaClass> layered =
                CORE.stream().filter(type -> isInALayer(type.getPackageName())).toList();
        assertThat(layered.stream().map(ArchitectureTest::layerOf).distinct())
                .containsExactlyInAnyOrderElementsOf(MAY_USE.keySet());
        assertThat(layered.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> isInALayer(use.getTargetClass().getPackageName()))
                        .filter(use -> {
                            String user = layerOf(use.getOriginClass());
                            String used = layerOf(use.getTargetClass());
                            return !used.equals(user) && !MAY_USE.get(user).contains(used);
                        }))
                .isEmpty();
    }

    @Test
    void importsRunOneWay() {
        slices().matching("io.github.(**)")
                .should()
                .beFreeOfCycles()
                // The root package's types are the engine's vocabulary, and the engine implements them.
                .ignoreDependency(resideInAnyPackage(ROOT), resideInAnyPackage(INTERNAL + ".."))
                .check(CORE);
    }

    @Test
    void connectorsCanDoWithoutArrowJava() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + ".arrow..", ROOT + ".cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.arrow..", ROOT + ".arrow..", ROOT + ".cli..")
                .check(CORE);
    }

    @Test
    void theLowestLayersDoNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAnyPackage(INTERNAL + ".scan..", INTERNAL + ".schema..", INTERNAL + ".column..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "java.io..",
                                "java.net..",
                                "java.nio.channels..",
                                "java.nio.file..",
                                "org.apache.commons.io..")
                        .and(DescribedPredicate.not(equivalentTo(Serializable.class))))
                .check(CORE);
    }

    @Test
    void theApiIsSmall() {
        assertThat(api().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
                .contains("Ndjson", "Options")
                .hasSizeLessThanOrEqualTo(20);
    }

    @Test
    void theApiShowsNoInternalType() {
        assertThat(api().flatMap(type -> type.getAllMembers().stream())
                        .filter(ArchitectureTest::isVisible)
                        .filter(member ->
                                member.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal)))
                .isEmpty();
        assertThat(api().flatMap(type -> type.getAllClassesSelfIsAssignableTo().stream()))
                .noneMatch(ArchitectureTest::isInternal);
    }

    /** Reflection leaves no dependency to find, but it does leave the names in the class file. */
    @Test
    void unsafeIsUsedOnlyToUnmapFiles() throws ClassNotFoundException {
        JavaClass mapping = CORE.get(INTERNAL + ".io.Mapping");
        assertThat(CORE.stream()
                        .filter(type -> Stream.of("sun.misc", "sun/misc", "jdk.internal", "jdk/internal", "Unsafe")
                                .anyMatch(classFile(type)::contains)))
                .containsExactly(mapping);
        assertThat(Stream.of(Class.forName("sun.misc.Unsafe").getDeclaredMethods())
                        .map(Method::getName)
                        .filter(classFile(mapping)::contains))
                .containsExactly("invokeCleaner");
    }

    private static Stream<JavaClass> api() {
        return CORE.stream().filter(type -> !isInternal(type) && canBeNamed(type));
    }

    private static boolean canBeNamed(JavaClass type) {
        return isVisible(type)
                && type.getEnclosingClass().map(ArchitectureTest::canBeNamed).orElse(true);
    }

    private static boolean isVisible(HasModifiers element) {
        return element.getModifiers().contains(JavaModifier.PUBLIC)
                || element.getModifiers().contains(JavaModifier.PROTECTED);
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().startsWith(ROOT) && type.getPackageName().contains(".internal");
    }

    private static boolean isInALayer(String packageName) {
        return packageName.startsWith(INTERNAL + ".");
    }

    private static String layerOf(JavaClass type) {
        return type.getPackageName().substring(INTERNAL.length() + 1).replaceFirst("\\..*", "");
    }

    private static String classFile(JavaClass type) {
        try {
            return Files.readString(Path.of(type.getSource().orElseThrow().getUri()), ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
