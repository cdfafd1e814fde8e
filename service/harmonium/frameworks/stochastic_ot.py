"""Stochastic OT: constraints are ranked by their values plus Gaussian noise."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from harmonium.arrays import Bools, Floats
from harmonium.frameworks.eliminations import Eliminations, eliminations
from harmonium.frameworks.grammar import ContinuousGrammar, Surface
from harmonium.frameworks.ranking import Evaluator, RankedGrammar
from harmonium.frameworks.simulation import Draws
from harmonium.frameworks.surfaces import Joined, Part, ShiftedDraws, varying
from harmonium.frameworks.sweep import RESOLUTION, Sweep, TooWide
from harmonium.running import stream
from harmonium.tableaux import Tableaux

FITTING_DRAWS = 2**15


@dataclass(frozen=True, eq=False, kw_only=True)
class StochasticOT(RankedGrammar, ContinuousGrammar):
    framework = "stochastic_ot"
    prior_mean = 100.0
    shift_invariant = True
    resolution = RESOLUTION

    sd: float = 2.0

    @property
    def noise(self) -> dict[str, float]:
        return {"sd": self.sd}

    @property
    def default_lower_bound(self) -> float:
        return -np.inf

    def heights(self, normals: Floats) -> Floats:
        return (self.values - float(self.values.max())) / self.sd + normals

    def exact(self, found: Eliminations) -> Floats | None:
        try:
            return Sweep(found, self.sd).probabilities(self.values)
        except TooWide:
            return None

    def units(self, problems: Tableaux) -> Floats:
        return np.full(len(self.constraints), self.sd)

    def surface(self, problems: Tableaux, wanted: Bools, seed: int) -> Surface:
        contenders = self.contenders(problems)
        graphs = eliminations(contenders.problems, contenders.standing_for(wanted))
        parts = [Part(graphs.rows, Sweep(graphs, self.sd))]
        if len(graphs.over_budget):
            wide = contenders.problems.take(graphs.over_budget)
            normals = Draws(len(self.constraints), stream(seed, "fitting")).take(FITTING_DRAWS)
            wins = partial(Evaluator(wide).wins, chosen=np.arange(len(wide)))
            draws = ShiftedDraws(normals, self.sd, wins, varying(wide)[wide.owners])
            parts.append(Part(contenders.problems.rows_of(graphs.over_budget), draws, exact=False))
        return Joined(contenders, parts)
