"""Confidence intervals: Wald, profile likelihood and bootstrap."""

from dataclasses import dataclass, replace
from functools import partial
from statistics import NormalDist
from typing import Literal

import numpy as np

from harmonium.arrays import Bools, Floats
from harmonium.errors import Notice, Refusal, within
from harmonium.frameworks.grammar import ContinuousGrammar, Grammar
from harmonium.inference.fitting import Fit, relearn
from harmonium.inference.parameters import NO_COVARIANCE
from harmonium.inference.profile import profile_limits
from harmonium.inference.resampling import TOKENS, Cases
from harmonium.learning.likelihood import Likelihood
from harmonium.learning.maximum_likelihood import Objective
from harmonium.learning.model import Model
from harmonium.pooling import Pool
from harmonium.running import Runner, stream
from harmonium.tableaux import Tableaux

Method = Literal["wald", "profile", "bootstrap"]

# The bootstrap keeps every resample's figures: this many take 200 MB.
MOST_KEPT = 25_000_000
# With fewer cases than this, percentile intervals are well short of their level.
FEW_CASES = 15
# A probability whose gradient lies this far (a cosine) along an open direction gets no interval.
OPEN_SHARE = 0.03


@dataclass(frozen=True)
class Plan:
    method: Method = "wald"
    level: float = 0.95
    resamples: int = 1000
    by: str = TOKENS

    @property
    def z(self) -> float:
        return NormalDist().inv_cdf((1 + self.level) / 2)


@dataclass(frozen=True, eq=False)
class Intervals:
    """Rows of lower and upper limits, NaN where they would mislead."""

    parameters: Floats
    differences: Floats
    probabilities: Floats | None  # of each pooled form
    notices: tuple[Notice, ...] = ()


def intervals(
    fitted: Fit, data: Tableaux, plan: Plan, lapse: float, seed: int, runner: Runner, *, predictions: bool
) -> Intervals:
    if fitted.conditional:
        if plan.method != "wald":
            raise Refusal("Varying weights have only `wald` intervals, on the mean weights.")
        return _around(fitted, _errors(fitted)[:, None] * [-plan.z, plan.z], None)
    if plan.method == "bootstrap":
        return _bootstrap(fitted, data, plan, lapse, seed, runner, predictions=predictions)
    grammar, known, problems = fitted.learned.grammar, fitted.estimates, fitted.score.pool.problems
    if known.covariance is None or not isinstance(grammar, ContinuousGrammar):
        raise Refusal(f"A {plan.method} interval {NO_COVARIANCE} Use `bootstrap`.")
    z, errors = plan.z, _errors(fitted)
    reach = errors[:, None] * [-z, z]
    if plan.method == "profile":
        objective = Objective.around(grammar, problems, fitted.model.restraints(grammar), lapse, seed)
        if not objective.surface.exact:
            raise Refusal(
                "These probabilities are simulated, and too rough to profile. Use `wald` or `bootstrap`."
            )
        chosen = np.isfinite(errors)
        jobs = list(
            zip(_contrasts(fitted, np.eye(len(grammar.values))).T[chosen], errors[chosen], strict=True)
        )
        found = runner.map(partial(profile_limits, objective, grammar.values, z), jobs, "profiles")
        reach[chosen] = np.reshape(found, (-1, 2))
    return _around(fitted, reach, _delta_limits(fitted, grammar, z, seed) if predictions else None)


def _errors(fitted: Fit) -> Floats:
    """The standard error of each of the `_contrasts`, or NaN."""
    known = fitted.estimates
    errors = [p.standard_error for p in known.parameters] + [d.standard_error for d in known.differences]
    return np.array(errors, dtype=np.float64)


def _contrasts(fitted: Fit, values: Floats) -> Floats:
    """For each row of values: the parameters, measured from any reference, and then their differences."""
    known = fitted.estimates
    higher, other = ([getattr(pair, side) for pair in known.differences] for side in ("higher", "other"))
    if known.reference is not None and known.reference.any():
        values = values - values[:, known.reference].mean(axis=1, keepdims=True)
    return np.hstack((values, values[:, higher] - values[:, other]))


def _around(fitted: Fit, reach: Floats, probabilities: Floats | None) -> Intervals:
    """Intervals from how far each of the `_contrasts` may lie from its estimate."""
    known, grammar = fitted.estimates, fitted.learned.grammar
    values = np.array([parameter.estimate for parameter in known.parameters])
    gaps = np.array([values[pair.higher] - values[pair.other] for pair in known.differences])
    limits = values[:, None] + reach[: len(values)]
    if isinstance(grammar, ContinuousGrammar):
        restraints = fitted.model.restraints(grammar)
        limits = limits.clip(restraints.lower[:, None], restraints.upper[:, None])
    return Intervals(limits, gaps[:, None] + reach[len(values) :], probabilities)


