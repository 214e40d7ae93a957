"""Infers and reads a file, and hands its rows through a shuffle to Spark's own JSON writer."""

import sys

from pyspark.sql import SparkSession

source, condition, target = sys.argv[1:]
spark = SparkSession.builder.getOrCreate()
spark.read.format("simdjson-arrow").load(source).where(condition).repartition(2, "id").write.json(target)
spark.stop()
