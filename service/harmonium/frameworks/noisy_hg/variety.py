"""The settings that make a variety of Noisy Harmonic Grammar."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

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


@dataclass(frozen=True, eq=False, kw_only=True)
class Variety:
    noise: Noise = field(default_factory=Noise)
    noisy_weights: NoisyWeights = "clipped"
    ties: Ties = "split"

    @property
    def noise_on_weights(self) -> bool:
        """Whether noise is added to the weights themselves, before they multiply the violations."""
        return self.noise.stage == "pre" and self.noise.scope != "candidate"

    @property
    def floor(self) -> float:
        """The least that a noisy weight can be by clipping."""
        if self.noise.scope == "candidate":
            return -np.inf
        return {"clipped": 0.0, "clipped_at_1": 1.0}.get(self.noisy_weights, -np.inf)

    def check_settings(self) -> None:
        """Refuse a combination that has no meaning."""
        if self.noise.zero_cells and (self.noise.stage == "pre" or self.noise.scope == "candidate"):
            raise Refusal(
                "`zero_cells` needs noise that is added to cells after multiplying: `pre` noise is multiplied "
                "by the cell's 0, and `candidate` noise is in no cell. Use the stage `post` with the scope "
                "`constraint` or `cell`, or leave `zero_cells` out.",
                "noise",
                "zero_cells",
            )
        if self.noisy_weights in ("exponential", "clipped_at_1") and not self.noise_on_weights:
            raise Refusal(
                f"`{self.noisy_weights}` transforms a weight plus its noise, but `post` and `candidate` noise "
                "is not added to weights. Use the stage `pre` with the scope `constraint` or `cell`, or use "
                "`clipped` or `unbounded`.",
                "noisy_weights",
            )
