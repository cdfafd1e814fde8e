"""Anttila's partially ordered constraints: every total ranking that respects the order is equally likely."""

from dataclasses import dataclass, replace
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Self

import numpy as np

from harmonium.arrays import Bools, Floats, Ints
from harmonium.errors import Refusal
from harmonium.frameworks.eliminations import Eliminations, Graph
from harmonium.frameworks.extensions import MOST_STEPS, Extensions, covers
from harmonium.frameworks.ranking import RankedGrammar
from harmonium.names import quoted
from harmonium.tableaux import Tableaux

# Of `Extensions.work`: a few seconds in all, and arrays of 80 MB for one place on one graph.
MOST_WORK, MOST_AT_ONCE = 300_000_000, 10_000_000


@dataclass(frozen=True, eq=False, kw_only=True)
class PartialOrderOT(RankedGrammar):
    framework = "partial_order_ot"

    pairs: tuple[tuple[int, int], ...] = ()  # (higher, lower), as positions in `constraints`

    @property
    def dominates(self) -> list[list[str]]:
        return [[self.constraints[higher], self.constraints[lower]] for higher, lower in self.pairs]

    def with_order(self, order: Bools) -> Self:
        return replace(self, pairs=tuple((high, low) for high, low in np.argwhere(covers(order)).tolist()))

    def top_down(self) -> list[int]:
        """The constraints that are in any pair, each after all that dominate it. Refuses a cycle."""
        sorter: TopologicalSorter[int] = TopologicalSorter()
        for higher, lower in self.pairs:
            sorter.add(lower, higher)
        try:
            return list(sorter.static_order())
        except CycleError as error:
            cycle = " ≫ ".join(quoted([self.constraints[k]]) for k in error.args[1])
            raise Refusal(f"These pairs form a cycle: {cycle}. Remove one of them.", "dominates") from None

    @cached_property
    def order(self) -> Bools:
        """[i, j] says that constraint i dominates constraint j, directly or not."""
        order = np.zeros((len(self.constraints),) * 2, dtype=np.bool_)
        place = {k: place for place, k in enumerate(self.top_down())}
        for higher, lower in sorted(self.pairs, key=lambda pair: -place[pair[0]]):
            order[higher] |= order[lower]
            order[higher, lower] = True
        return order

    @cached_property
    def _parts(self) -> list[tuple[Ints, Extensions]]:
        """The connected parts of the order, which can be ranked separately and then interleaved."""
        from scipy.sparse.csgraph import connected_components  # slow to import

        labels = connected_components(self.order, directed=False)[1]
        parts = []
        for label in np.flatnonzero(np.bincount(labels) > 1):
            members = np.flatnonzero(labels == label)
            if (extensions := Extensions.of(self.order[np.ix_(members, members)])) is None:
                raise Refusal(
                    f"The order is too wide to count its rankings in {MOST_STEPS:,} steps. Rank more "
                    f"of {quoted([self.constraints[k] for k in members])}, or use strata.",
                    "dominates",
                )
            parts.append((members, extensions))
        return parts

    @property
    def n_normals(self) -> int:
        return 2 * len(self.constraints)

    def heights(self, normals: Floats) -> Floats:
        heights, choices = np.hsplit(normals.copy(), 2)
        for members, extensions in self._parts:
            heights[:, members] = extensions.heights(heights[:, members], choices[:, members])
        return heights

    def exact(self, found: Eliminations) -> Floats | None:
        extensions = Extensions.of(self.order)
        if not (extensions and affordable(extensions, found.graphs)):
            return None
        return extensions.chances(found.graphs)[found.outcomes]

    def seconds(self, data: Tableaux) -> float:
        """The paths multiply with the constraints that are ordered, up to their budget."""
        ordered = len({k for pair in self.pairs for k in pair})
        return super().seconds(data) + min(2.0 ** min(ordered, 30), MOST_STEPS) * (4e-6 + 2e-8 * len(data))


def affordable(extensions: Extensions, graphs: tuple[Graph, ...]) -> bool:
    """Whether exact probabilities are within the budgets of time and memory."""
    widest = max(len(steps.targets) for steps in extensions.places)
    largest = max((len(graph.parents) for graph in graphs), default=0)
    return extensions.work(graphs) <= MOST_WORK and widest * largest <= MOST_AT_ONCE
