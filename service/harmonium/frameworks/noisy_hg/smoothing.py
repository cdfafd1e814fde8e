"""Fitting where no exact form serves: fixed draws, with each win softened so that it has a derivative."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from harmonium.arrays import Floats
from harmonium.frameworks.grammar import Surface
from harmonium.frameworks.noisy_hg.censored import conditional
from harmonium.frameworks.noisy_hg.drawing import Heat, Wins, slices
from harmonium.frameworks.noisy_hg.plan import Plan
from harmonium.frameworks.simulation import Draws
from harmonium.frameworks.surfaces import Joined, Part
from harmonium.running import stream

# Each stage's temperature, as a share of the noise, and how many times fewer draws it has than the last.
STAGES = ((0.5, 32), (0.16, 8), (0.06, 1))
# The last stage has this many draws for each observation of the best observed tableau, within these limits.
DRAWS_PER_OBSERVATION, LEAST_DRAWS, MOST_DRAWS = 32, 2**13, 2**17
# Fewer draws are used if there would be more normal deviates to hold, or more harmonies to compute, than this.
MOST_NORMALS, MOST_HARMONIES = 2**24, 2**27
# A search without derivatives takes many more steps, so each has few draws.
UNSOFTENED_DRAWS = 2**11


class Softened:
    """p and its Jacobian for one heat."""

    def __init__(self, plan: Plan, heat: Heat, normals: Floats, temperature: float) -> None:
        variety, evaluation = plan.variety, heat.evaluation
        self.evaluation, self.normals = evaluation, normals
        # The constraints that matter to a tableau come first, so that the loop can stop early.
        used = evaluation.factors.any(axis=1)
        self._columns = (~used).argsort(axis=1)[:, None, : max(1, used.sum(axis=1).max())]
        loadings = evaluation.factors if variety.noise_on_weights else variety.loadings(evaluation.violations)
        self._layout = (
            *(
                np.take_along_axis(cells, self._columns, 2)
                for cells in (evaluation.terms, evaluation.factors, loadings)
            ),
            used.sum(axis=1),
            plan.copies[heat.rows],
            evaluation.kinds,
            variety.shared,
            variety.exponential,
            variety.ties == "redraw" and variety.floor > -np.inf,
            temperature * variety.noise.sd,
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
            soften(evaluation.harmonies(penalties), penalties, slopes, *self._layout, sums)
        # Softening's error is at first in proportion to the temperature, so cold² / warm is free of it.
        warm, cold = sums
        ratio = cold[:, :, :1] / np.maximum(warm[:, :, :1], 1e-300)
        table = conditional(ratio * (2 * cold - ratio * warm))
        jacobian = np.zeros((count, size, width))
        np.put_along_axis(jacobian, self._columns, table[:, :, 1:], axis=2)
        return table[:, :, 0].ravel(), jacobian.reshape(count * size, width)


@dataclass(frozen=True, eq=False)
class Schedule:
    """The surfaces on which a plan is fitted, from coarse to fine."""

    plan: Plan
    seed: int
    smooth: bool

    @cached_property
    def wins(self) -> Wins:
        plan = self.plan
        return Wins(plan.variety, plan.problems, plan.copies, plan.rest)

    @cached_property
    def normals(self) -> Floats:
        problems, rest = self.plan.problems, self.plan.rest
        observed = self.plan.original.totals(self.plan.original.counts)[rest].max()
        called_for = np.clip(2 * DRAWS_PER_OBSERVATION * observed, LEAST_DRAWS, MOST_DRAWS)
        allowed = min(MOST_NORMALS / self.wins.dimensions, MOST_HARMONIES / problems.sizes[rest].sum())
        count = 1 << int(np.log2(max(256, min(called_for, allowed))))
        return np.ascontiguousarray(Draws(self.wins.dimensions, stream(self.seed, "fitting")).take(count).T)

    def surface(self, stage: int) -> Surface:
        """Past the last stage come the unsoftened wins, which are fitted only where they are not smooth."""
        plan = self.plan
        parts = [Part(form.rows, form) for form in plan.forms]
        if not len(plan.rest):
            return Joined(plan.contenders, parts)
        if stage < len(STAGES):
            temperature, thinning = STAGES[stage]
            normals = self.normals[:, : max(256, self.normals.shape[1] // thinning)]
            for heat in self.wins.heats:
                parts.append(Part(heat.rows.ravel(), Softened(plan, heat, normals, temperature), exact=False))
        else:
            parts.append(Part(plan.problems.rows_of(plan.rest), self._unsoftened, exact=False))
        return _Stage(self, stage, parts)

    def _unsoftened(self, weights: Floats) -> tuple[Floats, Floats]:
        problems, rest = self.plan.problems, self.plan.rest
        wins = self.wins(weights, self.normals[:, :UNSOFTENED_DRAWS].T, rest)
        sizes = problems.sizes[rest]
        return wins / np.add.reduceat(wins, sizes.cumsum() - sizes).repeat(sizes), np.zeros(
            (len(wins), len(weights))
        )


class _Stage(Joined):
    def __init__(self, schedule: Schedule, stage: int, parts: list[Part]) -> None:
        super().__init__(schedule.plan.contenders, parts)
        self.schedule, self.stage = schedule, stage
        self.smooth = stage < len(STAGES)

    def refined(self, values: Floats, settled: bool) -> Surface | None:
        last = len(STAGES) - self.schedule.smooth
        return self.schedule.surface(self.stage + 1) if self.stage < last else None
