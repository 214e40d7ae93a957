package io.github.simdjsonarrow.internal.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.simdjsonarrow.testing.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One line a case: the type, the JSON, and what each coercion gives. An exclamation mark starts part of an error. */
class ValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            bigint        | 0                       | 0 |
            bigint        | -0                      | 0 |
            bigint        | 12345678                | 12345678 |
            bigint        | -1234567                | -1234567 |
            bigint        | 1234567890123456        | 1234567890123456 |
            bigint        | 9223372036854775807     | 9223372036854775807 |
            bigint        | -9223372036854775808    | -9223372036854775808 |
            bigint        | 9223372036854775808     | !outside its range |
            bigint        | -9223372036854775809    | !outside its range |
            bigint        | 1e999999999999          | !outside its range |
            bigint        | 0e999999999999          | !coercion=lossless | 0
            bigint        | 1e-999999999999         | !a fraction |
            bigint        | 7.0                     | !coercion=lossless | 7
            bigint        | 1E3                     | !coercion=lossless | 1000
            bigint        | 1250e-1                 | !coercion=lossless | 125
            bigint        | 1.9                     | !a fraction |
            bigint        | "7"                     | !found a string | 7
            bigint        | "\\u0037e1"             | !found a string | 70
            bigint        | ""                      | !found a string | null
            bigint        | "1,5"                   | !found a string |
            bigint        | "007"                   | !found a string | 7
            bigint        | "+5"                    | !found a string | 5
            bigint        | " 7 "                   | !found a string | 7
            bigint        | "+-5"                   | !found a string |
            bigint        | " "                     | !found a string |
            double        | "-.5"                   | !found a string | -0.5
            double        | "5.e1"                  | !found a string | 50.0
            double        | "."                     | !found a string |
            double        | "+INF"                  | Infinity |
            double        | -INF                    | -Infinity |
            double        | +Infinity               | Infinity |
            decimal(4,2)  | ".25"                   | !found a string | 0.25
            boolean       | " true"                 | !found a string | true
            bigint        | true                    | !found a boolean |
            bigint        | NaN                     | !found a number |
            bigint        | 01                      | !expected ',' or '}', found '1' |
            bigint        | -01                     | !expected ',' or '}', found '1' |
            bigint        | -                       | !expected a digit |
            bigint        | +1                      | !expected a value |
            tinyint       | -128                    | -128 |
            tinyint       | 128                     | !an 8-bit signed integer, found a number outside its range |
            smallint      | 32767                   | 32767 |
            smallint      | -32769                  | !outside its range |
            int           | -2147483648             | -2147483648 |
            int           | 2147483648              | !outside its range |
            uint8         | 255                     | 255 |
            uint8         | -1                      | !outside its range |
            uint16        | 65535                   | 65535 |
            uint32        | 4294967295              | 4294967295 |
            uint32        | 4294967296              | !outside its range |
            uint64        | 18446744073709551615    | 18446744073709551615 |
            uint64        | 18446744073709551616    | !outside its range |
            double        | 2                       | 2.0 |
            double        | -0.0                    | -0.0 |
            double        | 1e-400                  | 0.0 |
            double        | 1e400                   | !outside its range |
            double        | 1.                      | !expected a digit |
            double        | .5                      | !expected a value |
            double        | -.5                     | !expected a digit |
            double        | 00.5                    | !expected ',' or '}' |
            double        | 1234567.                | !expected a digit |
            double        | -Infinity               | -Infinity |
            double        | "NaN"                   | NaN |
            double        | "1.5"                   | !found a string | 1.5
            float         | 1.00000017881393432617187499 | 1.0000001 |
            float         | 1.00000017881393432     | 1.0000001 |
            float         | 1.00000017881393433     | 1.0000002 |
            float         | 3.5e38                  | !outside its range |
            float         | "Infinity"              | Infinity |
            decimal(4,2)  | 12.345                  | 12.35 |
            decimal(4,2)  | -12.345                 | -12.35 |
            decimal(4,2)  | 0.004999                | 0.00 |
            decimal(4,2)  | 5e-3                    | 0.01 |
            decimal(4,2)  | 5e-999999999            | 0.00 |
            decimal(4,2)  | 99.995                  | !outside its range |
            decimal(4,2)  | "1.5"                   | !found a string | 1.50
            decimal(38,0) | -99999999999999999999999999999999999999 | -99999999999999999999999999999999999999 |
            decimal(38,0) | 1e38                    | !outside its range |
            boolean       | true                    | true |
            boolean       | false                   | false |
            boolean       | falsy                   | !expected a value |
            boolean       | 1                       | !found a number | true
            boolean       | 0                       | !found a number | false
            boolean       | 2                       | !found a number |
            boolean       | "FaLsE"                 | !found a string | false
            boolean       | "yes"                   | !found a string |
            string        | "a\\u00e9\\ud83d\\ude00\\/" | aé😀/ |
            string        | "a\\ud83d"              | !half a surrogate pair | a\uFFFD
            string        | 1.50                    | !found a number | 1.50
            string        | {"v": [1e0 ]}           | !found an object | {"v": [1e0 ]}
            string        | "\\x"                   | !an escape sequence |
            string        | 'a'                     | !double quotes |
            any_text      | [1, 2]                  | [1, 2] |
            void          | 1                       | !expected null, found a number |
            binary        | "/+8="                  | ffef |
            binary        | "\\/+8"                 | ffef |
            binary        | "/+// /w=="             | ffefffff |
            timestamp_ntz | "2026-02-28 24:00:00"   | 2026-03-01T00:00 |
            timestamp_ntz | "2026-02-28 24:00:01"   | !does not exist |
            binary        | "a"                     | !expected base64 |
            binary        | "YQ=a"                  | !expected base64 |
            date          | "1970-01-03"            | 2 |
            date          | "2024-02-29"            | 19782 |
            date          | "2023-02-29"            | !does not exist |
            date          | "1970-1-3"              | 2 |
            date          | "1970-02"               | 31 |
            date          | "1971"                  | 365 |
            date          | "19700103"              | !dateFormat |
            date          | "1970-01-03T00:00:00.000" | !a time of day | 2
            date          | "1970-01-03T00:00:00.001" | !a time of day |
            time(0)       | "0:1:2"                 | 62 |
            timestamp_ntz | "2026-3-1 8:0:5"        | 2026-03-01T08:00:05 |
            timestamp_ntz | "2026-03-01 8"          | 2026-03-01T08:00 |
            timestamp_ntz | "2026"                  | 2026-01-01T00:00 |
            timestamp_ntz | "2026-03-01 10:00 +2:00" | 2026-03-01T08:00 |
            timestamp_ntz | "2026-03-01 10:00:00GMT+2" | 2026-03-01T08:00 |
            timestamp_ntz | "2026-03-01 00:00:00 PST" | 2026-03-01T08:00 |
            timestamp_ntz | "2026-07-01 10:00:00.0 Europe/Paris" | 2026-07-01T08:00 |
            timestamp_ntz | "2026-03-01T17:00[Asia/Tokyo]" | 2026-03-01T08:00 |
            timestamp_ntz | "2026-10-25T02:30+01:00[Europe/Paris]" | 2026-10-25T01:30 |
            timestamp_ntz | "2026-03-01T08:00Z[Asia/Tokyo]" | 2026-03-01T08:00 |
            timestamp_ntz | "2026-03-01 09:00:00 +0100 CET" | 2026-03-01T08:00 |
            timestamp_ntz | "2026-03-01 08:00 PM"   | !another form |
            timestamp_ntz | "1772352000"            | !another form | 2026-03-01T08:00
            interval_months | "-1-2"                | P-14M |
            duration(3)   | "1 02:03:04.5"          | PT26H3M4.5S |
            date          | "2024-01-01T10:00:00"   | !a time of day |
            date          | 19782                   | !give its unit in epochUnit |
            date_millis   | "1969-12-31"            | 1969-12-31T00:00 |
            time(3)       | "01:02:03.4569"         | 1970-01-01T01:02:03.456 |
            time(9)       | "00:01"                 | 60000000000 |
            time(0)       | "24:00:00"              | !does not exist |
            timestamp_ntz | "2026-03-01 08:00:00.1234569" | 2026-03-01T08:00:00.123456 |
            timestamp_ntz | "2026-03-01T10:00:00+02"      | 2026-03-01T08:00 |
            timestamp_ntz | "2026-03-01T10:30:00+0230"    | 2026-03-01T08:00 |
            timestamp_ntz | "2026-03-01T06:00-02:00"      | 2026-03-01T08:00 |
            timestamp_ntz | "2026-03-01 08:00:00 UTC"     | 2026-03-01T08:00 |
            timestamp_ntz | "2026-03-01"            | 2026-03-01T00:00 |
            timestamp_ntz | "2026-03-01T"           | !another form |
            timestamp_ntz | 1772352000.25           | 2026-03-01T08:00:00.250 |
            timestamp     | -0.0000015              | -2 |
            timestamp     | 1750000000000           | !epochUnit |
            timestamp_ltz(9) | "2263-01-01"         | !outside its range |
            timestamp_ltz(9) | "1677-09-21T00:12:43.145224192Z" | -9223372036854775808 |
            duration(3)   | "P1DT1H-1.5S"           | PT24H59M58.5S |
            duration(3)   | "PT-0.5S"               | PT-0.5S |
            duration(3)   | 1500                    | PT1.5S |
            duration(3)   | "P1M"                   | !another form |
            duration(3)   | "P1H"                   | !another form |
            duration(6)   | "INTERVAL '-1 02:03:04.5' DAY TO SECOND" | PT-26H-3M-4.5S |
            duration(6)   | "INTERVAL '90' MINUTE"  | PT1H30M |
            interval_months | "-P1Y2M"              | P-14M |
            interval_months | "INTERVAL '1-2' YEAR TO MONTH" | P14M |
            interval_months | "P1D"                 | !another form |
            interval_months | "P99999999999999999999Y" | !outside its range |
            interval_months_days_nanos | "P1M2WT3S" | P1M14D PT3S |
            array<int>    | [ 1 , null,3 ]          | [1, null, 3] |
            array<int>    | []                      | [] |
            array<int>    | [1,]                    | !expected a value |
            array<int>    | [1,"x"]                 | !(row 0, field /k/1) |
            array<int>    | ""                      | !found a string | null
            array<int not null> | [null]            | !not nullable |
            struct<a:int> | { }                     | {a=null} |
            struct<a:int> | {"b":[{}],"\\u0061":1}  | {a=1} |
            struct<a:int> | {"a":1,}                | !expected a key |
            struct<a:int> | {"a":1,"a":1.0}         | !duplicate key (row 0, field /k/a) |
            struct<a:int> | {"a":1, "a": 1}         | {a=1} |
            map<string,int> | {"a":1,"b":2,"a":1}   | {b=2, a=1} |
            struct<a:int> | {"b":1,"b":1}           | {a=null} |
            struct<a:int not null> | {}             | !not nullable (row 0, field /k/a) |
            struct<a:int not null> | null           | null |
            map<string,int> | {"a":1, "":null}      | {a=1, =null} |
            map<string,int> | {"a/b":"x"}           | !field /k/a~1b |
            map<string,int> | {"a":1,"\\u0061":2}   | !duplicate key (row 0, field /k/a) |
            map<string,int> | [{"value":1,"key":"a"}] | {a=1} |
            map<string,int> | [{"key":"a","value":1},{"key":"a","value":2}] | !duplicate key |
            map<string,int> | [{"key":"a","count":2}] | !expected a map, found an array |
            map<string,int> | [{"key":"a","value":1,"x":2}] | !expected a map, found an array |
            map<string,int> | [{"key":null,"value":1}] | !not of its key type |
            map<string,int> | [ ]                   | {} |
            map<int,boolean> | {"1":true,"-2":false} | {1=true, -2=false} |
            map<string,int> | {"a\\ud83d":1}      | !not of its key type | {a\uFFFD=1}
            struct<a:int> | {"\\ud83d":1,"a":2}   | {a=2} |
            map<int,boolean> | {"x":true}           | !field /k/x |
            map<date,int>   | {"1970-01-02":1}      | {1=1} |
            array<struct<key:string,value:int>> | {"a":1} | !expected an array |
            """)
    void reads(String type, String json, String withoutCoercion, String lossless) {
        assertGives(type, json, withoutCoercion, "coercion=none");
        assertGives(type, json, lossless == null ? withoutCoercion : lossless, "coercion=lossless");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            allowNonNumericNumbers=false   | double        | NaN                   | !allowNonNumericNumbers
            allowNonNumericNumbers=false   | double        | "NaN"                 | !found a string
            allowUnquotedControlChars=true | string        | "a\tb"                | `a\tb`
            allowUnquotedControlChars=false| string        | "a\tb"                | !allowUnquotedControlChars
            emptyAsNull=true               | array<int>    | []                    | null
            emptyAsNull=true               | map<int,int>  | {}                    | null
            epochUnit=milliseconds         | timestamp     | 1500                  | 1500000
            epochUnit=nanoseconds          | timestamp     | -1                    | -1
            timeZone=Europe/Paris          | timestamp     | "1970-01-01 01:00:01" | 1000000
            timeZone=Europe/Paris          | timestamp_ntz | "2026-03-29T01:00:00Z" | 2026-03-29T03:00
            timeZone=Europe/Paris          | timestamp_ntz | "2026-07-01T00:00:00Z" | 2026-07-01T02:00
            dateFormat=dd/MM/yyyy          | date          | "02/01/1970"          | 1
            dateFormat=dd/MM/yyyy          | date          | "30/02/1970"          | !does not exist
            dateFormat=dd/MM/yyyy          | date          | "1970-01-02"          | !misses the pattern 'dd/MM/yyyy'
            dateFormat=yyyyMMdd            | date          | 19700103              | 2
            dateFormat=MM-dd               | date          | "02-01"               | 31
            timestampFormat=yyyyMMddHH     | timestamp_ntz | 2025061407            | 2025-06-14T07:00
            timestampFormat=yyyyMMddHH     | timestamp_ntz | 2025061499            | !does not exist
            timestampFormat=dd/MM/yyyy     | timestamp_ntz | 1772352000            | 2026-03-01T08:00
            timestampFormat=HH:mm          | timestamp_ntz | "08:00"               | 1970-01-01T08:00
            epochUnit=days                 | date          | 19783                 | 19783
            epochUnit=days                 | date          | 1.5                   | !a fraction
            epochUnit=days                 | timestamp_ntz | 2                     | 1970-01-03T00:00
            epochUnit=milliseconds         | date          | 172800000             | 2
            epochUnit=milliseconds         | date          | 19783                 | !a time of day
            epochUnit=d:days,/k/t:milliseconds | struct<d:date,t:timestamp,u:timestamp> | {"d":2,"t":2,"u":2} | {d=2, t=2000, u=2000000}
            epochUnit=/k/*:days,microseconds | map<string,array<date>> | {"a":[2]}   | {a=[2]}
            epochUnit=t:milliseconds       | date          | 2                     | !give its unit
            mapEncoding=kv                 | array<struct<key:string,value:int>> | {"a":1} | [{key=a, value=1}]
            dateFormat=MMM yyyy            | date          | "FEB 1970"            | 31
            timestampFormat=yyyy/MM/dd HH:mm:ss.SSS | timestamp_ntz | "2026/03/01 08:00:00.5" | 2026-03-01T08:00:00.500
            timestampFormat=yyyy-MM-dd HH VV | timestamp_ntz | "2026-03-01 09 Europe/Paris" | 2026-03-01T08:00
            timestampFormat=yyyy-MM-dd hh:mm | timestamp_ntz | "2024-01-02 09:30" | 2024-01-02T09:30
            timestampFormat=yyyy-MM-dd hh:mm a | timestamp_ntz | "2024-01-02 09:30 PM" | 2024-01-02T21:30
            timestampFormat=yyyy-MM-dd mm:ss | timestamp_ntz | "2024-01-02 09:30" | 2024-01-02T00:09:30
            timestampFormat=yyyyMMddHHmmssSSS | timestamp_ntz | "20240102093015123" | 2024-01-02T09:30:15.123
            validateSkipped=false          | struct<a:int> | {"b":{"\\q":[1 2]}}   | !expected ',' or ']'
            duplicateKeys=last             | struct<a:array<int>> | {"a":["x",2],"a":[3]} | {a=[3]}
            duplicateKeys=last             | map<string,int> | {"a":"x","b":2,"a":3} | {b=2, a=3}
            duplicateKeys=last             | map<string,int> | [{"key":"a","value":1},{"key":"a","value":2}] | {a=2}
            caseSensitive=false            | struct<id:int> | {"ID":1}             | {id=1}
            caseSensitive=false            | struct<id:int> | {"ID":"x","Id":2,"id":3} | {id=3}
            caseSensitive=false            | struct<id:int> | {"id":3,"ID":1}      | {id=3}
            caseSensitive=false            | struct<id:int> | {"Id":1,"ID":2}      | !duplicate key
            caseSensitive=true             | struct<id:int> | {"ID":1}             | {id=null}
            errorOnUnknownFields=true      | struct<a:int> | {"b":1}               | !not in the schema (row 0, field /k/b)
            samplingRatio=0.5              | struct<a:int> | {"b":1}               | !errorOnUnknownFields
            validateSkipped=true           | struct<a:int> | {"b":[1.x,"\\q"]}     | !expected a digit
            validateSkipped=false          | struct<a:int> | {"b":[1.x,"\\q"]}     | {a=null}
            validateSkipped=false          | struct<a:int> | {"b":[1}}             | !expected ',' or ']'
            """)
    void follows(String option, String type, String json, String expected) {
        assertGives(type, json, expected, option);
    }

    @Test
    void saysWhatAndWhere() {
        assertThat(Reading.of("id bigint", "{\"id\":1}\n{\"id\":\"2\"}"))
                .hasToString("[1]! expected a 64-bit signed integer, found a string (row 1, field /id)");
    }

    @Test
    void refusesBadOptions() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reading.of("d date", "{}", "dateFormat=yyyy-ww"))
                .withMessageContaining("week");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reading.of("d date", "{}", "dateFormat=YYYY-MM-dd"))
                .withMessageContaining("week-based year");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reading.options("epochUnit=a:days,a:seconds"))
                .withMessageContaining("born:days");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reading.options("mode=FAILFST"))
                .withMessageContaining("FAILFST");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reading.options("blokSize=1"))
                .withMessageContaining("blokSize");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reading.options("blockSize=9g"))
                .withMessageContaining("128 MiB");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reading.options("threads=0"))
                .withMessageContaining("from 1");
    }

    private static void assertGives(String type, String json, String expected, String option) {
        Reading reading = Reading.of("k " + type, "{\"k\":" + json + "}\n", option);
        if (expected.startsWith("!")) {
            assertThat(reading.error()).contains(expected.substring(1));
        } else {
            assertThat(reading).hasToString("[" + expected + "]");
        }
    }
}
