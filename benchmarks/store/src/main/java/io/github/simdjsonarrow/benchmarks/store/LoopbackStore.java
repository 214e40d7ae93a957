package io.github.simdjsonarrow.benchmarks.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * A read-only S3 on loopback, in which every bucket shows one folder. Each request waits before its first byte, and then
 * flows at a fixed rate. The kernel sends the bytes, so that the store takes little time from its client.
 */
public final class LoopbackStore implements Closeable {
    /** What AWS gives as usual for S3. */
    public static final Duration LATENCY = Duration.ofMillis(30);

    private static final String HOST = "127.0.0.1";
    private static final double BYTES_A_NANOSECOND = 0.09;
    private static final int PIECE_BYTES = 256 << 10;
    /** How much of a delay that was not the store's own it may make up for. */
    private static final long CATCH_UP_NANOS = 5_000_000;

    private static final int BACKLOG = 512;
    private static final DateTimeFormatter HTTP_TIME = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);

    /** Is shown each read before the store looks at the object, which it may therefore change. */
    public interface Saboteur {
        Fault before(Request read) throws IOException;
    }

    private final Bucket bucket;
    private final Duration latency;
    private final ServerSocketChannel server;
    private final Set<SocketChannel> clients = ConcurrentHashMap.newKeySet();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final AtomicLong bytesSent = new AtomicLong();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger mostRunning = new AtomicInteger();
    private volatile Saboteur saboteur = read -> Fault.NONE;

    public LoopbackStore(Path folder, Duration latency) throws IOException {
        this.bucket = new Bucket(folder.toAbsolutePath().normalize());
        this.latency = latency;
        this.server =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getAllByName(HOST)[0], 0), BACKLOG);
        inBackground(this::accept);
    }

    public int port() {
        return server.socket().getLocalPort();
    }

    /** Hadoop's settings for s3a. They name all that it would otherwise look for on the network. */
    public Map<String, String> s3aSettings() {
        return Map.of(
                "fs.s3a.endpoint", "http://" + HOST + ":" + port(),
                "fs.s3a.endpoint.region", "us-east-1",
                "fs.s3a.path.style.access", "true",
                "fs.s3a.connection.ssl.enabled", "false",
                "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                "fs.s3a.access.key", "dummy",
                "fs.s3a.secret.key", "dummy");
    }

    public void sabotage(Saboteur next) {
        saboteur = next;
    }

    /** Forgets the requests so far, and the saboteur. */
    public void reset() {
        sabotage(read -> Fault.NONE);
        requests.clear();
        bytesSent.set(0);
        mostRunning.set(0);
    }

    /** The requests for objects, as opposed to listings. */
    public List<Request> requests() {
        return List.copyOf(requests);
    }

    public long bytesSent() {
        return bytesSent.get();
    }

    /** The requests that have not been answered in full. */
    public int running() {
        return running.get();
    }

    public int mostRunning() {
        return mostRunning.get();
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (SocketChannel client : clients) {
            client.close();
        }
    }

    private void accept() {
        try {
            while (true) {
                SocketChannel client = server.accept().setOption(StandardSocketOptions.TCP_NODELAY, true);
                clients.add(client);
                inBackground(() -> serve(client));
            }
        } catch (IOException closed) {
            // The store has ended.
        }
    }

    private void serve(SocketChannel client) {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(Channels.newInputStream(client), ISO_8859_1))) {
            for (Request request = Request.read(lines); request != null; request = Request.read(lines)) {
                mostRunning.accumulateAndGet(running.incrementAndGet(), Math::max);
                try {
                    answer(request, client);
                } finally {
                    running.decrementAndGet();
                }
            }
        } catch (IOException hungUp) {
            // That is how a client gives up the rest of a reply.
        } finally {
            clients.remove(client);
        }
    }

    private void answer(Request request, SocketChannel client) throws IOException {
        long due = System.nanoTime() + latency.toNanos();
        if (request.key().isEmpty()) {
            byte[] page = request.method().equals("GET")
                    ? bucket.list(request.fields()).getBytes(UTF_8)
                    : new byte[0];
            begin(client, due, 200, page.length, "");
            client.write(ByteBuffer.wrap(page));
            return;
        }
        requests.add(request);
        Fault fault = request.isRead() ? saboteur.before(request) : Fault.NONE;
        if (fault == Fault.ERROR || !Files.isRegularFile(bucket.file(request.key()))) {
            begin(client, due, fault == Fault.ERROR ? 500 : 404, 0, "");
            return;
        }
        // Opened before it is described, so that a new object never passes under the old one's etag.
        try (FileChannel file = FileChannel.open(bucket.file(request.key()))) {
            answerWith(file, bucket.describe(request.key()), request, fault, client, due);
        }
    }

    private void answerWith(
            FileChannel file, Bucket.Description object, Request request, Fault fault, SocketChannel client, long due)
            throws IOException {
        String wantedEtag = request.fields().getOrDefault("if-match", object.etag());
        boolean isRange = request.fields().containsKey("range");
        long start = request.start();
        long end = Math.min(object.size(), request.last() + 1);
        long half = start + (end - start + 1) / 2;
        if (!wantedEtag.replace("\"", "").equals(object.etag().replace("\"", ""))) {
            begin(client, due, 412, 0, "");
        } else if (isRange && start >= end) {
            begin(client, due, 416, 0, "");
        } else {
            end = fault == Fault.SHORT ? half : end;
            String headers = "ETag: %s\r\nLast-Modified: %s\r\n"
                            .formatted(object.etag(), HTTP_TIME.format(object.modified()))
                    + (isRange ? "Content-Range: bytes " + start + "-" + (end - 1) + "/" + object.size() + "\r\n" : "");
            begin(client, due, isRange ? 206 : 200, end - start, headers);
            if (request.isRead()) {
                send(file, start, fault == Fault.NONE ? end : half, client);
            }
            if (fault == Fault.STALL) {
                client.read(ByteBuffer.allocate(1));
            }
            if (fault == Fault.STALL || fault == Fault.HANG_UP) {
                client.close();
            }
        }
    }

    private static void begin(SocketChannel client, long due, int status, long length, String headers)
            throws IOException {
        waitUntil(due);
        String head = "HTTP/1.1 " + status + " S3\r\nContent-Length: " + length + "\r\n" + headers + "\r\n";
        client.write(ISO_8859_1.encode(head));
    }

    private void send(FileChannel file, long start, long end, SocketChannel client) throws IOException {
        long due = System.nanoTime();
        for (long position = start; position < end; ) {
            long pieceEnd = Math.min(position + PIECE_BYTES, end);
            due = Math.max(due, System.nanoTime() - CATCH_UP_NANOS)
                    + (long) ((pieceEnd - position) / BYTES_A_NANOSECOND);
            waitUntil(due);
            bytesSent.addAndGet(pieceEnd - position);
            while (position < pieceEnd) {
                if (position >= file.size()) {
                    throw new IOException("the file was cut short");
                }
                position += file.transferTo(position, pieceEnd - position, client);
            }
        }
    }

    private static void waitUntil(long due) {
        while (due - System.nanoTime() > 0) {
            LockSupport.parkNanos(due - System.nanoTime());
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "loopback-store");
        thread.setDaemon(true);
        thread.start();
    }
}
