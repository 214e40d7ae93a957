package io.github.simdjsonarrow.internal.frame;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.Options.MultiLine;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.Workers;
import io.github.simdjsonarrow.internal.fetch.FetchedSplit;
import io.github.simdjsonarrow.internal.io.Bzip2Range;
import io.github.simdjsonarrow.internal.io.FileInput;
import io.github.simdjsonarrow.internal.option.Profile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The lines of an input that start at an offset from {@code start} up to, but not including, {@code end}. If the input
 * cannot be split (it is sequential, multi-line or not UTF-8), the split at 0 holds all of it and the others nothing.
 */
public record Split(Input input, long start, long end) {
    /** A stream of the split's lines, the offset of its first byte, how it is framed, and its source if that is a pipe. */
    record Opened(
            InputStream stream,
            long offset,
            LineEnds lineEnds,
            @Nullable FileInput pipe) {
        Opened(InputStream stream, long offset, LineEnds lineEnds) {
            this(stream, offset, lineEnds, null);
        }
    }

    public Split {
        input = input instanceof Bzip2Range ? input : FileInput.of(input);
    }

    public static Split whole(Input input) {
        return new Split(input, 0, Long.MAX_VALUE);
    }

    /** As the constructor, but the range is of a file's stored bytes, and shares out a compressed file if it can. */
    public static Split ofStored(FileInput file, long start, long end) throws IOException {
        return file.compressedRange(start, end).map(Split::whole).orElse(new Split(file, start, end));
    }

    /** Whether the input's records span lines, as {@code multiLine} says or its first bytes show. */
    public static boolean isMultiLine(Input input, Options options) throws IOException {
        if (options.get(Options.MULTI_LINE) != MultiLine.AUTO) {
            return options.get(Options.MULTI_LINE) == MultiLine.TRUE;
        }
        try (InputStream stream = openUtf8(input, options)) {
            return MultiLineProbe.spansLines(Prefix.of(stream, false), options);
        }
    }

    /** Whether splits of the input may each hold a share of it. */
    public static boolean isDivisible(Input input, Options options) throws IOException {
        FileInput file = FileInput.of(input);
        // In this order, one look at the start answers all.
        return file.stored().length() != Input.SEQUENTIAL
                && new Transcoder(options).isIdentity()
                && !isMultiLine(file, options)
                && hasByteOffsets(file, options);
    }

    /** All of an input's text, in which offsets are counted. */
    public static InputStream openUtf8(Input input, Options options) throws IOException {
        FileInput file = FileInput.of(input);
        FileInput.Text text = file.openText(options);
        return file.tapped(new Transcoder(options, text.charset()).toUtf8(text.bytes()));
    }

    /**
     * Throws if compressed data is damaged. Damage shows at the checksum, which comes after the text that it has
     * spoilt, so call this before blaming a record.
     */
    void requireUndamaged(Options options) throws IOException {
        if (file().isRepeatable() && file().length() == Input.SEQUENTIAL) {
            try (InputStream content = input instanceof Bzip2Range && file().mayBeBzip2()
                    ? input.open(0)
                    : file().openText(options).bytes()) {
                byte[] discarded = IOUtils.byteArray();
                String activity = "verifying " + Printable.of(input.name());
                while (content.read(discarded) >= 0) {
                    Workers.stopIfInterrupted(activity);
                }
            }
        }
    }

    boolean isFetched() {
        return file().stored() instanceof FetchedSplit;
    }

    Transcoder transcoder(Options options) throws IOException {
        return new Transcoder(options, file().charset(options));
    }

    Opened open(Options options) throws IOException {
        Opened opened = openLines(options);
        if (file().stored() instanceof FetchedSplit fetched) {
            fetched.noteFraming(opened.stream() instanceof LineRangeStream);
        }
        return opened;
    }

    private Opened openLines(Options options) throws IOException {
        LineSeparator separator = LineSeparator.of(options);
        if (input instanceof Bzip2Range range) {
            return separator == null
                            && !isMultiLine(file(), options)
                            && transcoder(options).isIdentity()
                            && file().mayBeBzip2()
                    ? new Opened(range.open(0), 0, LineEnds.LINES)
                    : new Split(range.file(), range.start(), range.end()).open(options);
        }
        if (start == 0 && end > 0) {
            return openFirst(options, separator);
        }
        if (start >= end || !isDivisible(input, options) || start >= input.length()) {
            return new Opened(InputStream.nullInputStream(), start, LineEnds.LINES);
        }
        // A line starts at our first offset only if the bytes before it end one.
        long from = Math.max(0, start - (separator == null ? 1 : separator.length()));
        LineRangeStream lines = new LineRangeStream(input.open(from), from, end, separator);
        try {
            return new Opened(lines, lines.skipLine(), lineEnds(separator));
        } catch (IOException | RuntimeException e) {
            lines.close();
            throw e;
        }
    }

    private Opened openFirst(Options options, @Nullable LineSeparator separator) throws IOException {
        MultiLine setting = options.get(Options.MULTI_LINE);
        InputStream rest = openUtf8(input, options);
        FileInput pipe = file().isPipe() ? file() : null;
        try {
            Prefix prefix = Prefix.NONE;
            if (setting == MultiLine.AUTO) {
                prefix = pipe == null
                        ? Prefix.of(rest, input.length() == Input.SEQUENTIAL)
                        : Prefix.ofPipe(rest, pipe, options);
            }
            InputStream all = new SequenceInputStream(new ByteArrayInputStream(prefix.bytes()), rest);
            if (setting == MultiLine.TRUE || MultiLineProbe.spansLines(prefix, options)) {
                return new Opened(all, 0, LineEnds.MULTI_LINE, pipe);
            }
            if (end != Long.MAX_VALUE && hasByteOffsets(file(), options)) {
                return new Opened(new LineRangeStream(all, 0, end, separator), 0, lineEnds(separator));
            }
            boolean mayReadOn =
                    setting == MultiLine.AUTO && !Profile.of(options).has(Profile.Trait.READS_SPLITS);
            return new Opened(all, 0, mayReadOn ? LineEnds.LINES_SO_FAR : lineEnds(separator), pipe);
        } catch (IOException | RuntimeException e) {
            rest.close();
            throw e;
        }
    }

    private FileInput file() {
        return input instanceof Bzip2Range range ? range.file() : FileInput.of(input);
    }

    private static LineEnds lineEnds(@Nullable LineSeparator separator) {
        return separator == null ? LineEnds.LINES : LineEnds.SEPARATED;
    }

    /** Whether a reader can start at any offset, and find the next line. */
    private static boolean hasByteOffsets(FileInput file, Options options) throws IOException {
        LineSeparator separator = LineSeparator.of(options);
        return (separator == null || !separator.mayOverlap())
                && new Transcoder(options, file.charset(options)).isIdentity()
                && file.length() != Input.SEQUENTIAL;
    }
}
