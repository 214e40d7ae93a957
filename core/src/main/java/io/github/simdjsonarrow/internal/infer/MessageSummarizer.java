package io.github.simdjsonarrow.internal.infer;

import io.github.simdjsonarrow.NdjsonException;
import io.github.simdjsonarrow.internal.frame.Messages;

/** Adds the records of one message at a time to a summary. */
public final class MessageSummarizer {
    private final Summarizer summarizer;
    private final Messages messages;
    private long offset;

    /** The messages count as one input, whose number among all the inputs orders the fields. */
    public MessageSummarizer(Summary summary, int input) {
        summarizer = new Summarizer(summary, input);
        messages = new Messages(summary.options);
    }

    public void add(byte[] message) {
        messages.begin(message, offset);
        offset += message.length;
        messages.parse(summarizer);
        summarizer.accept(NdjsonException.UNKNOWN);
    }
}
