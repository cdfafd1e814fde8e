"""Boersma's gradual learning algorithm, and the perceptron: a small correction after each error."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from harmonium.arrays import Floats, Ints
from harmonium.errors import Notice, Refusal
from harmonium.frameworks.grammar import ContinuousGrammar, Grammar, Surface
from harmonium.frameworks.stochastic_ot import StochasticOT
from harmonium.frameworks.stratified_ot import StratifiedOT, chances
from harmonium.learning.likelihood import Likelihood
from harmonium.learning.model import Learned, Learner, Model, PerParameter, per_parameter
from harmonium.learning.prerequisites import require_evidence
from harmonium.learning.search import Fitness
from harmonium.learning.trials import RULES, STRATUM, Evaluation, Lessons, evaluation
from harmonium.names import quoted
from harmonium.running import Runner, stream
from harmonium.tableaux import LARGEST_NUMBER, Tableaux, check_cells

# Praat's defaults.
STAGES, PLASTICITY = 4, (1.0, 0.001)
# Enough to tell runs apart where probabilities are simulated; the run that is kept is scored afresh.
SCORING_ERROR = 0.004
# Trials in one piece of work, when runs are short.
PIECE = 2_000_000
# A value is drifting if, over the last stage, this share of all trials moved it one way.
DRIFT = 0.01


@dataclass(frozen=True, kw_only=True)
class GradualLearner(Learner):
    method = "gla"

    # These three default by framework, in `suited_to`.
    rule: str = ""
    plasticity: tuple[float, ...] = ()  # first and last
    initial: PerParameter = None
    trials: int = 1_000_000
    runs: int = 1
    stages: int = STAGES
    curve: int = 0  # points on the learning curve, after the start

    def suited_to(self, template: Grammar) -> "GradualLearner":
        """The learner with a framework's defaults filled in. Refuses a rule that has no meaning there."""
        how = evaluation(template)
        rules = ("symmetric", "magri", "magri_2012") if how.ranked else ("perceptron", "symmetric", "magri")
        if self.rule and self.rule not in rules:
            needs = (
                "weights, which multiply the violations" if how.ranked else "a strict ranking at each trial"
            )
            raise Refusal(
                f"`{self.rule}` needs {needs}. For {template.framework}, use {quoted(rules)}.", "rule"
            )
        return replace(
            self,
            rule=self.rule or rules[0],
            plasticity=self.plasticity or ((STRATUM, STRATUM) if how.stratified else PLASTICITY),
            initial=_carrier(template).prior_mean if self.initial is None else self.initial,
        )

    def learn(self, model: Model, problems: Tableaux, lapse: float, seed: int, runner: Runner) -> Learned:
        require_evidence(problems)
        if model.prior is not None:
            raise Refusal("The gradual learner cannot use a prior. Use the method `ml`.", "learner")
        template, names = model.template, problems.constraints
        check_cells(max(2 * self.runs, self.curve + self.stages), len(names))
        carrier = _carrier(template)
        limits = model.restraints(carrier)
        initial = per_parameter(self.initial, carrier, carrier.prior_mean, "learner", "initial")
        how = evaluation(template)
        score = _scorer(template, how, problems, lapse, seed)
        bounds = (limits.lower.clip(min=-LARGEST_NUMBER), limits.upper.clip(max=LARGEST_NUMBER))
        course = _Course(self, score, Lessons.of(problems, how), how, initial, bounds, seed)

        size = max(1, min(PIECE // self.trials, self.runs // 8))
        pieces = [range(first, min(first + size, self.runs)) for first in range(0, self.runs, size)]
        runs = [run for piece in runner.map(course.runs, pieces, "runs") for run in piece]
        heights, finals = np.array([run[0] for run in runs]), np.array([run[1][-1] for run in runs])
        best = int(heights.argmax())
        report: dict[str, object] = {
            "runs": {
                "best": best,
                "log_likelihoods": [_finite(height) for height in heights.tolist()],
                "log_likelihood": _spread(heights),
                "values": {name: _spread(values) for name, values in zip(names, finals.T, strict=True)},
            }
        }
        if self.curve:
            trials = np.unique(np.arange(self.curve + 1) * self.trials // self.curve)
            curve = course.follow(best, trials)
            report["learning_curve"] = {
                "trials": trials.tolist(),
                "values": dict(zip(names, curve.T.tolist(), strict=True)),
                "log_likelihood": list(map(_finite, runner.map(score, list(curve), "curve points"))),
            }
        notices = self._drift_notices(names, *runs[best][1])
        return Learned(_grammar(template, finals[best]), not notices, len(names), notices, report)

    @property
    def schedule(self) -> tuple[Ints, Floats]:
        """The trial at which each stage ends, and its plasticity."""
        ends = np.arange(1, self.stages + 1) * self.trials // self.stages
        return ends, np.geomspace(self.plasticity[0], self.plasticity[-1], self.stages)

    @property
    def last_stretch(self) -> int:
        """The trials at the end over which drift is measured."""
        return -(-self.trials // max(self.stages, STAGES))

    def _drift_notices(self, names: tuple[str, ...], before: Floats, after: Floats) -> tuple[Notice, ...]:
        steps = np.abs(after - before) / self.schedule[1][-1]
        # Beyond what a random walk would cover, too.
        drifting = steps > max(DRIFT * self.last_stretch, 3 * np.sqrt(self.last_stretch))
        if not drifting.any():
            return ()
        message = (
            f"The values of {quoted([names[k] for k in np.flatnonzero(drifting)])} were still drifting when "
            "learning stopped: the learner keeps making errors that its rule cannot repair. Try another "
            "`rule`, more `trials`, or the method `ml`."
        )
        return (Notice("not_converged", message),)

    def seconds(self, model: Model, data: Tableaux) -> float:
        trial = 5e-8 + 1e-9 * data.violations.size / len(data)
        scoring = 1e-3 + model.template.seconds(data)
        # At least the time to load the compiled loop, which must not happen in the web process.
        return 0.5 + (self.runs + bool(self.curve)) * self.trials * trial + (self.runs + self.curve) * scoring


def _carrier(template: Grammar) -> ContinuousGrammar:
    """The grammar whose values are learned: for strata, ranking values."""
    if isinstance(template, ContinuousGrammar):
        return template
    return StochasticOT(constraints=template.constraints, ignored=template.ignored)


def _depths(values: Floats) -> Floats:
    return -np.floor(values / STRATUM + 0.5)


def _grammar(template: Grammar, values: Floats) -> Grammar:
    if isinstance(template, StratifiedOT):
        return template.with_depths(_depths(values))
    return _carrier(template).with_values(values)


def _scorer(
    template: Grammar, how: Evaluation, problems: Tableaux, lapse: float, seed: int
) -> Callable[[Floats], float]:
    """The log likelihood of values. Elimination graphs can cost more than a run, so they are built once."""
    likelihood = Likelihood(problems, lapse)
    # Without a lapse, the floor that these put under an impossible form would show.
    if lapse and isinstance(template, StratifiedOT):
        with suppress(Refusal):  # too wide to be exact
            return partial(_by_fitness, template, Fitness(template, problems, lapse))
    elif lapse and how.ranked:
        carrier = _carrier(template)
        surface = carrier.with_values(carrier.start(problems)).surface(problems, likelihood.wanted, seed)
        if surface.exact:
            return partial(_by_surface, surface, likelihood)
    # Not the request's seed, so that the luck which favours a run is absent from its final score.
    return partial(_by_prediction, template, likelihood, int(stream(seed, "choosing").integers(2**31)))


def _by_fitness(template: StratifiedOT, fitness: Fitness, values: Floats) -> float:
    return float(fitness(chances(fitness.graphs, template.with_depths(_depths(values)).depths[None]))[0])


def _by_surface(surface: Surface, likelihood: Likelihood, values: Floats) -> float:
    return likelihood(surface(values)[0])


def _by_prediction(template: Grammar, likelihood: Likelihood, seed: int, values: Floats) -> float:
    return likelihood(_grammar(template, values).predict(likelihood.data, seed, SCORING_ERROR).log_p)


@dataclass(frozen=True, eq=False)
class _Course:
    """All that a run needs."""

    learner: GradualLearner
    score: Callable[[Floats], float]
    lessons: Lessons
    how: Evaluation
    initial: Floats
    bounds: tuple[Floats, Floats]
    seed: int

    def follow(self, run: int, trials: Ints) -> Floats:
        """The values after each of these numbers of trials. A run takes one course, whatever is asked."""
        from harmonium.learning.gradual_loop import practise  # loads numba

        stage_ends, plasticities = self.learner.schedule
        ends = np.unique(np.concatenate(([0], stage_ends, trials)))
        plasticities = plasticities[stage_ends.searchsorted(ends[1:])]
        start, rule = self.initial.clip(*self.bounds), RULES.index(self.learner.rule)
        # This generator's normals come a third quicker than the default one's.
        rng = np.random.Generator(np.random.SFC64(stream(self.seed, "gradual", run).integers(2**63, size=4)))
        course = practise(self.lessons, self.how, rule, start, *self.bounds, ends[1:], plasticities, rng)
        return np.vstack((start, course))[ends.searchsorted(trials)]

    def runs(self, numbers: range) -> list[tuple[float, Floats]]:
        """Each run's log likelihood, and its values before and after the last stretch."""
        trials = self.learner.trials - np.array([self.learner.last_stretch, 0])
        return [(self.score(values[-1]), values) for values in (self.follow(run, trials) for run in numbers)]


def _finite(number: float) -> float | None:
    return float(number) if np.isfinite(number) else None


def _spread(values: Floats) -> dict[str, float | None]:
    sd = _finite(values.std(ddof=1)) if len(values) > 1 and np.isfinite(values).all() else None
    return {
        "mean": _finite(values.mean()),
        "sd": sd,
        "min": _finite(values.min()),
        "max": _finite(values.max()),
    }
