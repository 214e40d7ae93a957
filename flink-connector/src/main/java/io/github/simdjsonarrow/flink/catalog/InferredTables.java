package io.github.simdjsonarrow.flink.catalog;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.flink.file.FileListing;
import io.github.simdjsonarrow.flink.file.SplitInputs;
import io.github.simdjsonarrow.flink.option.FormatOptions;
import io.github.simdjsonarrow.flink.option.TableSettings;
import io.github.simdjsonarrow.flink.row.FlinkTypes;
import io.github.simdjsonarrow.internal.Printable;
import io.github.simdjsonarrow.internal.decode.ReadPlan;
import io.github.simdjsonarrow.internal.schema.Field;
import io.github.simdjsonarrow.internal.schema.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.table.FileSystemConnectorOptions;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.utils.PartitionPathUtils;

/** Describes a file or a folder as a table on the splitting connector. */
public final class InferredTables {
    record FileVersion(Path path, long size, long modified) {}

    /** Planning one query asks for its table several times, so a table is kept until its files change. */
    record Inferred(List<FileVersion> files, CatalogTable table, List<Map<String, String>> partitions) {}

    private final Map<String, String> formatOptions;
    private final Options options;
    private final Map<Path, Inferred> inferred = new ConcurrentHashMap<>();

    InferredTables(Map<String, String> formatOptions) {
        this.formatOptions = formatOptions;
        this.options = FormatOptions.parse(formatOptions);
    }

    Inferred at(Path path) throws IOException {
        List<FileSourceSplit> files = filesUnder(path);
        List<FileVersion> versions = files.stream()
                .map(file -> new FileVersion(file.path(), file.fileSize(), file.fileModificationTime()))
                .toList();
        Inferred known = inferred.get(path);
        if (known == null || !known.files().equals(versions)) {
            known = describe(path, files, versions);
            inferred.put(path, known);
        }
        return known;
    }

    private Inferred describe(Path path, List<FileSourceSplit> files, List<FileVersion> versions) throws IOException {
        List<Field> fields = new ArrayList<>(infer(path, files, options).fields());
        List<Map<String, String>> partitions = partitions(path, files);
        List<String> partitionKeys = partitions.isEmpty() ? List.of() : keysOf(partitions.get(0));
        if (fields.stream().map(Field::name).anyMatch(partitionKeys::contains)) {
            // The records' own values must not be hidden by those of their folders.
            partitions = List.of();
            partitionKeys = List.of();
        }
        partitionKeys.forEach(key -> fields.add(new Field(key, Type.Scalar.STRING)));
        Map<String, String> with = new HashMap<>(formatOptions);
        with.put(FactoryUtil.CONNECTOR.key(), FormatOptions.IDENTIFIER);
        with.put(FileSystemConnectorOptions.PATH.key(), path.toString());
        CatalogTable table = CatalogTable.newBuilder()
                .schema(toFlink(new Type.Struct(fields)).build())
                .partitionKeys(partitionKeys)
                .options(with)
                .build();
        return new Inferred(versions, table, partitions);
    }

    /** What the {@code key=value} folders below a table's own say, if every file is under the same keys and in no other folder. */
    private static List<Map<String, String>> partitions(Path table, List<FileSourceSplit> files) {
        List<Map<String, String>> partitions = new ArrayList<>();
        for (FileSourceSplit file : files) {
            Path folder = file.path().getParent();
            if (folder.depth() <= table.depth()) {
                return List.of();
            }
            Map<String, String> values = PartitionPathUtils.extractPartitionSpecFromPath(
                    new Path(folder.getPath().substring(table.getPath().length())));
            partitions.add(values);
            if (values.size() != folder.depth() - table.depth()
                    || !keysOf(values).equals(keysOf(partitions.get(0)))) {
                return List.of();
            }
        }
        return partitions.stream().distinct().toList();
    }

    private static List<String> keysOf(Map<String, String> partition) {
        return List.copyOf(partition.keySet());
    }

    public static Schema schemaOf(Path root, Options options) throws IOException {
        return toFlink(infer(root, filesUnder(root), options)).build();
    }

    static List<FileSourceSplit> filesUnder(Path root) throws IOException {
        return new FileListing(List.of(root), null, FileListing.WHOLE_FILES).files();
    }

    static Type.Struct infer(Path root, List<FileSourceSplit> files, Options options) throws IOException {
        Type.Struct schema = SplitInputs.infer(files, options).schema();
        if (schema.fields().isEmpty()) {
            throw new ValidationException(
                    "cannot infer a schema: no record in " + Printable.of(root.toString()) + " has a key");
        }
        return ReadPlan.withRescuedColumn(schema, options);
    }

    static Schema.Builder toFlink(Type.Struct schema) {
        Schema.Builder builder = Schema.newBuilder();
        for (Field field : schema.fields()) {
            if (field.name().isBlank()) {
                throw new ValidationException(
                        "a record has a blank key, which cannot name a column; read records as maps, with wrap-root and force-field-types");
            }
            builder.column(field.name(), FlinkTypes.toFlink(field.type()));
            if (field.type() == Type.Scalar.ANY_TEXT) {
                builder.withComment(TableSettings.ANY_TEXT_COMMENT);
            }
        }
        return builder;
    }
}
