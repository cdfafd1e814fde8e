"""Zuraw & Hayes's decision tree: the target outcome's probability is a product, one term for each factor."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from harmonium.arrays import Bools, Floats, Ints, safe_log
from harmonium.errors import Refusal
from harmonium.frameworks.grammar import DEFAULT_STANDARD_ERROR, ContinuousGrammar, Probabilities, Surface
from harmonium.names import canonical, locate, quoted
from harmonium.tableaux import Tableaux

# A fit keeps this far from 0 and 1, where the logarithms have no derivative.
EDGE = 1e-12


@dataclass(frozen=True, eq=False, kw_only=True)
class DecisionTree(ContinuousGrammar):
    """Its values are the probabilities of the `levels`, factor by factor. It reads no violations."""

    framework = "decision_tree"
    reads_outcomes = True

    target: str
    levels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def factors(self) -> tuple[str, ...]:
        return tuple(self.levels)

    @property
    def parameter_names(self) -> tuple[str, ...]:
        return tuple(f"{factor}: {level}" for factor, levels in self.levels.items() for level in levels)

    @property
    def probabilities(self) -> dict[str, dict[str, float]]:
        values = iter(self.values.tolist())
        return {
            factor: dict(zip(levels, islice(values, len(levels)), strict=True))
            for factor, levels in self.levels.items()
        }

    def check(self, data: Tableaux) -> None:
        targets = data.totals(self._targets(data).astype(np.float64))
        for tableau in np.flatnonzero((data.sizes > 2) | ((data.sizes == 2) & (targets != 1)))[:1]:
            raise Refusal(
                f"A decision tree chooses between two candidates, of which one has the outcome "
                f"{quoted([self.target])}. Tableau {tableau} ({quoted([data.inputs[tableau]])}) has "
                f"{data.sizes[tableau]} candidates, and {targets[tableau]:g} with that outcome. "
                "Correct `target`, or the candidates and their `outcome`.",
                "target",
            )

    def predict(
        self, problems: Tableaux, seed: int, standard_error: float = DEFAULT_STANDARD_ERROR
    ) -> Probabilities:
        return Probabilities(self._products(problems).log_p(self.values))

    def units(self, problems: Tableaux) -> Floats:
        return np.full(len(self.parameter_names), 0.1)

    def start(self, problems: Tableaux) -> Floats:
        return np.full(len(self.parameter_names), 0.5 ** (1 / len(self.levels)))

    def concave(self, problems: Tableaux) -> bool:
        return True  # in the logarithms of the parameters

    def surface(self, problems: Tableaux, wanted: Bools, seed: int) -> Surface:
        return self._products(problems)

    def terms(self, problems: Tableaux) -> Ints:
        """The parameter that each factor contributes to each tableau, (T, factors)."""
        columns, before = [], 0
        for factor, levels in self.levels.items():
            what = f"a level of {quoted([factor])} that the grammar knows"
            columns.append(before + np.array(locate(problems.levels(factor), levels, what)))
            before += len(levels)
        return np.column_stack(columns)

    def _targets(self, data: Tableaux) -> Bools:
        outcomes = data.outcomes or [None] * len(data.outputs)
        target = canonical(self.target)
        return np.array([outcome is not None and canonical(outcome) == target for outcome in outcomes])

    def _products(self, problems: Tableaux) -> "_Products":
        contested = (problems.sizes == 2)[problems.owners]
        return _Products(self.terms(problems)[problems.owners], self._targets(problems), contested)


@dataclass(frozen=True)
class _Products(Surface):
    terms: Ints  # (C, factors)
    targets: Bools
    contested: Bools  # a lone candidate always wins

    def log_p(self, values: Floats) -> Floats:
        product = safe_log(values)[self.terms].sum(axis=1)
        return np.where(self.contested, np.where(self.targets, product, safe_log(-np.expm1(product))), 0.0)

    def __call__(self, values: Floats) -> tuple[Floats, Floats]:
        values = values.clip(EDGE, 1 - EDGE)
        product = np.log(values)[self.terms].sum(axis=1)
        slopes = np.where(self.targets, 1, np.exp(product) / np.expm1(product)) * self.contested
        jacobian = np.zeros((len(slopes), len(values)))
        np.put_along_axis(jacobian, self.terms, slopes[:, None] / values[self.terms], axis=1)
        return self.log_p(values), jacobian
