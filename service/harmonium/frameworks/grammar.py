"""What every framework supplies."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, Self

import numpy as np

from harmonium.arrays import Bools, Floats, Ints
from harmonium.errors import Refusal
from harmonium.names import canonical, positions, quoted, suggestion
from harmonium.pooling import Pool, pool
from harmonium.tableaux import Tableaux

DEFAULT_STANDARD_ERROR = 0.001


@dataclass(frozen=True, eq=False)
class Probabilities:
    """Each candidate's chance of winning."""

    log_p: Floats  # (C,)
    # Independent estimates of p, (R, C), when any tableau was simulated; p is their mean.
    replicates: Floats | None = None
    # Probabilities below this cannot be told from zero; 0 for closed forms.
    resolution: float = 0.0
    # With replicates: the candidates that were simulated and never won, and yet might.
    undrawn: Bools | None = None

    @property
    def method(self) -> Literal["exact", "simulated"]:
        return "exact" if self.replicates is None else "simulated"

    @property
    def p(self) -> Floats:
        return np.exp(self.log_p)

    @property
    def standard_errors(self) -> Floats | None:
        if self.replicates is None:
            return None
        errors: Floats = self.replicates.std(axis=0, ddof=1) / np.sqrt(len(self.replicates))
        return errors

    def take(self, rows: Ints) -> "Probabilities":
        replicates = None if self.replicates is None else self.replicates[:, rows]
        undrawn = None if self.undrawn is None else self.undrawn[rows]
        return Probabilities(self.log_p[rows], replicates, self.resolution, undrawn)


@dataclass(frozen=True, eq=False, kw_only=True)
class Grammar(ABC):
    """A framework's settings and parameters. With no constraints yet, it is a model's template.

    Methods that take `problems` expect them from `pooled`: columns in the order of `constraints`.
    """

    framework: ClassVar[str]
    # Zuraw & Hayes's back-off of 1/100,000, for two candidates.
    default_lapse: ClassVar[float] = 2e-5
    reads_outcomes: ClassVar[bool] = False

    constraints: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()

    @property
    def factors(self) -> tuple[str, ...]:
        """The factors on which the probabilities depend."""
        return ()

    def pooled(self, data: Tableaux) -> Pool:
        """The distinct problems that the data pose to this grammar."""
        self.check(data)
        return pool(data.on(self.constraints), self.factors, outcomes=self.reads_outcomes)

    def check(self, data: Tableaux) -> None:
        """Refuse data that the grammar cannot evaluate."""
        known = self.constraints + self.ignored
        index = positions(known)
        unknown = [name for name in data.constraints if canonical(name) not in index]
        if unknown:
            raise Refusal(
                f"The grammar does not know the data's {quoted(unknown)}. Give each a value, or list it in "
                f"`ignored`. For {quoted(unknown[:1])}: {suggestion(unknown[0], known)}"
            )

    @abstractmethod
    def predict(
        self, problems: Tableaux, seed: int, standard_error: float = DEFAULT_STANDARD_ERROR
    ) -> Probabilities:
        """Exact probabilities where possible, else simulated down to `standard_error`."""

    def sample(self, problems: Tableaux, chosen: Ints, trials: int, rng: np.random.Generator) -> Ints:
        """Wins in `trials` evaluations of each chosen problem, for the rows `problems.rows_of(chosen)`.

        A problem may be chosen many times, and is then sampled independently each time. Frameworks
        whose probabilities may be simulated override this to draw from their definition.
        """
        return self.sample_from(self.predict(problems, 0), problems, chosen, trials, rng)

    @staticmethod
    def sample_from(
        exact: Probabilities, problems: Tableaux, chosen: Ints, trials: int, rng: np.random.Generator
    ) -> Ints:
        """`sample`, given the exact probabilities."""
        p = exact.p[problems.rows_of(chosen)]
        sizes = problems.sizes[chosen]
        wins = np.empty(len(p), dtype=np.intp)
        for size in set(sizes.tolist()):
            rows = (sizes == size).repeat(sizes)
            table = p[rows].reshape(-1, size)
            wins[rows] = rng.multinomial(trials, table / table.sum(axis=1, keepdims=True)).ravel()
        return wins

    def attainable(self, problems: Tableaux, rows: Ints) -> Bools:
        """Whether any grammar with these settings gives each of the candidates a chance."""
        return np.ones(len(rows), dtype=np.bool_)

    def harmonies(self, problems: Tableaux) -> Floats | None:
        """Each candidate's harmony before noise, where the framework has one."""
        return None

    def seconds(self, data: Tableaux) -> float:
        """Roughly how long `predict` takes on one core, judged quickly from the data's shape."""
        return 2e-8 * data.violations.size


class Surface(ABC):
    """Log probabilities as a smooth function of the parameters, for fixed problems."""

    exact: bool = True
    # False where the probabilities are step functions, which get no standard errors.
    smooth: bool = True
    # A gain in log likelihood that is lost in a simulated surface's own noise.
    tolerance: float = 0.0

    @abstractmethod
    def __call__(self, values: Floats) -> tuple[Floats, Floats]:
        """ln p, (C,), and its Jacobian, (C, P), which is finite even where p is 0.

        The candidates of a tableau that were not `wanted` may share their total probability evenly.
        """

    def refined(self) -> "Surface | None":
        """A finer surface on which to go on from this one's optimum, or None when this one is final."""
        return None


@dataclass(frozen=True, eq=False, kw_only=True)
class ContinuousGrammar(Grammar):
    """A grammar with real-valued parameters, by default one for each constraint."""

    prior_mean: ClassVar[float] = 0.0
    # Whether adding one number to every parameter changes nothing.
    shift_invariant: ClassVar[bool] = False

    values: Floats = field(default_factory=lambda: np.zeros(0))

    @property
    def parameter_names(self) -> tuple[str, ...]:
        return self.constraints

    @property
    def by_name(self) -> dict[str, float]:
        return dict(zip(self.parameter_names, self.values.tolist(), strict=True))

    @property
    def default_lower_bound(self) -> float:
        return 0.0

    def with_values(self, values: Floats) -> Self:
        return replace(self, values=values)

    @abstractmethod
    def units(self, problems: Tableaux) -> Floats:
        """For each parameter, a change that moves probabilities noticeably but not wholly."""

    def start(self, problems: Tableaux) -> Floats:
        """Moderate values from which to begin a search."""
        return np.full(len(self.parameter_names), self.prior_mean)

    def concave(self, problems: Tableaux) -> bool:
        """Whether the log likelihood, with no lapse or hidden structure, has a single peak."""
        return False

    @abstractmethod
    def surface(self, problems: Tableaux, wanted: Bools, seed: int) -> Surface:
        """The surface on which a fit ends, and from which standard errors come."""

    def sketch(self, problems: Tableaux, wanted: Bools, seed: int) -> Surface:
        """The surface on which a search begins. A cheaper one than `surface` leads to it by `refined`."""
        return self.surface(problems, wanted, seed)
