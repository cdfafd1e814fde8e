"""Finding winners by the definition, under many draws of the noise at once."""

from functools import cached_property
from typing import Any

import numpy as np

from harmonium.arrays import Bools, Floats, Ints, row_codes
from harmonium.frameworks.noisy_hg.variety import Variety
from harmonium.frameworks.simulation import BATCH

# Harmonies that differ by less than this share of their terms' size tie: 0.1 + 0.2 ties with 0.3.
ROUNDING = 1e-14
# Past this many cells, a matrix that is mostly zeros is held sparse.
MOST_DENSE = 4096


class Evaluation:
    """T tableaux of n candidates each, as harmonies that are sums of noisy terms.

    Each cell is a factor times a term, and cells with the same term are computed once: under classical
    noise the terms are the noisy weights. A term takes its noise from one of `dimensions` standard normal
    draws. With `separate`, tableaux share no draw.
    """

    def __init__(self, variety: Variety, violations: Floats, *, separate: bool = False) -> None:
        self.variety, self.violations = variety, violations
        count, size, width = violations.shape
        loadings = variety.loadings(violations)
        factors = violations if variety.noise_on_weights else ((violations != 0) | (loadings != 0)) * 1.0
        if variety.shared:
            least = violations.min(axis=1, keepdims=True)
            factors = (
                factors - least
                if variety.noise_on_weights
                else factors * (violations != least).any(1)[:, None]
            )
        self.factors = factors  # (T, n, K)
        self._bulk = np.maximum(np.abs(violations), loadings).max(axis=1) * factors.any(axis=1)

        cells = tableau, candidate, constraint = factors.nonzero()
        place = tableau * (size * separate) + candidate * (not variety.shared)
        key = place * width + constraint
        if not variety.noise_on_weights:
            key = key * len(key) + np.unique(violations[cells], return_inverse=True)[1]
        _, first, term = np.unique(key, return_index=True, return_inverse=True)
        self.terms = np.zeros(violations.shape, dtype=np.intp)  # (T, n, K)
        self.terms[cells] = term
        self._constraints = constraint[first]
        self.marks: Floats | float = 1.0
        self._loadings: Floats | float = 1.0
        if not variety.noise_on_weights:
            self.marks, self._loadings = violations[cells][first, None], loadings[cells][first, None]
        source = place if variety.noise.scope == "candidate" else place * width + constraint
        self._sources = np.diff(source[first], prepend=source[first[:1]]).astype(np.bool_).cumsum()
        self.dimensions = int(self._sources.max(initial=0)) + 1

        shape = (count * size, len(first))
        self._matrix = _matrix(factors[cells], tableau * size + candidate, term, shape)
        # How many draws to take at a time.
        self.stride = max(8, BATCH // max(shape))

    @cached_property
    def kinds(self) -> Ints:
        """(T, n): the same number for a tableau's candidates with the same violations."""
        count, size, width = self.violations.shape
        owners = np.arange(count).repeat(size)
        return row_codes(np.column_stack((owners, self.violations.reshape(count * size, width)))).reshape(
            count, size
        )

    def penalties(self, weights: Floats, normals: Floats) -> Floats:
        """The terms, (J, draws), from standard normals, (dimensions or more, draws)."""
        own, noise = weights[self._constraints, None], self._noise(normals)
        if self.variety.exponential:
            # Scaling a draw's weights together changes no winner, and keeps them finite.
            noise -= (own + noise).max(axis=0, initial=-np.inf)
        return self.variety.penalties(own, self.marks, noise)

    def harmonies(self, penalties: Floats) -> Floats:
        """(T, n, draws), less anything that a tableau's candidates share."""
        totals: Floats = self._matrix @ penalties
        return totals.reshape(*self.violations.shape[:2], -1)

    def optimal(self, weights: Floats, normals: Floats) -> Bools:
        """(T, n, draws): the candidates with the lowest harmony."""
        harmonies = self.harmonies(self.penalties(weights, normals))
        lowest = harmonies.min(axis=1, keepdims=True)
        if self.variety.exponential:
            bulk = np.abs(lowest) + 1e-270  # near underflow, nothing is certain
        else:
            bulk = (self._bulk @ (np.abs(weights) + max(self.variety.floor, self.variety.noise.sd)))[
                :, None, None
            ]
        best: Bools = harmonies <= lowest + ROUNDING * bulk
        if self.variety.exponential and np.count_nonzero(best) > lowest.size and len(self._constraints):
            logs = weights[self._constraints, None] + self._noise(normals)
            tableau, draw = (best.sum(axis=1) > 1).nonzero()
            best[tableau, :, draw] = self._rematch(logs, tableau, draw)
        return best

    def tied(self, best: Bools) -> Bools:
        """(T, draws): where candidates with different violations are optimal together."""
        kinds = self.kinds[:, :, None]
        tied: Bools = (best & (kinds != (best * kinds).max(axis=1, keepdims=True))).any(axis=1)
        return tied

    def _noise(self, normals: Floats) -> Floats:
        noise = self.variety.noise.from_normals(normals[self._sources])
        return noise if self.variety.noise_on_weights else noise * self._loadings

    def _rematch(self, logs: Floats, tableau: Ints, draw: Ints) -> Bools:
        """Settle apparent ties between exponential weights, given as logarithms, a pair at a time.

        exp(50) is lost to rounding beside exp(100), yet decides between candidates that share the latter.
        """
        best = np.zeros((len(tableau), self.violations.shape[1]), dtype=np.bool_)
        best[:, 0] = True
        for rival in range(1, best.shape[1]):
            holder = best.argmax(axis=1)
            ours, theirs = self.factors[tableau, holder], self.factors[tableau, rival]
            terms = self.terms[tableau, holder], self.terms[tableau, rival]
            if self.variety.shared:
                factors, index = theirs - ours, np.maximum(*terms)
            else:
                factors, index = np.hstack((-ours, theirs)), np.hstack(terms)
            sizes = np.where(factors != 0, logs[index, draw[:, None]], -1e300)
            margin = (factors * np.exp(sizes - sizes.max(axis=1, keepdims=True))).sum(axis=1)
            best[margin < 0] = False
            best[:, rival] = margin <= 0
        return best


def _matrix(entries: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Any:
    if shape[0] * shape[1] > max(MOST_DENSE, 12 * len(entries)):
        from scipy.sparse import csr_array  # slow to import

        return csr_array((entries, (rows, columns)), shape=shape)
    matrix = np.zeros(shape)
    matrix[rows, columns] = entries
    return matrix
