"""Exact probabilities for two candidates whose noisy weights are clipped at 0.

In units of sd, the second's harmony less the first's is Σ a·X, with independent X = max(m + z, 0). Its
characteristic function φ is a product, and by Gil-Pelaez's inversion

    P(Σ > 0) + P(Σ = 0)/2 = 1/2 + (1/π) ∫₀^∞ Im φ(t) / t dt.

Σ is 0 only when every X is. So if the a all have one sign, that chance is all that is needed.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import ellipj, ellipkm1, log_ndtr, ndtr, wofz

from harmonium.arrays import Bools, Floats, Ints, first_of_each, row_codes, slices
from harmonium.frameworks.noisy_hg.form import Form
from harmonium.frameworks.noisy_hg.gaussian import TAIL, density, lengths
from harmonium.frameworks.noisy_hg.variety import Variety
from harmonium.frameworks.simulation import BATCH

# Past t = BEND / |a|, a term's characteristic function has stopped oscillating and falls as a power.
BEND = 7.0
_SIDES = np.array([[1.0], [-1.0]])


def coefficients(variety: Variety, violations: Floats) -> Floats:
    """The cells of (T, 2, K) violations that carry independent noise, signed to favour the first."""
    first, second = violations[:, 0], violations[:, 1]
    return second - first if variety.shared else np.hstack((-first, second))


class CensoredPairs(Form):
    resolution = 1e-9

    def __init__(self, variety: Variety, rows: Ints, violations: Floats, copies: Floats) -> None:
        self.rows = rows.ravel()
        self._shares = copies / copies.sum(axis=1, keepdims=True)
        self._redrawn = (variety.ties == "redraw") & (violations[:, 0] != violations[:, 1]).any(axis=1)
        cells = coefficients(variety, violations)
        # Each tableau's terms come first in its row; the rest have a = 0.
        order = (cells == 0).argsort(axis=1)[:, : max(1, np.count_nonzero(cells, axis=1).max())]
        self._tableaux = np.arange(len(cells))[:, None]
        marks = cells[self._tableaux, order]
        self._constraints = order % violations.shape[2]
        self._present = marks != 0
        factors = marks if variety.noise_on_weights else np.sign(marks)
        self._scales = (self._present if variety.noise_on_weights else np.abs(marks)) / variety.noise.sd
        # Empty cells' noise is never clipped, so it adds one normal term.
        variances = (cells == 0).sum(axis=1) * variety.noise.zero_cells
        self._atomic = variances == 0
        # (T, 2): whether any term favours the candidate.
        self._leads = (factors[:, None] * _SIDES > 0).any(axis=2)
        self._mixed = np.flatnonzero(self._leads.all(axis=1) | ~self._atomic)
        if len(mixed := self._mixed):
            terms = factors[mixed], self._constraints[mixed], self._scales[mixed], variances[mixed]
            self._inversion = _Inversion(*terms)

    def table(self, weights: Floats, derivatives: bool) -> Floats:
        """Until the last step, derivatives are with respect to the means of a tableau's own terms."""
        means = weights[self._constraints] * self._scales
        clipped = log_ndtr(-means)
        log_tie = np.where(self._atomic, (clipped * self._present).sum(axis=1), -np.inf)[:, None]
        tie, clear = np.exp(log_tie), -np.expm1(log_tie)
        if derivatives:
            falling = np.exp(np.minimum(log_tie - clipped, 0)) * density(means)
            tie, clear = np.hstack((tie, -falling)), np.hstack((clear, falling))
        outright = self._leads[:, :, None] * clear[:, None]
        if len(mixed := self._mixed):
            lead = self._inversion(weights, means[mixed], derivatives)
            outright[mixed] = clear[mixed, None] / 2 + lead[:, None] * _SIDES
        table: Floats = outright + self._shares[:, :, None] * tie[:, None]
        if (redrawn := self._redrawn & (clear[:, 0] > 1e-300)).any():
            table[redrawn] = conditional(outright[redrawn])
        if not derivatives:
            return table.reshape(-1, 1)
        full = np.zeros((len(self.rows), 1 + len(weights)))
        full[:, 0] = table[:, :, 0].ravel()
        slopes = np.zeros((len(table), len(weights)))
        np.add.at(slopes, (self._tableaux, self._constraints), table[:, 0, 1:] * self._scales)
        full[0::2, 1:], full[1::2, 1:] = slopes, -slopes
        return full


