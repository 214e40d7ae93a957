package io.github.simdjsonarrow.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MatrixTest {
    @Test
    void marksAMissAndGivesOurShareOfIt() {
        assertThat(Matrix.of(List.of(
                        result("spark/read/flat", "json", 8),
                        result("spark/read/flat", Contender.NO_JSON, 0.2),
                        result("spark/read/sparse", "json", 1.5),
                        result("spark/read/sparse", Contender.NO_JSON, 0.9),
                        Result.failure("spark/write/flat", "FAILED"))))
                .isEqualTo("""
                        | spark | read | write |
                        |---|--:|--:|
                        | flat | 8.00 | FAILED |
                        | sparse | **1.50** (10%) |  |
                        """);
    }

    private static Result result(String cell, String peer, double ratio) {
        return new Result(cell, 1, 1, peer, ratio, Target.goal(4), "", false);
    }
}
