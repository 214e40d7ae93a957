package io.github.simdjsonarrow.spark.io;

import static io.github.simdjsonarrow.NdjsonException.UNKNOWN;

import io.github.simdjsonarrow.NdjsonException.Location;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.frame.Split;
import io.github.simdjsonarrow.internal.io.Codec;
import io.github.simdjsonarrow.internal.io.FileInput;
import java.io.Closeable;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** Tells how a file is compressed, with the codecs that Hadoop has. */
public final class Inputs {
    private final CompressionCodecFactory codecs;

    public Inputs(Configuration hadoop) {
        this.codecs = new CompressionCodecFactory(hadoop);
    }

    public boolean isCompressed(Path path) {
        return Codec.choose(path.getName(), hadoopCodec(path)) != null;
    }

    public boolean isSplittable(Path path) {
        return Codec.isSplittable(Codec.choose(path.getName(), hadoopCodec(path)));
    }

    @Nullable Codec hadoopCodec(Path path) {
        return HadoopCodec.of(codecs.getCodec(path));
    }
}
