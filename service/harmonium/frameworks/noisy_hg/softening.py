"""The compiled loop that shares each draw's win among the candidates near the best."""

import numpy as np

from harmonium.arrays import Floats, Ints
from harmonium.compiled import compiled

# In temperatures. A candidate further behind than this would get under 0.04% of a draw.
CUTOFF = 8.0


@compiled
def soften(
    harmonies: Floats,  # (T, n, draws)
    penalties: Floats,  # (J, draws)
    slopes: Floats,  # (J, draws)
    terms: Ints,  # (T, n, K)
    factors: Floats,  # (T, n, K)
    loadings: Floats,  # (T, n, K)
    widths: Ints,  # (T,): how many of the K columns are in use
    copies: Floats,  # (T, n)
    kinds: Ints,  # (T, n)
    shared: bool,
    exponential: bool,
    redraw: bool,
    temperature: float,
    table: Floats,  # (2, T, n, 1 + K)
) -> None:
    """Add each candidate's shares, and their derivatives, to `table`: at `temperature`, then at half of it.

    A share is in proportion to exp(−gap / temperature). The gap to the best is in units of the noise between
    the two or, for exponential weights, is ln(what the candidate loses / what it gains). With `redraw`, a
    draw fades away as the gap to a different candidate closes.
    """
    count, size, draws = harmonies.shape
    near, radii = np.empty(size, dtype=np.intp), np.empty(size)
    odds, tilts = np.empty(size), np.zeros((size, terms.shape[2]))
    drift = np.empty(terms.shape[2])
    for t in range(count):
        width = widths[t]
        for c in range(size):
            radii[c] = 0.0
            for k in range(width):
                radii[c] += loadings[t, c, k] ** 2
            radii[c] = np.inf if exponential else CUTOFF * temperature * max(np.sqrt(radii[c]), 1e-300)
        for r in range(draws):
            best, lowest = 0, harmonies[t, 0, r]
            for c in range(1, size):
                if harmonies[t, c, r] < lowest:
                    best, lowest = c, harmonies[t, c, r]
            near[0], odds[0], found = best, 1.0, 1
            for c in range(size):
                margin = harmonies[t, c, r] - lowest
                if c == best or margin > radii[c] + radii[best]:
                    continue
                if exponential:
                    loses = gains = 1e-300
                    for k in range(width):
                        tilt = factors[t, c, k] * penalties[terms[t, c, k], r]
                        tilt -= factors[t, best, k] * penalties[terms[t, best, k], r]
                        tilts[found, k] = tilt
                        loses, gains = loses + max(tilt, 0.0), gains + max(-tilt, 0.0)
                    gap = max(np.log(loses / gains) / temperature, -CUTOFF)
                    if gap > CUTOFF:
                        continue
                    for k in range(width):
                        tilts[found, k] /= temperature * (loses if tilts[found, k] > 0 else gains)
                else:
                    variance = 0.0
                    for k in range(width):
                        ours, theirs = loadings[t, c, k], loadings[t, best, k]
                        variance += (ours - theirs) ** 2 if shared else ours**2 + theirs**2
                    scale = 1 / (temperature * (np.sqrt(variance) if variance else 1.0))
                    gap = margin * scale
                    if gap > CUTOFF:
                        continue
                    for k in range(width):
                        tilt = factors[t, c, k] * slopes[terms[t, c, k], r]
                        tilts[found, k] = scale * (tilt - factors[t, best, k] * slopes[terms[t, best, k], r])
                near[found], odds[found] = c, np.exp(-gap)
                found += 1

            for level in range(2):
                if found == 1:
                    table[level, t, best, 0] += 1.0
                    continue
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
                    c = near[i]
                    share = kept * copies[t, c] * odds[i] / total
                    table[level, t, c, 0] += share
                    for k in range(width):
                        table[level, t, c, 1 + k] += (1 + level) * share * (drift[k] - tilts[i, k])
                    odds[i] *= odds[i]
