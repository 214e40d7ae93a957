package io.github.simdjsonarrow.internal.frame;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.Options;
import io.github.simdjsonarrow.internal.option.Profile;

/** Runs a parser over messages, such as Kafka's: each is a whole input, whose records may span lines. */
public final class Messages {
    private final Block block = new Block();
    private final Profile profile;
    private final Transcoder transcoder;

    public Messages(Options options) {
        this.profile = Profile.of(options);
        this.transcoder = new Transcoder(options);
    }

    /** Starts on a message in the options' charset, which is copied for the sake of padding. */
    public void begin(byte[] encoded) {
        begin(encoded, 0);
    }

    /** The same, for a message that counts as lying at an offset in a longer input. */
    public void begin(byte[] encoded, long offset) {
        byte[] message = transcoder.toUtf8(encoded);
        block.begin(offset, true, LineEnds.MESSAGE);
        block.holdWhole(message, 0, message.length);
    }

    /** Parses the message the short way, and returns false, leaving it to {@link #parse}, unless it is one clean record. */
    public boolean parseAlone(RecordSink parser) {
        return parser.finder().mayBeBypassedFor(block) && parser.readAlone(block.bytes, block.length);
    }

    /** Parses on, and returns whether the parser's output filled up before the message ended. */
    public boolean parse(RecordSink parser) {
        parser.finder().parse(block, parser);
        if (block.failure != null) {
            // An error gives the offset in its message.
            block.offset = 0;
            throw block.failure.located(block, "", NdjsonException.UNKNOWN, profile);
        }
        return block.outcome == Block.Outcome.FULL;
    }

    /** Parses a message that is to have at most one record. If it has more, good or bad, the whole of it is one bad record. */
    public void parseSingle(byte[] encoded, RecordSink parser, boolean failsFast, String remedy) {
        begin(encoded);
        if (!parse(parser) && block.records <= 1) {
            return;
        }
        // Parsing may have rewritten the text.
        begin(encoded);
        RecordFailure several = new RecordFailure("expected one record, found several", remedy, 0, "", block.length);
        try {
            if (failsFast) {
                throw several;
            }
            parser.beginOutput();
            parser.takeBadRecord(block.bytes, 0, block.length, () -> several);
        } catch (RecordFailure failure) {
            throw failure.located(block, "", NdjsonException.UNKNOWN, profile);
        }
    }
}
