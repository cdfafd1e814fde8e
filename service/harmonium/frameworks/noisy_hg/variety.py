"""The varieties of Noisy Harmonic Grammar: their settings, and what a cell adds to a harmony."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from harmonium.arrays import Floats
from harmonium.errors import Refusal

Scope = Literal["constraint", "cell", "candidate"]
Stage = Literal["pre", "post"]
Distribution = Literal["normal", "half_normal"]
NoisyWeights = Literal["clipped", "unbounded", "exponential", "clipped_at_1"]
Ties = Literal["split", "redraw"]


@dataclass(frozen=True)
class Noise:
    """e ~ N(0, sd²), or its absolute value if `half_normal`."""

    sd: float = 2.0
    scope: Scope = "constraint"
    stage: Stage = "pre"
    zero_cells: bool = False
    distribution: Distribution = "normal"

    def from_normals(self, normals: Floats) -> Floats:
        return self.sd * (normals if self.distribution == "normal" else np.abs(normals))


@dataclass(frozen=True, eq=False, kw_only=True)
class Variety:
    noise: Noise = field(default_factory=Noise)
    noisy_weights: NoisyWeights = "clipped"
    ties: Ties = "split"

    @property
    def shared(self) -> bool:
        """Whether a tableau's candidates meet the same noise. If not, they are independent."""
        return self.noise.scope == "constraint"

    @property
    def noise_on_weights(self) -> bool:
        """Whether noise is added to the weights themselves, before they multiply the violations."""
        return self.noise.stage == "pre" and self.noise.scope != "candidate"

    @property
    def exponential(self) -> bool:
        return self.noisy_weights == "exponential"

    @property
    def floor(self) -> float:
        """Where a noisy weight is clipped; −inf if nowhere."""
        if self.noise.scope == "candidate":
            return -np.inf
        return {"clipped": 0.0, "clipped_at_1": 1.0}.get(self.noisy_weights, -np.inf)

    @property
    def linear(self) -> bool:
        """Whether a harmony is Σ w·v plus noise that does not depend on the weights."""
        return self.floor == -np.inf and not self.exponential

    def loadings(self, violations: Floats) -> Floats:
        """What multiplies e in each cell. `candidate` noise is counted in the first column."""
        if self.noise_on_weights:
            return violations
        if self.noise.scope == "candidate":
            return np.tile(np.eye(1, violations.shape[-1])[0], (*violations.shape[:-1], 1))
        return np.where(violations != 0, 1.0, float(self.noise.zero_cells))

    def penalties(self, weights: Floats, violations: Floats | float, noise: Floats | float) -> Floats:
        """What cells add to their harmonies. Noise on weights is e; other noise is e times its loading."""
        if not self.noise_on_weights:
            cells = weights * violations + noise
            return cells if self.linear else cells * (cells * violations >= 0)
        noisy = weights + noise
        return violations * (np.exp(noisy) if self.exponential else np.maximum(noisy, self.floor))

    def slopes(self, penalties: Floats, violations: Floats | float) -> Floats:
        """The derivatives of `penalties` with respect to the cells' weights."""
        if self.exponential:
            return penalties
        unclipped = np.isfinite(penalties) if self.linear else penalties != violations * self.floor
        slopes: Floats = unclipped * violations
        return slopes

    def check_settings(self) -> None:
        """Refuse a combination that has no meaning."""
        if self.noise.zero_cells and (self.noise.stage == "pre" or self.noise.scope == "candidate"):
            raise Refusal(
                "`zero_cells` needs noise that is added to cells after multiplying: `pre` noise is "
                "multiplied by the cell's 0, and `candidate` noise is in no cell. Use the stage `post` with "
                "the scope `constraint` or `cell`, or leave `zero_cells` out.",
                "noise",
                "zero_cells",
            )
        if self.noisy_weights in ("exponential", "clipped_at_1") and not self.noise_on_weights:
            raise Refusal(
                f"`{self.noisy_weights}` transforms a weight plus its noise, but `post` and `candidate` "
                "noise is not added to weights. Use the stage `pre` with the scope `constraint` or `cell`, "
                "or use `clipped` or `unbounded`.",
                "noisy_weights",
            )
