"""Fitting where no exact form serves: fixed draws, with each win softened so that it has a derivative."""

import numpy as np

from harmonium.arrays import Floats, slices
from harmonium.frameworks.grammar import Surface
from harmonium.frameworks.noisy_hg.censored import conditional
from harmonium.frameworks.noisy_hg.drawing import Heat, Wins, heats
from harmonium.frameworks.noisy_hg.gaussian import lengths
from harmonium.frameworks.noisy_hg.plan import Plan
from harmonium.frameworks.noisy_hg.variety import Variety
from harmonium.frameworks.simulation import Draws
from harmonium.frameworks.surfaces import Joined, Part
from harmonium.running import stream

# Each stage's temperature, as a share of the noise, and how many times fewer draws it has than the last.
STAGES = ((0.5, 32), (0.2, 8), (0.08, 1))
# The last stage has this many draws for each observation of a tableau, within these limits.
DRAWS_PER_OBSERVATION, LEAST_DRAWS, MOST_DRAWS = 64, 2**13, 2**17
LEAST_THINNED = 256
# Smaller gains in log likelihood than these only fit the draws.
TOLERANCE_PER_OBSERVATION, MOST_TOLERANCE = 3e-5, 0.05
# It has fewer if there would be more normal deviates to hold, or more harmonies to compute, than this.
MOST_NORMALS, MOST_HARMONIES = 2**23, 2**27
# A search without derivatives takes many more steps, so each has only about this many harmonies.
UNSOFTENED_HARMONIES, LEAST_UNSOFTENED_DRAWS = 2**18, 2**11
# In a wide tableau, each candidate is measured against only so many others.
MOST_NEIGHBOURS = 32


class Softened:
    """p and its Jacobian for one heat."""

    def __init__(self, plan: Plan, heat: Heat, normals: Floats, temperature: float) -> None:
        variety, evaluation = plan.variety, heat.evaluation
        self.evaluation, self.normals = evaluation, normals
        # The constraints that matter to a tableau come first, so that the loop can stop early.
        used = evaluation.factors.any(axis=1)
        self._columns = (~used).argsort(axis=1)[:, None, : max(1, used.sum(axis=1).max())]
        terms, factors = (
            np.take_along_axis(cells, self._columns, 2) for cells in (evaluation.terms, evaluation.factors)
        )
        self._layout = (
            np.ascontiguousarray(terms, dtype=np.uintp),
            np.ascontiguousarray(factors),
            used.sum(axis=1),
            plan.copies[heat.rows],
            evaluation.kinds,
            temperature * _least_noise(variety, evaluation.violations),
            variety.exponential,
            variety.ties == "redraw" and variety.floor > -np.inf,
        )

    def __call__(self, weights: Floats) -> tuple[Floats, Floats]:
        from harmonium.frameworks.noisy_hg.softening import soften

        evaluation = self.evaluation
        count, size, width = evaluation.violations.shape
        sums = np.zeros((2, count, size, 1 + self._columns.shape[2]))
        # An odd stride keeps the rows of the working arrays from competing for one set of the cache.
        for some in slices(self.normals.shape[1], evaluation.stride // 2 | 1):
            penalties = evaluation.penalties(weights, self.normals[:, some])
            slopes = evaluation.variety.slopes(penalties, evaluation.marks)
            soften(evaluation.harmonies(penalties), slopes, *self._layout, sums)
        # Softening's error is at first in proportion to the temperature, so cold² / warm is free of it.
        warm, cold = np.roll(sums, 1, axis=3)
        ratio = cold[:, :, :1] / np.maximum(warm[:, :, :1], 1e-300)
        table = conditional(ratio * (2 * cold - ratio * warm))
        jacobian = np.zeros((count, size, width))
        np.put_along_axis(jacobian, self._columns, table[:, :, 1:], axis=2)
        return table[:, :, 0].ravel(), jacobian.reshape(count * size, width)


def _least_noise(variety: Variety, violations: Floats) -> Floats:
    """For each tableau, about the least noise that there is between two of its candidates."""
    if variety.exponential:
        return np.full(len(violations), variety.noise.sd)
    loadings = variety.loadings(violations)
    if variety.shared:
        shifts = range(1, min(loadings.shape[1] // 2, MOST_NEIGHBOURS) + 1)
        spreads = np.hstack([lengths(loadings - np.roll(loadings, shift, axis=1)) for shift in shifts])
    else:
        spreads = lengths(loadings)
    least = np.where(spreads > 0, spreads, np.inf).min(axis=1)
    return variety.noise.sd * np.where(least < np.inf, least, 1)


class Schedule:
    """The surfaces on which a plan's `rest` is fitted, from coarse to fine, beside its exact forms."""

    def __init__(self, plan: Plan, observations: Floats, seed: int, *, smooth: bool) -> None:
        self.plan = plan
        # Where the probabilities are steps, a last stage has the wins as they are.
        self.last = len(STAGES) - smooth
        self.tolerance = min(MOST_TOLERANCE, TOLERANCE_PER_OBSERVATION * observations[plan.rest].sum())
        self.wins = Wins(plan.variety, plan.problems, plan.copies, plan.rest)
        draws = (DRAWS_PER_OBSERVATION * observations[plan.rest]).clip(LEAST_DRAWS, MOST_DRAWS)
        draws *= min(1, MOST_HARMONIES / (draws @ plan.problems.sizes[plan.rest]))
        draws = np.minimum(draws, MOST_NORMALS / self.wins.dimensions).clip(LEAST_THINNED)
        counts = 2 ** np.log2(draws).round().astype(np.intp)
        self.heats = [
            (heat, count)
            for count in sorted(set(counts.tolist()))
            for heat in heats(plan.variety, plan.problems, plan.rest[counts == count])
        ]
        dimensions = max(self.wins.dimensions, *(heat.evaluation.dimensions for heat, _ in self.heats))
        self.normals = np.ascontiguousarray(
            Draws(dimensions, stream(seed, "fitting")).take(int(counts.max())).T
        )

    def surface(self, stage: int) -> Surface:
        plan = self.plan
        if stage == len(STAGES):
            return _Stage(
                self, stage, [Part(plan.problems.rows_of(plan.rest), self._unsoftened, exact=False)]
            )
        temperature, thinning = STAGES[stage]
        parts = []
        for heat, count in self.heats:
            normals = self.normals[:, : max(LEAST_THINNED, count // thinning)]
            parts.append(Part(heat.rows.ravel(), Softened(plan, heat, normals, temperature), exact=False))
        return _Stage(self, stage, parts)

    def _unsoftened(self, weights: Floats) -> tuple[Floats, Floats]:
        sizes = self.plan.problems.sizes[self.plan.rest]
        count = max(LEAST_UNSOFTENED_DRAWS, 1 << int(UNSOFTENED_HARMONIES // sizes.sum() // 2).bit_length())
        wins = self.wins(weights, self.normals[:, :count].T, self.plan.rest)
        totals = np.add.reduceat(wins, sizes.cumsum() - sizes).repeat(sizes)
        return wins / totals, np.zeros((len(wins), len(weights)))


class _Stage(Joined):
    def __init__(self, schedule: Schedule, stage: int, simulated: list[Part]) -> None:
        super().__init__(schedule.plan.contenders, schedule.plan.parts + simulated)
        self.schedule, self.stage = schedule, stage
        self.smooth, self.tolerance = stage < len(STAGES), schedule.tolerance

    def refined(self) -> Surface | None:
        return self.schedule.surface(self.stage + 1) if self.stage < self.schedule.last else None
