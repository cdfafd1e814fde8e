"""Strict domination: what all the frameworks that rank constraints have in common."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from harmonium.arrays import Bools, Floats, Ints, safe_log
from harmonium.frameworks.contenders import Contenders
from harmonium.frameworks.eliminations import Eliminations, eliminations
from harmonium.frameworks.grammar import DEFAULT_STANDARD_ERROR, Grammar, Probabilities
from harmonium.frameworks.simulation import BATCH, blocks, simulate
from harmonium.tableaux import Tableaux

# Sums of distinct powers of two are exact within this many bits.
_MANTISSA = 53


def demote(differences: Floats) -> tuple[Ints, Bools]:
    """Recursive constraint demotion on rows of loser's minus winner's violations.

    Gives each constraint's stratum from 0, and the rows that no ranking accounts for together.
    Constraints that cannot be ranked share the last stratum.
    """
    prefers_winner, prefers_loser = differences > 0, differences < 0
    left: Bools = np.logical_or.reduce(prefers_loser, axis=1)
    strata = np.zeros(differences.shape[1], dtype=np.intp)
    while left.any():
        held_back = prefers_loser[left].any(axis=0)
        explained = left & prefers_winner[:, ~held_back].any(axis=1)
        if not explained.any():
            break
        strata += held_back
        left &= ~explained
    return strata, left


class Evaluator:
    """Finds winners under many total rankings at once.

    A ranking is a row of heights, the highest constraint first. Violations are packed into the
    digits of a number in that order, so that strict domination is one matrix product.
    """

    def __init__(self, problems: Tableaux) -> None:
        self.problems = problems
        # Only the order of the violations within a tableau matters.
        self._levels = np.zeros(problems.violations.shape)
        for block in blocks(problems, np.arange(len(problems)), BATCH):
            cells = problems.violations[block.rows]
            order = cells.argsort(axis=1)
            ordered = np.take_along_axis(cells, order, axis=1)
            levels = (np.diff(ordered, axis=1, prepend=ordered[:, :1]) > 0).cumsum(axis=1)
            np.put_along_axis(cells, order, levels, axis=1)
            self._levels[block.rows] = cells
        self._bits = np.frexp(self._levels.max(axis=0))[1]

    def winners(self, heights: Floats, chosen: Ints) -> Iterator[tuple[Ints, Bools]]:
        """Positions in `rows_of(chosen)`, (t, size), and who is optimal under each ranking, (t, size, n)."""
        places = list(self._places(heights))
        for block in blocks(self.problems, chosen, BATCH // len(heights)):
            levels = self._levels[block.rows.ravel()]
            alive = None
            for place in places:
                packed = (levels @ place).reshape(*block.rows.shape, -1)
                if alive is not None:
                    packed[~alive] = np.inf
                alive = packed == packed.min(axis=1, keepdims=True)
                if len(places) > 1 and np.count_nonzero(alive) == alive[:, 0].size:
                    break
            assert alive is not None
            yield block.positions, alive

    def wins(self, heights: Floats, chosen: Ints) -> Floats:
        """(rows, n): 1 where a candidate is optimal under a ranking."""
        table = np.empty((self.problems.sizes[chosen].sum(), len(heights)))
        for positions, alive in self.winners(heights, chosen):
            table[positions] = alive
        return table

    def tally(self, heights: Floats, chosen: Ints) -> Floats:
        """How many of the rankings each candidate wins."""
        totals = np.empty(self.problems.sizes[chosen].sum())
        for positions, alive in self.winners(heights, chosen):
            totals[positions] = np.count_nonzero(alive, axis=2)
        return totals

    def _places(self, heights: Floats) -> Iterator[Floats]:
        """Each constraint's place value, (K, n), in as many words as the digits need."""
        order = (-heights).argsort(axis=1)
        ends = np.empty(order.shape, dtype=np.int32)
        np.put_along_axis(ends, order, self._bits[order].cumsum(axis=1), axis=1)
        width = _MANTISSA - int(self._bits.max(initial=0))
        for start in range(0, int(self._bits.sum()) + 1, width):
            yield np.ldexp((ends >= start) & (ends < start + width), start - ends, dtype=np.float64).T


