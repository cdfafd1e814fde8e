"""What the data say of each parameter."""

from dataclasses import dataclass
from typing import Literal

from harmonium.arrays import Bools, Floats
from harmonium.errors import Notice
from harmonium.learning.model import Learned

Status = Literal["estimated", "fixed", "at_bound", "unidentified", "prior_only"]


@dataclass(frozen=True)
class Parameter:
    name: str
    estimate: float
    standard_error: float | None
    status: Status


@dataclass(frozen=True)
class Difference:
    """How far one parameter lies above the next, where only differences have a meaning."""

    higher: int
    other: int
    standard_error: float | None


@dataclass(frozen=True, eq=False)
class Estimates:
    parameters: tuple[Parameter, ...]
    n_identified: int
    n_nominal: int
    notices: tuple[Notice, ...] = ()
    # (P, P), with no variance for what a bound holds, or along `open_directions`.
    covariance: Floats | None = None
    # (P, F): the changes in the parameters on which the data set no limit.
    open_directions: Floats | None = None
    # Where only differences have a meaning: the parameters whose mean the covariance holds still.
    reference: Bools | None = None
    differences: tuple[Difference, ...] = ()
    # The log likelihood that the prior gives up; None if the grammar is not at a smooth optimum.
    shortfall: float | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Estimated(Learned):
    """From a learner that works out its own standard errors and counts its own parameters."""

    estimates: Estimates
