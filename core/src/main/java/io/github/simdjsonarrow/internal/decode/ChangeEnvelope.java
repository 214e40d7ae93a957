package io.github.simdjsonarrow.internal.decode;

import static io.github.simdjsonarrow.internal.decode.Locator.ABSENT;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.column.Column;
import io.github.simdjsonarrow.internal.decode.ChangeLog.Operation;
import io.github.simdjsonarrow.internal.option.Profile;
import io.github.simdjsonarrow.internal.scan.Text;
import io.github.simdjsonarrow.internal.schema.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of the change in hand that are not the table's rows. */
final class ChangeEnvelope {
    private static final String SCHEMA = "schema";
    private static final String PAYLOAD = "payload";

    private record Inclusion(String key, Locator value, Matcher matcher) {}

    private record Metadata(Locator value, Decoder decoder) {}

    final ChangeLog.Layout layout;
    final Locator before;
    final Locator after;

    private final String prefix;
    private final Locator record;
    private final Locator payload;
    private final Locator schema;
    private final Locator operation;

    private final byte[][] spellings;
    private final Operation[] operations;
    private final List<Inclusion> inclusions = new ArrayList<>();
    private final Metadata[] metadata;

    /** Null unless records have a schema. */
    private final @Nullable ConnectSchemas schemas;

    ChangeEnvelope(ChangeLog log, Session ofTable, List<LogicalDecoder> logical) {
        layout = log.layout();
        prefix = log.hasSchema() ? PAYLOAD + "/" : "";
        Session session = sessionBeside(ofTable, Options.EpochUnit.SECONDS);
        List<String> paths = new ArrayList<>(List.of("/" + SCHEMA, "/" + PAYLOAD));
        paths.addAll(List.of(layout.operationKey(), layout.beforeKey(), layout.afterKey()));
        paths.addAll(log.included().keySet());
        log.metadata().forEach(part -> paths.add(part.path()));
        record = Locator.of(session, paths.stream().map(this::fromRecord).toList());
        payload = record.at(PAYLOAD);
        schema = record.at(SCHEMA);
        operation = at(layout.operationKey());
        before = at(layout.beforeKey());
        after = at(layout.afterKey());

        List<String> names = List.copyOf(layout.operations().keySet());
        spellings = names.stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
        operations = names.stream().map(layout.operations()::get).toArray(Operation[]::new);
        log.included().forEach((key, pattern) -> inclusions.add(new Inclusion(key, at(key), pattern.matcher(""))));
        metadata = log.metadata().stream()
                .map(part -> new Metadata(
                        at(part.path()), new DecoderTree(sessionBeside(ofTable, part.unit())).value(part.type())))
                .toArray(Metadata[]::new);
        schemas = log.hasSchema() ? new ConnectSchemas(session, logical) : null;
        if (schemas != null) {
            schema.passBy(schemas);
        }
    }

    /** A session for the same records, in which the options that describe the table's columns do not apply. */
    static Session sessionBeside(Session ofTable, Options.EpochUnit unit) {
        ReadPlan table = ofTable.rules().plan;
        Options options = Profile.of(table.options())
                .options()
                .with(Options.DUPLICATE_KEYS, table.options().get(Options.DUPLICATE_KEYS))
                .with(Options.VALIDATE_SKIPPED, table.options().get(Options.VALIDATE_SKIPPED))
                .with(Options.EPOCH_UNIT, unit);
        ReadPlan plan = new ReadPlan(
                Type.Struct.of(), Type.Struct.of(), options, List.of(), Map.of(), table.rules(), table.changeLog());
        return new Session(
                new ReadRules(plan),
                new Scanners(options, ofTable.scan().lexer),
                ofTable.state(),
                ofTable.lanes(),
                ofTable.budget());
    }

    List<Column> metadataColumns() {
        return Stream.of(metadata).map(part -> part.decoder().column).toList();
    }

    /** Takes the next record in hand, and returns its end. */
    int locate(byte[] json, int start) {
        int end = record.locate(json, start);
        if (schemas != null && schema.start() == ABSENT) {
            schemas.instructWithNone();
        }
        return end;
    }

    /** Whether an image can be decoded before the rest of the envelope is known: it has its schema, and is of this table. */
    boolean allowsImages() {
        return inclusions.isEmpty() && (schemas == null || schema.start() != ABSENT);
    }

    /** What the change does, which is nothing if it is a tombstone or is not included. */
    Operation operation(byte[] json) {
        boolean isTombstone = schemas != null && payload.startOf('n', json) != ABSENT;
        if (isTombstone || !isIncluded(json)) {
            return Operation.NONE;
        }
        int quote = operation.startOf('"', json);
        if (quote != ABSENT) {
            Text text = operation.scan.text;
            text.read(json, quote);
            for (int index = 0; index < spellings.length; index++) {
                if (Arrays.equals(
                        text.bytes(json), text.from(), text.to(), spellings[index], 0, spellings[index].length)) {
                    return operations[index];
                }
            }
        }
        throw operation.start() == ABSENT ? lacks(layout.operationKey()) : unknownOperation();
    }

    /** Gives a range of images the record's metadata. */
    void readMetadata(byte[] json, int from, int to) {
        for (Metadata part : metadata) {
            for (int image = from; image < to && part.value().start() != ABSENT; image++) {
                part.decoder().column.claim(image);
                if (image == from) {
                    part.decoder().decode(json, part.value().start(), image);
                } else {
                    part.decoder().column.copy(from, image);
                }
            }
        }
    }

    /** Takes {@link #before} or {@link #after}. */
    BrokenChange lacksImage(Locator place) {
        String key = place == before ? layout.beforeKey() : layout.afterKey();
        return new BrokenChange(
                "a change lacks its row in '" + key + "'",
                place == before ? layout.remedy() : "",
                record.start(),
                "/" + fromRecord(key));
    }

    private boolean isIncluded(byte[] json) {
        for (int index = 0; index < inclusions.size(); index++) {
            Inclusion inclusion = inclusions.get(index);
            if (inclusion.value().start() == ABSENT) {
                throw lacks(inclusion.key());
            }
            if (!inclusion.matcher().reset(inclusion.value().text(json)).matches()) {
                return false;
            }
        }
        return true;
    }

    private BrokenChange lacks(String key) {
        boolean hasPayload = payload.start() != ABSENT;
        String remedy = hasPayload == (schemas != null)
                ? ""
                : "if Kafka Connect writes %s schema, set schema-include=%s"
                        .formatted(hasPayload ? "a" : "no", hasPayload);
        return new BrokenChange("a change has no '" + key + "'", remedy, record.start(), "/" + fromRecord(key));
    }

    private BrokenChange unknownOperation() {
        String known = String.join(", ", new TreeSet<>(layout.operations().keySet()));
        return new BrokenChange("the operation is none of " + known, "", operation.start(), "");
    }

    private Locator at(String path) {
        return record.at(fromRecord(path));
    }

    private String fromRecord(String path) {
        return path.startsWith("/") ? path.substring(1) : prefix + path;
    }
}
