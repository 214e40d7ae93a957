package io.github.simdjsonarrow.spark.write;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.connector.Engine;
import io.github.simdjsonarrow.internal.io.Compression;
import io.github.simdjsonarrow.spark.io.LocalFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.commons.io.function.IOUnaryOperator;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.spark.sql.execution.datasources.CodecStreams;

/** Chooses how a file is written: through the core's codec or the job's, through Hadoop, or directly. */
final class Outputs {

    private Outputs() {}

    static String suffix(TaskAttemptContext context, Options options) {
        return Engine.outputCodec(options)
                .map(Compression::suffix)
                .orElseGet(() -> CodecStreams.getCompressionExtension(context));
    }

    /** Fails if the file exists. */
    static OutputStream create(Path path, TaskAttemptContext context, Options options) throws IOException {
        FileSystem files = path.getFileSystem(context.getConfiguration());
        Optional<Compression> own = Engine.outputCodec(options);
        if (own.isPresent()) {
            return compressing(files.create(path, false), own.get()::compress);
        }
        if (FileOutputFormat.getCompressOutput(context)) {
            CompressionCodec codec = ReflectionUtils.newInstance(
                    FileOutputFormat.getOutputCompressorClass(context, GzipCodec.class), context.getConfiguration());
            return compressing(files.create(path, false), codec::createOutputStream);
        }
        Optional<LocalFileSystem> local = LocalFiles.plain(files);
        return local.isPresent() ? LocalFileStream.create(local.get(), path) : files.create(path, false);
    }

    /** Closes the file whatever happens. Some codecs leave it open if they cannot start, or cannot write their last bytes. */
    private static OutputStream compressing(OutputStream file, IOUnaryOperator<OutputStream> codec) throws IOException {
        try {
            return new ProxyOutputStream(codec.apply(file)) {

                @Override
                public void close() throws IOException {
                    try (file) {
                        out.close();
                    }
                }
            };
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }
}
