package io.github.simdjsonarrow.scan;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Calls the chosen {@link Kernels} where the compiler cannot inline them. Inlined, their loops use up the budget of the
 * hot loop that calls them now and then, whose own small methods then become calls.
 */
public final class OutOfLine {
    private static final int PLAIN_ASCII_END = 0;
    private static final int VALID_UTF8_END = 1;
    /** In an array, because the compiler sees through a handle only if it is a constant. */
    private static final MethodHandle[] KERNELS = {find("plainAsciiEnd"), find("validUtf8End")};

    private OutOfLine() {}

    public static int plainAsciiEnd(byte[] bytes, int from, int limit) {
        return call(PLAIN_ASCII_END, bytes, from, limit);
    }

    public static int validUtf8End(byte[] bytes, int from, int limit) {
        return call(VALID_UTF8_END, bytes, from, limit);
    }

    private static int call(int kernel, byte[] bytes, int from, int limit) {
        try {
            return (int) KERNELS[kernel].invokeExact(bytes, from, limit);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new LinkageError("a kernel threw a checked exception", e);
        }
    }

    private static MethodHandle find(String name) {
        try {
            return MethodHandles.lookup()
                    .bind(Kernels.CHOSEN, name, MethodType.methodType(int.class, byte[].class, int.class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot find the kernel " + name, e);
        }
    }
}
