"""Profile-likelihood limits on a linear combination of the parameters."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from harmonium.arrays import Floats
from harmonium.learning.likelihood import Slope
from harmonium.learning.maximum_likelihood import Objective

# The tether's precision, as a multiple of the estimate's own.
STIFFNESS = 1e3
# Limits are found to this many standard errors.
TOLERANCE = 1e-3
# A profile that has not fallen far enough this many standard errors away sets no limit.
FARTHEST = 30.0
MOST_STEPS = 25


@dataclass(frozen=True, eq=False)
class _Tethered(Objective):
    """Drawn toward a value of the combination. Its summit is a point of the profile, wherever it falls."""

    contrast: Floats
    target: float
    stiffness: float

    def strain(self, values: Floats) -> float:
        return self.stiffness * (float(self.contrast @ values) - self.target) ** 2 / 2

    def __call__(self, values: Floats) -> Slope:
        value, gradient, information = super().__call__(values)
        pull = self.stiffness * (float(self.contrast @ values) - self.target) * self.contrast
        stiffened = information + self.stiffness * np.outer(self.contrast, self.contrast)
        return Slope(value - self.strain(values), gradient - pull, stiffened)


def profile_limits(objective: Objective, best: Floats, z: float, job: tuple[Floats, float]) -> list[float]:
    """How far below and above its estimate a combination can go before the objective falls by z²/2.

    The job is the combination's coefficients and its standard error. NaN is no limit.
    """
    contrast, error = job
    return [side * error * _reach(objective, best, z, side * contrast / error) for side in (-1, 1)]


def _reach(objective: Objective, best: Floats, z: float, contrast: Floats) -> float:
    """Solve √(2 · fall) = z, which is nearly linear in the distance, by secants kept within a bracket."""
    top, centre = objective(best).value, float(contrast @ best)
    parts = objective.surface, objective.likelihood, objective.restraints, objective.units
    inner, outer, values = 0.0, np.inf, best
    last_distance, last_root, aim = 0.0, 0.0, z
    for _ in range(MOST_STEPS):
        tethered = _Tethered(*parts, contrast, centre + aim + z / STIFFNESS, STIFFNESS)
        summit = tethered.climb(values, 1e-7)
        distance = float(contrast @ summit.values) - centre
        root = sqrt(2 * max(top - summit.height - tethered.strain(summit.values), 0))
        if root < z and distance < aim - 0.05:  # a bound is in the way
            return distance
        if root < z:
            inner, values = distance, summit.values
        else:
            outer = distance
        slope = (root - last_root) / (distance - last_distance) if distance != last_distance else 0.0
        aim = distance + (z - root) / slope if slope > 0 else np.inf
        if abs(aim - distance) < TOLERANCE:
            return aim
        if outer - inner < TOLERANCE:
            return outer
        if inner > FARTHEST:
            return np.nan
        if not inner < aim < min(outer, 3 * inner + z):
            aim = min((inner + outer) / 2, 3 * inner + z)
        last_distance, last_root = distance, root
    return outer if np.isfinite(outer) else np.nan
