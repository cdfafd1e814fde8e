"""MaxEnt with lexical propensity: weights that vary by the levels of a factor."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from harmonium.arrays import Bools, Floats
from harmonium.errors import Refusal
from harmonium.frameworks.grammar import DEFAULT_STANDARD_ERROR, Probabilities, Surface
from harmonium.frameworks.maxent import MaxEnt, Softmax, log_softmax
from harmonium.names import canonical, locate
from harmonium.tableaux import Tableaux


@dataclass(frozen=True, eq=False)
class Term:
    """One constraint's weight varying by one factor. A level that is not listed has no offset."""

    constraint: str
    factor: str
    sd: float | None = None  # in a model, None asks for an estimate
    offsets: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, kw_only=True)
class VaryingMaxEnt(MaxEnt):
    """`values` are the mean weights. In a tableau, each term adds the offset of the tableau's level."""

    varying: tuple[Term, ...]

    @property
    def factors(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(canonical(term.factor) for term in self.varying))

    def columns(self) -> list[int]:
        """Each term's constraint, or a refusal."""
        return [
            locate([term.constraint], self.constraints, "a constraint in use", "varying", at, "constraint")[0]
            for at, term in enumerate(self.varying)
        ]

    def check(self, data: Tableaux) -> None:
        super().check(data)
        self.columns()
        for at, term in enumerate(self.varying):
            try:
                data.levels(term.factor)
            except Refusal as refusal:
                detail = (
                    f"{refusal.detail} Any new label will do for a level that should get the mean weight."
                )
                raise Refusal(detail, "varying", at, "factor") from None

    def predict(
        self, problems: Tableaux, seed: int, standard_error: float = DEFAULT_STANDARD_ERROR
    ) -> Probabilities:
        features = self.features(problems)
        return Probabilities(log_softmax(features @ self.values + self._shifts(features, problems), problems))

    def harmonies(self, problems: Tableaux) -> Floats:
        return super().harmonies(problems) + self._shifts(problems.violations, problems)

    def surface(self, problems: Tableaux, wanted: Bools, seed: int) -> Surface:
        """In the mean weights, with the offsets held."""
        features = self.features(problems)
        return Softmax(problems, features, self._shifts(features, problems))

    def _shifts(self, cells: Floats, problems: Tableaux) -> Floats:
        """What the offsets add to each candidate's weighted sum of `cells`."""
        shifts = np.zeros(len(cells))
        for term, column in zip(self.varying, self.columns(), strict=True):
            known = {canonical(level): offset for level, offset in term.offsets.items()}
            offsets = np.array([known.get(level, 0.0) for level in problems.levels(term.factor)])
            shifts += cells[:, column] * offsets[problems.owners]
        return shifts
