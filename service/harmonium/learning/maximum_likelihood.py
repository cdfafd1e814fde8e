"""Maximum likelihood, less the prior's penalty, for any continuous grammar."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from harmonium.arrays import Floats
from harmonium.frameworks.grammar import ContinuousGrammar, Surface
from harmonium.learning.ascent import TOLERANCE, Summit, ascend
from harmonium.learning.compass import compass
from harmonium.learning.likelihood import Likelihood, Slope
from harmonium.learning.model import Learned, Learner, Model, Restraints
from harmonium.running import Runner, stream
from harmonium.tableaux import Tableaux

DEFAULT_RESTARTS = 6
# Restarts stop at this gain; only the best is climbed to the top.
SCOUTING_TOLERANCE = 1e-3
# The spread of random starting values, in units.
SPREAD = 1.5
MOST_REFINEMENTS = 100


@dataclass(frozen=True, eq=False)
class Objective:
    """The penalised log likelihood of one model on fixed problems."""

    surface: Surface
    likelihood: Likelihood
    restraints: Restraints
    units: Floats

    @classmethod
    def around(
        cls, grammar: ContinuousGrammar, problems: Tableaux, restraints: Restraints, lapse: float, seed: int
    ) -> "Objective":
        likelihood = Likelihood(problems, lapse)
        surface = grammar.surface(problems, likelihood.wanted, seed)
        return cls(surface, likelihood, restraints, grammar.units(problems))

    def __call__(self, values: Floats) -> Slope:
        value, gradient, information = self.likelihood.slope(*self.surface(values))
        distance = values - self.restraints.mu
        pull = self.restraints.precision * distance
        information.flat[:: len(values) + 1] += self.restraints.precision
        return Slope(value - float(pull @ distance) / 2, gradient - pull, information)

    def height(self, values: Floats) -> float:
        return self(values).value

    def climb(self, start: Floats, tolerance: float = TOLERANCE) -> Summit:
        """The nearest summit. A simulated surface is refined around each summit until it is final."""
        objective, lower, upper = self, self.restraints.lower, self.restraints.upper
        values = start.clip(lower, upper)
        for _ in range(MOST_REFINEMENTS):
            surface = objective.surface
            if not surface.smooth:
                return compass(objective.height, values, lower, upper, self.units)
            low, high = values - surface.reach * self.units, values + surface.reach * self.units
            summit = ascend(
                objective,
                values,
                np.maximum(lower, low),
                np.minimum(upper, high),
                self.units,
                tolerance if surface.exact else max(tolerance, SCOUTING_TOLERANCE),
                rough=not surface.exact,
            )
            values = summit.values
            finer = surface.refined(values, bool(((low < values) & (values < high)).all()))
            if finer is None:
                return summit
            objective = replace(self, surface=finer)
        return summit._replace(converged=False)


@dataclass(frozen=True)
class MaximumLikelihood(Learner):
    method = "ml"

    restarts: int | None = None  # None: as many as the likelihood's shape calls for

    def learn(self, model: Model, problems: Tableaux, lapse: float, seed: int, runner: Runner) -> Learned:
        template = model.template
        assert isinstance(template, ContinuousGrammar)
        restraints = model.restraints(template)
        start = template.start(problems).clip(restraints.lower, restraints.upper)
        likelihood = Likelihood(problems, lapse)
        sketch = template.with_values(start).sketch(problems, likelihood.wanted, seed)
        objective = Objective(sketch, likelihood, restraints, template.units(problems))
        single_peak = template.concave(problems) and problems.overt is None
        if single_peak and lapse:
            start = replace(objective, likelihood=Likelihood(problems, 0.0)).climb(start).values
        restarts = self.restarts
        if restarts is None:
            restarts = 0 if single_peak or not objective.surface.exact else DEFAULT_RESTARTS
        if restarts:
            jumps = stream(seed, "restarts").normal(0, SPREAD, (restarts, len(start))) * objective.units
            scout = partial(objective.climb, tolerance=SCOUTING_TOLERANCE)
            summits = runner.map(scout, [start, *(start + jumps)], "restarts")
            start = max(summits, key=lambda summit: summit.height).values
        summit = objective.climb(start)
        return Learned(template.with_values(summit.values), summit.converged)
