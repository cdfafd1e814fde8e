"""Exact probabilities where the harmonies are jointly normal: unbounded weights, or candidate noise."""

import math

import numpy as np
from scipy.special import ndtr, owens_t

from harmonium.arrays import Floats, Ints
from harmonium.frameworks.noisy_hg.form import Form
from harmonium.frameworks.noisy_hg.variety import Variety

# Beyond this many standard deviations lies 1e-12 of a normal distribution.
TAIL = 7.0
_NODES, _NODE_WEIGHTS = np.polynomial.legendre.leggauss(16)


def density(z: Floats) -> Floats:
    return np.exp(-z * z / 2) / math.sqrt(2 * math.pi)


def lengths(vectors: Floats) -> Floats:
    norms: Floats = np.sqrt(np.einsum("...k,...k", vectors, vectors))
    return norms


class Probit(Form):
    """Two candidates: Φ(d·w / s), where d is the difference in violations and s the spread of its noise."""

    resolution = 0.0

    def __init__(self, rows: Ints, violations: Floats, spreads: Floats) -> None:
        self.rows = rows.ravel()
        features = (violations[:, ::-1] - violations) / spreads[:, None, None]
        self._features = features.reshape(len(self.rows), -1)

    def table(self, weights: Floats, derivatives: bool) -> Floats:
        z = (self._features @ weights)[:, None]
        p: Floats = ndtr(z)
        return np.hstack((p, density(z) * self._features)) if derivatives else p


class Bivariate(Form):
    """Three candidates under shared noise: the chance of beating both rivals, through Owen's T."""

    resolution = 1e-8

    def __init__(self, variety: Variety, rows: Ints, violations: Floats) -> None:
        self.rows = rows.ravel()
        rivals = np.array([[1, 2, 0], [2, 0, 1]])
        loadings = variety.loadings(violations)
        gaps, noise = (
            (cells[:, rivals] - cells[:, None]).swapaxes(0, 1).reshape(2, len(self.rows), -1)
            for cells in (violations, loadings)
        )
        spreads = lengths(noise)[:, :, None]
        self._features = gaps / (variety.noise.sd * spreads)
        # Short of ±1, where the formula is 0/0, by as little as floating point allows.
        self._correlation = (noise / spreads).prod(axis=0).sum(axis=1).clip(-1 + 2e-16, 1 - 2e-16)

    def table(self, weights: Floats, derivatives: bool) -> Floats:
        z = self._features @ weights
        z[np.abs(z) < 1e-100] = 1e-100
        rho = self._correlation
        other = (z[::-1] - rho * z) / np.sqrt((1 - rho) * (1 + rho))
        p: Floats = (ndtr(z) / 2 - owens_t(z, other / z)).sum(axis=0) - ((z[0] < 0) != (z[1] < 0)) / 2
        if not derivatives:
            return p[:, None]
        return np.column_stack((p, np.einsum("jr,jrk->rk", density(z) * ndtr(other), self._features)))


class Race(Form):
    """Independent normal harmonies: the integral of one's density times the others' upper tails.

    A candidate with no noise has no violations either, so its harmony is 0.
    """

    resolution = 1e-9

    def __init__(self, rows: Ints, violations: Floats, spreads: Floats) -> None:
        self.rows, self._violations = rows.ravel(), violations
        self._noisy = (spreads > 0)[:, :, None]
        self._spreads = spreads[:, :, None]
        # The lowest of many harmonies is narrower than any one of them.
        panels = int(np.ceil(unevenness(spreads).max() * (3 + np.log(spreads.shape[1]) / 2)))
        # The last node, with no weight, is the top of the range.
        self._nodes = np.append((np.arange(panels)[:, None] + (1 + _NODES) / 2).ravel() / panels, 1)
        self._node_weights = np.append(np.tile(_NODE_WEIGHTS / (2 * panels), panels), 0)

    def table(self, weights: Floats, derivatives: bool) -> Floats:
        means, noisy = (self._violations @ weights)[:, :, None], self._noisy
        means = means - means.min(axis=1, keepdims=True)  # lest the noise be lost to rounding
        low = (means - TAIL * self._spreads).min(axis=1, keepdims=True)
        width = (means + TAIL * self._spreads).min(axis=1, keepdims=True) - low
        scales = np.where(noisy, self._spreads, 1)
        z = np.where(noisy, (low - means + width * self._nodes) / scales, -40)
        tails = ndtr(-z)
        hazards = density(z) / (tails * scales)
        undecided = tails.prod(axis=1, keepdims=True)
        wins = hazards * (undecided * width * self._node_weights)
        # Whatever is undecided at the top goes to the candidates that wait at 0.
        wins[:, :, -1:] = undecided[:, :, -1:] * ~noisy / np.maximum(1, (~noisy).sum(axis=1, keepdims=True))
        table: Floats = wins.sum(axis=2, keepdims=True)
        if derivatives:
            rivals, (size, width) = hazards.swapaxes(1, 2), self._violations.shape[1:]
            gained = wins @ rivals @ self._violations if size < width else wins @ (rivals @ self._violations)
            lost = (hazards @ wins.sum(axis=1)[:, :, None]) * self._violations
            table = np.concatenate((table, gained - lost), axis=2)
        return table.reshape(len(self.rows), -1)


def unevenness(spreads: Floats) -> Floats:
    """In each row, the largest spread over the smallest that is not 0; at least 1."""
    ratios: Floats = spreads.max(axis=1) / np.where(spreads > 0, spreads, np.inf).min(axis=1)
    return np.maximum(ratios, 1)
