package io.github.simdjsonarrow.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.Input;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.block.Split;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.apache.hadoop.io.compress.BZip2Codec;

/** The text that belongs to a range of a bzip2 file. If the text cannot be split, the range at 0 has all of it. */
record Bzip2Part(HadoopInput file, BZip2Codec codec, long start, long end, Options options) implements Inputs.Source {
    /** Offsets in the text are not known without decompressing all that lies before. */
    @Override
    public String name() {
        return start == 0 ? file.name() : file.name() + " from compressed byte " + start;
    }

    @Override
    public long length() {
        return SEQUENTIAL;
    }

    @Override
    public InputStream open(long offset) throws IOException {
        if (start == 0) {
            return end < file.length() && isDivisible() ? new Bzip2Lines(file, codec, 0, end) : wholeText();
        }
        return isDivisible() ? new Bzip2Lines(file, codec, start, end) : InputStream.nullInputStream();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private boolean isDivisible() throws IOException {
        return Charset.forName(options.get(Options.ENCODING)).equals(UTF_8)
                && !Split.isMultiLine(Input.of(wholeText()), options);
    }

    private InputStream wholeText() throws IOException {
        return new Bzip2Lines(file, codec, 0, Long.MAX_VALUE);
    }
}
