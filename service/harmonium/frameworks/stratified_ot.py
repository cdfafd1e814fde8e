"""Stratified OT: the strata are strictly ranked, and all orders within a stratum are equally likely."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from harmonium.arrays import Floats, Ints
from harmonium.frameworks.eliminations import Eliminations, Graph
from harmonium.frameworks.ranking import RankedGrammar

# Each stratum weighs 2⁶⁴ times the next, so that a sum of weights counts only the highest stratum
# present. The range of a float holds this many strata at a time.
_SPAN = 30
_WEIGHTS = np.concatenate(([0], 2.0 ** (960 - 64 * np.arange(_SPAN)), [0]))
# A share below this is what lower strata left in such a sum.
_NOTHING = 1e-9


@dataclass(frozen=True, eq=False, kw_only=True)
class StratifiedOT(RankedGrammar):
    framework = "stratified_ot"

    # Each constraint's stratum, from 0 for the highest, with no gaps.
    depths: Ints = field(default_factory=lambda: np.zeros(0, dtype=np.intp))

    @property
    def strata(self) -> list[list[str]]:
        strata: list[list[str]] = [[] for _ in range(self.depths.max(initial=-1) + 1)]
        for name, depth in zip(self.constraints, self.depths.tolist(), strict=True):
            strata[depth].append(name)
        return strata

    def with_depths(self, depths: Ints | Floats) -> Self:
        """The grammar in which a constraint with a smaller number is in a higher stratum."""
        return replace(self, depths=np.unique(depths, return_inverse=True)[1])

    def heights(self, normals: Floats) -> Floats:
        heights: Floats = np.arctan(normals) - 4.0 * self.depths  # arctan spans less than 4
        return heights

    def exact(self, found: Eliminations) -> Floats:
        p: Floats = chances(found.graphs, self.depths[None])[found.outcomes, 0]
        return p


def chances(graphs: tuple[Graph, ...], depths: Ints) -> Floats:
    """The probability of each of the graphs' `outcomes`, (outcomes, n), under n grammars' depths, (n, K).

    Every active constraint of the highest stratum present is equally likely to act next.
    """
    spans = [
        _WEIGHTS.take(depths.T + 1 - top, mode="clip") for top in range(0, depths.max(initial=0) + 1, _SPAN)
    ]
    found = [np.zeros((1, len(depths))), np.ones((1, len(depths)))]
    for graph in graphs:
        active, acting = graph.active.astype(np.float64), graph.acting.astype(np.float64)
        totals, shares = (active @ spans[0])[graph.parents], acting @ spans[0]
        for weights in spans[1:]:
            lower = totals == 0
            np.copyto(shares, acting @ weights, where=lower)
            np.copyto(totals, (active @ weights)[graph.parents], where=lower)
        shares /= totals
        shares *= shares > _NOTHING
        values = np.ones((len(active), len(depths)))
        for states, edges, starts in graph.layers:
            flows = shares[edges] * values[graph.children[edges]]
            values[states] = flows if len(starts) == len(flows) else np.add.reduceat(flows, starts)
        found.append(values[graph.layers[-1].states])
    return np.concatenate(found)
