package io.github.simdjsonarrow.arrow;

import io.github.simdjsonarrow.internal.encode.Accessor;
import io.github.simdjsonarrow.internal.encode.EncodeFailure;
import io.github.simdjsonarrow.internal.encode.Value;

/** Reads a dictionary's values by way of a vector of codes. */
final class DictionaryAccessor implements Accessor {
    private final Accessor codes;
    private final Accessor dictionary;
    private int size;

    DictionaryAccessor(Accessor codes, Accessor dictionary) {
        this.codes = codes;
        this.dictionary = dictionary;
    }

    void setSize(int size) {
        this.size = size;
    }

    @Override
    public Accessor child(int position) {
        return dictionary.child(position);
    }

    @Override
    public boolean isNull(int index) {
        return codes.isNull(index) || dictionary.isNull(code(index));
    }

    @Override
    public boolean getBoolean(int index) {
        return dictionary.getBoolean(code(index));
    }

    @Override
    public long getLong(int index) {
        return dictionary.getLong(code(index));
    }

    @Override
    public void getBytes(int index, Value into) {
        dictionary.getBytes(code(index), into);
    }

    @Override
    public void getWide(int index, Value into) {
        dictionary.getWide(code(index), into);
    }

    @Override
    public int openStruct(int index) {
        return dictionary.openStruct(code(index));
    }

    @Override
    public void openRange(int index, Value into) {
        dictionary.openRange(code(index), into);
    }

    private int code(int index) {
        long code = codes.getLong(index);
        if (code < 0 || code >= size) {
            throw new EncodeFailure("the code " + code + " is outside its dictionary of " + size + " values");
        }
        return (int) code;
    }
}
