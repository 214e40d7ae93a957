package io.github.simdjsonarrow.cli;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Option.Use;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.arrow.internal.ArrowTypes;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.ddl.SparkDdl;
import io.github.simdjsonarrow.internal.infer.GrownSchema;
import io.github.simdjsonarrow.internal.infer.InferredSchema;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "schema", description = "Infers one schema for the files, and prints it.")
final class SchemaCommand extends Subcommand {
    enum Notation {
        ARROW,
        SPARK,
        FLINK
    }

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "NDJSON: a file, a folder, a glob, or - for standard input.")
    List<String> files = new ArrayList<>();

    @Option(
            names = "--dialect",
            paramLabel = "arrow|spark|flink",
            description = "Arrow's JSON form (the default), a column list for Spark, or a CREATE TABLE for Flink.")
    Notation dialect = Notation.ARROW;

    @Option(names = "--explain", description = "Says on standard error why each object is a map or a record.")
    boolean explain;

    @Option(
            names = "--from",
            paramLabel = "FILE",
            description =
                    "A schema to start from, which Spark has stored or 'schema' has printed. Fields are only appended, and standard error names them.")
    @Nullable
    Path from;

    SchemaCommand(Terminal terminal) {
        super(terminal, Use.INFER, Use.READ);
    }

    @Override
    int run(Options options) throws IOException {
        List<Input> inputs = List.copyOf(Source.of(files, terminal));
        if (from == null) {
            InferredSchema inferred = Engine.infer(inputs, options);
            print(inferred.schema(), inferred.explanation(), options);
        } else {
            GrownSchema grown = Engine.grow(start(from), inputs, options);
            print(grown.schema(), grown.explanation(), options);
            grown.added().forEach(path -> terminal.note("added " + Printable.of(path)));
        }
        return ExitCode.OK;
    }

    private static Type.Struct start(Path file) {
        try {
            return SchemaOption.inFile(file);
        } catch (IOException | IllegalArgumentException | NdjsonException e) {
            throw new Misuse("Invalid value for option '--from': " + Failures.describe(e));
        }
    }

    private void print(Type.Struct schema, List<String> explanation, Options options) throws IOException {
        terminal.result(
                switch (dialect) {
                    case ARROW -> ArrowTypes.toArrow(schema).toJson();
                    case SPARK -> SparkDdl.of(schema);
                    case FLINK -> new FlinkTable(files, terminal).statement(schema, given(), options);
                });
        if (explain) {
            explanation.forEach(terminal::note);
        }
    }
}
