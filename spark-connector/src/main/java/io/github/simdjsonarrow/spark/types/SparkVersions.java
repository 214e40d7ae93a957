package io.github.simdjsonarrow.spark.types;

import io.github.simdjsonarrow.spark.io.Failures;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/** Reaches, by reflection, the classes that have moved or gained parameters between the versions that one jar serves. */
public final class SparkVersions {
    private static final String STREAMING = "org.apache.spark.sql.execution.streaming.";

    private SparkVersions() {}

    /** A use of reflection. */
    public interface Call<T> {
        T make() throws ReflectiveOperationException;
    }

    /** A class of the streaming package, which Spark 4.1 has divided into parts. */
    public static Class<?> streamingClass(String part, String name) {
        return call(() -> {
            try {
                return Class.forName(STREAMING + part + "." + name);
            } catch (ClassNotFoundException e) {
                return Class.forName(STREAMING + name);
            }
        });
    }

    /** Calls a class's one constructor. In a case class, the parameters after those given take their defaults. */
    public static <T> T construct(Class<T> type, Object... given) {
        Constructor<?> constructor = type.getConstructors()[0];
        Object[] arguments = Arrays.copyOf(given, constructor.getParameterCount());
        return call(() -> {
            for (int index = given.length; index < arguments.length; index++) {
                arguments[index] =
                        type.getMethod("apply$default$" + (index + 1)).invoke(null);
            }
            return type.cast(constructor.newInstance(arguments));
        });
    }

    /** What the called code throws is thrown as it is. */
    public static <T> T call(Call<T> call) {
        try {
            return call.make();
        } catch (ReflectiveOperationException e) {
            if (e instanceof InvocationTargetException && e.getCause() instanceof Exception thrown) {
                throw Failures.unchecked(thrown);
            }
            throw new IllegalStateException("simdjson-arrow does not know this version of Spark", e);
        }
    }
}
