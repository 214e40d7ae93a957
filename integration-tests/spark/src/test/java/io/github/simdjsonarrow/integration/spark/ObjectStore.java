package io.github.simdjsonarrow.integration.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.adobe.testing.s3mock.S3MockApplication;
import io.github.simdjsonarrow.integration.support.Loopback;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.web.embedded.tomcat.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.ConfigurableApplicationContext;

/** S3Mock on loopback, with one bucket and a log of the requests that it gets. */
final class ObjectStore implements AutoCloseable {
    private static final String BUCKET = "records";
    private static final Pattern LISTED_KEY = Pattern.compile("<Key>(.*?)</Key>");

    static final String ROOT = "s3a://" + BUCKET;

    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String endpoint;
    private final ConfigurableApplicationContext server;

    private record Request(String method, String path) {}

    /** S3Mock adds a second port to Spring's, which {@code server.address} does not reach. */
    private static final class LoopbackOnly implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
        @Override
        public void customize(TomcatServletWebServerFactory factory) {
            factory.getAdditionalTomcatConnectors()
                    .forEach(connector -> connector.setProperty("address", Loopback.HOST));
        }
    }

    ObjectStore(Path folder) throws IOException {
        int port = Loopback.freePort();
        endpoint = "http://" + Loopback.HOST + ":" + port;
        Filter logRequests = (request, response, chain) -> {
            HttpServletRequest http = (HttpServletRequest) request;
            requests.add(new Request(http.getMethod(), http.getRequestURI()));
            chain.doFilter(request, response);
        };
        server = new SpringApplicationBuilder(S3MockApplication.class)
                .initializers(context -> {
                    context.getBeanFactory().registerSingleton("loopbackOnly", new LoopbackOnly());
                    context.getBeanFactory().registerSingleton("logRequests", logRequests);
                })
                .run(
                        "--server.address=" + Loopback.HOST,
                        "--server.port=0",
                        "--com.adobe.testing.s3mock.http-port=" + port,
                        "--" + S3MockApplication.PROP_INITIAL_BUCKETS + "=" + BUCKET,
                        "--" + S3MockApplication.PROP_ROOT_DIRECTORY + "=" + folder,
                        "--spring.main.banner-mode=off",
                        // Each split hangs up on the rest of its file, which the server would log as an error.
                        "--logging.level.root=off");
    }

    /** Adds s3a to the application, and names all that the SDK would otherwise look for elsewhere. */
    void connect(Application application) {
        application.addS3a();
        Map.of(
                        "endpoint", endpoint,
                        "endpoint.region", "us-east-1",
                        "path.style.access", "true",
                        "connection.ssl.enabled", "false",
                        "aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                        "access.key", "dummy",
                        "secret.key", "dummy")
                .forEach((key, value) -> application.set("spark.hadoop.fs.s3a." + key, value));
    }

    void upload(Path file, String key) throws IOException, InterruptedException {
        send(
                request("/" + key)
                        .header("Content-Type", "application/octet-stream")
                        .PUT(BodyPublishers.ofFile(file)),
                BodyHandlers.discarding());
    }

    /** Copies the objects under a prefix to the same paths under a folder, and returns the prefix's folder. */
    Path download(String prefix, Path folder) throws IOException, InterruptedException {
        Matcher keys =
                LISTED_KEY.matcher(send(request("?list-type=2&prefix=" + prefix + "/"), BodyHandlers.ofString()));
        while (keys.find()) {
            String key = keys.group(1);
            if (!key.endsWith("/")) {
                Path file = folder.resolve(key);
                Files.createDirectories(file.getParent());
                send(request("/" + key), BodyHandlers.ofFile(file));
            }
        }
        return folder.resolve(prefix);
    }

    /** The method of each request for an object so far, its upload aside. */
    List<String> reads(String key) {
        return requests.stream()
                .filter(request -> request.path().equals("/" + BUCKET + "/" + key))
                .map(Request::method)
                .filter(method -> !method.equals("PUT"))
                .toList();
    }

    @Override
    public void close() {
        server.close();
    }

    private HttpRequest.Builder request(String afterBucket) {
        return HttpRequest.newBuilder(URI.create(endpoint + "/" + BUCKET + afterBucket));
    }

    private <T> T send(HttpRequest.Builder request, BodyHandler<T> body) throws IOException, InterruptedException {
        HttpResponse<T> response = client.send(request.build(), body);
        assertThat(response.statusCode()).as("%s", response).isEqualTo(200);
        return response.body();
    }
}
