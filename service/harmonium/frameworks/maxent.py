"""Maximum entropy grammar: p ∝ exp(−H / temperature)."""

from dataclasses import dataclass

import numpy as np

from harmonium.arrays import Bools, Floats
from harmonium.frameworks.grammar import DEFAULT_STANDARD_ERROR, ContinuousGrammar, Probabilities, Surface
from harmonium.tableaux import Tableaux


@dataclass(frozen=True, eq=False, kw_only=True)
class MaxEnt(ContinuousGrammar):
    framework = "maxent"
    default_lapse = 0.0

    temperature: float = 1.0

    def predict(
        self, problems: Tableaux, seed: int, standard_error: float = DEFAULT_STANDARD_ERROR
    ) -> Probabilities:
        return Probabilities(log_softmax(self.features(problems) @ self.values, problems))

    def harmonies(self, problems: Tableaux) -> Floats:
        return problems.violations @ self.values

    def units(self, problems: Tableaux) -> Floats:
        largest = np.abs(self.features(problems)).max(axis=0)
        return 1 / np.where(largest > 1e-100, largest, 1 / self.temperature)

    def concave(self, problems: Tableaux) -> bool:
        return True

    def surface(self, problems: Tableaux, wanted: Bools, seed: int) -> Surface:
        return Softmax(problems, self.features(problems))

    def features(self, problems: Tableaux) -> Floats:
        """Utility per unit of weight, from each tableau's first candidate so that shared marks cancel."""
        first = problems.violations[problems.offsets[problems.owners]]
        return (first - problems.violations) / self.temperature


def log_softmax(utilities: Floats, problems: Tableaux) -> Floats:
    """ln of each candidate's share of exp(utility) in its tableau."""
    shifted = utilities - np.maximum.reduceat(utilities, problems.offsets[:-1])[problems.owners]
    return shifted - np.log(problems.totals(np.exp(shifted)))[problems.owners]


@dataclass(frozen=True)
class Softmax(Surface):
    problems: Tableaux
    features: Floats
    shifts: Floats | float = 0.0  # the part of each utility that the parameters do not move

    def __call__(self, values: Floats) -> tuple[Floats, Floats]:
        log_p = log_softmax(self.features @ values + self.shifts, self.problems)
        expected = self.problems.totals(np.exp(log_p)[:, None] * self.features)
        return log_p, self.features - expected.repeat(self.problems.sizes, axis=0)
