"""Testing one fitted model against another on the same data."""

from dataclasses import dataclass
from math import erfc, hypot, sqrt
from typing import Literal

from harmonium.arrays import Floats
from harmonium.inference.fitting import Fit
from harmonium.inference.nesting import Nesting, chi_squared_tail, nesting
from harmonium.inference.scores import Score
from harmonium.learning.likelihood import Likelihood

Kind = Literal["likelihood_ratio", "vuong"]

LEVEL = 0.05
# A fit this far below its highest log likelihood is too far from it for a likelihood-ratio test.
MOST_SHORTFALL = 0.25


@dataclass(frozen=True, eq=False)
class Rival:
    """A model with a finite log likelihood and a number of parameters."""

    name: str
    score: Score
    log_likelihood: float
    n_parameters: int
    constraints: frozenset[str]
    terms: Floats  # the log probability of each observed form
    fit: Fit | None  # None for a supplied grammar

    @classmethod
    def of(
        cls, name: str, score: Score, n_parameters: int, fit: Fit | None, whole: Likelihood
    ) -> "Rival | None":
        """`whole` is the likelihood of the unpooled data."""
        if score.log_likelihood is None:
            return None
        terms = whole.log_responses(score.probabilities.log_p[score.pool.rows])[whole.seen]
        constraints = frozenset(score.pool.problems.constraints)
        return cls(name, score, score.log_likelihood, n_parameters, constraints, terms, fit)


@dataclass(frozen=True)
class Test:
    first: str  # the smaller model, where they nest
    second: str
    test: Kind
    statistic: float | None
    degrees_of_freedom: int | None
    p_value: float | None
    better: str | None  # where p is below LEVEL
    note: str | None


def pairwise_test(first: Rival, second: Rival, whole: Likelihood) -> Test:
    """A likelihood-ratio test if one model is a special case of the other, else Vuong's."""
    for small, large in ((first, second), (second, first)):
        if (nested := _nested(small, large)) is not None:
            return _likelihood_ratio(small, large, nested)
    return _vuong(first, second, whole.counts[whole.seen])


def _nested(small: Rival, large: Rival) -> Nesting | None:
    if small.fit is None or large.fit is None:
        return None
    return nesting(small.fit.model, large.fit.model, large.score.pool.problems)


def _noise(first: Rival, second: Rival) -> float:
    return hypot(first.score.standard_error or 0, second.score.standard_error or 0)


def _likelihood_ratio(small: Rival, large: Rival, nested: Nesting) -> Test:
    gain, noise = large.log_likelihood - small.log_likelihood, _noise(small, large)
    df = max(large.n_parameters - small.n_parameters, 0)
    shortfalls = [rival.fit and rival.fit.estimates.shortfall for rival in (small, large)]
    p: float | None = None
    if None in shortfalls:
        note = "No p-value: a fit is not at a smooth optimum of the likelihood."
    elif any(shortfall and shortfall > MOST_SHORTFALL for shortfall in shortfalls):
        note = "No p-value: the prior keeps a fit from its highest likelihood. Raise `sigma`, or use `folds`."
    elif gain < -MOST_SHORTFALL - 3 * noise:
        note = "No p-value: the larger model fits worse, so it is at a local optimum. Try more `restarts`."
    elif not df:
        note = "No p-value: the data identify no more parameters in the larger model."
    else:
        p = nested.p_value(2 * (gain - 2 * noise), df)
        notes = {
            "The p-value allows for a parameter at the edge of its range.": nested.on_boundary(df),
            "With several there, it is an upper bound.": nested.on_boundary(df) and nested.n_at_edge > 1,
            "It allows for two standard errors of simulation noise.": noise > 0,
        }
        note = " ".join(text for text, applies in notes.items() if applies)
    better = large.name if p is not None and p < LEVEL else None
    return Test(small.name, large.name, "likelihood_ratio", max(2 * gain, 0), df, p, better, note or None)


def _vuong(first: Rival, second: Rival, counts: Floats) -> Test:
    """Vuong's z for the difference in AIC, after his check that the predictions differ at all."""
    n = float(counts.sum())
    ratios = first.terms - second.terms
    variance = float(counts @ (ratios - counts @ ratios / n) ** 2)
    noise = _noise(first, second)
    if variance + noise**2 < 1e-8:
        note = "No test: the ratio of the two models' probabilities is the same for every observation."
        return Test(first.name, second.name, "vuong", None, None, None, None, note)
    gap = first.log_likelihood - second.log_likelihood - (first.n_parameters - second.n_parameters)
    z = gap / sqrt(variance + noise**2)
    p = erfc(abs(z) / sqrt(2))
    # Where both models hold the truth, z is not normal, and the variance is at most a χ² on what they do
    # not share.
    unshared = max(len(first.constraints ^ second.constraints), abs(first.n_parameters - second.n_parameters))
    overlap = chi_squared_tail(variance, max(unshared, 1))
    if overlap > max(p, LEVEL):
        note = "The predictions are too alike to tell the models apart."
        return Test(first.name, second.name, "vuong", None, None, overlap, None, note)
    p = max(p, overlap)
    better = (first if z > 0 else second).name if p < LEVEL else None
    return Test(first.name, second.name, "vuong", z, None, p, better, None)
