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
        byte[] message = transcoder.toUtf8(encoded);
        block.begin(0, true, LineEnds.MESSAGE);
        block.holdWhole(message, 0, message.length);
    }

    /** Parses on, and returns whether the parser's output filled up before the message ended. */
    public boolean parse(RecordSink parser) {
        parser.finder().parse(block, parser);
        if (block.failure != null) {
            throw block.failure.located(block, "", NdjsonException.UNKNOWN, profile);
        }
        return block.outcome == Block.Outcome.FULL;
    }
}
