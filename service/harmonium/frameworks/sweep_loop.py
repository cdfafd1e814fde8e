"""The sweep with its derivatives, compiled, for graphs deeper than one layer. See `sweep`.

Nothing flows through a state but near its highest active constraint, so each keeps only that window
of the grid. A parent's window never starts before its child's, past which V / P stays level.
"""

import numpy as np

from harmonium.arrays import Bools, Floats, Ints
from harmonium.compiled import compiled_loosely


@compiled_loosely
def sweep_and_return(
    active: Bools,
    acting: Bools,
    first_edges: Ints,  # (states + 1,)
    children: Ints,
    roots: Ints,
    openings: Ints,  # (K,): where each constraint's window starts
    points: int,  # in a window
    cdf: Floats,  # (K, G), like the next two
    hazard: Floats,
    bend: Floats,  # ∂h/∂μ; ∂ln Φ/∂μ is −h
    weights: Floats,  # of the integral over one step
    least: float,
    table: Floats,
) -> None:
    """Add each root's p and then ∂p/∂μ to its row of `table`. Each `by_x` is ∂p/∂x for the root above."""
    count, width = active.shape
    inner, step = count - len(table), weights.sum()
    starts = np.zeros(count, dtype=np.uintp)
    below, flow = np.ones((count, points)), np.zeros((count, points))  # P, and V′
    chance, by_chance = np.ones((count, 2 * points)), np.zeros((count, 2 * points))  # V / P
    by_flow, by_log_below = np.empty(points), np.empty(points)
    # Going back, the integrand is not 0 at the window's edge, so the integral starts half a stencil early.
    half = len(weights) // 2
    padded, padded_back = np.zeros(points + 2 * half), np.zeros(points + 3 * half)
    middle, middle_back, running_back = padded[half:], padded_back[2 * half :], np.empty(points + half)
    # Unsigned indices need no check for being negative, and so the loops use vector instructions.
    size = np.uintp(points)

    for s in range(1, count):
        for k in range(width):
            starts[s] = max(starts[s], np.uintp(active[s, k] * openings[k]))
        start = starts[s]
        for k in range(width):
            if active[s, k]:
                for t in range(size):
                    below[s, t] = max(below[s, t] * cdf[k, start + t], least * least)
        for edge in range(first_edges[s], first_edges[s + 1]):
            child = children[edge]
            lag = min(start - starts[child], size)
            for k in range(width):
                if acting[edge, k]:
                    for t in range(size):
                        flow[s, t] += below[s, t] * hazard[k, start + t] * chance[child, lag + t]
        if s >= inner:
            table[roots[s], 0] += flow[s].sum() * step
            continue
        for t in range(size):
            middle[t] = flow[s, t]
        _integrate(padded, weights, by_flow)
        for t in range(size):
            chance[s, t] = by_flow[t] / below[s, t] if below[s, t] > least else 0.0
        chance[s, points:] = by_flow[-1]

    for s in range(count - 1, 0, -1):
        start, root = starts[s], roots[s]
        if s >= inner:
            by_flow.fill(step)
        else:
            # The integral's transpose is the same integral, from the right.
            for i in range(points):
                middle_back[points - 1 - i] = by_chance[s, i] / below[s, i] if below[s, i] > least else 0.0
            _integrate(padded_back, weights, running_back)
            beyond = by_chance[s, points:].sum() * step
            for i in range(points):
                by_flow[i] = running_back[half + points - 1 - i] + beyond
        for t in range(size):
            by_log_below[t] = by_flow[t] * flow[s, t] - by_chance[s, t] * chance[s, t]
            by_flow[t] *= below[s, t]
        for k in range(width):
            if active[s, k]:
                total = 0.0
                for t in range(size):
                    total += by_log_below[t] * hazard[k, start + t]
                table[root, 1 + k] -= total
        for edge in range(first_edges[s], first_edges[s + 1]):
            child = children[edge]
            lag = min(start - starts[child], size)
            for k in range(width):
                if acting[edge, k]:
                    total = 0.0
                    for t in range(size):
                        total += by_flow[t] * chance[child, lag + t] * bend[k, start + t]
                    table[root, 1 + k] += total
                    for t in range(size):
                        by_chance[child, lag + t] += by_flow[t] * hazard[k, start + t]


@compiled_loosely
def _integrate(padded: Floats, weights: Floats, running: Floats) -> None:
    running.fill(0.0)
    for lag in range(0, len(weights) // 2, 2):
        # The weights are symmetric.
        a, b = np.uintp(lag), np.uintp(len(weights) - 1 - lag)
        c, d = np.uintp(lag + 1), np.uintp(len(weights) - 2 - lag)
        outer, inner = weights[a], weights[c]
        for t in range(np.uintp(len(running))):
            running[t] += outer * (padded[a + t] + padded[b + t]) + inner * (padded[c + t] + padded[d + t])
    total = 0.0
    for i in range(len(running)):
        total += running[i]
        running[i] = total
