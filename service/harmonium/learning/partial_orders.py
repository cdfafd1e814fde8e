"""The search for the most likely partial order. It sets out from the best strata, so it is never worse."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from harmonium.arrays import Bools, Ints
from harmonium.frameworks.extensions import Extensions, covers
from harmonium.frameworks.partial_order_ot import PartialOrderOT, affordable
from harmonium.learning.model import Learned, Model
from harmonium.learning.search import MOST_ALTERNATIVES, Fitness, Search
from harmonium.learning.strata import StrataSearch, best_strata
from harmonium.running import Runner, stream
from harmonium.tableaux import Tableaux

# Budgets are in seconds as `_Scorer` reckons them, so that answers do not depend on the clock.
EXHAUSTIVE_BUDGET, START_BUDGET = 3.0, 4.0
# The number of partial orders on 0, 1, 2, ... constraints.
ORDERS = (1, 1, 3, 19, 219, 4231)
DEFAULT_STARTS = 4
# Moves in a row that only tie, before a climb gives up.
SIDESTEPS = 3
# Wider orders than this are passed over: each would take a tenth of a second.
MOST_SEARCHED_STEPS = 20_000


class _Climb(NamedTuple):
    best: list[Bools]  # where it ended, then the equally good orders that it met
    height: float
    finished: bool
    evaluated: int


class _Scorer:
    """Scores each order once, and reckons the time."""

    def __init__(self, fitness: Fitness) -> None:
        self.fitness, self.spent = fitness, 0.0
        self.known: dict[bytes, float] = {}

    def __call__(self, order: Bools) -> float:
        key, graphs = np.packbits(order).tobytes(), self.fitness.graphs
        self.spent += 1e-5
        if key not in self.known:
            self.known[key], steps = -np.inf, MOST_SEARCHED_STEPS
            if (extensions := Extensions.of(order, steps)) and affordable(extensions, graphs):
                self.known[key] = self.fitness(extensions.chances(graphs)[:, None])[0]
                steps = sum(len(place.kinds) for place in extensions.places)
                self.spent += self.cost(len(order), steps)
            self.spent += 2e-6 * steps
        return self.known[key]

    def cost(self, width: int, steps: int) -> float:
        return 2e-5 * width * (1 + len(self.fitness.graphs)) + 1e-8 * (steps + width) * self.fitness.edges


@dataclass(frozen=True)
class PartialOrderSearch(StrataSearch):
    def learn(self, model: Model, problems: Tableaux, lapse: float, seed: int, runner: Runner) -> Learned:
        template, width = model.template, len(problems.constraints)
        assert isinstance(template, PartialOrderOT)
        fitness = Fitness(template, problems, lapse)
        if width < len(ORDERS) and ORDERS[width] * _Scorer(fitness).cost(width, 20) <= EXHAUSTIVE_BUDGET:
            every = sorted(_every_order(width), key=np.count_nonzero)
            heights = np.array(list(map(_Scorer(fitness), every)))
            best = _rows(every)[heights >= heights.max() - fitness.tolerance]
            search = Search(best, heights.max(), len(every))
        else:
            search = self._from_strata(fitness, problems, seed, runner)

        def build(row: Ints) -> PartialOrderOT:
            return template.with_order(row.reshape(width, width) > 0)

        return search.learned(fitness, build, "dominates", "partial orders")

    def _from_strata(self, fitness: Fitness, problems: Tableaux, seed: int, runner: Runner) -> Search:
        strata, summits = best_strata(fitness, problems, self.restarts, seed, runner)
        count = DEFAULT_STARTS if self.restarts is None else 1 + self.restarts
        if strata.height >= fitness.ceiling - fitness.tolerance:
            count = 1
        # The best strata twice, since each climb takes its own way, then the others in turn.
        chosen = np.arange(-1, count - 1).clip(0) % len(summits)
        starts = [(start, depths[:, None] < depths) for start, depths in enumerate(summits[chosen])]
        climbs = runner.map(partial(_climb, fitness, seed), starts, "searches")
        height = max(strata.height, *(climb.height for climb in climbs))
        top = [climb for climb in climbs if climb.height >= height - fitness.tolerance]
        orders = [order for climb in top for order in climb.best]
        if strata.height >= height - fitness.tolerance:
            orders = [depths[:, None] < depths for depths in strata.best[: 1 + MOST_ALTERNATIVES]] + orders
        return Search(
            _rows(list({order.tobytes(): order for order in orders}.values())),
            height,
            strata.evaluated + sum(climb.evaluated for climb in climbs),
            [climb.height for climb in climbs],
            any(climb.finished for climb in top),
        )

    def seconds(self, model: Model, data: Tableaux) -> float:
        starts = DEFAULT_STARTS if self.restarts is None else 1 + self.restarts
        return super().seconds(model, data) + starts * min(START_BUDGET, 1e-3 * len(data.constraints) ** 3)


def _rows(orders: list[Bools]) -> Ints:
    return np.array(orders, dtype=np.intp).reshape(len(orders), -1)


def _every_order(width: int) -> list[Bools]:
    """Each order on one constraint fewer, with the last above, below or beside each of the others."""
    if width == 1:
        return [np.zeros((1, 1), dtype=np.bool_)]
    smaller, sides = np.array(_every_order(width - 1)), np.array(list(product((0, 1, 2), repeat=width - 1)))
    orders = np.zeros((len(smaller), len(sides), width, width), dtype=np.bool_)
    orders[..., :-1, :-1], orders[..., -1, :-1], orders[..., :-1, -1] = (
        smaller[:, None],
        sides == 1,
        sides == 2,
    )
    return list(orders[~(orders @ orders & ~orders).any(axis=(2, 3))])


def _with_pair(order: Bools, higher: int, lower: int) -> Bools:
    above, below = order[:, higher].copy(), order[lower].copy()
    above[higher] = below[lower] = True
    return order | np.outer(above, below)


def _neighbours(order: Bools, rng: np.random.Generator) -> Iterator[Bools]:
    """In random order: one pair added, dropped or reversed, or one constraint freed or put beside another."""
    direct = covers(order)
    for kind, a, b in zip(*np.unravel_index(rng.permutation(2 * order.size), (2, *order.shape)), strict=True):
        other = order.copy()
        if a == b:
            (other if kind else other.T)[a] = False
        elif kind:
            other[a], other[:, a] = order[b], order[:, b]
            other[a, a] = other[a, b] = other[b, a] = False
        elif direct[a, b]:
            other[a, b] = False
        elif direct[b, a] or not (order[a, b] or order[b, a]):
            other[b, a] = False
            other = _with_pair(other, a, b)
        if (other != order).any():
            yield other


def _climb(fitness: Fitness, seed: int, start: tuple[int, Bools]) -> _Climb:
    """Take the first neighbour that gains; failing that, one that ties."""
    rng, score = stream(seed, "partial orders", start[0]), _Scorer(fitness)
    equals, sidesteps = [start[1]], 0
    height, met = score(start[1]), {start[1].tobytes()}
    while sidesteps < min(len(equals), SIDESTEPS):
        for other in _neighbours(equals[-sidesteps], rng):
            perfect = height >= fitness.ceiling - fitness.tolerance and len(equals) > MOST_ALTERNATIVES
            if perfect or score.spent > START_BUDGET:
                return _Climb(equals, height, sidesteps > 0, len(score.known))
            if (there := score(other)) > height + fitness.tolerance:
                equals, sidesteps, height, met = [other], 0, there, {other.tobytes()}
                break
            if there >= height - fitness.tolerance and other.tobytes() not in met:
                met.add(other.tobytes())
                equals.append(other)
        else:
            sidesteps += 1
    return _Climb(equals, height, True, len(score.known))
