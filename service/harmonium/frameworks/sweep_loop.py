"""The sweep with its derivatives, compiled, for graphs deeper than one layer. See `sweep`."""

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
    cdf: Floats,  # (K, G), like the next two
    hazard: Floats,
    bend: Floats,  # ∂h/∂μ; ∂ln Φ/∂μ is −h
    weights: Floats,  # of the integral over one step
    least: float,
    table: Floats,
) -> None:
    """Add each root's p and then ∂p/∂μ to its row of `table`. Each `by_x` is ∂p/∂x for the root above."""
    count, (width, points) = len(active), cdf.shape
    inner, step = count - len(table), weights.sum()
    below, chance = np.ones((count, points)), np.ones((count, points))  # P, and V / P
    flow, by_chance = np.zeros((count, points)), np.zeros((count, points))  # V′
    by_flow, by_log_below = np.empty(points), np.empty(points)
    padded = np.zeros(points + len(weights))
    middle = padded[len(weights) // 2 :]

    for state in range(1, count):
        here, inflow = below[state], flow[state]
        for k in range(width):
            if active[state, k]:
                for t in range(points):
                    here[t] = max(here[t] * cdf[k, t], least * least)
        for edge in range(first_edges[state], first_edges[state + 1]):
            after = chance[children[edge]]
            for k in range(width):
                if acting[edge, k]:
                    for t in range(points):
                        inflow[t] += here[t] * hazard[k, t] * after[t]
        if state >= inner:
            table[roots[state], 0] += inflow.sum() * step
            continue
        for t in range(points):
            middle[t] = inflow[t]
        _integrate(padded, weights, by_flow)
        for t in range(points):
            chance[state, t] = by_flow[t] / here[t] if here[t] > least else 0.0

    for state in range(count - 1, 0, -1):
        here, row = below[state], table[roots[state], 1:]
        if state >= inner:
            by_flow.fill(step)
        else:
            # The integral's transpose is the same integral, from the right.
            for t in range(points):
                middle[points - 1 - t] = by_chance[state, t] / here[t] if here[t] > least else 0.0
            _integrate(padded, weights, by_log_below)
            for t in range(points):
                by_flow[t] = by_log_below[points - 1 - t]
        for t in range(points):
            by_log_below[t] = by_flow[t] * flow[state, t] - by_chance[state, t] * chance[state, t]
            by_flow[t] *= here[t]
        for k in range(width):
            if active[state, k]:
                total = 0.0
                for t in range(points):
                    total += by_log_below[t] * hazard[k, t]
                row[k] -= total
        for edge in range(first_edges[state], first_edges[state + 1]):
            after, by_after = chance[children[edge]], by_chance[children[edge]]
            for k in range(width):
                if acting[edge, k]:
                    total = 0.0
                    for t in range(points):
                        total += by_flow[t] * after[t] * bend[k, t]
                        by_after[t] += by_flow[t] * hazard[k, t]
                    row[k] += total


@compiled_loosely
def _integrate(padded: Floats, weights: Floats, running: Floats) -> None:
    running.fill(0.0)
    for lag in range(0, len(weights) // 2, 2):
        # The weights are symmetric.
        a, b = padded[lag:], padded[len(weights) - 1 - lag :]
        c, d = padded[lag + 1 :], padded[len(weights) - 2 - lag :]
        outer, inner = weights[lag], weights[lag + 1]
        for t in range(len(running)):
            running[t] += outer * (a[t] + b[t]) + inner * (c[t] + d[t])
    total = 0.0
    for t in range(len(running)):
        total += running[t]
        running[t] = total
