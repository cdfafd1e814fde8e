"""Information criteria, and the perfect model against which fits are measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from harmonium.arrays import Floats
from harmonium.learning.likelihood import Likelihood


@dataclass(frozen=True)
class Criteria:
    aic: float | None = None
    aicc: float | None = None
    bic: float | None = None


def criteria(log_likelihood: float | None, k: int | None, n: float) -> Criteria:
    """For k parameters and n observations."""
    if log_likelihood is None or k is None:
        return Criteria()
    aic = 2 * k - 2 * log_likelihood
    aicc = aic + 2 * k * (k + 1) / (n - k - 1) if n > k + 1 else None
    return Criteria(aic, aicc, k * log(n) - 2 * log_likelihood)


def akaike_weights(aics: Sequence[float | None]) -> list[tuple[float | None, float | None]]:
    """Each model's AIC above the least, and its share of the evidence, among those that have an AIC."""
    known = np.array([np.inf if aic is None else aic for aic in aics])
    if np.isinf(known).all():
        return [(None, None)] * len(aics)
    deltas = known - known.min()
    weights = np.exp(-deltas / 2) / np.exp(-deltas / 2).sum()
    pairs = zip(aics, deltas.tolist(), weights.tolist(), strict=True)
    return [(None, None) if aic is None else (delta, weight) for aic, delta, weight in pairs]


def perfect_log_likelihoods(likelihood: Likelihood) -> Floats:
    """For each problem, the highest log likelihood that any probabilities could give it.

    Responses follow the observed rates, except that the lapse keeps each form at λ/n or more.
    """
    counts, owners, size = likelihood.counts, likelihood.data.form_owners, len(likelihood.data)
    floor = np.exp(likelihood.log_guess)
    above = counts > 0
    while True:
        spare = 1 - np.bincount(owners, floor * ~above, size)
        total = np.bincount(owners, counts * above, size)
        rates = np.divide(counts * spare[owners], total[owners], out=np.zeros_like(counts), where=above)
        if not (sunk := above & (rates < floor)).any():
            break
        above &= ~sunk
    seen = likelihood.seen
    terms = counts[seen] * np.log(np.maximum(rates, floor)[seen].clip(1e-300))
    return np.bincount(owners[seen], terms, size).astype(np.float64, copy=False)
