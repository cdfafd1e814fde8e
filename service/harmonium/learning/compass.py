"""A search without derivatives, for likelihoods that move in steps.

Such a likelihood is often highest where harmonies tie exactly, so the search keeps to a grid of powers of
two, on which ties can be met.
"""

from collections.abc import Callable, Sequence
from itertools import combinations, product

import numpy as np

from harmonium.arrays import Floats
from harmonium.learning.ascent import Summit

# In units. Both starts take the long strides, and the better goes on to the short ones.
LONG_STRIDES, SHORT_STRIDES = (2, 1, 1 / 2, 1 / 4), (1 / 8, 1 / 16, 1 / 32)
LEAST_GAIN = 0.01
# No log likelihood is above 0, so one this near it has nothing to gain.
NEAR_PERFECT = 0.2
# Moving two parameters at once can keep a tie. With more than this many, there are no pairs and one start.
MOST_PAIRED = 12
MOST_SWEEPS = 100


def compass(
    height: Callable[[Floats], float], start: Floats, lower: Floats, upper: Floats, units: Floats
) -> Summit:
    """Climb from `start`, and from 0, where everything ties."""
    grid = 2 ** np.log2(units).round()
    free = np.flatnonzero(lower < upper).tolist()

    def sweep(summit: Summit, steps: Floats, together: int) -> Summit:
        """Try every move of so many parameters by one step, keeping each that gains."""
        for moved, signs in product(combinations(free, together), product((1, -1), repeat=together)):
            trial, which = summit.values.copy(), list(moved)
            trial[which] = ((trial[which] / steps[which]).round() + signs) * steps[which]
            trial = trial.clip(lower, upper)
            if (trial != summit.values).any() and (there := height(trial)) > summit.height + LEAST_GAIN:
                summit = Summit(trial, there, True)
        return summit

    def search(values: Floats, strides: Sequence[float]) -> Summit:
        summit, level = Summit(values, height(values), True), 0
        for _ in range(MOST_SWEEPS):
            before, summit = summit, sweep(summit, grid * strides[level], 1)
            if summit is before and len(free) <= MOST_PAIRED:
                summit = sweep(summit, grid * strides[level], 2)
            level += summit is before
            if level == len(strides):
                return summit
        return summit._replace(converged=False)

    first, zero = height(start), (0 * start).clip(lower, upper)
    if first > -NEAR_PERFECT:
        return Summit(start, first, True)
    starts = [start, zero] if len(free) <= MOST_PAIRED else [start if first > height(zero) else zero]
    summits = [search(values, LONG_STRIDES) for values in starts]
    return search(max(summits, key=lambda summit: summit.height).values, SHORT_STRIDES)
