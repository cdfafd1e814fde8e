"""The one optimiser: Fisher scoring within bounds, damped, with a secant correction.

Fisher scoring needs only first derivatives and is Newton's method for MaxEnt. Where the model fits
badly, the information misjudges the curvature; the correction learns the difference from
successive gradients, as in Dennis, Gay & Welsch's NL2SOL.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dposv

from harmonium.arrays import Floats
from harmonium.learning.likelihood import Slope

# Stop when a full step promises less than this. It pins a weight that only the prior holds to 0.002.
TOLERANCE = 1e-10
# A failed step that promised less than this failed through rounding error.
ROUNDING = 1e-7
# A search that rounding error halts has still converged if no more than this was promised.
NEGLIGIBLE_GAIN = 1e-4
# Keeps collinear problems solvable, and is far below the default prior's precision.
LEAST_DAMPING = 1e-11
# In units. Longer steps can land on the flat ground that the lapse makes.
FIRST_STRIDE = 2.0
SHORTEST_STEP, SHORTEST_ROUGH_STEP = 1e-9, 2e-3
MOST_ITERATIONS = 500
# On a rough objective, this many steps that each gain less than the tolerance are only fitting its noise.
PATIENCE = 6


class Summit(NamedTuple):
    values: Floats
    height: float
    converged: bool


def ascend(
    objective: Callable[[Floats], Slope],
    start: Floats,
    lower: Floats,
    upper: Floats,
    units: Floats,
    tolerance: float = TOLERANCE,
    *,
    rough: bool = False,
) -> Summit:
    """Climb from `start` to a local maximum. `units` is each parameter's natural scale.

    On a `rough` (simulated) objective, the top is where even short steps no longer gain.
    """
    area = units[:, None] * units

    def scaled(values: Floats) -> Slope:
        value, gradient, information = objective(values)
        return Slope(value, gradient * units, information * area)

    values = start.clip(lower, upper)
    here = scaled(values)
    correction = np.zeros_like(area)
    corrected, damping, stride = False, 0.0, FIRST_STRIDE
    heights: list[float] = []
    for _ in range(MOST_ITERATIONS):
        heights.append(here.value)
        if rough and len(heights) > PATIENCE and here.value - heights[-1 - PATIENCE] < PATIENCE * tolerance:
            return Summit(values, here.value, True)
        below, above = (lower - values) / units, (upper - values) / units
        curvature = here.information + correction if corrected else here.information
        step = _step(here.gradient, curvature, LEAST_DAMPING, below, above)
        promise = np.inf if step is None else _gain(step, here.gradient, curvature)
        if abs(promise) < tolerance + 1e-15 * abs(here.value):
            return Summit(values, here.value, True)

        if damping:
            step = _step(here.gradient, curvature, damping, below, above)
        while step is None or np.abs(step).max() > stride or _gain(step, here.gradient, curvature) < 0:
            damping = max(4 * damping, 0.01 * float(np.abs(here.gradient).max()) / stride, LEAST_DAMPING)
            step = _step(here.gradient, curvature, damping, below, above)
        length = float(np.abs(step).max())
        if length < (SHORTEST_ROUGH_STEP if rough else SHORTEST_STEP):
            return Summit(values, here.value, rough or promise < max(tolerance, NEGLIGIBLE_GAIN))

        trial = _moved(values, step, units, lower, upper)
        there = scaled(trial)
        gain, expected = there.value - here.value, _gain(step, here.gradient, curvature)
        if not gain > 0:
            if promise < max(tolerance, ROUNDING):
                return Summit(values, here.value, True)
            stride, corrected = length / 4, False
            continue
        plain = _gain(step, here.gradient, here.information)
        corrected = abs(gain - plain + float(step @ correction @ step) / 2) <= abs(gain - plain)
        correction = _secant_update(correction, step, here, there)
        if gain > 0.6 * expected:
            stride, damping = max(stride, 2 * length), (damping / 8 if damping > 1e-6 else 0.0)
        elif gain < 0.2 * expected:
            stride = length / 2
        values, here = trial, there
    return Summit(values, here.value, False)


def _gain(step: Floats, gradient: Floats, curvature: Floats) -> float:
    return float(step @ (gradient - curvature @ step / 2))


def _moved(values: Floats, step: Floats, units: Floats, lower: Floats, upper: Floats) -> Floats:
    """The new values, exactly on any bound that the step reaches."""
    moved = np.where(step <= (lower - values) / units, lower, values + step * units)
    return np.where(step >= (upper - values) / units, upper, moved)


def _step(gradient: Floats, curvature: Floats, damping: float, below: Floats, above: Floats) -> Floats | None:
    """The step between `below` and `above` to the top of the damped quadratic; None if it has no top."""
    step = np.zeros(len(gradient))
    free = ~(((below >= 0) & (gradient <= 0)) | ((above <= 0) & (gradient >= 0)))
    while len(moving := free.nonzero()[0]):
        rows = curvature[moving]
        system = rows[:, moving]
        diagonal = system.diagonal()
        np.fill_diagonal(system, diagonal + damping + 1e-13 * np.abs(diagonal))
        _, move, failed = dposv(system, gradient[moving] - rows @ step - damping * step[moving])
        if failed:
            return None
        edge = np.where(move < 0, below[moving], above[moving])
        room = edge - step[moving]
        blocked = np.abs(move) > np.abs(room)
        if not blocked.any():
            step[moving] += move
            break
        # Go as far as the first bound, hold whatever met it, and solve again for the rest.
        shares = np.divide(room, move, out=np.ones(len(move)), where=blocked)
        met = blocked & (shares <= shares.min())
        step[moving] = np.where(met, edge, step[moving] + shares.min() * move)
        free[moving[met]] = False
    return step


def _secant_update(correction: Floats, step: Floats, here: Slope, there: Slope) -> Floats:
    """Make information + correction agree with the change in gradient along the step."""
    change = here.gradient - there.gradient
    bend = float(change @ step)
    if bend <= 1e-100:
        return correction
    missing = change - (here.information + there.information) @ step / 2
    if (claimed := abs(float(step @ correction @ step))) > (needed := abs(float(step @ missing))):
        correction = correction * (needed / claimed)
    residual = missing - correction @ step
    direction = change / bend
    cross = (residual - (residual @ step) / 2 * direction)[:, None] * direction
    updated: Floats = correction + cross + cross.T
    return updated
