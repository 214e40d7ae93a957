package io.github.simdjsonarrow.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.testing.Mutator;
import java.io.IOException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

/** The fuzzer's checks with no guidance, which is quick enough to run after each change to the engine. */
class SeedsTest {
    @Test
    void seedsAndTheirMutationsPassEveryCheck() {
        Mutator mutator = new Mutator(1);
        for (int seed = 0; seed < Integer.getInteger("fuzz.seeds", 1500); seed++) {
            byte[] input = Seeds.input(seed);
            check(input);
            check(mutator.mutate(input));
        }
    }

    private static void check(byte[] input) {
        try {
            ReaderFuzzer.fuzzerTestOneInput(input);
        } catch (IOException | RuntimeException | AssertionError e) {
            String header = HexFormat.of().formatHex(input, 0, ReaderFuzzer.HEADER);
            String json = new String(input, ReaderFuzzer.HEADER, input.length - ReaderFuzzer.HEADER, UTF_8);
            throw new AssertionError("with the header " + header + " on " + json, e);
        }
    }
}
