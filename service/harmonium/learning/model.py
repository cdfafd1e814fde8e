"""What a fit is asked for, and what a learner gives back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from harmonium.arrays import Floats
from harmonium.errors import Notice, Refusal
from harmonium.frameworks.grammar import ContinuousGrammar, Grammar
from harmonium.names import locate, quoted
from harmonium.pooling import pool
from harmonium.running import Runner
from harmonium.tableaux import Tableaux

# Zuraw & Hayes's σ² of 10,000: enough for one finite answer, too little to move a well-founded one.
DEFAULT_SIGMA = 100.0
# An estimate pools the data only if one pass over them takes this many seconds.
WORTH_POOLING = 0.1

# One number for all parameters, or numbers by name with the default for the rest.
PerParameter = float | Mapping[str, float | None] | None


@dataclass(frozen=True)
class Prior:
    mu: PerParameter = field(default_factory=dict)
    sigma: PerParameter = DEFAULT_SIGMA


@dataclass(frozen=True)
class Bounds:
    """None is no bound."""

    lower: PerParameter = field(default_factory=dict)
    upper: PerParameter = None


@dataclass(frozen=True, eq=False)
class Restraints:
    """A prior and bounds as arrays, in the order of a grammar's parameters."""

    mu: Floats
    precision: Floats  # 1/σ², or 0 without a prior
    lower: Floats
    upper: Floats


@dataclass(frozen=True, eq=False)
class Learned:
    grammar: Grammar
    converged: bool
    # The nominal number of parameters, for a grammar that is not continuous.
    n_parameters: int | None = None
    notices: tuple[Notice, ...] = ()
    # What else the learner has to tell, by the name under which the answer shows it.
    report: Mapping[str, object] = field(default_factory=dict)


class Learner(ABC):
    @abstractmethod
    def learn(self, model: "Model", problems: Tableaux, lapse: float, seed: int, runner: Runner) -> Learned:
        """Fit a model that is `bound_to` the data, on the problems that its template pools."""

    def seconds(self, model: "Model", data: Tableaux) -> float:
        """Roughly how long `learn` takes on one core."""
        once = model.template.seconds(data)
        if once > WORTH_POOLING:
            once = model.template.seconds(pool(data).problems)
        return 0.02 + 100 * once


@dataclass(frozen=True, eq=False)
class Model:
    template: Grammar
    learner: Learner
    constraints: tuple[str, ...] | None = None  # None is all of the data's
    prior: Prior | None = Prior()
    bounds: Bounds = Bounds()

    def bound_to(self, data: Tableaux) -> "Model":
        """The model with the data's constraints entered in its template, used or ignored."""
        wanted = data.constraints if self.constraints is None else self.constraints
        used = set(locate(wanted, data.constraints, "a constraint in the data", "constraints"))
        names = tuple(name for column, name in enumerate(data.constraints) if column in used)
        ignored = tuple(name for column, name in enumerate(data.constraints) if column not in used)
        template = replace(self.template, constraints=names, ignored=ignored)
        return replace(self, template=template, constraints=names)

    def restraints(self, grammar: ContinuousGrammar) -> Restraints:
        """The prior and bounds on the parameters of a grammar of this model."""
        names = grammar.parameter_names
        lower = per_parameter(self.bounds.lower, grammar, grammar.default_lower_bound, "bounds", "lower")
        upper = per_parameter(self.bounds.upper, grammar, np.inf, "bounds", "upper")
        lower[np.isnan(lower)], upper[np.isnan(upper)] = -np.inf, np.inf
        if crossed := [names[index] for index in np.flatnonzero(lower > upper)]:
            raise Refusal(
                f"The lower bound is above the upper bound for {quoted(crossed)}. Set both; the lower one "
                f"is {grammar.default_lower_bound:g} unless given.",
                "bounds",
            )
        prior = self.prior or Prior(sigma=np.inf)
        mu = per_parameter(prior.mu, grammar, grammar.prior_mean, "prior", "mu")
        sigma = per_parameter(prior.sigma, grammar, DEFAULT_SIGMA, "prior", "sigma")
        return Restraints(mu, sigma**-2.0, lower, upper)


def per_parameter(given: PerParameter, grammar: ContinuousGrammar, default: float, *path: str) -> Floats:
    """One number for each parameter, with NaN for None. Numbers for ignored constraints are dropped."""
    names = grammar.parameter_names
    if not isinstance(given, Mapping):
        return np.full(len(names), given, dtype=np.float64)
    values = np.full(len(names) + len(grammar.ignored), default)
    values[locate(given, names + grammar.ignored, "a parameter of this model", *path)] = list(given.values())
    return values[: len(names)]
