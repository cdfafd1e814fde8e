"""Maximum likelihood, less the prior's penalty, for any continuous grammar."""

from dataclasses import dataclass, replace

from harmonium.arrays import Floats
from harmonium.errors import Notice
from harmonium.frameworks.grammar import ContinuousGrammar, Surface
from harmonium.learning.ascent import TOLERANCE, Summit, ascend
from harmonium.learning.compass import compass
from harmonium.learning.likelihood import Likelihood, Slope
from harmonium.learning.model import Learned, Learner, Model, Restraints
from harmonium.learning.restarts import ROUND, Scout, best_start
from harmonium.running import Runner, stream
from harmonium.tableaux import Tableaux

# For restarts, of which only the best is climbed to the top, and for simulated surfaces.
LOOSE_TOLERANCE = 1e-3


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
        """The nearest summit, followed through each refinement of the surface."""
        lower, upper, surface = self.restraints.lower, self.restraints.upper, self.surface
        if not surface.smooth:
            return compass(self.height, start.clip(lower, upper), lower, upper, self.units)
        reachable = tolerance if surface.exact else max(tolerance, LOOSE_TOLERANCE, surface.tolerance)
        summit = ascend(self, start, lower, upper, self.units, reachable, rough=not surface.exact)
        finer = surface.refined()
        return summit if finer is None else replace(self, surface=finer).climb(summit.values, tolerance)

    def scout(self, start: Floats) -> Scout:
        """A loose climb on the first surface alone."""
        evaluations = 0

        def counted(values: Floats) -> Slope:
            nonlocal evaluations
            evaluations += 1
            return self(values)

        lower, upper, rough = self.restraints.lower, self.restraints.upper, not self.surface.exact
        values, height, _ = ascend(counted, start, lower, upper, self.units, LOOSE_TOLERANCE, rough=rough)
        return Scout(values, height, evaluations)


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
        hidden = len(problems.form_owners) < len(problems.owners)
        single_peak = template.concave(problems) and not hidden
        if single_peak and lapse:
            start = replace(objective, likelihood=Likelihood(problems, 0.0)).climb(start).values
        notices: tuple[Notice, ...] = ()
        if self.restarts or (self.restarts is None and not single_peak and (sketch.exact or hidden)):
            rng = stream(seed, "restarts")
            start, notices = best_start(objective.scout, start, objective.units, self.restarts, rng, runner)
        summit = objective.climb(start)
        return Learned(
            template.with_values(summit.values), summit.converged, notices=notices * summit.converged
        )

    def seconds(self, model: Model, data: Tableaux) -> float:
        return super().seconds(model, data) * max(1, (self.restarts or 0) / ROUND)
