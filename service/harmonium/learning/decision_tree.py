"""Fitting a decision tree."""

from dataclasses import dataclass, replace

import numpy as np

from harmonium.arrays import Floats, offsets_of
from harmonium.errors import Refusal, within
from harmonium.frameworks.decision_tree import DecisionTree
from harmonium.frameworks.grammar import ContinuousGrammar
from harmonium.learning.likelihood import Likelihood, Slope
from harmonium.learning.maximum_likelihood import MaximumLikelihood, Objective
from harmonium.learning.model import Bounds, Learned, Model, Prior, Restraints
from harmonium.names import locate, quoted, repeated
from harmonium.running import Runner
from harmonium.tableaux import Tableaux, check_cells

# The optimiser solves a system with a row for each level at every step.
MOST_LEVELS = 2_000
PROBABILITIES = Bounds(0.0, 1.0)


@dataclass(frozen=True, eq=False)
class TreeModel(Model):
    prior: Prior | None = None
    bounds: Bounds = PROBABILITIES
    factors: tuple[str, ...] | None = None  # None is all of the data's

    def bound_to(self, data: Tableaux) -> "TreeModel":
        """The model with the data's levels entered in its template."""
        assert isinstance(self.template, DecisionTree)
        known = list(data.factors)
        if not known:
            raise Refusal("A decision tree needs factors. Give each tableau its `factors`.")
        with within("factors"):
            factors = tuple(known[f] for f in locate(self.factors or known, known, "a factor in the data"))
        levels = {factor: _spellings(data, factor) for factor in factors}
        template = replace(self.template, levels=levels)
        names = template.parameter_names
        if len(names) > MOST_LEVELS:
            raise Refusal(
                f"The factors have {len(names):,} levels in all, and a decision tree takes {MOST_LEVELS:,}. "
                "Name fewer `factors`."
            )
        if (name := repeated(names)) is not None:
            raise Refusal(f"Two parameters would both be called {quoted([name])}. Rename a factor.")
        return replace(self, template=template, factors=factors)

    def restraints(self, grammar: ContinuousGrammar) -> Restraints:
        given = super().restraints(grammar)
        if (given.lower > 1).any() or (given.upper < 0).any():
            raise Refusal("These parameters are probabilities. Give bounds from 0 to 1.", "bounds")
        return replace(given, lower=given.lower.clip(0, 1), upper=given.upper.clip(0, 1))


def _spellings(data: Tableaux, factor: str) -> tuple[str, ...]:
    """The levels of a factor, in the order and spelling of their first appearance."""
    first: dict[str, str] = {}
    for level, label in zip(data.levels(factor), data.factors[factor], strict=True):
        first.setdefault(level, label or level)
    return tuple(first.values())


class _Observed(Likelihood):
    """Curvature from the observed forms alone.

    The expected information is unbounded where a product reaches 0 or 1, and would trap a search there.
    """

    def slope(self, log_p: Floats, jacobian: Floats) -> Slope:
        log_q, scores = self.scores(log_p, jacobian)
        weighted = scores[self.seen] * np.sqrt(self.counts[self.seen])[:, None]
        return Slope(float(self.counts @ log_q), self.counts @ scores, weighted.T @ weighted)


@dataclass(frozen=True)
class TreeLearner(MaximumLikelihood):
    """One climb without the lapse, where there is a single peak, and one with it."""

    def learn(self, model: Model, problems: Tableaux, lapse: float, seed: int, runner: Runner) -> Learned:
        tree = model.template
        assert isinstance(tree, DecisionTree)
        check_cells(len(problems.outputs), len(tree.parameter_names))
        restraints = model.restraints(tree)
        values = tree.start(problems)
        objective = Objective.around(tree, problems, restraints, lapse, seed)
        for stage in (0.0, lapse):
            values, _, converged = replace(objective, likelihood=_Observed(problems, stage)).climb(values)
        if model.prior is None and not restraints.lower.any() and (restraints.upper == 1).all():
            values = _conventional(tree, problems, values)
        return Learned(tree.with_values(values), converged)

    def seconds(self, model: Model, data: Tableaux) -> float:
        assert isinstance(model, TreeModel)
        sizes = sorted(len(set(labels)) for labels in data.factors.values())
        levels = sum(sizes[-len(model.factors or sizes) :])
        return 0.02 + 1e-6 * len(data.outputs) * levels * (1 + levels / 300)


def _conventional(tree: DecisionTree, problems: Tableaux, values: Floats) -> Floats:
    """The same products, scaled so that the highest level of each factor but the last has probability 1.

    A level that was never observed gets the mean of its factor.
    """
    observed = (problems.totals(problems.counts) > 0) & (problems.sizes == 2)
    if not observed.any():
        return values
    seen = np.isin(np.arange(len(values)), tree.terms(problems)[observed])
    cuts = offsets_of(np.array([len(levels) for levels in tree.levels.values()]))[1:-1]
    factors = [
        np.where(known, own, own[known].mean())
        for own, known in zip(np.split(values, cuts), np.split(seen, cuts), strict=True)
    ]
    for own in factors[:-1]:
        if highest := own.max():
            own /= highest
            factors[-1] *= highest
    return np.concatenate(factors)
