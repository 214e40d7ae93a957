package io.github.simdjsonarrow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.arrow.Ndjson;
import io.github.simdjsonarrow.cli.Shell.Result;
import io.github.simdjsonarrow.testing.Profiles;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineIT {
    private static final String GOOD = "{\"id\":1,\"name\":\"é\"}\n{\"id\":2,\"name\":null}\n";

    private Shell shell;

    @BeforeEach
    void writeSamples(@TempDir Path folder) throws IOException {
        shell = new Shell(folder);
        shell.write("good", GOOD);
        shell.write("bad", GOOD + "{\"id\":3,\u001b\n");
    }

    @Test
    void helpListsEveryOption() throws Exception {
        String help = shell.output("simdjson-arrow to-arrow --help; simdjson-arrow to-json --help");
        assertThat(help).doesNotContain("${").contains("--schema");
        Options.all().forEach(option -> assertThat(help).contains(Profiles.COMMAND_LINE.spell(option)));
    }

    @Test
    void theLauncherStartsFromItsCacheAndPrintsNoWarning() throws Exception {
        String result = shell.output("""
                ln -s "$(dirname "$JAR")/simdjson-arrow" linked
                JAVA_OPTS='-Xmx64m -Xlog:class+load:file=classes' ./linked to-arrow good - 2> warnings | ./linked to-json - -
                cat warnings
                rm linked
                grep -o 'simdjsonarrow.cli.Main source: .*' classes
                """);
        assertThat(result).isEqualTo(GOOD + "simdjsonarrow.cli.Main source: shared objects file\n");
    }

    @Test
    void theLauncherGoesOnWithoutACacheThatDoesNotFit() throws Exception {
        String result = shell.output("""
                mkdir 'my tools'
                cp "$JAR" "$(dirname "$JAR")/simdjson-arrow" 'my tools'
                echo 'from another JDK' > 'my tools/simdjson-arrow.aot'
                'my tools/simdjson-arrow' validate good
                """);
        assertThat(result).isEqualTo("good: 2 records\n");
    }

    @Test
    void oneSchemaCoversAllTheFiles() throws Exception {
        shell.write("@${user.home}", "{\"id\":0.5,\"at\":{\"x\":true}}");
        Result result = shell.run("simdjson-arrow schema --explain --sort-fields - '@${user.home}' < good");
        assertThat(Schema.fromJSON(result.out()))
                .isEqualTo(Ndjson.schema("at struct<x: boolean>, id double, name string"));
        assertThat(result.err()).startsWith("/at: a record");
    }

    @Test
    void aFlinkTableCarriesWhatReadingNeeds() throws Exception {
        shell.write("it's.json", "{\"_corrupt_record\":\"data\"}");
        assertThat(shell.output(
                        "simdjson-arrow schema --dialect flink --threads 1 --sort-fields --multi-line true it*"))
                .contains(
                        "/it''s.json'", "'multi-line' = 'true'", "'column-name-of-corrupt-record' = '_corrupt_record_'")
                .doesNotContain("threads", "sort-fields");
    }

    @Test
    void validateGoesOnToTheNextFile() throws Exception {
        Result result = shell.run("simdjson-arrow validate --wrap-root record bad good");
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).isEqualTo("good: 2 records\n");
        assertThat(result.err())
                .hasLineCount(1)
                .contains("file bad, line 3, offset")
                .doesNotContain("\u001b");
    }

    @Test
    void gzipGoesBySuffixAndFilesHaveNormalPermissions() throws Exception {
        assertThat(shell.output("""
                        gzip good
                        touch old.gz && chmod 640 old.gz
                        simdjson-arrow to-arrow good.gz new.arrow.gz
                        simdjson-arrow to-json new.arrow.gz old.gz
                        gunzip < old.gz
                        ls -l new.arrow.gz old.gz | cut -c 1-10""")).isEqualTo(GOOD + "-rw-r--r--\n-rw-r-----\n");
    }

    @ParameterizedTest
    @CsvSource({"zst, Zstandard", "bz2, bzip2", "xz, xz", "deflate, deflate"})
    void otherCodecsAreWrittenAndReadWholeOrRefused(String suffix, String format) throws Exception {
        Result result = shell.run("""
                simdjson-arrow to-arrow good rows.arrows.$S
                simdjson-arrow to-json rows.arrows.$S one.$S
                cat one.$S one.$S > two.$S
                head -c $(($(wc -c < two.$S) - 12)) two.$S > cut.$S
                simdjson-arrow validate --mode permissive two.$S cut.$S""".replace("$S", suffix));
        String error = "simdjson-arrow: cannot read cut.%s: the %s data is cut short\n".formatted(suffix, format);
        assertThat(result).isEqualTo(new Result(1, "two." + suffix + ": 4 records\n", error));
    }

    @Test
    void theChecksumAfterACompressedArrowStreamIsVerified() throws Exception {
        Result result = shell.run("""
                simdjson-arrow to-arrow good - | gzip > whole.gz
                head -c $(($(wc -c < whole.gz) - 2)) whole.gz > cut.gz
                simdjson-arrow to-json cut.gz out""");
        assertThat(result.err()).contains("cut.gz: the gzip data is cut short");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '~', textBlock = """
            cp good a.json; cp bad kept.json            # to-arrow *.json      # kept.json # would replace a JSON file
            touch kept.json                             # to-arrow good kept.json # kept.json # would replace a JSON file
            (echo heading; cat good) | gzip > kept.gz   # to-arrow good kept.gz # kept.gz  # would replace a JSON file
            cp good kept.gz                             # to-arrow good kept.gz # kept.gz  # would replace a JSON file
            ln -s good link                             # to-arrow link ./good # good      # same file as the input
            ln good link                                # to-arrow good link   # link      # same file as the input
            true                                        # to-arrow - good < good # good    # same file as the input
            true                                        # to-arrow good - >> good # good   # same file as the input
            mkdir in; echo old > in/out                 # to-arrow good in -o in/out # in/out # same file as the input
            printf ARROW1 > a; ln -s a link             # to-json a link       # a         # same file as the input
            printf ARROW1 | tee a.arrow > b.arrow       # to-json *.arrow      # b.arrow   # would replace an Arrow file
            """)
    void anInputOrItsLikeIsNeverReplaced(String setUp, String command, String kept, String message) throws Exception {
        Result result = shell.run("%s; cp %s before; simdjson-arrow %s".formatted(setUp, kept, command));
        assertThat(result.err()).hasLineCount(1).contains(message);
        assertThat(result.exit()).isOne();
        assertThat(shell.folder().resolve(kept))
                .hasSameBinaryContentAs(shell.folder().resolve("before"));
    }

    @Test
    void foldersGlobsAndStandardInputGoIntoOneOutputUnderAPrintedSchema() throws Exception {
        assertThat(shell.output("""
                mkdir -p in/day=1 && gzip < good > in/day=1/part && cp bad in/_SUCCESS
                simdjson-arrow schema in | iconv -t UTF-16 > schema.txt
                gzip < good | simdjson-arrow to-arrow --schema @schema.txt in 'go*' - -o all.arrow
                simdjson-arrow to-json all.arrow '*.arrow' -o - --compression gzip | gunzip""")).isEqualTo(GOOD.repeat(6));
    }

    @Test
    void validateListsEveryBadLineOfAFileOrAPipe() throws Exception {
        shell.write("lines", "heading\r\n\r\n" + "{\"id\":1}\r\n".repeat(5000) + "{\"id\":true}\r{}\n{\"id\"");
        Result result =
                shell.run("gzip < lines | simdjson-arrow validate --list --schema 'id int' --block-size 1k lines -");
        assertThat(result.exit()).isOne();
        assertThat(result.out().lines().map(line -> line.replaceFirst("(\\d): .*", "$1")))
                .containsExactly(
                        "lines:1",
                        "lines:5003",
                        "lines:5005",
                        "lines: 5004 records",
                        "standard input:1",
                        "standard input:5003",
                        "standard input:5005",
                        "standard input: 5004 records");
        assertThat(result.out()).contains("(field /id)");
    }

    @Test
    void aSlowPipesRowsComeOutWhileItIsOpen() throws Exception {
        assertThat(shell.output("""
                touch out
                (cat good; timeout 60 sh -c 'until grep -q null out; do sleep 0.05; done') |
                  simdjson-arrow to-arrow --schema 'id int, name string' - - | simdjson-arrow to-json - - > out
                cat out""")).isEqualTo(GOOD);
    }

    @Test
    void anEarlierOutputIsReplaced() throws Exception {
        assertThat(shell.output("""
                echo old > out
                simdjson-arrow to-arrow good out
                simdjson-arrow to-arrow good out
                simdjson-arrow to-json out bad
                cat bad""")).isEqualTo(GOOD);
    }

    @Test
    void countsGoToStandardError() throws Exception {
        assertThat(shell.run("""
                        simdjson-arrow to-arrow --schema 'id int' --mode dropmalformed --rescued-data-column rest bad - |
                          simdjson-arrow to-json - - | wc -l | tr -d ' '""")).isEqualTo(new Result(0, "2\n", "bad: 1 bad, 1 dropped, 2 rescued\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '~', quoteCharacter = '"', textBlock = """
            simdjson-arrow to-arrow --schema 'id int' bad out            # 1 # row 2
            simdjson-arrow validate --schema 'name int' good             # 1 # field /name
            simdjson-arrow to-arrow good nowhere/out                     # 1 # nowhere/out: no such file
            gzip < good | head -c 30 > cut.gz; simdjson-arrow schema cut.gz # 1 # cut.gz: the gzip data is cut short
            simdjson-arrow to-json good out                              # 1 # good: not an Arrow IPC file
            echo ARROW1 | simdjson-arrow to-json - out                   # 1 # the Arrow data is damaged
            simdjson-arrow to-arrow good out.parquet                     # 1 # its name promises .parquet
            simdjson-arrow to-arrow good bad out                         # 2 # name the output with -o
            simdjson-arrow to-arrow --mode sloppy good out               # 2 # option --mode takes one of
            simdjson-arrow to-arrow --schema 'id integr' good out        # 2 # integr
            simdjson-arrow to-json --sort-fields good out                # 2 # Unknown option
            """)
    void aFailureIsOneLineAndLeavesNoFile(String script, int exit, String message) throws Exception {
        Result result = shell.run(script);
        assertThat(result.err()).hasLineCount(1).startsWith("simdjson-arrow: ").contains(message);
        assertThat(result.exit()).isEqualTo(exit);
        assertThat(shell.folder().toFile().list()).isSubsetOf("good", "bad", "cut.gz");
    }

    @Test
    void aClosedPipeEndsQuietly() throws Exception {
        assertThat(shell.run("""
                        yes '{"id":1}' | simdjson-arrow to-arrow --schema 'id int' - - | simdjson-arrow to-json - - | head -1""")).isEqualTo(new Result(141, "{\"id\":1}\n", ""));
    }

    @Test
    void beingStoppedLeavesNoTemporaryFile() throws Exception {
        assertThat(shell.output("""
                        mkdir work && mkfifo pipe && exec 3<> pipe
                        "$JAVA" -Djava.io.tmpdir=work -jar "$JAR" to-arrow - work/out < pipe &
                        until ls work | grep -q spool; do sleep 0.05; done
                        sleep 0.2
                        kill $! && wait $! || ls -A work""")).isEmpty();
    }

    @Test
    void aStreamLargerThanMemoryPassesThrough() throws Exception {
        assertThat(shell.output("""
                        FLAGS='-Xmx48m -XX:MaxDirectMemorySize=16m'
                        head -n 2000000 < <(yes '{"id":1,"text":"%s"}' 2> /dev/null) |
                          simdjson-arrow to-arrow --threads 2 - - | simdjson-arrow to-json --threads 2 - - | wc -l""".formatted("x".repeat(100)))).isEqualToIgnoringWhitespace("2000000");
    }

    @Test
    void theDeepestJsonIsInferredButRefusedInArrow() throws Exception {
        shell.write("deep", "{\"a\":".repeat(1024) + "1" + "}".repeat(1024));
        assertThat(shell.output(
                        "simdjson-arrow validate deep --schema \"$(simdjson-arrow schema --dialect spark deep)\""))
                .isEqualTo("deep: 1 record\n");
        assertThat(shell.run("simdjson-arrow to-arrow deep out").err())
                .hasLineCount(1)
                .contains("nesting limit of 400 levels in Arrow");
    }

    @Test
    void aTerminalShowsProgress() throws Exception {
        assumeTrue(shell.run("script -qec true /dev/null").exit() == 0, "needs script from util-linux");
        assertThat(shell.output("""
                        env -u NO_COLOR TERM=xterm script -qec '"$JAVA" -jar "$JAR" validate good' /dev/null""")).containsSubsequence("read 0 MiB (100%)", "\r\033[K", "good: 2 records");
    }
}
