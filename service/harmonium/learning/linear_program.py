"""Harmonic Grammar by linear programming."""

from dataclasses import dataclass, replace

import numpy as np

from harmonium.arrays import Bools, Floats
from harmonium.errors import Refusal
from harmonium.frameworks.grammar import Grammar
from harmonium.frameworks.harmonic_grammar import HarmonicGrammar
from harmonium.frameworks.maxent import MaxEnt
from harmonium.learning.categorical import CategoricalLearner
from harmonium.learning.consistency import Solver
from harmonium.learning.model import Model

# A winner's lead counts only above this share of its terms; the solver's own precision is no finer.
PRECISION = 1e-11
# The price of shrinking the margin, against that of a unit of weight.
SHRINKING = 1e6
_INFEASIBLE = 2


@dataclass(frozen=True, eq=False)
class LinearProgram(Solver):
    """The least Σ|w| by which every winner leads by 1, or by as much as the bounds allow.

    With w = (u⁺ − u⁻)/t and a lead of 1/t: conditions · u ≥ 1, lower · t ≤ u ≤ upper · t, t ≥ 1.
    """

    cost = 2_500

    lower: Floats
    upper: Floats

    def solve(self, conditions: Floats) -> Floats | None:
        from scipy.optimize import LinearConstraint, milp  # slow to import

        conditions = conditions[conditions.any(axis=1)]
        if not len(conditions):
            return np.zeros(len(self.lower)).clip(self.lower, self.upper)
        # The solver takes tiny coefficients for 0, so each column is scaled to reach 1.
        scales = np.abs(conditions).max(axis=0)
        scales[scales == 0] = 1
        unit, negative = np.eye(len(scales)), self.lower < 0
        floors, ceilings = np.isfinite(self.lower) & (self.lower != 0), np.isfinite(self.upper)
        on_u = np.vstack((conditions / scales, unit[floors], -unit[ceilings]))
        on_t = np.concatenate(
            (np.zeros(len(conditions)), -(self.lower * scales)[floors], (self.upper * scales)[ceilings])
        )
        least = np.arange(len(on_u)) < len(conditions)
        prices = scales.min() / np.concatenate((scales, scales[negative]))
        found = milp(
            np.append(prices, SHRINKING),
            constraints=LinearConstraint(np.column_stack((on_u, -on_u[:, negative], on_t)), least),
            bounds=(np.append(0 * prices, 1), np.inf),
        )
        if found.status == _INFEASIBLE:
            return None
        if not found.success:
            raise Refusal("The weights would differ too much in size to be solved for. Try `classical_ot`.")
        weights = found.x[: len(scales)].copy()
        weights[negative] -= found.x[len(scales) : -1]
        # Thirteen digits, so that a weight of 3 is not shown as 2.9999999999999996.
        rounded = [float(f"{weight:.13g}") + 0.0 for weight in weights / scales / found.x[-1]]
        return np.clip(rounded, self.lower, self.upper)

    def meets(self, values: Floats, conditions: Floats) -> Bools:
        met: Bools = conditions @ values > PRECISION * (np.abs(conditions) @ np.abs(values))
        return met | ~conditions.any(axis=1)


@dataclass(frozen=True)
class LinearProgramLearner(CategoricalLearner):
    def solver(self, model: Model) -> Solver:
        # Bounds mean what they do for any weights.
        limits = model.restraints(
            MaxEnt(constraints=model.template.constraints, ignored=model.template.ignored)
        )
        return LinearProgram(limits.lower, limits.upper)

    def grammar(self, model: Model, values: Floats) -> tuple[Grammar, Floats]:
        assert isinstance(model.template, HarmonicGrammar)
        return replace(model.template, values=values), values
