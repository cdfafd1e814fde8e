"""Fitting one model to data."""

from collections.abc import Iterable
from dataclasses import dataclass

from harmonium.errors import Notice, Refusal
from harmonium.frameworks.grammar import Grammar
from harmonium.inference.parameters import Estimates, estimates
from harmonium.inference.scores import Score, score
from harmonium.learning.model import Learned, Model
from harmonium.running import SERIAL, Runner
from harmonium.tableaux import Tableaux


@dataclass(frozen=True, eq=False)
class Fit:
    model: Model  # bound to the data
    learned: Learned
    score: Score
    estimates: Estimates
    notices: tuple[Notice, ...]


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
    notices = learned.notices + scored.notices
    if not learned.converged:
        notices += (Notice("not_converged", "The search stopped before it reached an optimum."),)
    return Fit(model, learned, scored, estimates(model, learned, pool.problems, lapse, seed), notices)
