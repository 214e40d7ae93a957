package io.github.simdjsonarrow.spark.scan;

import io.github.simdjsonarrow.spark.NdjsonSource;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** Files with their schema, listed when first needed. */
public final class NdjsonFileTable implements SupportsRead {
    private final Supplier<HadoopFsRelation> listing;
    private @Nullable HadoopFsRelation files;

    public NdjsonFileTable(Supplier<HadoopFsRelation> listing) {
        this.listing = listing;
    }

    synchronized HadoopFsRelation files() {
        if (files == null) {
            files = listing.get();
        }
        return files;
    }

    @Override
    public String name() {
        return NdjsonSource.NAME;
    }

    @Override
    @SuppressWarnings("deprecation")
    public StructType schema() {
        return files().schema();
    }

    /** None, so that Spark analyses a query with the first interface's relation. {@link ScanStrategy} makes the scan. */
    @Override
    public Set<TableCapability> capabilities() {
        return Set.of();
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return () -> new NdjsonScan(files(), files().schema(), List.of(), List.of());
    }
}
