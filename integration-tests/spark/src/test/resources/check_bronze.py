"""Runs the manual's job, and writes out its table and its bad records as JSON."""

import runpy
import sys

job, landing, bronze, target = sys.argv[1:]
sys.argv = [job, landing, bronze]
spark = runpy.run_path(job)["spark"]
spark.read.option("mergeSchema", True).parquet(f"{bronze}/table").drop("_source_file").write.json(f"{target}/table")
spark.read.json(f"{bronze}/bad-records").select("text").distinct().write.text(f"{target}/bad")
spark.stop()