def _delta_limits(fitted: Fit, grammar: ContinuousGrammar, z: float, seed: int) -> Floats:
    """Limits on each form's probability, symmetric in its log odds."""
    from scipy.special import expit

    known, problems = fitted.estimates, fitted.score.pool.problems
    assert known.covariance is not None
    assert known.open_directions is not None
    likelihood = Likelihood(problems, 0.0)
    surface = grammar.surface(problems, np.ones(len(problems.outputs), dtype=np.bool_), seed)
    scores = likelihood.scores(*surface(grammar.values))[1]
    log_p = likelihood.form_log_p(fitted.score.probabilities.log_p)
    rest = -np.expm1(log_p)
    spread = np.sqrt(np.maximum(((scores @ known.covariance) * scores).sum(axis=1), 0))
    along = np.linalg.norm(scores @ known.open_directions, axis=1)
    sound = (
        (along <= OPEN_SHARE * np.linalg.norm(scores * grammar.units(problems), axis=1))
        & (np.exp(log_p) > 10 * fitted.score.probabilities.resolution)
        & (rest > max(10 * fitted.score.probabilities.resolution, 1e-12))
        & (spread > 1e-9 * rest)
    )
    limits = np.full((len(log_p), 2), np.nan)
    log_odds, error = log_p[sound] - np.log(rest[sound]), spread[sound] / rest[sound]
    limits[sound] = expit(log_odds[:, None] + error[:, None] * [-z, z])
    return limits


def _bootstrap(
    fitted: Fit, data: Tableaux, plan: Plan, lapse: float, seed: int, runner: Runner, *, predictions: bool
) -> Intervals:
    """Percentile intervals, from a whole new fit to each resample."""
    grammar, known, pool = fitted.learned.grammar, fitted.estimates, fitted.score.pool
    names = [parameter.name for parameter in known.parameters]
    if not names and not predictions:
        raise Refusal("This grammar has no numbers to put limits on. Ask for `predictions`.")
    with within(*(() if plan.by == TOKENS else ("by",))):
        cases = Cases.of(data, plan.by)
        if len(cases) < 2:
            raise Refusal("There is only one case to resample. Resample something smaller, such as `tokens`.")
    width = len(names) + predictions * len(pool.problems.form_owners)
    if width * plan.resamples > MOST_KEPT:
        raise Refusal(
            f"{plan.resamples:,} resamples of {width:,} figures are too many to keep. Ask for at most "
            f"{MOST_KEPT // width:,}, or set `predictions` to false."
        )
    one = partial(_resample, fitted.model, grammar, pool, cases, names, predictions, lapse, seed)
    results = runner.map(one, range(plan.resamples), "resamples")
    table = np.array([figures for figures, _ in results])
    tails = [(1 - plan.level) / 2, (1 + plan.level) / 2]

    centre = _contrasts(fitted, np.array([[parameter.estimate for parameter in known.parameters]]))
    reach = np.quantile(_contrasts(fitted, table[:, : len(names)]) - centre, tails, axis=0).T
    sound = [row.status == "estimated" for row in known.parameters]
    sound += [pair.standard_error is not None for pair in known.differences]
    probabilities = None
    if predictions:
        limits = np.quantile(table[:, len(names) :], tails, axis=0).T
        limited = np.ones(len(limits), dtype=np.bool_)
        if known.covariance is not None and isinstance(grammar, ContinuousGrammar):
            limited = np.isfinite(_delta_limits(fitted, grammar, 1.0, seed)[:, 0])
        probabilities = _only(limited, limits)
    notices = []
    if failed := sum(not converged for _, converged in results):
        notices.append(Notice("not_converged", f"The fits to {failed:,} resamples did not converge."))
    if len(cases) < FEW_CASES:
        message = f"There are only {len(cases)} cases to resample, so the intervals are likely too narrow."
        notices.append(Notice("few_cases", message))
    found = _around(fitted, _only(np.array(sound, dtype=np.bool_), reach), probabilities)
    return replace(found, notices=tuple(notices))


def _only(sound: Bools, limits: Floats) -> Floats:
    """An interval with no width says that the resamples could not vary, not that the figure is certain."""
    return np.where((sound & (limits[:, 1] > limits[:, 0]))[:, None], limits, np.nan)


def _resample(
    model: Model,
    estimate: Grammar,
    pool: Pool,
    cases: Cases,
    names: list[str],
    predictions: bool,
    lapse: float,
    seed: int,
    index: int,
) -> tuple[Floats, bool]:
    """The parameters and form probabilities of one resample's fit, and whether it converged."""
    rng = stream(seed, "resamples", index)
    learned = relearn(model, pool, cases.resampled(rng), lapse, seed + 1 + index, estimate)
    grammar = learned.grammar
    by_name = grammar.by_name if isinstance(grammar, ContinuousGrammar) else {}
    figures = np.array([by_name.get(name, np.nan) for name in names])
    if predictions:
        figures = np.concatenate((figures, pool.problems.by_form(grammar.predict(pool.problems, seed).p)))
    return figures, learned.converged
