package io.github.simdjsonarrow.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.FileSystemException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The content of a file or stream, which is how every interface reads one. It is decompressed as its first bytes show,
 * it must be as long as it was listed, and its I/O errors name it.
 */
public final class FileInput implements Input {
    /** Content that is no binary file, and its charset. */
    public record Text(InputStream bytes, Charset charset) {}

    private final Input stored;
    private final @Nullable Codec ofHost;
    // What the last look at the start found, so that asking again costs no request.
    private volatile @Nullable Codec codec;
    private volatile boolean opened;
    private volatile @Nullable Charset charset;
    private @Nullable Pipe pipe;
    private UnaryOperator<InputStream> tap = UnaryOperator.identity();

    /** Takes the file's bytes as they are stored, with the length that was listed. */
    public FileInput(Input stored) {
        this(stored, null);
    }

    /** Also takes the codec that the host has for this file, if it has one. */
    public FileInput(Input stored, @Nullable Codec ofHost) {
        this.stored = stored;
        this.ofHost = ofHost;
        this.codec = Codec.choose(stored.name(), ofHost);
    }

    /** The content of any input, which may be that already. */
    public static FileInput of(Input input) {
        return input instanceof FileInput file ? file : new FileInput(input);
    }

    public Input stored() {
        return stored;
    }

    @Override
    public String name() {
        return stored.name();
    }

    /** It looks at the start, unless that has been done. */
    @Override
    public long length() throws IOException {
        long length = stored.length();
        if (length != SEQUENTIAL && !opened) {
            open(0).close();
        }
        return codec == null ? length : SEQUENTIAL;
    }

    @Override
    public boolean isRepeatable() {
        return stored.isRepeatable();
    }

    @Override
    public InputStream open(long offset) throws IOException {
        return offset == 0 ? openContent(Options.defaults()) : openStored(offset);
    }

    /** Opens the content, which is in the options' charset unless a byte order mark names another. */
    public Text openText(Options options) throws IOException {
        InputStream content = openContent(options);
        try {
            Head head = content instanceof Head plain ? plain : new Head(content);
            Charset found = head.markedCharset();
            if (found == null) {
                found = Charset.forName(options.get(Options.ENCODING));
                String binary = head.binaryFormat(found.equals(UTF_8));
                if (binary != null) {
                    String inside = codec == null ? "" : " inside " + codec.format();
                    throw new FileFailure(name(), "it holds " + binary + " data" + inside + ", not JSON text", null);
                }
            }
            charset = found;
            return new Text(head, found);
        } catch (IOException | RuntimeException e) {
            content.close();
            throw e;
        }
    }

    /** The charset in which the text was last opened. It looks at the start if it never was. */
    public Charset charset(Options options) throws IOException {
        Charset known = charset;
        if (known != null) {
            return known;
        }
        Text text = openText(options);
        text.bytes().close();
        return text.charset();
    }

    /** As its name says, or once it has been opened its content. */
    public boolean isCompressed() {
        return codec != null;
    }

    public boolean mayBeBzip2() {
        return codec == Compression.BZIP2;
    }

    /** Whether it has been opened and can be read only once, so that its bytes may be slow to come. */
    public boolean isPipe() {
        return pipe != null;
    }

    /** Waits for a pipe's next bytes or its end, and returns true if the deadline, in nanoseconds, comes first. */
    public boolean pausesPast(long deadline) throws IOException {
        return pipe != null && !pipe.await(deadline - System.nanoTime());
    }

    /** Has the UTF-8 text pass through a stream of the caller's on its way to the parser. */
    public void tap(UnaryOperator<InputStream> tap) {
        this.tap = tap;
    }

    public InputStream tapped(InputStream utf8) {
        return tap.apply(utf8);
    }

    /** The lines in a range of the stored bytes, if the file's name says that they may be a part of a compressed file. */
    public Optional<Bzip2Range> compressedRange(long start, long end) throws IOException {
        return mayBeBzip2() && (start > 0 || end < stored.length())
                ? Optional.of(new Bzip2Range(this, start, end))
                : Optional.empty();
    }

