"""The linear extensions of a partial order, each equally likely, as paths from the top down.

An order is a transitive matrix in which [i, j] says that constraint i dominates constraint j.
Constraints with the same relations to all others are interchangeable, and form a kind. A node says
how many of each kind have been ranked, so strata of any width give a single path.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from harmonium.arrays import Bools, Floats, Ints, first_of_each, offsets_of, row_codes
from harmonium.frameworks.eliminations import Graph, as_bits

# About a second's work. Any order on 14 constraints is within it.
MOST_STEPS = 200_000


class Steps(NamedTuple):
    """The ways to fill one place in the ranking, in the order of the nodes that they leave."""

    starts: Ints  # each node's first step
    targets: Ints  # nodes of the next place
    kinds: Ints
    left: Ints  # unranked constraints of that kind, before the step
    chances: Floats  # the share of the node's extensions that take the step


def covers(order: Bools) -> Bools:
    """The pairs of a transitive order that do not follow from others."""
    paths = order.astype(np.float32)
    direct: Bools = order & (paths @ paths == 0)
    return direct


@dataclass(frozen=True, eq=False)
class Extensions:
    kinds: Ints  # (K,)
    places: tuple[Steps, ...]  # from the top

    @classmethod
    def of(cls, order: Bools, most_steps: int = MOST_STEPS) -> "Extensions | None":
        """None if the order is too wide."""
        kinds = row_codes(np.hstack((order, order.T)))
        above = as_bits(order.T[first_of_each(kinds)])
        members = as_bits(kinds == np.arange(len(above))[:, None])
        # A node is the set of ranked constraints, in which each kind is taken lowest bit first.
        nodes = {0: 0}
        steps: list[tuple[int, int, int, int]] = []
        ends = [0]
        for _ in range(len(order)):
            reached: dict[int, int] = {}
            for source, ranked in enumerate(nodes):
                unranked = ~ranked
                for kind, own in enumerate(members):
                    if (left := own & unranked) and not above[kind] & unranked:
                        target = reached.setdefault(ranked | (left & -left), len(reached))
                        steps.append((source, target, kind, left.bit_count()))
                if len(steps) > most_steps:
                    return None
            nodes = reached
            ends.append(len(steps))

        table = np.array(steps, dtype=np.intp).T
        places, counts = [], np.ones(1)
        for end, start in pairwise(reversed(ends)):
            sources, targets, step_kinds, left_over = table[:, start:end]
            starts = first_of_each(sources)
            onward = counts[targets]
            counts = np.add.reduceat(onward, starts)
            places.append(Steps(starts, targets, step_kinds, left_over, onward / counts[sources]))
            counts /= counts.max()  # only ratios matter, and factorials overflow
        return cls(kinds, tuple(reversed(places)))

    def work(self, graphs: tuple[Graph, ...]) -> int:
        """How many numbers `chances` passes through."""
        return sum(len(steps.targets) for steps in self.places) * sum(len(g.parents) for g in graphs)

    def chances(self, graphs: tuple[Graph, ...]) -> Floats:
        """The probability of each of the graphs' `outcomes`.

        A state's active constraints are all unranked, so each is as likely as any of its kind to be next.
        """
        members = (self.kinds == np.arange(self.kinds.max() + 1)[:, None]).astype(np.float64)
        found = [np.array([0.0, 1.0])]
        for graph in graphs:
            active, acting = members @ graph.active.T, members @ graph.acting.T
            first_edges = offsets_of(np.bincount(graph.parents)[1:])[:-1]
            values = np.zeros((1, len(graph.active)))  # by node and state
            values[0, 0] = 1
            for starts, targets, kinds, left, chances in reversed(self.places):
                after = values[targets]
                moves = acting[kinds] * after[:, graph.children]
                after *= np.maximum(left[:, None] - active[kinds], 0)
                after[:, 1:] += (
                    moves if len(first_edges) == len(acting.T) else np.add.reduceat(moves, first_edges, 1)
                )
                after *= (chances / left)[:, None]
                values = np.add.reduceat(after, starts)
            found.append(values[0, graph.layers[-1].states])
        return np.concatenate(found).clip(max=1)

    def heights(self, normals: Floats, choices: Floats) -> Floats:
        """Each row of `normals`, dealt out along a random extension. `choices` are further normals."""
        if not self.kinds.any():
            return normals
        nodes = np.zeros(len(normals), dtype=np.intp)
        path = np.empty(normals.shape, dtype=np.intp)
        for place, steps in enumerate(self.places):
            # Each node's chances sum to 1, so their running total passes through the nodes' numbers.
            taken = steps.chances.cumsum().searchsorted(nodes + ndtr(choices[:, place]))
            taken = taken.clip(steps.starts[nodes], np.append(steps.starts[1:], len(steps.kinds))[nodes] - 1)
            nodes, path[:, place] = steps.targets[taken], steps.kinds[taken]
        # The order of the draws, which is independent of their sorted values, shuffles each kind.
        shuffled = normals.argsort(axis=1)
        members = np.take_along_axis(shuffled, self.kinds[shuffled].argsort(axis=1, kind="stable"), axis=1)
        by_place = np.take_along_axis(normals, shuffled[:, ::-1], axis=1)
        dealt = np.take_along_axis(by_place, path.argsort(axis=1, kind="stable"), axis=1)
        heights = np.empty_like(normals)
        np.put_along_axis(heights, members, dealt, axis=1)
        return heights
