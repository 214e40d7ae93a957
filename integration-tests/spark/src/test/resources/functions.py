"""Runs JSON functions with the extension on and off, and infers and parses a column. It works over Spark Connect too."""

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
texts = spark.range(0, 300, 1, 3).selectExpr(
    "id", """concat('{"k":', if(id = 7, '"x"', string(id)), ',"by":{"u', id, '":1.50}}') as value"""
)


def query():
    record = F.from_json("value", "k int, by map<string,double>")
    return texts.select(
        "id",
        record,
        F.to_json(F.struct(record)),
        F.get_json_object("value", "$.by"),
        F.json_tuple("value", "k", "by"),
        F.parse_json("value").cast("string"),
    )


def plan():
    query().createOrReplaceTempView("query")
    return spark.sql("explain select * from query").first()[0]


for function in ["from_json", "to_json", "get_json_object", "json_tuple", "parse_json"]:
    assert f"simdjson_{function}(" in plan(), plan()
ours = query().collect()
spark.conf.set("spark.simdjsonArrow.functions.enabled", "false")
assert "simdjson_" not in plan(), plan()
assert ours == query().collect()

ddl = texts.select(F.call_function("simdjson_schema", "value")).first()[0]
parsed = texts.withColumn("value", F.call_function("simdjson_parse", "value", F.lit(ddl)))
assert ddl == "by MAP<STRING, DOUBLE>,k STRING", ddl
assert parsed.where("id = 7").first().value.asDict() == {"by": {"u7": 1.5}, "k": "x"}
spark.stop()
