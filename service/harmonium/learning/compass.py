"""A search without derivatives, for likelihoods that move in steps.

Such a likelihood is often highest where harmonies tie exactly, so the search keeps to a grid of powers of
two, on which ties can be met.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, product

import numpy as np

from harmonium.arrays import Floats
from harmonium.learning.ascent import Summit

# In units.
STRIDES = 2.0 ** np.arange(1, -6, -1)
LEAST_GAIN = 1e-3
# Moving two parameters at once can keep a tie, but the pairs are many.
MOST_PAIRED = 12
MOST_SWEEPS = 200


def compass(
    height: Callable[[Floats], float], start: Floats, lower: Floats, upper: Floats, units: Floats
) -> Summit:
    """The better of the summits reached from `start` and from 0, where everything ties."""
    grid = 2 ** np.log2(units).round()
    summits = (
        _search(height, values.clip(lower, upper), lower, upper, grid) for values in (start, 0 * start)
    )
    return max(summits, key=lambda summit: summit.height)


def _search(
    height: Callable[[Floats], float], values: Floats, lower: Floats, upper: Floats, grid: Floats
) -> Summit:
    best, level = height(values), 0
    for _ in range(MOST_SWEEPS):
        steps, before = grid * STRIDES[level], best
        for move in _moves(np.flatnonzero(lower < upper).tolist(), len(values)):
            trial = np.where(move == 0, values, ((values / steps).round() + move) * steps).clip(lower, upper)
            if (trial != values).any() and (there := height(trial)) > best + LEAST_GAIN:
                values, best = trial, there
        level += best == before
        if level == len(STRIDES):
            return Summit(values, best, True)
    return Summit(values, best, False)


def _moves(free: list[int], size: int) -> Iterator[Floats]:
    for count in (1, 2) if len(free) <= MOST_PAIRED else (1,):
        for moved, signs in product(combinations(free, count), product((1, -1), repeat=count)):
            move = np.zeros(size)
            move[list(moved)] = signs
            yield move
