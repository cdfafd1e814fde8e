"""Data whose statistics are known from elsewhere."""

import numpy as np
from scipy.special import expit

from tests.support import make_data

FREE = {"prior": None, "bounds": {"lower": None}}


def binary_data(x, wins, trials):
    """Two-candidate tableaux in which the first candidate's log odds under MaxEnt are x · w."""
    x = np.asarray(x, dtype=float)
    tableaux = [[np.maximum(-row, 0), np.maximum(row, 0)] for row in x]
    return make_data(*tableaux, frequencies=np.column_stack((wins, np.subtract(trials, wins))))


def regression(seed=0, weights=(1.0, 0.6, 1.5), n=40, trials=30, link=expit):
    """Predictors, wins and `data`, simulated. Every row has both signs, so no candidate is bounded."""
    rng = np.random.default_rng(seed)
    x = rng.integers(-2, 3, (20 * n, len(weights)))
    x = x[(x.min(axis=1) < 0) & (x.max(axis=1) > 0)][:n]
    wins = rng.binomial(trials, link(x @ weights))
    return x, wins, binary_data(x, wins, trials)


def each(rows, member):
    """One member of every row, with NaN for null."""
    return np.array([row[member] for row in rows], dtype=float)


def statuses(answer):
    return [row["status"] for row in answer["parameters"]]


def entry(name, framework="maxent", **settings):
    return {"name": name, "model": {"framework": framework, **settings}}
