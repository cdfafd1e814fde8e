"""Where a grammar fits badly, and what in the data would mislead."""

from dataclasses import dataclass

import numpy as np

from harmonium.arrays import Floats, first_of_each
from harmonium.errors import Notice, listing
from harmonium.frameworks.contenders import bounders
from harmonium.frameworks.grammar import ContinuousGrammar, Grammar
from harmonium.inference.criteria import perfect_log_likelihoods
from harmonium.inference.identification import saturated_count
from harmonium.inference.scores import Score, form_name, observed_rows
from harmonium.learning.likelihood import Likelihood
from harmonium.names import quoted
from harmonium.pooling import Pool, pool
from harmonium.tableaux import Tableaux

N_WORST = 5
# Rates that were rounded for print still sum to within this share of their whole.
ROUNDING = 0.025


@dataclass(frozen=True)
class Misfit:
    """A group of tableaux that pose one problem, named by the first."""

    tableau: int
    input: str
    n_tableaux: int
    n_observations: float
    deviance: float


@dataclass(frozen=True)
class Deviance:
    total: float
    n_saturated: int  # the perfect model's number of parameters
    worst: tuple[Misfit, ...]


def deviance(grammar: Grammar, data: Tableaux, scored: Score, lapse: float) -> Deviance | None:
    """Twice the shortfall in log likelihood from the perfect model, in all and where it is greatest."""
    if scored.log_likelihood is None:
        return None
    groups, log_p = scored.pool, scored.probabilities.log_p
    if grammar.constraints != data.constraints:
        groups = pool(data, grammar.factors, outcomes=grammar.reads_outcomes)
        log_p = np.empty(len(groups.problems.outputs))
        log_p[groups.rows] = scored.probabilities.log_p[scored.pool.rows]
    problems = groups.problems
    likelihood = Likelihood(problems, lapse)
    seen = likelihood.seen
    terms = likelihood.counts[seen] * likelihood.log_responses(log_p)[seen]
    reached = np.bincount(problems.form_owners[seen], terms, len(problems))
    gaps = np.maximum(2 * (perfect_log_likelihoods(likelihood) - reached), 0)

    group_of = problems.owners[groups.rows[data.offsets[:-1]]]
    first, members, totals = first_of_each(group_of), np.bincount(group_of), problems.totals(problems.counts)
    worst = tuple(
        Misfit(int(first[g]), data.inputs[first[g]], int(members[g]), float(totals[g]), float(gaps[g]))
        for g in np.argsort(-gaps, kind="stable")[:N_WORST].tolist()
        if totals[g] > 0
    )
    return Deviance(float(gaps.sum()), saturated_count(problems), worst)


def residuals(data: Tableaux, scored: Score, lapse: float) -> Floats:
    """For each candidate, its form's (observed − expected) / √variance; NaN where nothing can vary."""
    likelihood = Likelihood(data, lapse)
    q = np.exp(likelihood.log_responses(scored.probabilities.log_p[scored.pool.rows]))
    expected = likelihood.trials * q
    spread = np.sqrt(np.maximum(expected * (1 - q), 0))
    by_form: Floats = np.divide(likelihood.counts - expected, spread, out=q * np.nan, where=spread > 0)
    return by_form[data.forms]


def proportion_notices(data: Tableaux) -> tuple[Notice, ...]:
    """Warn of fractional frequencies that sum to 1 or 100 in every tableau, or to 1 over all."""
    counts = data.counts
    if data.weighting == "tableaux" or np.abs(counts - np.rint(counts)).max() < 1e-9:
        return ()
    totals = data.totals(counts)
    totals = totals[totals > 0]
    if totals.max() > 1 + ROUNDING and np.abs(totals / 100 - 1).max() > ROUNDING / 10:
        return ()
    message = (
        "The frequencies look like proportions or percentages. The number of observations, and with it every "
        "standard error, criterion and test, is then meaningless. Give counts, or give each tableau its "
        "number of tokens as its `weight`. If each tableau is meant to count once, set the data's "
        "`weighting` to `tableaux`."
    )
    return (Notice("proportions", message),)


def bounding_notices(grammar: Grammar, data: Tableaux, pooled: Pool) -> tuple[Notice, ...]:
    """Name the observed forms whose every analysis is harmonically bounded, and what bounds them."""
    problems = pooled.problems
    rewards = (
        isinstance(grammar, ContinuousGrammar) and not grammar.shift_invariant and (grammar.values < 0).any()
    )
    if rewards or not grammar.constraints:
        return ()
    rivals = bounders(problems)
    stuck = (problems.by_form((rivals < 0).astype(np.float64)) == 0) & (problems.by_form(problems.counts) > 0)
    if not stuck.any():
        return ()
    rows = observed_rows(data, pooled, np.flatnonzero(stuck))

    def named(row: int) -> str:
        tableau = data.owners[row]
        start, end = data.offsets[tableau : tableau + 2]
        rival = start + np.flatnonzero(pooled.rows[start:end] == rivals[pooled.rows[row]])[0]
        return f"{form_name(data, row)} (by {quoted([data.outputs[rival]])})"

    message = (
        f"These observed forms are harmonically bounded: {listing(map(named, rows), len(rows), 5)}. No "
        "ranking, and no weights of 0 or more, prefer them. Check their violations, or add a constraint that "
        "favours them."
    )
    return (Notice("harmonically_bounded", message),)
