"""What the data say of each parameter."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from harmonium.frameworks.grammar import ContinuousGrammar
from harmonium.learning.likelihood import Likelihood
from harmonium.learning.model import Learned, Model
from harmonium.tableaux import Tableaux

Status = Literal["estimated", "fixed", "at_bound", "unidentified", "prior_only"]


@dataclass(frozen=True)
class Parameter:
    name: str
    estimate: float
    standard_error: float | None
    status: Status


@dataclass(frozen=True)
class Estimates:
    parameters: tuple[Parameter, ...]
    n_identified: int
    n_nominal: int


def estimates(model: Model, learned: Learned, problems: Tableaux, lapse: float, seed: int) -> Estimates:
    grammar = learned.grammar
    if not isinstance(grammar, ContinuousGrammar):
        assert learned.n_parameters is not None
        return Estimates((), learned.n_parameters, learned.n_parameters)
    restraints = model.restraints(grammar)
    likelihood = Likelihood(problems, lapse)
    surface = grammar.surface(problems, likelihood.wanted, seed)
    information = likelihood.slope(*surface(grammar.values)).information
    free = restraints.lower < restraints.upper
    inside = (restraints.lower < grammar.values) & (grammar.values < restraints.upper)
    rank = int(np.linalg.matrix_rank(information[np.ix_(free, free)], hermitian=True)) if free.any() else 0
    parameters = tuple(
        Parameter(name, value, None, "estimated" if inside[k] else "at_bound" if free[k] else "fixed")
        for k, (name, value) in enumerate(grammar.by_name.items())
    )
    return Estimates(parameters, rank, int(free.sum()))
