"""Copies each folder under in/ of a bucket to out/, as one file a split."""

import sys

from pyspark.sql import SparkSession

root, schema, large_split, small_split = sys.argv[1:]
spark = SparkSession.builder.getOrCreate()


def copy(name, split_bytes, reader, compression="none"):
    spark.conf.set("spark.sql.files.maxPartitionBytes", split_bytes)
    rows = reader.format("simdjson-arrow").load(f"{root}/in/{name}/")
    rows.write.format("simdjson-arrow").option("compression", compression).save(f"{root}/out/{name}")


copy("large", large_split, spark.read.schema(schema))
copy("small", small_split, spark.read.schema(schema))
# A file system that is tuned for Parquet, and so by default asks for each read's bytes apart.
tuned = {"fs.s3a.experimental.input.fadvise": "random", "fs.s3a.impl.disable.cache": "true"}
copy("random", large_split, spark.read.schema(schema).options(**tuned))
copy("gzip", small_split, spark.read, compression="gzip")
spark.stop()
