"""Several models side by side on the same data."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import hypot

import numpy as np

from harmonium.errors import Notice, Refusal, listing
from harmonium.frameworks.grammar import Grammar
from harmonium.inference.criteria import Criteria, criteria, perfect_log_likelihoods
from harmonium.inference.fitting import Fit, fit
from harmonium.inference.identification import saturated_count
from harmonium.inference.resampling import Folds
from harmonium.inference.scores import Score, score
from harmonium.inference.significance import Rival
from harmonium.inference.validation import HeldOut, Trial, cross_validate
from harmonium.learning.likelihood import Likelihood
from harmonium.learning.model import Model
from harmonium.names import quoted
from harmonium.pooling import pool
from harmonium.running import SERIAL, Runner
from harmonium.tableaux import Tableaux


@dataclass(frozen=True, eq=False)
class Entry:
    """A model to fit, or a grammar to score."""

    name: str
    subject: Model | Grammar
    n_parameters: int | None = None  # of a grammar, if the caller knows

    @property
    def template(self) -> Grammar:
        return self.subject.template if isinstance(self.subject, Model) else self.subject


@dataclass(frozen=True, eq=False)
class Result:
    """How one entry fared. With an `error`, there is nothing else."""

    entry: Entry
    error: str | None = None
    grammar: Grammar | None = None
    score: Score | None = None
    fit: Fit | None = None
    n_parameters: int | None = None
    criteria: Criteria = field(default_factory=Criteria)
    test: HeldOut = field(default_factory=HeldOut)
    cross_validated: HeldOut = field(default_factory=HeldOut)

    @property
    def notices(self) -> tuple[Notice, ...]:
        if self.score is None:
            return (Notice("model_failed", str(self.error)),)
        return (self.fit or self.score).notices + self.test.notices + self.cross_validated.notices

    def rival(self, whole: Likelihood) -> Rival | None:
        if self.score is None or self.n_parameters is None or (self.fit and self.fit.conditional):
            return None
        return Rival.of(self.entry.name, self.score, self.n_parameters, self.fit, whole)


def evaluate(
    entries: Sequence[Entry],
    data: Tableaux,
    lapse: float,
    seed: int,
    runner: Runner,
    test_data: Tableaux | None = None,
    folds: Folds | None = None,
) -> list[Result]:
    """Fit or score each entry. One that fails has an `error`, and costs the others nothing."""
    one = partial(_evaluate, data, test_data, lapse, seed)
    results = [one(entries[0], runner)] if len(entries) == 1 else runner.map(one, entries, "models")
    if folds is not None:
        trials = {k: Trial(r.fit.model, r.fit.score.pool) for k, r in enumerate(results) if r.fit}
        totals = cross_validate(list(trials.values()), folds, lapse, seed, runner)
        for k, (total,) in zip(trials, totals, strict=True):
            results[k] = replace(results[k], cross_validated=total)
    return results


def _evaluate(
    data: Tableaux, test_data: Tableaux | None, lapse: float, seed: int, entry: Entry, runner: Runner = SERIAL
) -> Result:
    try:
        if isinstance(entry.subject, Model):
            fitted = fit(data, entry.subject, lapse, seed, runner)
            grammar, scored, k = fitted.learned.grammar, fitted.score, fitted.estimates.n_identified
            result = Result(entry, None, grammar, scored, fitted, k, fitted.criteria)
        else:
            grammar, scored = entry.subject, score(entry.subject, data, lapse, seed)
            given = criteria(scored.log_likelihood, entry.n_parameters, float(data.counts.sum()))
            result = Result(entry, None, grammar, scored, None, entry.n_parameters, given)
    except Refusal as refusal:
        return Result(entry, refusal.detail)
    except (ArithmeticError, MemoryError, np.linalg.LinAlgError) as error:
        return Result(entry, f"The computation failed ({type(error).__name__}). Try a tighter prior.")
    return result if test_data is None else replace(result, test=_tested(grammar, test_data, lapse, seed))


def _tested(grammar: Grammar, test_data: Tableaux, lapse: float, seed: int) -> HeldOut:
    try:
        scored = score(grammar, test_data, lapse, seed)
    except Refusal as refusal:
        return HeldOut(notices=(Notice("test_failed", f"The test data cannot be scored. {refusal.detail}"),))
    notices = tuple(Notice(notice.code, f"In the test data: {notice.message}") for notice in scored.notices)
    return HeldOut(scored.log_likelihood, scored.standard_error, notices)


def baseline(data: Tableaux, factors: Sequence[str], lapse: float) -> tuple[float, int]:
    """The perfect model's log likelihood and number of parameters."""
    problems = pool(data, factors).problems
    return float(perfect_log_likelihoods(Likelihood(problems, lapse)).sum()), saturated_count(problems)


def gathered_notices(results: Sequence[Result]) -> tuple[Notice, ...]:
    """Each warning once, after the names of the models that it concerns."""
    concerned: dict[Notice, list[str]] = {}
    for result in results:
        for notice in result.notices:
            concerned.setdefault(notice, []).append(result.entry.name)
    return tuple(Notice(n.code, f"{quoted(names)}: {n.message}") for n, names in concerned.items())


def noise_notices(pairs: Iterable[Sequence[Result]]) -> tuple[Notice, ...]:
    """Say which gaps between models are within two standard errors of simulation."""
    gaps = [gap for first, second in pairs for gap in _noisy_gaps(first, second)]
    if not gaps:
        return ()
    message = f"These gaps are within the noise of simulation, so mean nothing: {listing(gaps, len(gaps))}."
    return (Notice("within_simulation_noise", message),)


def _noisy_gaps(first: Result, second: Result) -> Iterator[str]:
    names = f"{quoted([first.entry.name])} against {quoted([second.entry.name])}"
    for (label, a), b in zip(_figures(first).items(), _figures(second).values(), strict=True):
        if a.log_likelihood is None or b.log_likelihood is None:
            continue
        if abs(a.log_likelihood - b.log_likelihood) < 2 * hypot(a.standard_error or 0, b.standard_error or 0):
            yield f"{names} in {label}"


def _figures(result: Result) -> dict[str, HeldOut]:
    """Everything by which models are ranked, on the scale of the log likelihood."""
    value, error = (
        (result.score.log_likelihood, result.score.standard_error) if result.score else (None, None)
    )
    penalised = {"AIC": result.criteria.aic, "AICc": result.criteria.aicc, "BIC": result.criteria.bic}
    return {
        "log likelihood": HeldOut(value, error),
        **{label: HeldOut(None if x is None else -x / 2, error) for label, x in penalised.items()},
        "test log likelihood": result.test,
        "cross-validation": result.cross_validated,
    }
