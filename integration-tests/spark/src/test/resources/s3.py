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
copy("gzip", small_split, spark.read, compression="gzip")
spark.stop()
