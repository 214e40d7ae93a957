package io.github.simdjsonarrow.cli;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.arrow.internal.ArrowTypes;
import io.github.simdjsonarrow.internal.connector.StoredSchema;
import io.github.simdjsonarrow.internal.ddl.Ddl;
import io.github.simdjsonarrow.internal.frame.Split;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The option that declares a schema. */
final class SchemaOption {
    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    private Type.@Nullable Struct type;
    private @Nullable Schema arrow;

    @Option(
            names = "--schema",
            paramLabel = "DDL|@FILE",
            description =
                    "The columns, such as 'id bigint not null, tags array<string>', or a file with those or with what 'schema' prints.")
    void parse(String argument) {
        try {
            read(argument.startsWith("@") ? textOf(Path.of(argument.substring(1))) : argument);
        } catch (IOException | IllegalArgumentException | NdjsonException e) {
            throw new ParameterException(
                    Objects.requireNonNull(command).commandLine(),
                    "Invalid value for option '--schema': " + Failures.describe(e));
        }
    }

    /** The schema in a file of any form that the option takes. */
    static Type.Struct inFile(Path file) throws IOException {
        return new SchemaOption().read(textOf(file));
    }

    Optional<Type.Struct> declared() {
        return Optional.ofNullable(type);
    }

    Optional<Schema> inArrow() {
        return Optional.ofNullable(arrow).or(() -> declared().map(ArrowTypes::toArrow));
    }

    private Type.Struct read(String text) throws IOException {
        if (!text.stripLeading().startsWith("{")) {
            type = Ddl.parse(text);
        } else if (StoredSchema.isIn(text)) {
            type = StoredSchema.read(text.getBytes(StandardCharsets.UTF_8));
        } else {
            arrow = fromJson(text);
            type = ArrowTypes.fromArrow(arrow);
        }
        return type;
    }

    private static Schema fromJson(String text) throws IOException {
        try {
            return Schema.fromJSON(text);
        } catch (IOException e) {
            throw new IOException("it is neither DDL nor Arrow's JSON form of a schema: " + e.getMessage(), e);
        }
    }

    /** PowerShell saves a command's output as UTF-16. */
    private static String textOf(Path file) throws IOException {
        try (InputStream text = BOMInputStream.builder()
                .setInputStream(Split.openUtf8(Input.of(file), Options.defaults()))
                .get()) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
