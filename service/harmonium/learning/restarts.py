"""Choosing where to climb from, when the likelihood may have several peaks."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from harmonium.arrays import Floats
from harmonium.errors import Notice
from harmonium.running import Runner

ROUND = 8
# The spread of random starting values, in units.
SPREAD = 1.5
# Searches that end within this of each other have found the same peak, or one as good.
SAME_HEIGHT = 0.1
# No further round begins after this many evaluations. It is a count, so that answers repeat.
MOST_EVALUATIONS = 1000


class Scout(NamedTuple):
    values: Floats
    height: float
    evaluations: int


def best_start(
    scout: Callable[[Floats], Scout],
    start: Floats,
    units: Floats,
    restarts: int | None,
    rng: np.random.Generator,
    runner: Runner,
) -> tuple[Floats, tuple[Notice, ...]]:
    """The highest point reached from `start` and from random starts, with a warning if there is doubt.

    With no number of restarts given, rounds go on until half of the searches agree on the top, or two
    rounds running find nothing higher. Later rounds also shake the best so far.
    """

    def scattered(count: int) -> list[Floats]:
        return list(start + rng.normal(0, SPREAD, (count, len(start))) * units)

    found = runner.map(scout, [start, *scattered(ROUND - 1 if restarts is None else restarts)], "restarts")
    best, idle = _highest(found), 0
    while restarts is None and idle < 2 and 2 * _agreeing(found) < len(found):
        if sum(each.evaluations for each in found) > MOST_EVALUATIONS:
            break
        moved = rng.random((ROUND // 2, len(start))) < max(0.25, 2 / len(start))
        shaken = np.where(moved, scattered(ROUND // 2), best.values)
        found += runner.map(scout, [*scattered(ROUND // 2), *shaken], "restarts")
        idle = idle + 1 if _highest(found).height < best.height + SAME_HEIGHT else 0
        best = _highest(found)
    if _agreeing(found) > 1:
        return best.values, ()
    message = (
        f"The likelihood has several peaks, and only one of {len(found)} searches reached the highest found. "
        "There may be a higher one: raise the learner's `restarts`."
    )
    return best.values, (Notice("local_optima", message),)


def _highest(found: list[Scout]) -> Scout:
    return max(found, key=lambda each: each.height)


def _agreeing(found: list[Scout]) -> int:
    top = _highest(found).height
    return sum(each.height > top - SAME_HEIGHT for each in found)
