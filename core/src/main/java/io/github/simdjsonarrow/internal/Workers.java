package io.github.simdjsonarrow.internal;

import java.io.InterruptedIOException;
import java.lang.reflect.Method;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;

/** The engine's own threads. */
public final class Workers {
    /** Before this release, a virtual thread that waits inside {@code synchronized} holds up the others. */
    private static final int JDK_FOR_VIRTUAL_THREADS = 24;

    private static final ThreadFactory FOR_REQUESTS = threadsForRequests();

    private Workers() {}

    /** A pool that starts no thread before it has a task, and never keeps the JVM alive. */
    public static ExecutorService pool(int threads, String job) {
        return Executors.newFixedThreadPool(threads, task -> named(new Thread(task), job));
    }

    /** An unstarted thread for one request. It is virtual if it can be, since an interrupt then ends a wait on a socket. */
    public static Thread forRequest(String job, Runnable request) {
        return named(FOR_REQUESTS.newThread(request), job);
    }

    /** Ends a long piece of work if its thread has been interrupted, and leaves the thread so marked. */
    public static void stopIfInterrupted(String activity) throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("interrupted while " + activity);
        }
    }

    /** Waits for a task, and throws what it threw. */
    public static <T> T join(CompletableFuture<T> task) {
        try {
            return task.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static Thread named(Thread thread, String job) {
        thread.setName("simdjson-arrow-" + job);
        thread.setDaemon(true);
        return thread;
    }

    private static ThreadFactory threadsForRequests() {
        if (Runtime.version().feature() < JDK_FOR_VIRTUAL_THREADS) {
            return Thread::new;
        }
        try {
            Method ofVirtual = Thread.class.getMethod("ofVirtual");
            return (ThreadFactory)
                    ofVirtual.getReturnType().getMethod("factory").invoke(ofVirtual.invoke(null));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JDK has no virtual threads", e);
        }
    }
}
