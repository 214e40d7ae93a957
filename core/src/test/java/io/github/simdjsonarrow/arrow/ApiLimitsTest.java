package io.github.simdjsonarrow.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.testing.Limit;
import io.github.simdjsonarrow.testing.Reading;
import io.github.simdjsonarrow.testing.Route;
import io.github.simdjsonarrow.testing.SmallHeap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The limits through each route, in a JVM with a small heap and the stack that an executor has. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ApiLimitsTest {
    @Test
    void eachLimitHoldsOnBothSides(@TempDir Path folder) throws Exception {
        assertThat(SmallHeap.run(ApiLimitsTest.class, folder.toString()).lines())
                .containsAll(Stream.of(Limit.values()).map(Limit::name).toList());
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        for (Limit limit : Limit.values()) {
            Options options = Reading.options(limit.settings());
            Input within = Input.of(limit.writeWithin(folder));
            Input beyond = Input.of(limit.writeBeyond(folder));
            for (Route route : Route.values()) {
                assertThat(route.rows(within, limit.ddl(), options)).isOne();
                assertThatThrownBy(() -> route.rows(beyond, limit.ddl(), options), "%s, %s", limit, route)
                        .isInstanceOf(Exception.class)
                        .message()
                        .containsPattern(limit.message());
            }
            System.out.println(limit);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bigint", "decimal(38,2)", "timestamp", "duration(6)", "double"})
    void anExponentIsCheckedBeforeAnyArithmetic(String type) {
        String json = "{\"x\":1e999999999}\n{\"x\":1e" + "9".repeat(990) + "}\n";
        assertThat(Reading.of("x " + type, json, "mode=permissive", "coercion=lossless"))
                .hasToString("[null][null]");
    }
}
