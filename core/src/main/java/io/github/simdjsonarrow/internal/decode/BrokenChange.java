package io.github.simdjsonarrow.internal.decode;

/** Valid JSON that does not say how a table changes. It makes a bad record that no mode can keep. */
final class BrokenChange extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String reason;
    private final String remedy;
    private final int position;
    private final String step;

    /** Takes the position of a value, and the end of a JSON pointer that leads on from it to the part at fault. */
    BrokenChange(String reason, String remedy, int position, String step) {
        super(reason, null, false, false);
        this.reason = reason;
        this.remedy = remedy;
        this.position = position;
        this.step = step;
    }

    String reason() {
        return reason;
    }

    String remedy() {
        return remedy;
    }

    int position() {
        return position;
    }

    String step() {
        return step;
    }
}
