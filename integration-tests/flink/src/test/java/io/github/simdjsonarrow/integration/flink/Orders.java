package io.github.simdjsonarrow.integration.flink;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A table in PostgreSQL, with a column of each type that Debezium sends in a form of its own. */
final class Orders {
    static final String FLINK_SCHEMA = "id BIGINT NOT NULL, note STRING, total DECIMAL(12,2), ratio DECIMAL(30,8), "
            + "due DATE, opens TIME(3), seen TIMESTAMP(6), packed TIMESTAMP(3), paid TIMESTAMP_LTZ(6), "
            + "holidays ARRAY<DATE>, gift BOOLEAN";

    /** Values that depend on the id and on n, of which some are null, negative or before 1970. */
    private static final String VALUES = """
            nullif('é "' || (id + n) % 7 || '"', 'é "0"'), (id * 37 - 9000 + n) / 100.0, round((id - 300) / 7.0, n % 8),
            date '1969-01-01' + id::int + n, time '00:00' + id * n * interval '1.001 s',
            timestamp '1969-12-31 23:00' + id * n * interval '1.000003 s', timestamp '2026-01-01' + id * interval '7 ms',
            timestamptz '2026-03-01 10:00+02' + id * n * interval '1.000007 s',
            array[date '2026-12-25', null, date '2000-01-01' + n], nullif((id + n) % 3, 0) = 1""";

    private final Connection database;
    private int round;

    Orders(Connection database) throws SQLException {
        this.database = database;
        run("""
                CREATE TABLE orders (id bigint PRIMARY KEY, note text, total numeric(12,2), ratio numeric, due date,
                  opens time(3), seen timestamp, packed timestamp(3), paid timestamptz, holidays date[], gift boolean);
                ALTER TABLE orders REPLICA IDENTITY FULL""");
    }

    /** Inserts a thousand rows, and updates, deletes and renumbers some of all. */
    void change() throws SQLException {
        round++;
        run("INSERT INTO orders SELECT id, " + VALUES + " FROM generate_series(" + round * 1000 + ", "
                + (round * 1000 + 999) + ") AS id, (SELECT " + round + " AS n) AS r");
        run("UPDATE orders SET (note, total, ratio, due, opens, seen, packed, paid, holidays, gift) = (" + VALUES
                + ") FROM (SELECT " + (round + 10) + " AS n) AS r WHERE (id + n) % 2 = 0");
        run("DELETE FROM orders WHERE id % 11 = " + round);
        run("UPDATE orders SET id = -id WHERE id % 13 = " + round);
    }

    /** Changes the schema that Debezium sends, and the way in which it sends a column. */
    void alter() throws SQLException {
        run("ALTER TABLE orders ALTER total TYPE numeric(14,4), ALTER packed TYPE timestamp(6)");
    }

    /** How many rows are missing from the table that a log in Debezium's form builds, or are in it once too often. */
    long differencesFrom(List<String> log) throws SQLException {
        try (PreparedStatement query = database.prepareStatement("""
                WITH log AS (SELECT line::jsonb AS change FROM unnest(?) AS line),
                counted AS (
                  SELECT jsonb_populate_record(NULL::orders, change->'after') AS o, 1 AS n FROM log WHERE change->>'op' = 'c'
                  UNION ALL
                  SELECT jsonb_populate_record(NULL::orders, change->'before'), -1 FROM log WHERE change->>'op' = 'd'
                  UNION ALL
                  SELECT orders, -1 FROM orders)
                SELECT count(*) FROM (SELECT o FROM counted GROUP BY o HAVING sum(n) <> 0) AS differences""")) {
            query.setArray(1, database.createArrayOf("text", log.toArray()));
            try (ResultSet result = query.executeQuery()) {
                result.next();
                return result.getLong(1);
            }
        }
    }

    private void run(String sql) throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.execute(sql);
        }
    }
}
