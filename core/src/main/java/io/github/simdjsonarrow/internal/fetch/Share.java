package io.github.simdjsonarrow.internal.fetch;

/**
 * One task's part of the bytes and requests that a JVM may have under way. The tasks that hold any divide the budget
 * equally. None ever waits for it, since a task may always take the one range that it needs next.
 */
final class Share {
    /** Half of the smallest pool of connections that s3a has by default. */
    private static final int MOST_REQUESTS = 48;

    private static final int BYTES_FOR_A_REQUEST = 2 << 20;

    private static final Object LOCK = new Object();
    private static long allBytes;
    private static int allRequests;
    private static int holders;

    private final int budget;
    private final int requestBudget;
    private long bytes;
    private int requests;

    Share(int budget) {
        this.budget = budget;
        this.requestBudget = Math.max(2, Math.min(MOST_REQUESTS, budget / BYTES_FOR_A_REQUEST));
    }

    /** The bytes that all tasks hold. */
    static long heldByAll() {
        synchronized (LOCK) {
            return allBytes;
        }
    }

    long held() {
        synchronized (LOCK) {
            return bytes;
        }
    }

    int mostBytes() {
        return budget / tasks();
    }

    int mostRequests() {
        return Math.max(1, requestBudget / tasks());
    }

    /** Takes a request and its bytes, if the budget has them and the task then holds no more than a window. */
    boolean tryTake(int more, long window) {
        synchronized (LOCK) {
            boolean fits = bytes + more <= window
                    && allBytes + more <= budget
                    && requests < mostRequests()
                    && allRequests < requestBudget;
            if (fits) {
                take(more);
            }
            return fits;
        }
    }

    void take(int more) {
        synchronized (LOCK) {
            holders += bytes == 0 ? 1 : 0;
            bytes += more;
            allBytes += more;
            requests++;
            allRequests++;
        }
    }

    void endRequest() {
        synchronized (LOCK) {
            requests--;
            allRequests--;
        }
    }

    void release(int fewer) {
        synchronized (LOCK) {
            bytes -= fewer;
            allBytes -= fewer;
            holders -= bytes == 0 ? 1 : 0;
        }
    }

    private int tasks() {
        synchronized (LOCK) {
            return bytes == 0 ? holders + 1 : holders;
        }
    }
}
