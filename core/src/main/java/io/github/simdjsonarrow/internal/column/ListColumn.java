package io.github.simdjsonarrow.internal.column;

/** Lists, or maps as lists of key and value structs. */
public final class ListColumn extends OffsetColumn {
    private final Column elements;
    private int elementCapacity;

    public ListColumn(MemoryBudget budget, Column elements) {
        super(budget);
        this.elements = elements;
    }

    public Column elements() {
        return elements;
    }

    /** Claims the next row of the elements, and returns it. */
    public int claimElement() {
        int element = elements.length();
        if (element == elementCapacity) {
            growElements();
        }
        elements.claim(element);
        return element;
    }

    public void endRow(int row) {
        setEnd(row, elements.length());
    }

    @Override
    public void finish(int rows) {
        super.finish(rows);
        elements.finish(elements.length());
    }

    @Override
    public void release() {
        super.release();
        elements.release();
        elementCapacity = 0;
    }

    @Override
    void truncateContent(int rows) {
        elements.truncate(start(rows));
    }

    private void growElements() {
        long capacity = StructColumn.capacityAfter(elementCapacity);
        elements.growTo(capacity);
        elementCapacity = (int) capacity;
    }

    @Override
    void copyValue(int from, int to) {
        for (int element = start(from); element < end(from); element++) {
            elements.copy(element, claimElement());
        }
        endRow(to);
    }
}
