"""The compiled loop that shares each draw's win among the candidates near the best."""

import numpy as np
from numpy.typing import NDArray

from harmonium.arrays import Floats, Ints
from harmonium.compiled import compiled

# A candidate with a wider gap than this would get under 0.1% of a draw, and gets none.
CUTOFF = 7.0


@compiled
def soften(
    harmonies: Floats,  # (T, n, draws)
    slopes: Floats,  # (J, draws)
    terms: NDArray[np.uintp],  # (T, n, K)
    factors: Floats,  # (T, n, K)
    widths: Ints,  # (T,): how many of the K columns are in use
    copies: Floats,  # (T, n)
    kinds: Ints,  # (T, n)
    temperatures: Floats,  # (T,)
    exponential: bool,
    redraw: bool,
    table: Floats,  # (2, T, n, K + 1)
) -> None:
    """Add to `table` the derivatives of each candidate's shares, then the shares; and again twice as cold.

    Shares are in proportion to exp(−gap), where a candidate's gap is how far it is behind the best, over
    the temperature. Exponential weights have no scale, so there it is behind by ln(what it loses to the
    best / what it gains on it). With `redraw`, a draw fades away as the gap to a different candidate closes.
    """
    count, size, draws = harmonies.shape
    near, odds = np.empty(size, dtype=np.uintp), np.empty(size)
    # The derivatives of each gap, and their mean over the near candidates.
    tilts, drift = np.zeros((size, terms.shape[2])), np.empty(terms.shape[2])
    for t in range(count):
        width, coldness = widths[t], 1 / temperatures[t]
        for r in range(draws):
            best, lowest, second = np.uintp(0), np.inf, np.inf
            for c in range(size):
                harmony = harmonies[t, c, r]
                best = np.uintp(c) if harmony < lowest else best
                lowest, second = min(lowest, harmony), min(second, max(lowest, harmony))
            if (second - lowest) * coldness > CUTOFF and not exponential:
                table[0, t, best, -1] += 1.0
                table[1, t, best, -1] += 1.0
                continue

            near[0], odds[0], found = best, 1.0, 1
            for c in range(size):
                gap = (harmonies[t, c, r] - lowest) * coldness
                if c == best or (gap > CUTOFF and not exponential):
                    continue
                for k in range(width):
                    own = factors[t, c, k] * slopes[terms[t, c, k], r]
                    tilts[found, k] = coldness * (own - factors[t, best, k] * slopes[terms[t, best, k], r])
                if exponential:  # whose slopes are their penalties
                    loses = gains = 1e-290
                    for k in range(width):
                        loses, gains = loses + max(tilts[found, k], 0.0), gains + max(-tilts[found, k], 0.0)
                    gap = max(np.log(loses / gains) * coldness, -CUTOFF)
                    if gap > CUTOFF:
                        continue
                    for k in range(width):
                        tilts[found, k] *= coldness / (loses if tilts[found, k] > 0 else gains)
                near[found], odds[found] = c, np.exp(-gap)
                found += 1

            for level in range(2):
                total, kept = 0.0, 1.0
                for i in range(found):
                    total += copies[t, near[i]] * odds[i]
                for k in range(width):
                    drift[k] = 0.0
                for i in range(1, found):
                    pull = copies[t, near[i]] * odds[i] / total
                    if redraw and kinds[t, near[i]] != kinds[t, best]:
                        clear = max(1 - odds[i], 1e-12)
                        kept, pull = kept * clear, pull + (odds[i] / clear if clear > 1e-12 else 0.0)
                    for k in range(width):
                        drift[k] += pull * tilts[i, k]
                for i in range(found):
                    share = kept * copies[t, near[i]] * odds[i] / total
                    table[level, t, near[i], -1] += share
                    share *= 1 + level
                    c = near[i]
                    for k in range(width):
                        table[level, t, c, k] += share * (drift[k] - tilts[i, k])
                    odds[i] *= odds[i]
