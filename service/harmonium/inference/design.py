"""How much the response to each item is expected to tell, in bits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from harmonium.arrays import Floats, Ints, offsets_of
from harmonium.errors import Notice, Refusal, within
from harmonium.frameworks.grammar import ContinuousGrammar, Grammar, Probabilities
from harmonium.learning.likelihood import Likelihood
from harmonium.learning.maximum_likelihood import MaximumLikelihood, Objective
from harmonium.learning.model import Model
from harmonium.names import locate
from harmonium.running import Runner
from harmonium.tableaux import Tableaux, check_cells

# The uncertainty, in a grammar's units, of a parameter that neither the data nor a prior restrains.
VAGUE = 100.0
# Past this many bits from one response, the normal approximation visibly overstates.
MOST_TRUSTED = 0.5
# Pooling even a few items takes about this long, so it cannot speed up a quicker prediction.
POOLING_SECONDS = 1e-4


@dataclass(frozen=True, eq=False)
class Rival:
    name: str
    grammar: Grammar
    prior: float = 1.0


@dataclass(frozen=True, eq=False)
class Design:
    information: Floats  # (T,)
    exact: bool
    notices: tuple[Notice, ...] = ()


def among_rivals(rivals: Sequence[Rival], items: Tableaux, lapse: float, seed: int) -> tuple[Design, Floats]:
    """The mutual information between each item's response and which rival is true, and their posterior.

    The items' counts are the responses so far. With posterior π and response probabilities q,
    information = Σ_rivals π Σ_forms q · log₂(q / Σ_rivals π q).
    """
    likelihood = Likelihood(items, lapse)
    check_cells(len(items.outputs), len(rivals))
    log_q, exact = np.empty((len(rivals), len(likelihood.counts))), True
    for index, rival in enumerate(rivals):
        with within("rivals", index, "grammar"):
            probabilities = _predict(rival.grammar, items, seed)
        log_q[index] = likelihood.log_responses(probabilities.log_p)
        exact &= probabilities.method == "exact"

    seen = likelihood.seen
    evidence = np.log([rival.prior for rival in rivals]) + log_q[:, seen] @ likelihood.counts[seen]
    if evidence.max() == -np.inf:
        raise Refusal(
            "No rival can produce these responses. Raise `lapse`, for example to 0.01.", "responses"
        )
    log_posterior = evidence - np.logaddexp.reduce(evidence)
    log_joint = np.maximum(log_posterior[:, None] + log_q, -1e15)
    surprise = np.maximum(log_q, -1e15) - np.logaddexp.reduce(log_joint)
    nats = np.bincount(items.form_owners, (np.exp(log_joint) * surprise).sum(axis=0))
    return Design(np.maximum(nats, 0) / np.log(2), exact), np.exp(log_posterior)


def _predict(grammar: Grammar, items: Tableaux, seed: int) -> Probabilities:
    if grammar.seconds(items) < POOLING_SECONDS:
        grammar.check(items)
        return grammar.predict(items.on(grammar.constraints), seed)
    pool = grammar.pooled(items)
    return grammar.predict(pool.problems, seed).take(pool.rows)


def about_parameters(
    model: Model, items: Tableaux, observed: Tableaux | None, lapse: float, seed: int, runner: Runner
) -> tuple[Design, Grammar]:
    """What each item would tell of the parameters, and the grammar fitted to all that has been seen.

    The posterior is taken as normal about that grammar, with covariance Σ. A response with Fisher
    information F then lowers its entropy by ½ log₂ det(I + ΣF).
    """
    with within("observed"):
        data = items if observed is None else _joined(items, observed)
    with within("model"):
        if not isinstance(model.learner, MaximumLikelihood):
            raise Refusal(
                "Ranking items for a model needs real-valued parameters fitted by maximum likelihood, with "
                "no varying weights. Fit this model first, and send the grammar among `rivals`."
            )
        model = model.bound_to(data)
        pool = model.template.pooled(data)
        problems = pool.problems
        learned = model.learner.learn(model, problems, lapse, seed, runner)
        grammar = learned.grammar
        assert isinstance(grammar, ContinuousGrammar)
        restraints = model.restraints(grammar)
        surface = grammar.surface(problems, np.ones(len(problems.outputs), dtype=np.bool_), seed)
        if not surface.smooth:
            raise Refusal(
                "With these settings the probabilities are step functions of the weights, which leaves no "
                "measure of uncertainty. Send grammars as `rivals` instead."
            )

    objective = Objective(surface, Likelihood(problems, lapse), restraints, grammar.units(problems))
    log_q, scores = objective.likelihood.scores(*surface(grammar.values))
    free = restraints.lower < restraints.upper
    spread = (scores[:, free] * np.exp(log_q / 2)[:, None]) @ _covariance_root(objective, grammar.values)
    bits = _log_determinants(spread, np.bincount(problems.form_owners)) / (2 * np.log(2))
    information = bits[problems.owners[pool.rows[items.offsets[:-1]]]]

    notices = learned.notices
    if not learned.converged and not notices:
        notices += (Notice("not_converged", "The search stopped before it reached an optimum."),)
    if information.max() > MOST_TRUSTED:
        message = (
            "So little is known of some parameters that the figures overstate what one response can tell, "
            "and the order is rough. Give the model a `prior` with a realistic `sigma`, such as 3."
        )
        notices += (Notice("vague_posterior", message),)
    return Design(information, surface.exact, notices), grammar


def _covariance_root(objective: Objective, values: Floats) -> Floats:
    """R with RRᵀ = (information + the prior's precision)⁻¹, for the parameters that are not fixed."""
    restraints = objective.restraints
    free = restraints.lower < restraints.upper
    units = objective.units[free]
    precision = objective(values).information[np.ix_(free, free)] * units[:, None] * units
    precision += np.diag(np.where(restraints.precision[free] > 0, 0, VAGUE**-2))
    strengths, directions = np.linalg.eigh(precision)
    root: Floats = units[:, None] * directions / np.sqrt(strengths.clip(1e-15 * strengths.max(initial=1e-9)))
    return root


def _log_determinants(rows: Floats, sizes: Ints) -> Floats:
    """ln det(I + AᵀA) for each run A of `sizes` rows."""
    starts = offsets_of(sizes)[:-1]
    results = np.empty(len(sizes))
    for size in set(sizes.tolist()):
        blocks = rows[starts[sizes == size, None] + np.arange(size)]
        results[sizes == size] = np.log1p(np.linalg.svd(blocks, compute_uv=False) ** 2).sum(axis=1)
    return results


def _joined(items: Tableaux, observed: Tableaux) -> Tableaux:
    """The items and then the observed tableaux, on the constraints of the latter."""
    locate(
        items.constraints, observed.constraints, "among these constraints, but is in `data`", "constraints"
    )
    parts = (items.on(observed.constraints), observed)
    check_cells(len(items.outputs) + len(observed.outputs), len(observed.constraints))

    def labels(
        first: Sequence[str | None] | None, second: Sequence[str | None] | None
    ) -> list[str | None] | None:
        if first is None and second is None:
            return None
        return [*(first or [None] * len(items.outputs)), *(second or [None] * len(observed.outputs))]

    return Tableaux(
        constraints=observed.constraints,
        inputs=[*items.inputs, *observed.inputs],
        outputs=[*items.outputs, *observed.outputs],
        offsets=offsets_of(np.concatenate([part.sizes for part in parts])),
        violations=np.concatenate([part.violations for part in parts]),
        frequencies=np.concatenate([part.counts for part in parts]),
        factors={
            name: [*levels, *observed.factors[name]]
            for name, levels in items.factors.items()
            if name in observed.factors
        },
        outcomes=labels(items.outcomes, observed.outcomes),
        overt=labels(items.overt, observed.overt),
    )
