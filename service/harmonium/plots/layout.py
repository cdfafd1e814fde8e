"""Laying out a directed graph in layers, after Sugiyama: layers, then order, then positions."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np
from scipy.optimize import isotonic_regression

from harmonium.arrays import Bools, Floats
from harmonium.errors import Refusal

# A diagram with more stretches of line, each from one layer to the next, is a tangle.
MOST_STRETCHES = 600
_SWEEPS = 6

Lists = list[list[int]]


@dataclass(frozen=True, eq=False)
class Layout:
    """The graph's nodes keep their numbers. Higher numbers are bends, where a line passes a layer."""

    layers: Lists  # from the top
    routes: Lists  # the nodes along each line
    x: Floats


def lay_out(widths: Sequence[float], edges: Bools, gap: float) -> Layout:
    layers, routes = _layers(edges)
    size = sum(map(len, layers))
    parents: Lists = [[] for _ in range(size)]
    children: Lists = [[] for _ in range(size)]
    for route in routes:
        for higher, lower in pairwise(route):
            parents[lower].append(higher)
            children[higher].append(lower)
    x, room = np.zeros(size), np.pad(np.array(widths, dtype=np.float64), (0, size - len(widths))) + gap

    def sweep(neighbours: Lists, step: int, *, reorder: bool) -> None:
        """Set each node as near the mean of its neighbours as its layer allows."""
        for layer in layers[::step]:
            wanted = {node: x[neighbours[node] or [node]].mean() for node in layer}
            if reorder:
                layer.sort(key=wanted.__getitem__)
            packed = room[layer].cumsum() - room[layer] / 2
            x[layer] = isotonic_regression(np.array([wanted[node] for node in layer]) - packed).x + packed

    for _ in range(_SWEEPS):
        sweep(parents, 1, reorder=True)
        sweep(children, -1, reorder=True)
    _uncross(layers, parents, children)
    both = [up + down for up, down in zip(parents, children, strict=True)]
    for step in (-1, 1) * _SWEEPS:
        sweep(both, step, reorder=False)
    return Layout(layers, routes, x)


def _layers(edges: Bools) -> tuple[Lists, Lists]:
    """Each node goes just below the lowest of its parents."""
    depth = np.zeros(len(edges), dtype=np.intp)
    for _ in edges:
        depth = (edges * (depth[:, None] + 1)).max(axis=0)
    if (stretches := (depth - depth[:, None])[edges].sum()) > MOST_STRETCHES:
        raise Refusal(
            f"The diagram would have {stretches:,} stretches of line, and at most {MOST_STRETCHES} can be "
            "followed. Plot a grammar with fewer constraints."
        )
    layers = [np.flatnonzero(depth == level).tolist() for level in range(depth.max(initial=-1) + 1)]
    routes, bends = [], count(len(edges))
    for higher, lower in np.argwhere(edges).tolist():
        passed = layers[depth[higher] + 1 : depth[lower]]
        for layer in passed:
            layer.append(next(bends))
        routes.append([higher, *(layer[-1] for layer in passed), lower])
    return layers, routes


def _uncross(layers: Lists, parents: Lists, children: Lists) -> None:
    """Swap neighbours in a layer wherever that adds no crossing; ties in turn, to leave a plateau."""
    place = {node: index for layer in layers for index, node in enumerate(layer)}

    def crossings(left: int, right: int) -> int:
        return sum(
            place[a] > place[b] for side in (parents, children) for a in side[left] for b in side[right]
        )

    for ties in (False, True) * _SWEEPS + (False,) * _SWEEPS:
        for layer in layers:
            for index in range(len(layer) - 1):
                left, right = layer[index : index + 2]
                now, swapped = crossings(left, right), crossings(right, left)
                if swapped < now or (ties and swapped == now > 0):
                    layer[index : index + 2] = right, left
                    place[left], place[right] = index + 1, index
