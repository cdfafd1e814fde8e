"""Fitting one model to data."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from harmonium.arrays import Floats
from harmonium.errors import Notice, Refusal
from harmonium.frameworks.grammar import ContinuousGrammar, Grammar
from harmonium.inference.criteria import Criteria, criteria
from harmonium.inference.diagnostics import bounding_notices
from harmonium.inference.parameters import estimates
from harmonium.inference.scores import Score, score
from harmonium.learning.estimates import Estimated, Estimates
from harmonium.learning.maximum_likelihood import MaximumLikelihood, Objective
from harmonium.learning.model import Learned, Model
from harmonium.pooling import Pool
from harmonium.running import SERIAL, Runner
from harmonium.tableaux import Tableaux

_NOT_CONVERGED = Notice(
    "not_converged",
    "The search stopped before it reached an optimum, so there are no standard errors. Try more `restarts`, "
    "or a tighter prior.",
)


@dataclass(frozen=True, eq=False)
class Fit:
    model: Model  # bound to the data
    learned: Learned
    score: Score
    estimates: Estimates
    notices: tuple[Notice, ...]

    @property
    def conditional(self) -> bool:
        """Whether the log likelihood is that given shrunken offsets, each a fraction of a parameter."""
        return isinstance(self.learned, Estimated)

    @property
    def criteria(self) -> Criteria:
        n = float(self.score.pool.problems.counts.sum())
        found = criteria(self.score.log_likelihood, self.estimates.n_identified, n)
        return replace(found, bic=None) if self.conditional else found


def default_lapse(grammars: Iterable[Grammar]) -> float:
    """The one lapse that serves all of a request's grammars."""
    return max(grammar.default_lapse for grammar in grammars)


def require_observations(data: Tableaux) -> None:
    if not data.counts.any():
        raise Refusal("Nothing is observed. Give some candidate a `frequency` above 0.", "tableaux")


def fit(data: Tableaux, model: Model, lapse: float, seed: int, runner: Runner = SERIAL) -> Fit:
    """Learn a grammar, score it, and say what the data tell of each parameter."""
    model = model.bound_to(data)
    pool = model.template.pooled(data)
    learned = model.learner.learn(model, pool.problems, lapse, seed, runner)
    scored = score(learned.grammar, data, lapse, seed, pool=pool)
    known = estimates(model, learned, pool.problems, lapse, seed)
    # A learner that has something to say has said why it did not converge.
    notices = learned.notices or (() if learned.converged else (_NOT_CONVERGED,))
    notices += known.notices + scored.notices + bounding_notices(learned.grammar, data, pool)
    return Fit(model, learned, scored, known, notices)


def relearn(
    model: Model, pool: Pool, counts: Floats, lapse: float, seed: int, near: Grammar | None = None
) -> Learned:
    """Learn from other counts, given per original candidate. The model is bound, and the pool is its own.

    The search starts from `near` only where there is a single peak, so that the answer owes nothing to it.
    """
    problems = pool.recounted(counts)
    if (
        isinstance(near, ContinuousGrammar)
        and type(model.learner) is MaximumLikelihood
        and (model.prior and not lapse and problems.overt is None and near.concave(problems))
    ):
        summit = Objective.around(near, problems, model.restraints(near), lapse, seed).climb(near.values)
        return Learned(near.with_values(summit.values), summit.converged)
    return model.learner.learn(model, problems, lapse, seed, SERIAL)


def rescore(grammar: Grammar, pool: Pool, counts: Floats, lapse: float, seed: int) -> Score:
    """Score other counts, given per original candidate, without explaining the result."""
    problems = pool.recounted(counts)
    itself = Pool(problems, np.arange(len(problems.outputs)))
    return score(grammar, problems, lapse, seed, pool=itself, explain=False)


def refit(model: Model, pool: Pool, counts: Floats, lapse: float, seed: int) -> tuple[Learned, float | None]:
    """`relearn`, and the log likelihood of those counts."""
    learned = relearn(model, pool, counts, lapse, seed)
    return learned, rescore(learned.grammar, pool, counts, lapse, seed).log_likelihood
