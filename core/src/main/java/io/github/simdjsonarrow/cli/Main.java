package io.github.simdjsonarrow.cli;

import io.github.simdjsonarrow.internal.io.TemporaryFiles;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.Schema;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The entry point of the command line. */
@Command(
        name = Terminal.PROGRAM,
        description = "Converts between NDJSON and Apache Arrow.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpAutoWidth = true)
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Runtime.getRuntime().addShutdownHook(new Thread(TemporaryFiles::deleteAll));
        if (arguments.length > 0 && arguments[0].startsWith("to-")) {
            loadArrowAhead();
        }
        System.exit(commandLine(new Terminal()).execute(arguments));
    }

    /** Arrow's first schema sets up Jackson, which takes a third of a short run unless it overlaps with our own start. */
    private static void loadArrowAhead() {
        new Thread(() -> new Schema(List.of()), "load-arrow").start();
    }

    private static CommandLine commandLine(Terminal terminal) {
        CommandLine line = new CommandLine(new Main());
        String version = Main.class.getPackage().getImplementationVersion();
        line.getCommandSpec().version(Terminal.PROGRAM + " " + Objects.requireNonNullElse(version, "(unpackaged)"));
        for (Subcommand command : List.of(
                new SchemaCommand(terminal),
                new ValidateCommand(terminal),
                new ToArrowCommand(terminal),
                new ToJsonCommand(terminal))) {
            line.addSubcommand(command.toCommandLine());
        }
        return line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((failure, arguments) -> misuse(failure, terminal));
    }

    private static int misuse(ParameterException failure, Terminal terminal) {
        CommandSpec command = failure.getCommandLine().getCommandSpec();
        terminal.error(failure.getMessage() + "; see '" + command.qualifiedName() + " --help'");
        return command.exitCodeOnInvalidInput();
    }
}
