"""Exact Stochastic OT probabilities, by sweeping a threshold t over the ranking scale.

With values in units of the noise, let P(t) = Π Φ(t − μ) over a state's active constraints, and
h = φ/Φ. V(t), the chance that they all fall below t and the candidate then wins, obeys

    V′ = P · Σ over edges of (Σ h over the acting constraints) · V_child / P_child,

and a root's V(∞) is the candidate's probability. Predictions use numpy alone, so that the web process
can make them; `sweep_loop` adds a pass backward for the derivatives.
"""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, log

import numpy as np
from scipy.special import log_ndtr

from harmonium.arrays import Floats
from harmonium.errors import Refusal
from harmonium.frameworks.eliminations import WIN, Eliminations, Graph

# Small probabilities are good to about a hundredth of this.
RESOLUTION = 1e-8
# Constraints further apart than this change places once in 1e12 draws, so wider gaps are closed up.
WIDEST_GAP = 10.0
# The normal tail beyond this is 1e-10.
MARGIN = 6.4
# A running integral fits a polynomial through twice this many points.
HALF_STENCIL = 12
# Where P is below this nothing is left to count, and dividing by it would only magnify rounding error.
LEAST = 1e-22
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
    integrals: Floats = np.array(bases) @ weights / 2
    return integrals


_INTERVAL_WEIGHTS = _interval_weights()


class TooWide(Refusal):
    """The grid would not fit in memory."""


class _Grid:
    """Each constraint's distribution at equally spaced thresholds, as (K, G) arrays."""

    def __init__(self, values: Floats, step: float, most_points: float) -> None:
        order = values.argsort()
        placed = np.zeros(len(values))
        placed[order[1:]] = np.minimum(values[order[1:]] - values[order[:-1]], WIDEST_GAP).cumsum()
        # Each constraint's window of the grid, whose length suits vector instructions.
        self.openings, self.window = (placed / step).astype(np.intp), 16 * ceil((2 * MARGIN / step + 2) / 16)
        thresholds = np.arange(self.openings.max(initial=0) + self.window) * step - MARGIN
        if len(thresholds) > most_points:
            raise TooWide("Too many ranking values lie far apart. Use fewer constraints, or a tighter prior.")
        self.step, self.weights = step, step * _INTERVAL_WEIGHTS
        self.z = thresholds - placed[:, None]
        self.log_cdf = log_ndtr(self.z)
        self.hazard = np.exp(-0.5 * self.z**2 - self.log_cdf) / np.sqrt(2 * np.pi)

    def integral(self, rows: Floats) -> Floats:
        """The running integral of each row, from the left."""
        from scipy.ndimage import correlate1d  # slow to import

        pieces: Floats = correlate1d(rows, self.weights, mode="constant")
        return pieces.cumsum(axis=1)


@dataclass(frozen=True)
class Sweep:
    eliminations: Eliminations
    sd: float

    def probabilities(self, values: Floats) -> Floats:
        """p for the rows of the eliminations."""
        grid = _Grid(values / self.sd, *self._fineness)
        p = [_sweep(graph, grid)[1].sum(axis=1) * grid.step for graph in self.eliminations.graphs]
        return np.concatenate([np.array([0.0, 1.0]), *p])[self.eliminations.outcomes].clip(0, 1)

    def __call__(self, values: Floats) -> tuple[Floats, Floats]:
        """p and its Jacobian."""
        grid = _Grid(values / self.sd, *self._fineness)
        certain = np.zeros((2, 1 + len(values)))
        certain[WIN, 0] = 1
        tables = [_with_derivatives(graph, grid) for graph in self.eliminations.graphs]
        table = np.concatenate([certain, *tables])[self.eliminations.outcomes]
        return table[:, 0], table[:, 1:] / self.sd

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


def _sweep(graph: Graph, grid: _Grid) -> tuple[Floats, Floats]:
    """The roots' P and V′, as (roots, G)."""
    below = np.exp(np.maximum(graph.active @ grid.log_cdf, 2 * log(LEAST)))
    flow = graph.acting @ grid.hazard
    if len(graph.layers) == 1:
        return below[1:], below[1:] * flow
    rates, chance = flow, np.ones(below.shape)  # V / P
    for layer in graph.layers:
        here = below[layer.states]
        flow = here * np.add.reduceat(rates[layer.edges] * chance[graph.children[layer.edges]], layer.starts)
        chance[layer.states] = grid.integral(flow) * (here > LEAST) / here
    return here, flow


def _with_derivatives(graph: Graph, grid: _Grid) -> Floats:
    """For each root, p and then ∂p/∂μ."""
    bend = grid.hazard * (grid.z + grid.hazard)
    if len(graph.layers) == 1:
        below, flow = _sweep(graph, grid)
        slopes = graph.acting * (below @ bend.T) - graph.active[1:] * (flow @ grid.hazard.T)
        direct: Floats = np.column_stack((flow.sum(axis=1), slopes)) * grid.step
        return direct
    from harmonium.frameworks.sweep_loop import sweep_and_return

    table = np.zeros((len(graph.layers[-1].starts), 1 + len(bend)))
    first_edges = graph.parents.searchsorted(np.arange(len(graph.active) + 1))
    shape = graph.active, graph.acting, first_edges, graph.children, graph.roots, grid.openings, grid.window
    sweep_and_return(*shape, np.exp(grid.log_cdf), grid.hazard, bend, grid.weights, LEAST, table)
    return table
