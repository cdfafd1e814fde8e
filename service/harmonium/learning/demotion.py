"""Classical OT by Tesar & Smolensky's recursive constraint demotion."""

from dataclasses import dataclass, replace

import numpy as np

from harmonium.arrays import Bools, Floats, first_of_each, row_codes
from harmonium.frameworks.classical_ot import ClassicalOT
from harmonium.frameworks.extensions import covers
from harmonium.frameworks.grammar import Grammar
from harmonium.frameworks.ranking import demote
from harmonium.learning.categorical import CategoricalLearner
from harmonium.learning.consistency import Consistency, Solver
from harmonium.learning.model import Model

# Beyond this many conditions, those that follow from several others together are left in the report.
MOST_PRUNED = 1_000


class Demotion(Solver):
    """Its values are strata, from 1 for the lowest, with every constraint as high as it can be."""

    cost = 300

    def essence(self, conditions: Floats) -> Floats:
        return np.sign(conditions)

    def solve(self, conditions: Floats) -> Floats | None:
        depths, unexplained = demote(conditions)
        return None if unexplained.any() else (depths.max() + 1.0 - depths)

    def meets(self, values: Floats, conditions: Floats) -> Bools:
        # Under every order within the strata.
        strata = values.astype(np.int16)
        against = ((conditions < 0) * strata).max(axis=1)
        met: Bools = (against == 0) | (((conditions > 0) * strata).max(axis=1) > against)
        return met


@dataclass(frozen=True)
class DemotionLearner(CategoricalLearner):
    def solver(self, model: Model) -> Solver:
        return Demotion()

    def grammar(self, model: Model, values: Floats) -> tuple[Grammar, Floats]:
        assert isinstance(model.template, ClassicalOT)
        places = (-values).argsort(kind="stable").argsort()
        return replace(model.template, places=places), -places.astype(np.float64)

    def details(
        self, model: Model, search: Consistency, values: Floats, required: Bools
    ) -> dict[str, object]:
        names = np.array(model.template.constraints, dtype=object)
        details: dict[str, object] = {
            "strata": [names[values == v].tolist() for v in np.unique(values)[::-1]]
        }
        if not search.ambiguous:
            details["conditions"] = [
                {"any_of": names[row > 0].tolist(), "over": names[row < 0].tolist()}
                for row in _disjunctions(search.conditions, required)
            ]
        return details


def _disjunctions(conditions: Floats, required: Bools) -> Floats:
    """Conditions that, with the required pairs, allow the same rankings as all the `conditions` do."""
    unit, below = np.eye(len(required), dtype=np.float32), required.astype(np.float32)
    wins, losses = conditions > 0, conditions < 0
    wins &= (wins | losses) @ below == 0  # a dominated constraint is never the one that decides
    losses &= (conditions != 0) @ below == 0
    wins, losses = wins[losses.any(axis=1)], losses[losses.any(axis=1)]
    if not len(wins):
        return conditions[:0]
    kinds = row_codes(wins)
    wins = wins[first_of_each(kinds)]
    merged = np.zeros_like(wins)
    np.logical_or.at(merged, kinds, losses)
    rows = wins - 1.0 * merged
    if merged.sum() <= MOST_PRUNED:
        higher, lower = np.nonzero(covers(required))
        pairs = unit[higher] - unit[lower]
        for row, loser in np.argwhere(merged)[
            (-wins.sum(axis=1))[merged.nonzero()[0]].argsort(kind="stable")
        ]:
            rows[row, loser] = 0
            # It follows from the rest if they forbid the loser to outrank all of the winner's constraints.
            if not demote(np.vstack((rows, pairs, unit[loser] - wins[row])))[1].any():
                rows[row, loser] = -1
    kept: Floats = rows[(rows < 0).any(axis=1)]
    return kept
