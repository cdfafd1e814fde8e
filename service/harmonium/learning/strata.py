"""The search for the most likely strata.

A grammar is a row of depths: each constraint's stratum, from 0 for the highest, with no gaps.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import comb
from typing import NamedTuple

import numpy as np

from harmonium.arrays import Bools, Floats, Ints, first_of_each, offsets_of, row_codes, slices, spans
from harmonium.errors import Refusal
from harmonium.frameworks.stratified_ot import StratifiedOT, chances
from harmonium.learning.consistency import Consistency, OutOfBudget
from harmonium.learning.demotion import Demotion
from harmonium.learning.model import Learned, Learner, Model
from harmonium.learning.search import Fitness, Search
from harmonium.running import Runner, stream
from harmonium.tableaux import Tableaux

# Budgets are in seconds as `_cost` reckons them, so that answers do not depend on the clock.
EXHAUSTIVE_BUDGET, START_BUDGET = 1.0, 20.0
# So many starts by default, or fewer to keep within the first budget, or more to fill the second.
DEFAULT_STARTS, MOST_STARTS = 64, 256
DEFAULT_BUDGET, QUICK_BUDGET = 25.0, 0.1
# Starts that climb side by side, as one piece of work, when each is quick.
PARTY = 32


class Climbs(NamedTuple):
    depths: Ints  # (starts, K)
    heights: Floats
    finished: Bools
    evaluated: int


@dataclass(frozen=True)
class StrataSearch(Learner):
    method = "ml"

    restarts: int | None = None  # None: as many as the data's size allows

    def learn(self, model: Model, problems: Tableaux, lapse: float, seed: int, runner: Runner) -> Learned:
        template = model.template
        assert isinstance(template, StratifiedOT)
        fitness = Fitness(template, problems, lapse)
        search = best_strata(fitness, problems, self.restarts, seed, runner)[0]
        return search.learned(fitness, template.with_depths, "strata", "strata")

    def seconds(self, model: Model, data: Tableaux) -> float:
        per_start = 1e-3 + len(data.constraints) ** 2 * (2e-5 + 4e-3 * model.template.seconds(data))
        if self.restarts is None:
            return 0.05 + min(DEFAULT_STARTS * per_start, DEFAULT_BUDGET)
        return 0.05 + (1 + self.restarts) * min(per_start, START_BUDGET)


def best_strata(
    fitness: Fitness, problems: Tableaux, restarts: int | None, seed: int, runner: Runner
) -> tuple[Search, Ints]:
    """The search, and the distinct grammars at which its starts ended, best first."""
    width = len(problems.constraints)
    cost = _cost(fitness, width)
    if width < 10 and _count(width) * cost <= EXHAUSTIVE_BUDGET:
        every = np.zeros((1, 1), dtype=np.intp)
        for k in range(1, width):
            every = _moves(np.pad(every, ((0, 0), (0, 1))), k)[0]
        heights = _score(fitness, every)
        best = every[heights >= heights.max() - fitness.tolerance]
        best = best[best.max(axis=1).argsort(kind="stable")]
        return Search(best, heights.max(), len(every)), best[:DEFAULT_STARTS]

    per_start = 5 * width * min(width, 60) * cost
    affordable = max(
        min(DEFAULT_BUDGET / per_start, DEFAULT_STARTS), min(QUICK_BUDGET / per_start, MOST_STARTS), 2
    )
    count = int(affordable) if restarts is None else 1 + restarts
    rng = stream(seed, "strata")
    starts = _closed_up(rng.integers(rng.integers(1, width + 1, (count, 1)), size=(count, width)))
    starts[0] = _demoted(problems)
    if _score(fitness, starts[:1])[0] >= fitness.ceiling - fitness.tolerance:
        climbs = [Climbs(starts[:1], _score(fitness, starts[:1]), np.ones(1, dtype=np.bool_), 1)]
    else:
        size = int(np.clip(1 / per_start, 1, PARTY))
        parties = [(first, starts[first : first + size]) for first in range(0, count, size)]
        climbs = runner.map(partial(_climb, fitness, seed), parties, "searches")
    ends, heights, finished = (np.concatenate(parts) for parts in list(zip(*climbs, strict=True))[:3])
    order = (-heights).argsort(kind="stable")
    top = ends[order][heights[order] >= heights.max() - fitness.tolerance]
    best, height, evaluated = _equals(fitness, top, heights.max())
    evaluated += sum(climb.evaluated for climb in climbs)
    search = Search(best, height, evaluated, heights.tolist(), bool(finished[order[0]]))
    return search, _distinct(np.vstack((best[:1], ends[order])))


def _cost(fitness: Fitness, width: int) -> float:
    """Roughly the seconds to score one grammar."""
    return 1e-9 * (60 * width + fitness.edges * (20 + width / 3))


def _count(width: int) -> int:
    """The number of ways to put constraints in strata (the Fubini number)."""
    return sum(comb(width, top) * _count(width - top) for top in range(1, width + 1)) if width else 1


def _score(fitness: Fitness, depths: Ints) -> Floats:
    step = int(np.clip(2**15 // (1 + fitness.edges), 32, 2048))  # keeps the arrays in the cache
    return np.concatenate(
        [fitness(chances(fitness.graphs, depths[some])) for some in slices(len(depths), step)]
    )


def _closed_up(depths: Ints) -> Ints:
    """The same strata, numbered without gaps."""
    rows = np.arange(len(depths))[:, None]
    present = np.zeros((len(depths), depths.max() + 1), dtype=np.intp)
    present[rows, depths] = 1
    closed: Ints = present.cumsum(axis=1)[rows, depths] - 1
    return closed


def _distinct(depths: Ints) -> Ints:
    return depths[first_of_each(row_codes(depths))]


def _moves(depths: Ints, k: int) -> tuple[Ints, Ints]:
    """Each grammar with constraint k in every stratum and every gap, and how many each one gives."""
    rest = depths.copy()
    rest[:, k] = rest[:, k - 1]
    rest = _closed_up(rest)
    sizes = 2 * rest.max(axis=1) + 3
    depth, joins = np.divmod(spans(0 * sizes, sizes), 2)
    moved = rest.repeat(sizes, axis=0)
    moved += (moved >= depth[:, None]) & (joins == 0)[:, None]
    moved[:, k] = depth
    return moved, sizes


def _climb(fitness: Fitness, seed: int, party: tuple[int, Ints]) -> Climbs:
    """Move each constraint in turn to its best place, until none gains. Ties are broken at random."""
    rng, depths = stream(seed, "climbing", party[0]), party[1].copy()
    count, width = depths.shape
    heights, idle, evaluated = _score(fitness, depths), np.zeros(count, dtype=np.intp), count
    most = count * START_BUDGET / _cost(fitness, width)
    # Moves that only tie can open the way to gains, so a climb ends after two idle passes.
    while len(going := np.flatnonzero(idle < 2 * width)) and evaluated < most:
        for k in rng.permutation(width).tolist():
            moved, sizes = _moves(depths[going], k)
            scores = _score(fitness, moved)
            starts = offsets_of(sizes)[:-1]
            best = np.maximum.reduceat(scores, starts)
            lots = rng.random(len(scores)) * (scores >= best.repeat(sizes) - fitness.tolerance / 100)
            chosen = np.flatnonzero(lots == np.maximum.reduceat(lots, starts).repeat(sizes))
            chosen = chosen[chosen.searchsorted(starts)]
            idle[going] = np.where(best > heights[going] + fitness.tolerance, 0, idle[going] + 1)
            depths[going], heights[going] = moved[chosen], scores[chosen]
            if (evaluated := evaluated + len(moved)) >= most:
                break
    return Climbs(depths, heights, idle >= 2 * width, evaluated)


def _demoted(problems: Tableaux) -> Ints:
    """Strata that always give each tableau's commonest form, if readily found; otherwise one stratum."""
    counts = problems.by_form(problems.counts)
    ranked = np.lexsort((-counts, problems.form_owners))
    commonest = ranked[first_of_each(problems.form_owners)]
    winners = np.isin(problems.forms, commonest[counts[commonest] > 0])
    with suppress(OutOfBudget, Refusal):
        if winners.any():
            search = Consistency(problems, winners, Demotion())
            search.budget = EXHAUSTIVE_BUDGET
            if (values := search.solve()) is not None:
                depths: Ints = (values.max() - values).astype(np.intp)
                return depths
    return np.zeros(len(problems.constraints), dtype=np.intp)


def _equals(fitness: Fitness, top: Ints, height: float) -> tuple[Ints, float, int]:
    """Grammars as good as the `top` ones, their height, and the count scored.

    The first has no two strata that could be merged at no cost. A gain met on the way is taken.
    """
    depths, evaluated = top[top.max(axis=1).argmin()], 0
    budget = EXHAUSTIVE_BUDGET / _cost(fitness, len(depths))
    while True:
        # Each stratum merged with the next; past the last, that is the grammar itself.
        around = [depths - (depths > np.arange(depths.max() + 1)[:, None])]
        for k in range(len(depths)):
            if evaluated + sum(map(len, around)) < budget:
                around.append(_moves(depths[None], k)[0])
        near = np.vstack(around)
        scores, evaluated = _score(fitness, near), evaluated + len(near)
        if scores.max() > height + fitness.tolerance:
            depths, height, top = near[scores.argmax()], scores.max(), top[:0]
            continue
        equals = near[scores >= height - fitness.tolerance]
        if (simplest := equals[equals.max(axis=1).argmin()]).max() >= depths.max():
            return _distinct(np.vstack((depths, equals, top))), height, evaluated
        depths, top = simplest, np.vstack((top, depths))
