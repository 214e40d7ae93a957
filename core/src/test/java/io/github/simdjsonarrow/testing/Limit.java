package io.github.simdjsonarrow.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Each limit of the manual, with a record on either side of it. */
public enum Limit {
    SKIPPED_NESTING("k int", "", "nesting of at most 1024", 1024, 1025, Limit::nested),
    NESTING_AS_TEXT("a string", "", "nesting of at most 1024", 1024, 1025, Limit::nested),
    INFERRED_NESTING(null, "", "nesting of at most 1024", 2, 100_000, Limit::nested),
    NESTING_IN_ARROW(null, "", "nesting limit of 400", 400, 401, Limit::nested),
    NUMBER("a double", "", "1000 characters", 1000, 1001, Limit::fraction),
    INFERRED_NUMBER(null, "", "1000 characters", 1000, 1001, Limit::fraction),
    RECORD("a string", "maxRecordSize=8m", "max-?record-?size", 8 << 20, (8 << 20) + 1, Limit::text),
    INFERRED_RECORD(null, "maxRecordSize=8m", "max-?record-?size", 8 << 20, (8 << 20) + 1, Limit::text),
    /** The default is more than a small heap holds. */
    RECORD_IN_HEAP("k int", "", "max-?record-?size", 16 << 20, 128 << 20, Limit::text),
    BATCH_MEMORY("a array<decimal(38,0)>", "", "max-?batch-?memory", 1_000_000, 5_000_000, Limit::zeros),
    COLUMNS(null, "", "max-?columns", 50_000, 50_001, Limit::keys),
    PATHS(null, "", "force-?field-?types|wrap-?root", 10, 1_000_000, Limit::keys);

    private final String ddl;
    private final String setting;
    private final String message;
    private final int within;
    private final int beyond;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Content content;

    private interface Content {
        void write(int size, Appendable out) throws IOException;
    }

    Limit(String ddl, String setting, String message, int within, int beyond, Content content) {
        this.ddl = ddl;
        this.setting = setting;
        this.message = message;
        this.within = within;
        this.beyond = beyond;
        this.content = content;
    }

    /** The schema, or null to infer it. */
    public String ddl() {
        return ddl;
    }

    /** A limit is fatal even in the mode that forgives most. */
    public String[] settings() {
        return ("mode=permissive coercion=lossless threads=2 " + setting).split(" ");
    }

    /** What the error says, in the spelling of any interface. */
    public Pattern message() {
        return Pattern.compile(message, Pattern.CASE_INSENSITIVE);
    }

    public Path writeWithin(Path folder) throws IOException {
        return write(within, folder.resolve("within"));
    }

    public Path writeBeyond(Path folder) throws IOException {
        return write(beyond, folder.resolve("beyond"));
    }

    private Path write(int size, Path file) throws IOException {
        try (var out = Files.newBufferedWriter(file)) {
            content.write(size, out);
        }
        return file;
    }

    private static void nested(int levels, Appendable out) throws IOException {
        out.append("{\"a\":".repeat(levels)).append('1').append("}".repeat(levels));
    }

    private static void fraction(int characters, Appendable out) throws IOException {
        out.append("{\"a\":0.").append("1".repeat(characters - 2)).append('}');
    }

    private static void text(int bytes, Appendable out) throws IOException {
        out.append("{\"a\":\"");
        for (int left = bytes - "{'a':''}".length(); left > 0; left -= 4096) {
            out.append("x".repeat(Math.min(left, 4096)));
        }
        out.append("\"}");
    }

    private static void zeros(int count, Appendable out) throws IOException {
        out.append("{\"a\":[").append("0,".repeat(count - 1)).append("0]}");
    }

    private static void keys(int count, Appendable out) throws IOException {
        for (int key = 0; key < count; key++) {
            out.append(key == 0 ? "{" : ",").append("\"k" + key + "\":1");
        }
        out.append('}');
    }
}