    /** Opens the bytes as they are stored. */
    public InputStream openStored(long offset) throws IOException {
        try {
            long listed = stored.length();
            InputStream bytes = stored.open(offset);
            if (listed == SEQUENTIAL && !stored.isRepeatable()) {
                pipe = new Pipe(bytes);
                bytes = pipe;
            }
            return new Checked(bytes, offset, listed, null);
        } catch (IOException | RuntimeException e) {
            throw named(e, null);
        }
    }

    InputStream decode(long offset, Codec format, IOUnaryOperator<InputStream> decoder) throws IOException {
        return decode(openStored(offset), format, decoder);
    }

    private InputStream decode(InputStream bytes, Codec format, IOUnaryOperator<InputStream> decoder)
            throws IOException {
        try {
            return new Checked(decoder.apply(bytes), 0, SEQUENTIAL, format);
        } catch (IOException | RuntimeException e) {
            bytes.close();
            throw named(e, format);
        }
    }

    private InputStream openContent(Options options) throws IOException {
        Head head = new Head(openStored(0));
        Codec found;
        try {
            found = ofHost == null ? detect(head) : ofHost;
        } catch (IOException | RuntimeException e) {
            head.close();
            throw e;
        }
        codec = found;
        opened = true;
        return found == null ? head : decode(head, found, bytes -> found.decompress(bytes, options));
    }

    /** Where there is no signature the name counts, so that a damaged start is reported as that. */
    private @Nullable Codec detect(Head head) throws IOException {
        Compression named = Compression.ofName(name()).orElse(null);
        Compression signed = Compression.ofSignature(head.compression());
        // Text can start with deflate's two bytes.
        if (signed != null && (signed != Compression.DEFLATE || signed == named)) {
            return signed;
        }
        return named == null || head.isPlainJson() ? null : named;
    }

    /** Leaves alone what callers know by its class: a file that cannot be opened, an interrupt, their own stream's failure. */
    private IOException named(Exception thrown, @Nullable Codec decoding) {
        if (name().isEmpty() && decoding == null && thrown instanceof RuntimeException callers) {
            throw callers;
        }
        Exception failure = thrown instanceof UncheckedIOException && thrown.getCause() instanceof IOException cause
                ? cause
                : thrown;
        if (failure instanceof IOException known
                && (known instanceof FileFailure
                        || (name().isEmpty() && decoding == null)
                        || known instanceof FileNotFoundException
                        || known instanceof FileSystemException
                        || Thread.currentThread().isInterrupted())) {
            return known;
        }
        String reason = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        if (decoding == null && !(failure instanceof EOFException)) {
            return new FileFailure.OfStorage(name(), reason, failure);
        }
        if (decoding != null) {
            String state = failure instanceof EOFException ? "cut short" : "damaged or not supported: " + reason;
            reason = "the " + decoding.format() + " data is " + state;
        }
        return new FileFailure(name(), reason, failure);
    }

    /** Once it has failed it goes on failing, so that what was read so far never passes for all of the file. */
    private final class Checked extends BulkStream {
        private final InputStream stream;
        private final long listed;
        private final @Nullable Codec decoding;
        private long position;
        private @Nullable IOException failure;

        Checked(InputStream stream, long position, long listed, @Nullable Codec decoding) {
            this.stream = stream;
            this.position = position;
            this.listed = listed;
            this.decoding = decoding;
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            if (failure != null) {
                throw failure;
            }
            try {
                int count = length == 0 ? 0 : stream.read(into, from, length);
                if (count < 0 && position < listed) {
                    throw new EOFException("it had %d bytes when it was listed, but is now shorter".formatted(listed));
                }
                position += Math.max(count, 0);
                return count;
            } catch (IOException | RuntimeException e) {
                failure = named(e, decoding);
                throw failure;
            }
        }

        @Override
        public void close() throws IOException {
            stream.close();
        }
    }
}
