"""Exact probabilities for any number of candidates whose cells have their own noise, clipped at 0.

Each harmony is a sum of censored normals: an atom at 0, and a density above it. The densities are
convolved on a grid, and the race is run there. Its error is a power series in the grid's step, which
Richardson's extrapolation removes.
"""

import numpy as np
from scipy.special import log_ndtr, roots_sh_legendre

from harmonium.arrays import Floats, Ints, first_of_each, row_codes
from harmonium.frameworks.noisy_hg.gaussian import TAIL, density, lengths
from harmonium.frameworks.noisy_hg.variety import Variety

# The error falls with the probability, so small ones are resolved far below the largest error.
MOST_ERROR, RESOLUTION = 3e-7, 1e-9
# Steps in the smallest standard deviation of a cell.
GRIDS = np.array([4, 6, 8, 12, 16])
MOST_POINTS = 2**22
# ln of how much the convolution is damped over its period, so that what wraps around is lost.
DAMPING = 24.0


def _suits(variety: Variety) -> bool:
    noise = variety.noise
    return (
        noise.scope == "cell"
        and variety.floor == 0
        and noise.distribution == "normal"
        and not noise.zero_cells
    )


def clipped_race(variety: Variety, weights: Floats, violations: Floats) -> Floats | None:
    """p for one tableau; None for another variety, a negative violation, or an error past MOST_ERROR."""
    if not _suits(variety) or (violations < 0).any():
        return None
    kinds = row_codes(violations)
    violations, copies = violations[first_of_each(kinds)], np.bincount(kinds)
    spreads = variety.loadings(violations) * variety.noise.sd
    if not spreads.any():
        return np.full(len(kinds), 1 / len(kinds))
    means, unit = violations * weights, spreads[spreads > 0].min()
    # Clipping raises a cell's mean by at most 0.4 of its spread.
    top = ((np.maximum(means, 0) + 0.4 * spreads).sum(axis=1) + TAIL * lengths(spreads)).min()
    points = top * GRIDS[-1] * np.count_nonzero(spreads)
    if max(points, np.abs(means).max(), spreads.max()) > MOST_POINTS * unit:
        return None
    harmonies = _Harmonies(means / unit, spreads / unit)
    p, error = _at_zero(variety, harmonies.log_atoms, copies), 0.0
    if top:
        races = np.array([harmonies.race(copies, top / unit, 1 / grid) for grid in GRIDS])
        above = _extrapolated(GRIDS, races)
        p, error = p + above, np.abs(above - _extrapolated(GRIDS[1:], races[1:])).max()
    total = p @ copies
    return p[kinds] / total if total > 1e-6 and error < MOST_ERROR * total else None


class _Harmonies:
    """Sums of cells that are N(mean, spread²) clipped at 0. Cells that are alike are transformed once."""

    def __init__(self, means: Floats, spreads: Floats) -> None:
        noisy = spreads > 0
        cells = np.column_stack((means[noisy], spreads[noisy]))
        terms = row_codes(cells)
        self._means, self._spreads = cells[first_of_each(terms)].T
        self._terms = np.split(terms, noisy.sum(axis=1).cumsum()[:-1])  # for each candidate
        self._log_clipped = log_ndtr(-self._means / self._spreads)
        self.log_atoms = np.array([self._log_clipped[own].sum() for own in self._terms])

    def race(self, copies: Ints, top: float, step: float) -> Floats:
        """Each candidate's chance of winning with a harmony between 0 and `top`, by the trapezoidal rule."""
        from scipy.fft import irfft, next_fast_len, rfft  # slow to import

        points = np.arange(int(top / step) + 2)
        period = next_fast_len(2 * len(points), real=True)
        damping = np.exp(-DAMPING * points / period)
        means, spreads = self._means[:, None], self._spreads[:, None]
        masses = density((points * step - means) / spreads) * (step / spreads) * damping
        # With Euler and Maclaurin's end correction, lest the masses pass 1 and a tail turn negative.
        masses[:, :1] *= 1 / 2 + step * means / (12 * spreads**2)
        masses[:, 0] += np.exp(self._log_clipped)
        spectra = rfft(masses, period)
        masses = irfft([spectra[own].prod(axis=0) for own in self._terms], period)[:, : len(points)] / damping
        tails = 1 - masses.cumsum(axis=1)
        masses[:, 0] -= np.exp(self.log_atoms)
        tails = np.log(np.maximum(tails + masses / 2, 1e-300))
        wins: Floats = (masses * np.exp(copies @ tails - tails)).sum(axis=1)
        return wins


def _at_zero(variety: Variety, log_atoms: Floats, copies: Ints) -> Floats:
    """Each candidate's chance of winning with a harmony of 0."""
    atoms = np.exp(log_atoms)
    if variety.ties == "redraw":
        absent = np.log(np.maximum(-np.expm1(log_atoms), 1e-300)) * copies
        alone: Floats = -np.expm1(absent) * np.exp(absent.sum() - absent) / copies
        return alone
    # Those that tie draw lots u, and the lowest wins.
    lots, lot_weights = roots_sh_legendre(int(8 + 4 * np.sqrt(copies.sum())))
    unbeaten = np.log1p(-atoms[:, None] * lots)
    wins: Floats = atoms * (np.exp(copies @ unbeaten - unbeaten) @ lot_weights)
    return wins


def _extrapolated(grids: Ints, estimates: Floats) -> Floats:
    """The limit of estimates whose errors are series in 1/grid that begin with its square."""
    powers = np.array([0, *range(2, len(grids) + 1)])
    limit: Floats = np.linalg.solve((grids[0] / grids[:, None]) ** powers, estimates)[0]
    return limit
