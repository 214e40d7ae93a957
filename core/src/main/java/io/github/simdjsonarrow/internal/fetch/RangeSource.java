package io.github.simdjsonarrow.internal.fetch;

import io.github.simdjsonarrow.Input;
import java.io.Closeable;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An object in a store, as a host's file system gives it. As an input it is that file system's ordinary stream. The
 * other methods are called on many threads at once, and may still be running when it is closed.
 */
public interface RangeSource extends Input, Closeable {
    /** What a listing says about an object's content. The time is in milliseconds. */
    record Version(long length, long modified) {
        /** Some stores give the time to the second for one object, and to the millisecond in a listing. */
        public boolean matches(Version other) {
            return length == other.length && Math.abs(modified - other.modified) < 1000;
        }
    }

    /** Whether the files of a scheme are objects, for which every request is slow and many at once are not. */
    static boolean isObjectStore(@Nullable String scheme) {
        return scheme != null
                && (allowsAppends(scheme)
                        || Set.of("s3", "s3a", "s3n", "s3p", "oss", "cos", "cosn", "obs", "oci")
                                .contains(scheme));
    }

    /** Whether an object of a scheme may grow and keep the bytes that it had. */
    static boolean allowsAppends(String scheme) {
        return Set.of("abfs", "abfss", "wasb", "wasbs", "adl", "gs").contains(scheme);
    }

    String scheme();

    Version listed();

    @Override
    default long length() {
        return listed().length();
    }

    /** Asks the store. */
    Version current() throws IOException;

    /** Whether reading a range fetches little more than that. If not, only small files are fetched ahead. */
    boolean servesRanges();

    /** Whether reading any of it fetches all of it. */
    default boolean isFetchedWhole() {
        return false;
    }

    /** Reads with one request, and returns the number of bytes, which is less than was wanted if the reply ends first. */
    int read(long position, byte[] into, int from, int length) throws IOException;

    /** Whether reads fail rather than give another version than the listed one. */
    boolean isPinned();
}
