package io.github.simdjsonarrow.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Times the contenders of a contest, and checks each peer's data against ours. */
record Referee(double warmUpSeconds, int rounds) {
    /** Warm-up also ends after this many times its length on the clock, for work that is mostly untimed set-up. */
    private static final int MOST_WARM_UP_OVERRUN = 3;
    /** A run this many times as long as the warm-up is its own. */
    private static final int OWN_WARM_UP = 8;

    List<Result> judge(String cell, Contest contest) throws Exception {
        double ours = bestSeconds(contest.ours());
        Checksums expected = checksums(contest.ours());
        if (contest.peers().isEmpty()) {
            return List.of(new Result(cell, contest.bytes(), ours, "", 0, Target.NONE, "no peer", false));
        }
        List<Result> results = new ArrayList<>();
        for (Contest.Peer peer : contest.peers()) {
            double theirs = 0;
            String remark;
            boolean disagrees = false;
            try {
                theirs = bestSeconds(peer.contender());
                Checksums actual = checksums(peer.contender());
                if (expected == null || actual == null) {
                    remark = peer.contender().name().equals(Contender.NO_JSON) ? "" : "data not compared";
                } else {
                    Optional<String> difference = expected.difference(actual);
                    disagrees = difference.isPresent();
                    remark = difference.map("DISAGREES: "::concat).orElse("");
                }
            } catch (Exception | LinkageError | StackOverflowError e) {
                theirs = 0;
                remark = "does not run: " + Failures.brief(e);
            }
            String name = peer.contender().name();
            results.add(new Result(cell, contest.bytes(), ours, name, theirs, peer.target(), remark, disagrees));
        }
        return List.copyOf(results);
    }

    /** Warm-up is counted in runs at the best speed, so that a slow first run, which loads classes, cannot use it up. */
    private double bestSeconds(Contender contender) throws Exception {
        System.gc();
        double best = contender.run().call();
        if (!contender.repeats() || best >= OWN_WARM_UP * warmUpSeconds) {
            return best;
        }
        long deadline = System.nanoTime() + (long) (MOST_WARM_UP_OVERRUN * warmUpSeconds * 1e9);
        int runs = 1;
        do {
            best = Math.min(best, contender.run().call());
        } while (++runs * best < warmUpSeconds && System.nanoTime() < deadline);
        // A slow contender varies little, so it gets only the rounds that fit in a second for each.
        for (int round = 1; round <= rounds && round * best <= rounds; round++) {
            best = Math.min(best, contender.run().call());
        }
        return best;
    }

    private static @Nullable Checksums checksums(Contender contender) throws Exception {
        Callable<Checksums> checksums = contender.checksums();
        return checksums == null ? null : checksums.call();
    }
}
