"""Exact Stochastic OT probabilities, by sweeping a threshold t over the ranking scale.

With values in units of the noise, let P(t) = Π Φ(t − μ) over a state's active constraints, and
h = φ/Φ. V(t), the chance that they all fall below t and the candidate then wins, obeys

    V′ = P · Σ over edges of (Σ h over the acting constraints) · V_child / P_child,

and a root's V(∞) is the candidate's probability. The derivatives come from one pass backward.
"""

from dataclasses import dataclass
from functools import cached_property
from math import log

import numpy as np
from scipy.ndimage import correlate1d
from scipy.sparse import csc_array
from scipy.special import log_ndtr

from harmonium.arrays import Floats, Ints
from harmonium.errors import Refusal
from harmonium.frameworks.eliminations import Eliminations, Graph

# Small probabilities are good to about a hundredth of this.
RESOLUTION = 1e-8
# Constraints further apart than this change places once in 1e12 draws, so wider gaps are closed up.
WIDEST_GAP = 10.0
# The normal tail beyond this is 1e-10.
MARGIN = 6.4
# A running integral fits a polynomial through twice this many points.
HALF_STENCIL = 12
# In one working array, of which a pass holds several: 80 MB each.
MOST_CELLS = 10_000_000


def _interval_weights() -> Floats:
    """Weights on equally spaced points for the integral between the middle two."""
    points = np.arange(2 * HALF_STENCIL) - HALF_STENCIL + 0.5
    nodes, weights = np.polynomial.legendre.leggauss(HALF_STENCIL)
    rests = [np.delete(points, index) for index in range(len(points))]
    bases = [
        ((nodes[:, None] / 2 - rest) / (x - rest)).prod(axis=1) for x, rest in zip(points, rests, strict=True)
    ]
    return np.array(bases) @ weights / 2


_INTERVAL_WEIGHTS = _interval_weights()


class TooWide(Refusal):
    """The grid would not fit in memory."""


class _Grid:
    """Each constraint's distribution at equally spaced thresholds, as (K, G) arrays."""

    def __init__(self, values: Floats, step: float, most_points: float) -> None:
        order = values.argsort()
        placed = np.zeros(len(values))
        placed[order[1:]] = np.minimum(values[order[1:]] - values[order[:-1]], WIDEST_GAP).cumsum()
        thresholds = np.arange(-MARGIN, placed.max(initial=0) + MARGIN + step, step)
        if len(thresholds) > most_points:
            raise TooWide("Too many ranking values lie far apart. Use fewer constraints, or a tighter prior.")
        self.step = step
        self.z = thresholds - placed[:, None]
        self.log_cdf = log_ndtr(self.z)
        self.hazard = np.exp(-0.5 * self.z**2 - self.log_cdf) / np.sqrt(2 * np.pi)

    def integral(self, rows: Floats) -> Floats:
        """The running integral of each row, from the left."""
        pieces: Floats = correlate1d(rows, self.step * _INTERVAL_WEIGHTS, mode="constant")
        return pieces.cumsum(axis=1)


@dataclass(frozen=True)
class Sweep:
    eliminations: Eliminations
    sd: float

    def probabilities(self, values: Floats) -> Floats:
        """p for the rows of the eliminations."""
        grid = _Grid(values / self.sd, *self._fineness)
        p = [np.array([0.0, 1.0]), *(_Pass(graph, grid).p for graph in self.eliminations.graphs)]
        return np.concatenate(p)[self.eliminations.outcomes].clip(0, 1)

    def __call__(self, values: Floats) -> tuple[Floats, Floats]:
        """p and its Jacobian."""
        grid = _Grid(values / self.sd, *self._fineness)
        p, jacobian = [np.array([0.0, 1.0])], [np.zeros((2, len(values)))]
        for graph in self.eliminations.graphs:
            forward = _Pass(graph, grid)
            p.append(forward.p)
            jacobian.append(forward.jacobian())
        outcomes = self.eliminations.outcomes
        return np.concatenate(p)[outcomes], np.concatenate(jacobian)[outcomes] / self.sd

    @cached_property
    def _fineness(self) -> tuple[float, float]:
        """The grid's step, and the most points that it may have.

        The highest of many constraints varies less than one does, and so does one that lies between
        many others. The step's form was fitted to keep the error below 1e-7 in both cases.
        """
        graphs = self.eliminations.graphs
        width = max((int(graph.active.sum(axis=1).max()) for graph in graphs), default=2)
        depth = max((len(graph.layers) for graph in graphs), default=1)
        rows = max((max(graph.acting.shape) for graph in graphs), default=1)
        return 0.7 / log(width + 1) ** 0.7 / (1 + 0.04 * (depth - 1)), MOST_CELLS / rows


