"""Classical OT: one total ranking."""

from dataclasses import dataclass, field

import numpy as np

from harmonium.arrays import Floats, Ints, safe_log
from harmonium.frameworks.categorical import CategoricalGrammar
from harmonium.frameworks.grammar import DEFAULT_STANDARD_ERROR, Grammar, Probabilities
from harmonium.frameworks.ranking import Evaluator, RankedGrammar
from harmonium.tableaux import Tableaux


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassicalOT(CategoricalGrammar, RankedGrammar):
    framework = "classical_ot"

    # Each constraint's place in the ranking, from 0 for the highest.
    places: Ints = field(default_factory=lambda: np.zeros(0, dtype=np.intp))

    @property
    def ranking(self) -> list[str]:
        return [self.constraints[k] for k in self.places.argsort().tolist()]

    def heights(self, normals: Floats) -> Floats:
        return np.zeros_like(normals) - self.places

    def predict(
        self, problems: Tableaux, seed: int, standard_error: float = DEFAULT_STANDARD_ERROR
    ) -> Probabilities:
        heights = self.heights(np.zeros((1, len(self.places))))
        wins = Evaluator(problems).tally(heights, np.arange(len(problems)))
        return Probabilities(safe_log(wins / problems.totals(wins)[problems.owners]))

    seconds = Grammar.seconds
