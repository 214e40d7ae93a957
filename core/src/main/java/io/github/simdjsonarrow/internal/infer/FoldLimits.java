package io.github.simdjsonarrow.internal.infer;

import io.github.simdjsonarrow.Options;

/**
 * When an object gives up its keys to bound memory. Both measures only grow as records come, also when an object inside
 * folds, so whether an object folds does not depend on their order.
 *
 * @param keys the most distinct keys
 * @param weight the most fields at all depths, which stops ids under ids from multiplying
 */
record FoldLimits(int keys, int weight) {
    static final FoldLimits NEVER = new FoldLimits(Integer.MAX_VALUE, Integer.MAX_VALUE);
    static final FoldLimits AT_ONCE = new FoldLimits(0, 0);

    static final int LEAST_KEYS = 1024;
    static final int LEAST_WEIGHT = 50_000;
    /** No one key weighs more, however deep its values are. */
    static final int MOST_WEIGHT_OF_KEY = LEAST_WEIGHT / 5;

    /**
     * The most that a key weighs whose values have so many levels of objects. It takes more than 20 heavy shallow keys, so
     * that a record does not fold for holding large maps, but fewer deep ones, under which a few ids a level multiply.
     */
    static int mostWeightOfKey(int levels) {
        return MOST_WEIGHT_OF_KEY / (levels <= 2 ? 4 : levels == 3 ? 2 : 1);
    }

    static FoldLimits of(Options options) {
        int threshold = options.find(Options.MAP_THRESHOLD).orElse(0);
        return threshold < 0
                ? NEVER
                : new FoldLimits(
                        Math.max(threshold, LEAST_KEYS), Math.max(options.get(Options.MAX_COLUMNS), LEAST_WEIGHT));
    }
}