class _Pass:
    """One graph on one grid. Arrays are (states, G) or (edges, G)."""

    def __init__(self, graph: Graph, grid: _Grid) -> None:
        self.graph, self.grid = graph, grid
        # Below e^−50 nothing is left to count, and dividing by P would only magnify rounding error.
        self.below = np.exp(np.maximum(graph.active @ grid.log_cdf, -200))
        self.rates = graph.acting @ grid.hazard
        if len(graph.layers) == 1:
            self.flow = self.below[1:] * self.rates
            self.p: Floats = self.flow.sum(axis=1) * grid.step
            return
        self.inverse = (self.below > np.exp(-50)) / self.below
        self.chance = np.ones(self.below.shape)  # V / P
        self.flow = np.zeros(self.below.shape)  # V′
        for layer in graph.layers:
            terms = self.rates[layer.edges] * self.chance[graph.children[layer.edges]]
            self.flow[layer.states] = flow = self.below[layer.states] * np.add.reduceat(terms, layer.starts)
            if layer is not graph.layers[-1]:
                self.chance[layer.states] = grid.integral(flow) * self.inverse[layer.states]
        self.p = flow.sum(axis=1) * grid.step

    def jacobian(self) -> Floats:
        """∂p/∂μ for each root. Each `by_x` is the derivative of the root's p by x."""
        graph, grid = self.graph, self.grid
        bend = (grid.hazard * (grid.z + grid.hazard)).T  # ∂h/∂μ; ∂ln Φ/∂μ is −h
        if len(graph.layers) == 1:
            falls = graph.active[1:] * (self.flow @ grid.hazard.T)
            direct: Floats = (graph.acting * (self.below[1:] @ bend) - falls) * grid.step
            return direct
        by_chance, by_log_below = np.zeros(self.below.shape), np.zeros(self.below.shape)
        by_rates = np.empty(self.rates.shape)
        for layer in reversed(graph.layers):
            states, children = layer.states, graph.children[layer.edges]
            if layer is graph.layers[-1]:
                by_flow: Floats | float = grid.step
            else:
                by_flow = grid.integral((by_chance[states] * self.inverse[states])[:, ::-1])[:, ::-1]
            by_log_below[states] = by_flow * self.flow[states] - by_chance[states] * self.chance[states]
            by_terms = (by_flow * self.below[states])[graph.parents[layer.edges] - states.start]
            by_rates[layer.edges] = by_terms * self.chance[children]
            _add_rows(by_chance, children, by_terms * self.rates[layer.edges])
        jacobian = np.zeros((len(self.p), len(grid.z)))
        _add_rows(jacobian, graph.roots[graph.parents], graph.acting * (by_rates @ bend))
        _add_rows(jacobian, graph.roots, graph.active * (by_log_below @ -grid.hazard.T))
        return jacobian


def _add_rows(total: Floats, rows: Ints, values: Floats) -> None:
    """total[rows] += values, where rows repeat; several times quicker than `np.add.at`."""
    each = np.arange(len(rows) + 1)
    total += csc_array((np.ones(len(rows)), rows, each), shape=(len(total), len(rows))) @ values
