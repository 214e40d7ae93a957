package io.github.simdjsonarrow.spark.io;

import io.github.simdjsonarrow.internal.io.Codec;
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

    @Nullable
    Codec hadoopCodec(Path path) {
        return HadoopCodec.of(codecs.getCodec(path));
    }
}
