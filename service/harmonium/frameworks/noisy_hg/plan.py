"""Choosing, for each tableau, an exact form or simulation."""

import numpy as np

from harmonium.arrays import Bools, Floats, Ints, slices
from harmonium.frameworks.contenders import Contenders
from harmonium.frameworks.noisy_hg.censored import CensoredPairs, coefficients
from harmonium.frameworks.noisy_hg.form import Form
from harmonium.frameworks.noisy_hg.gaussian import Bivariate, Probit, Race, lengths, unevenness
from harmonium.frameworks.noisy_hg.variety import Variety
from harmonium.frameworks.simulation import blocks
from harmonium.frameworks.surfaces import Part
from harmonium.tableaux import Tableaux

# The integrals need more nodes as the largest scale of noise in a tableau outgrows the smallest.
MOST_UNEVEN_PAIR, MOST_UNEVEN_RACE = 2**16, 2**7
# Candidates times unevenness; the working arrays are about 128 times as large.
MOST_RACE_SIZE = 2**15
PAIR_ROWS, RACE_ROWS = 2**12, 2**8


class Plan:
    """The exact forms that cover some tableaux, and the `rest` of them.

    A tableau with one contender is in neither; nor is one in which nothing is `wanted`.
    """

    def __init__(self, variety: Variety, problems: Tableaux, wanted: Bools | None = None) -> None:
        self.variety = variety
        size = len(problems.outputs)
        # Only weights that stay positive keep a harmonically bounded candidate from winning or tying.
        prune = variety.exponential or variety.floor > 0
        if variety.shared and (prune or problems.sizes.max() > 2):
            self.contenders = Contenders.of(problems, prune=prune)
        else:
            self.contenders = Contenders(problems, np.arange(size), np.ones(size))
        self.problems = problems = self.contenders.problems
        # A tie is shared by head, so a contender that stands for two candidates takes two shares.
        self.copies = np.bincount(self.contenders.rows, self.contenders.shares > 0).astype(np.float64)
        contested = problems.sizes > 1
        if wanted is not None:
            contested &= np.logical_or.reduceat(self.contenders.standing_for(wanted), problems.offsets[:-1])
        self.forms: list[Form] = []
        if variety.noise.distribution == "normal" and problems.constraints:
            for _, rows in blocks(problems, contested.nonzero()[0], PAIR_ROWS):
                if variety.linear:
                    self.forms += self._normal(rows, problems.violations[rows])
                elif variety.floor == 0 and rows.shape[1] == 2:
                    self.forms += self._censored(rows, problems.violations[rows])
        for form in self.forms:
            contested[problems.owners[form.rows]] = False
        self.rest: Ints = contested.nonzero()[0]

    @property
    def parts(self) -> list[Part]:
        return [Part(form.rows, form) for form in self.forms]

    def _normal(self, rows: Ints, violations: Floats) -> list[Form]:
        variety, size = self.variety, rows.shape[1]
        noise = variety.loadings(violations) * variety.noise.sd
        if variety.shared:
            if size > 3:
                return []
            spreads = lengths(noise - noise[:, np.arange(size) - 1]).min(axis=1)
        elif size == 2:
            spreads = lengths(lengths(noise))
        else:
            return _races(rows, violations, lengths(noise))
        spreads[(violations == violations[:, :1]).all(axis=(1, 2))] = 1  # any spread gives an even split
        # Where noise cancels, the probabilities are steps and there is nothing to integrate.
        able = spreads > 0
        if not able.any():
            return []
        if size == 2:
            return [Probit(rows[able], violations[able], spreads[able])]
        return [Bivariate(variety, rows[able], violations[able])]

    def _censored(self, rows: Ints, violations: Floats) -> list[Form]:
        variety = self.variety
        if variety.noise_on_weights:
            able = unevenness(np.abs(coefficients(variety, violations))) <= MOST_UNEVEN_PAIR
        elif variety.shared:
            # One e in two different cells is clipped at two places.
            twice = (violations != 0).all(axis=1) & (violations[:, 0] != violations[:, 1])
            able = ~(twice.any(axis=1) | variety.noise.zero_cells)
        else:
            able = np.count_nonzero(violations, axis=(1, 2)) > 0
        if not able.any():
            return []
        return [CensoredPairs(variety, rows[able], violations[able], self.copies[rows[able]])]


def _races(rows: Ints, violations: Floats, spreads: Floats) -> list[Form]:
    """Races in small groups of tableaux that need about as many nodes."""
    ratios = unevenness(spreads)
    limit = min(MOST_UNEVEN_RACE, MOST_RACE_SIZE / rows.shape[1])
    order = ratios.argsort()[: np.count_nonzero(ratios <= limit)]
    step = max(1, RACE_ROWS // rows.shape[1])
    groups = (order[some] for some in slices(len(order), step))
    return [Race(rows[some], violations[some], spreads[some]) for some in groups]
