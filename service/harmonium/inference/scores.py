"""A grammar's predictions for data, and their log likelihood."""

from dataclasses import dataclass

import numpy as np

from harmonium.arrays import Floats, Ints, first_of_each
from harmonium.errors import Notice, listing
from harmonium.frameworks.grammar import DEFAULT_STANDARD_ERROR, Grammar, Probabilities
from harmonium.learning.likelihood import Likelihood
from harmonium.names import quoted
from harmonium.pooling import Pool
from harmonium.tableaux import Tableaux

# Deciding whether a form can win at all may take a linear program, so only so many are examined.
MOST_EXAMINED = 200


@dataclass(frozen=True, eq=False)
class Score:
    pool: Pool
    probabilities: Probabilities  # of the pooled problems
    log_likelihood: float | None  # None without observations, or when it is not finite
    standard_error: float | None  # of a simulated log likelihood
    notices: tuple[Notice, ...]


def score(
    grammar: Grammar,
    data: Tableaux,
    lapse: float,
    seed: int,
    standard_error: float = DEFAULT_STANDARD_ERROR,
    pool: Pool | None = None,
    *,
    explain: bool = True,
) -> Score:
    """Predict the data and score them. `pool` saves pooling again, if the caller has it.

    Without `explain`, the forms that owe their probability to the lapse are not examined.
    """
    pool = pool or grammar.pooled(data)
    probabilities = grammar.predict(pool.problems, seed, standard_error)
    notices = _simulation_notices(probabilities, standard_error)
    if not pool.problems.counts.any():
        return Score(pool, probabilities, None, None, notices)

    likelihood = Likelihood(pool.problems, lapse)
    seen = likelihood.seen
    log_q = likelihood.log_responses(probabilities.log_p)[seen]
    lost = log_q == -np.inf
    if probabilities.resolution and (probabilities.replicates is None or not lapse):
        lost |= np.exp(log_q) < probabilities.resolution
    if lost.any():
        message = (
            "There is no log likelihood, because these observed forms have probability 0, or too little to "
            f"compute: {_named(data, pool, seen[lost])}. Raise `lapse`, for example to 2e-5."
        )
        return Score(pool, probabilities, None, None, (*notices, Notice("zero_probability", message)))

    guessed = seen[likelihood.log_guess[seen] - log_q > np.log(0.5)]
    notices += _lapse_notices(grammar, data, pool, guessed) if explain and len(guessed) else ()
    total = float(likelihood.counts[seen] @ log_q)
    return Score(pool, probabilities, total, _simulation_error(likelihood, probabilities, log_q), notices)


def _simulation_error(likelihood: Likelihood, probabilities: Probabilities, log_q: Floats) -> float | None:
    """The delta method over replicates, plus the doubt about forms that no draw produced."""
    if probabilities.replicates is None or probabilities.undrawn is None:
        return None
    data, seen = likelihood.data, likelihood.seen
    counts, q = likelihood.counts[seen], np.exp(log_q)
    totals = np.array([data.by_form(p)[seen] for p in probabilities.replicates]) @ (counts / q)
    undrawn = data.by_form(probabilities.undrawn.astype(np.float64))[seen] > 0
    undrawn &= data.by_form(probabilities.p)[seen] == 0
    doubt = counts[undrawn] * np.log1p(probabilities.resolution / q[undrawn])
    return float(np.sqrt(totals.var(ddof=1) / len(totals) + doubt @ doubt))


def _simulation_notices(probabilities: Probabilities, target: float) -> tuple[Notice, ...]:
    errors = probabilities.standard_errors
    if errors is None or errors.max() <= target:
        return ()
    message = (
        f"Simulation reached its limit of draws with standard errors up to {errors.max():.2g}, above the "
        f"{target:g} asked for."
    )
    return (Notice("simulation_limit", message),)


def _lapse_notices(grammar: Grammar, data: Tableaux, pool: Pool, forms: Ints) -> tuple[Notice, ...]:
    """Name the observed forms that owe most of their probability to the lapse."""
    problems = pool.problems
    examined, rest = forms[:MOST_EXAMINED], forms[MOST_EXAMINED:]
    rows = np.flatnonzero(np.isin(problems.forms, examined))
    possible = np.isin(examined, problems.forms[rows[grammar.attainable(problems, rows)]])
    kinds = (
        ("impossible_forms", examined[~possible], f"No {grammar.framework} grammar could produce them."),
        ("lapse_forms", examined[possible], f"Another {grammar.framework} grammar could produce them."),
        ("lapse_forms", rest, "They are too many to check whether another grammar could produce them."),
    )
    return tuple(
        Notice(code, f"The lapse accounts for these observed forms: {_named(data, pool, which)}. {verdict}")
        for code, which, verdict in kinds
        if len(which)
    )


def _named(data: Tableaux, pool: Pool, forms: Ints) -> str:
    rows = observed_rows(data, pool, forms)
    return listing((form_name(data, row) for row in rows), len(rows))


def observed_rows(data: Tableaux, pool: Pool, forms: Ints) -> Ints:
    """The first candidate of each observed form in the data that was pooled into `forms`."""
    first = first_of_each(data.forms)
    rows: Ints = first[
        np.isin(pool.problems.forms[pool.rows[first]], forms) & (data.by_form(data.counts) > 0)
    ]
    return rows


def form_name(data: Tableaux, row: int) -> str:
    """A candidate's input and observable form, for a message."""
    form = (data.overt or data.outputs)[row] or data.outputs[row]
    return f"{quoted([data.inputs[data.owners[row]]])} → {quoted([form])}"
