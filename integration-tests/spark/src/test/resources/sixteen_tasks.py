"""Checks the rows of a folder that is read with a task for each file, and of a file on the analytics stream."""

import sys

from pyspark.sql import SparkSession

files, lines = map(int, sys.argv[1:])
spark = SparkSession.builder.getOrCreate()


def check(path, copies):
    rows = spark.read.format("simdjson-arrow").schema("k BIGINT, text STRING").load(path)
    found = tuple(rows.selectExpr("count(text)", "sum(k)").first())
    assert found == (copies * lines, copies * sum(range(lines))), found


check("s3a://classic/many/", files)
spark.conf.set("spark.sql.files.minPartitionNum", 2)
check("s3a://analytics/one/", 1)
spark.stop()
