"""The grammar, which sends each tableau to an exact form or to simulation."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from harmonium.arrays import Bools, Floats, Ints, row_codes, safe_log
from harmonium.frameworks.grammar import DEFAULT_STANDARD_ERROR, ContinuousGrammar, Probabilities, Surface
from harmonium.frameworks.noisy_hg import lattice
from harmonium.frameworks.noisy_hg.attainment import attainable
from harmonium.frameworks.noisy_hg.drawing import Wins, draw_winners, without_traces
from harmonium.frameworks.noisy_hg.plan import Plan
from harmonium.frameworks.noisy_hg.smoothing import Schedule
from harmonium.frameworks.noisy_hg.variety import Variety
from harmonium.frameworks.simulation import BATCH, simulate
from harmonium.frameworks.surfaces import Joined
from harmonium.pooling import pool
from harmonium.tableaux import Tableaux

# Trials that have tied this many times running are drawn from the probabilities instead.
MOST_REDRAWS = 50


@dataclass(frozen=True, eq=False, kw_only=True)
class NoisyHG(Variety, ContinuousGrammar):
    framework = "noisy_hg"

    @property
    def shift_invariant(self) -> bool:  # type: ignore[override]
        return self.exponential

    @property
    def default_lower_bound(self) -> float:
        return -np.inf if self.exponential else 0.0

    def predict(
        self, problems: Tableaux, seed: int, standard_error: float = DEFAULT_STANDARD_ERROR
    ) -> Probabilities:
        plan = Plan(self, problems)
        found, rest = self._exact(plan)
        if len(rest):
            wins = Wins(self, plan.problems, plan.copies, rest)
            tally = partial(wins, self.values)
            found = simulate(plan.problems, rest, wins.dimensions, tally, seed, standard_error, found)
            if self.ties == "redraw":
                found = without_traces(found, plan.problems.rows_of(rest))
        return plan.contenders.spread(found)

    def _exact(self, plan: Plan) -> tuple[Probabilities, Ints]:
        """The probabilities that need no simulation, and the tableaux that do."""
        problems, rest = plan.problems, []
        p, resolution = np.ones(len(problems.outputs)), 0.0
        for form in plan.forms:
            p[form.rows] = form.table(self.values, derivatives=False)[:, 0]
            resolution = max(resolution, form.resolution)
        for tableau in plan.rest.tolist():
            rows = slice(*problems.offsets[tableau : tableau + 2])
            if (race := lattice.clipped_race(self, self.values, problems.violations[rows])) is None:
                rest.append(tableau)
            else:
                p[rows], resolution = race, max(resolution, lattice.RESOLUTION)
        return Probabilities(safe_log(np.minimum(p, 1)), resolution=resolution), np.array(rest, dtype=np.intp)

    def sample(self, problems: Tableaux, chosen: Ints, trials: int, rng: np.random.Generator) -> Ints:
        sizes = problems.sizes[chosen]
        if trials * sizes.sum() > BATCH:
            plan = Plan(self, problems)
            exact, rest = self._exact(plan)
            if not len(rest):
                return self.sample_from(plan.contenders.spread(exact), problems, chosen, trials, rng)
        left = np.full(len(chosen), trials)
        wins = draw_winners(self, self.values, problems, chosen, left, rng)
        if self.ties == "split":
            return wins
        starts = sizes.cumsum() - sizes
        for _ in range(MOST_REDRAWS):
            left = trials - np.add.reduceat(wins, starts)
            if not (short := left > 0).any():
                return wins
            wins[short.repeat(sizes)] += draw_winners(
                self, self.values, problems, chosen[short], left[short], rng
            )
        left = trials - np.add.reduceat(wins, starts)
        if left.any():
            found = self.predict(problems, int(rng.integers(2**31)))
            for count in set(left.tolist()) - {0}:
                wins[(left == count).repeat(sizes)] += self.sample_from(
                    found, problems, chosen[left == count], count, rng
                )
        return wins

    def attainable(self, problems: Tableaux, rows: Ints) -> Bools:
        violations, offsets = problems.violations, problems.offsets
        tableaux = (violations[offsets[owner] : offsets[owner + 1]] for owner in problems.owners[rows])
        return np.array(list(map(partial(attainable, self), violations[rows], tableaux)), dtype=np.bool_)

    def harmonies(self, problems: Tableaux) -> Floats | None:
        """With e = 0, so after clipping or exp; None if that is too large to write."""
        if self.exponential and self.values.max(initial=0) > 600:
            return None
        return problems.violations @ self.penalties(self.values, 1.0, 0.0)

    def units(self, problems: Tableaux) -> Floats:
        if self.noise_on_weights:
            return np.full(len(self.constraints), self.noise.sd)
        first = problems.violations[problems.offsets[problems.owners]]
        largest = np.abs(problems.violations - first).max(axis=0)
        return self.noise.sd / np.where(largest > 1e-100, largest, 1)

    def start(self, problems: Tableaux) -> Floats:
        if self.floor == -np.inf:
            return np.zeros(len(self.constraints))
        return self.floor + self.units(problems)

    def concave(self, problems: Tableaux) -> bool:
        """Log-concave noise gives each candidate, which wins on a convex set, a log-concave probability."""
        return self.linear and self._smooth(problems)

    def sketch(self, problems: Tableaux, wanted: Bools, seed: int) -> Surface:
        return self._surface(problems, wanted, seed, final=False)

    def surface(self, problems: Tableaux, wanted: Bools, seed: int) -> Surface:
        return self._surface(problems, wanted, seed, final=True)

    def _surface(self, problems: Tableaux, wanted: Bools, seed: int, *, final: bool) -> Surface:
        plan = Plan(self, problems, wanted)
        if not len(plan.rest):
            return Joined(plan.contenders, plan.parts)
        schedule = Schedule(plan, problems.totals(problems.counts), seed, smooth=self._smooth(problems))
        return schedule.surface(schedule.last if final else 0)

    def _smooth(self, problems: Tableaux) -> bool:
        """False if shared `post` noise can cancel between two candidates whose harmonies still differ."""
        if self.noise_on_weights or not self.shared:
            return True
        starts, violations = problems.offsets[:-1], problems.violations
        noisy = self.loadings(violations)
        if self.linear:
            return bool(_kinds(problems, noisy) == _kinds(problems, violations))
        marks = np.where(noisy, violations, np.nan)
        return not (np.fmax.reduceat(marks, starts) > np.fmin.reduceat(marks, starts)).any()

    def seconds(self, data: Tableaux) -> float:
        most_exact = 1
        if self.noise.distribution == "normal" and self._smooth(data):
            if self.linear:
                most_exact = 3 if self.shared else len(data.outputs)
            elif self.floor == 0:
                most_exact = 2
        seconds = 2e-6 * len(data.outputs)
        if data.sizes.max() <= most_exact:
            return seconds + (most_exact > 3) * 1e-5 * len(data.outputs)
        # Pooling costs little beside simulation, and may save nearly all of it.
        problems = pool(data).problems
        rows = problems.violations[(problems.sizes > most_exact)[problems.owners]]
        cells = 0 if self.shared and self.noise_on_weights else np.count_nonzero(self.loadings(rows))
        return float(seconds + 0.005 + 1e-3 * rows.shape[1] + 2e-4 * len(rows) + 1e-4 * cells)


def _kinds(problems: Tableaux, cells: Floats) -> int:
    """How many distinct rows the tableaux have, each counted on its own."""
    return int(row_codes(np.column_stack((problems.owners, cells))).max())
