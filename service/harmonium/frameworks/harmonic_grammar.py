"""Harmonic Grammar without noise: the candidates with the least harmony share the win."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from harmonium.arrays import Floats, safe_log
from harmonium.frameworks.categorical import CategoricalGrammar
from harmonium.frameworks.grammar import DEFAULT_STANDARD_ERROR, Probabilities
from harmonium.tableaux import Tableaux

# Harmonies tie if they differ by no more than this share of their terms, as 0.1 + 0.2 and 0.3 do.
ROUNDING = 1e-13


@dataclass(frozen=True, eq=False, kw_only=True)
class HarmonicGrammar(CategoricalGrammar):
    framework = "harmonic_grammar"

    values: Floats = field(default_factory=lambda: np.zeros(0))

    @property
    def by_name(self) -> Mapping[str, float]:
        return dict(zip(self.constraints, self.values.tolist(), strict=True))

    def predict(
        self, problems: Tableaux, seed: int, standard_error: float = DEFAULT_STANDARD_ERROR
    ) -> Probabilities:
        # Measured from a candidate that is best up to rounding, so that what a rival shares cancels exactly.
        starts, owners = problems.offsets[:-1], problems.owners
        best = np.lexsort((self.harmonies(problems), owners))[starts]
        differences = problems.violations - problems.violations[best[owners]]
        gaps = differences @ self.values
        gaps[np.abs(gaps) <= ROUNDING * (np.abs(differences) @ np.abs(self.values))] = 0
        wins = (gaps == np.minimum.reduceat(gaps, starts)[owners]).astype(np.float64)
        return Probabilities(safe_log(wins / problems.totals(wins)[owners]))

    def harmonies(self, problems: Tableaux) -> Floats:
        return problems.violations @ self.values