def conditional(table: Floats) -> Floats:
    """A (T, n, 1 + P) table of chances and their derivatives, scaled so that each tableau's sum to 1."""
    shares: Floats = table / table[:, :, :1].sum(axis=1, keepdims=True)
    shares[:, :, 1:] -= shares[:, :, :1] * shares[:, :, 1:].sum(axis=1, keepdims=True)
    return shares


class _Inversion:
    """The integral, and its derivative with respect to each m."""

    def __init__(self, factors: Floats, constraints: Ints, scales: Floats, variances: Ints) -> None:
        # With the smallest |a| of each tableau at 1, tableaux share their nodes and most of their terms.
        sizes = np.abs(factors)
        least = np.where(sizes > 0, sizes, np.inf).min(axis=1, keepdims=True)
        self._factors = factors / least
        self._variances = variances[:, None]
        self._spreads = np.sqrt(lengths(self._factors) ** 2 + variances)
        terms = np.stack((self._factors, constraints * (sizes > 0), scales), axis=2).reshape(-1, 3)
        kinds = row_codes(terms)
        self._terms = kinds.reshape(factors.shape)
        a, constraint, scale = terms[first_of_each(kinds)].T
        self._a, self._constraints, self._scales = a[:, None], constraint.astype(np.intp), scale

    def __call__(self, weights: Floats, means: Floats, derivatives: bool) -> Floats:
        centres = np.einsum("tj,tj->t", self._factors, means * ndtr(means) + density(means))
        # Σ is a Lipschitz function of normals, so it strays from its mean no more than a normal would.
        open_: Bools = np.abs(centres) < TAIL * self._spreads
        table = np.zeros((len(means), 1 + derivatives * means.shape[1]))
        table[:, 0] = np.sign(centres) / 2
        if not open_.any():
            return table
        terms, variances = self._terms[open_], self._variances[open_]
        spread, offset = self._spreads[open_].max(), lengths(means[open_]).max()
        nodes, node_weights = _quadrature(_rounded_up(spread), _rounded_up(max(offset, TAIL)))
        m = (weights[self._constraints] * self._scales)[:, None]
        atoms = ndtr(-m)
        sums = np.zeros((len(terms), table.shape[1]))
        for some in slices(len(nodes), max(1, BATCH // self._terms.size)):
            t = nodes[some]
            unclipped = _unclipped_part(m, self._a * t)
            characteristic = atoms + unclipped
            product = characteristic[terms].prod(axis=1) * node_weights[some]
            if variances.any():
                product *= np.exp(-variances * t * t / 2)
            sums[:, 0] += product.imag @ (1 / t)
            if derivatives:
                shares = self._a * unclipped / (characteristic + 1e-150)
                sums[:, 1:] += (shares[terms] @ product[:, :, None])[:, :, 0].real
        table[open_] = sums
        return table


def _unclipped_part(m: Floats, t: Floats) -> NDArray[np.complex128]:
    """E[exp(it(m + z)); m + z > 0]. For m > 0 it is the whole normal's, less the part that is clipped."""
    tail: NDArray[np.complex128] = wofz((t + 1j * np.abs(m)) * math.sqrt(0.5)) * (np.exp(-m * m / 2) / 2)
    return np.where(m > 0, np.exp(t * (1j * m - t / 2)) - np.conj(tail), tail)


def _rounded_up(number: float) -> float:
    """To a quarter of an octave, so that the nodes seldom change during a fit."""
    return 2 ** (math.ceil(4 * math.log2(number)) / 4)


@lru_cache(64)
def _quadrature(spread: float, offset: float) -> tuple[Floats, Floats]:
    """Nodes and weights for (1/π) ∫₀^∞, where ‖a‖ ≤ spread and ‖m‖ ≤ offset.

    It is the midpoint rule under t = A·sc(u), with Jacobi's elliptic function: steps are even up to A,
    in proportion to t up to BEND, and then even in 1/t. The integrand is periodic in u, so the error falls
    exponentially with the number of nodes, and that number grows only as ln(spread).
    """
    first_step = 2 * np.pi / (2 * TAIL * spread)
    even = min(BEND, first_step * (offset + 5))
    complement = (even / BEND) ** 2
    quarter = ellipkm1(complement)
    count = int(np.ceil(quarter * even / first_step / 2))
    sn, cn, _, _ = ellipj((np.arange(count) + 0.5) * quarter / (2 * count), 1 - complement)
    half = even * sn / cn
    nodes = np.concatenate((half, even * BEND / half[::-1]))
    return nodes, np.hypot(even, nodes) * np.hypot(1, nodes / BEND) * quarter / (2 * count * np.pi)
