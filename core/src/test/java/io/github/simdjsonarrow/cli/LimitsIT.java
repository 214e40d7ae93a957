package io.github.simdjsonarrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.simdjsonarrow.testing.Limit;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The limits, and a machine that fails, through the jar that ships, with a small heap and stack. */
class LimitsIT {
    private static final String SMALL = "FLAGS='-Xmx256m -Xss1m -XX:TieredStopAtLevel=1'\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "INFERRED_.*")
    void eachLimitHoldsOnBothSides(Limit limit) throws Exception {
        limit.writeWithin(folder);
        limit.writeBeyond(folder);
        StringBuilder command = new StringBuilder("simdjson-arrow to-arrow");
        for (String setting : limit.settings()) {
            command.append(" --").append(setting.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT));
        }
        command.append(limit.ddl() == null ? "" : " --schema '" + limit.ddl() + "'");

        Shell.Result result = new Shell(folder)
                .run(SMALL + command + " within - | simdjson-arrow to-json - - | wc -l\n" + command + " beyond out");
        assertThat(result.err()).hasLineCount(1).containsPattern(limit.message());
        assertThat(result.out()).isEqualToIgnoringWhitespace("1");
        assertThat(result.exit()).isOne();
        assertThat(folder.toFile().list()).containsOnly("within", "beyond");
    }

    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @CsvSource(delimiter = '#', commentCharacter = '~', quoteCharacter = '"', textBlock = """
            simdjson-arrow to-arrow rows /dev/full                                   # No space left on device
            simdjson-arrow to-arrow rows - 2> /dev/null | simdjson-arrow to-json - - > /dev/full || exit 1 # No space left on device
            ulimit -f 100; simdjson-arrow to-arrow rows work/out                     # File too large
            ulimit -f 100; simdjson-arrow to-arrow - work/out < rows                 # temporary file in work (java.io.tmpdir): File too large
            (gzip < rows; echo more) > rows.gz; simdjson-arrow to-arrow rows.gz work/out # rows.gz: the gzip data is damaged
            simdjson-arrow validate work                                             # work
            echo '{' >> rows; simdjson-arrow to-arrow --schema 'id int' rows - 2> /dev/null | simdjson-arrow to-json - work/out # cut short
            """)
    void aFaultIsOneLineAndLeavesNoFile(String script, String message) throws Exception {
        Shell shell = new Shell(folder);
        shell.write("rows", "{\"id\":1}\n".repeat(200_000));
        Shell.Result result =
                shell.run(SMALL + "export LC_ALL=C; mkdir work; FLAGS+=' -Djava.io.tmpdir=work'\n" + script);
        assertThat(result.err()).hasLineCount(1).contains(message);
        assertThat(result.exit()).isOne();
        assertThat(folder.resolve("work")).isEmptyDirectory();
    }
}