@dataclass(frozen=True, eq=False, kw_only=True)
class RankedGrammar(Grammar):
    """A distribution over total rankings."""

    resolution: ClassVar[float] = 0.0  # of `exact`

    @property
    def n_normals(self) -> int:
        """How many standard normal draws make one ranking."""
        return len(self.constraints)

    @abstractmethod
    def heights(self, normals: Floats) -> Floats:
        """Rankings, as (n, K) heights with no ties, from (n, n_normals) standard normal draws."""

    def exact(self, found: Eliminations) -> Floats | None:
        """p for the rows of the eliminations, or None to have them simulated."""
        return None

    def predict(
        self, problems: Tableaux, seed: int, standard_error: float = DEFAULT_STANDARD_ERROR
    ) -> Probabilities:
        contenders = self.contenders(problems)
        distinct = contenders.problems
        p = np.ones(len(distinct.outputs))
        found = eliminations(distinct, p > 0)
        if (known := self.exact(found)) is None:
            rest = np.flatnonzero(distinct.sizes > 1)
        else:
            p[found.rows], rest = known, found.over_budget
        probabilities = Probabilities(safe_log(p), resolution=self.resolution)
        if len(rest):
            evaluator = Evaluator(distinct)

            def tally(normals: Floats, some: Ints) -> Floats:
                return evaluator.tally(self.heights(normals), some)

            probabilities = simulate(
                distinct, rest, self.n_normals, tally, seed, standard_error, probabilities
            )
        return contenders.spread(probabilities)

    def sample(self, problems: Tableaux, chosen: Ints, trials: int, rng: np.random.Generator) -> Ints:
        rows = problems.rows_of(chosen)
        if trials * len(rows) > BATCH and (exact := self.predict(problems, 0, 0.1)).method == "exact":
            return self.sample_from(exact, problems, chosen, trials, rng)
        wins = np.zeros(len(rows), dtype=np.intp)
        width = self.n_normals
        for block in blocks(problems, chosen, BATCH // width):
            cells = problems.violations[block.rows]
            count, step = len(cells), max(1, BATCH // cells[..., 0].size // 4)
            for done in range(0, trials, step):
                n = min(step, trials - done)
                order = (-self.heights(rng.standard_normal((count * n, width)))).argsort(axis=1)
                optimal = _optimal(cells, np.arange(count).repeat(n), order)
                winner = (optimal * (1 + rng.random(optimal.shape))).argmax(axis=1).reshape(count, n)
                np.add.at(wins, np.take_along_axis(block.positions, winner, axis=1), 1)
        return wins

    def attainable(self, problems: Tableaux, rows: Ints) -> Bools:
        tableaux = np.split(problems.violations, problems.offsets[1:-1])
        rivals = (tableaux[problems.owners[row]] - problems.violations[row] for row in rows)
        return np.array([not demote(differences)[1].any() for differences in rivals], dtype=np.bool_)

    def contenders(self, problems: Tableaux) -> Contenders:
        return Contenders.of(problems, prune=True)

    def seconds(self, data: Tableaux) -> float:
        """The graphs grow steeply with the candidates, up to their budget."""
        sizes = data.sizes
        return float(np.minimum(3e-6 * sizes**3.0, 0.1 + 5e-4 * sizes)[sizes > 2].sum() + 2e-6 * len(data))


def _optimal(cells: Floats, tableau: Ints, order: Ints) -> Bools:
    """The survivors of each trial, which has its own tableau in `cells` and its own ranking."""
    alive = np.ones((len(tableau), cells.shape[1]), dtype=np.bool_)
    open_trials = np.arange(len(tableau))
    for constraints in order.T:
        marks = np.where(alive[open_trials], cells[tableau[open_trials], :, constraints[open_trials]], np.inf)
        alive[open_trials] = survivors = marks == marks.min(axis=1, keepdims=True)
        open_trials = open_trials[survivors.sum(axis=1) > 1]
        if not len(open_trials):
            break
    return alive
