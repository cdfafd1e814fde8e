"""Whether some grammar of a variety gives a candidate a chance, where weights may be any numbers."""

import numpy as np

from harmonium.arrays import Bools, Floats
from harmonium.frameworks.noisy_hg.variety import Variety


def attainable(variety: Variety, own: Floats, tableau: Floats) -> bool:
    """`own` are the candidate's violations, and `tableau` everyone's."""
    rivals = np.unique(tableau[(tableau != own).any(axis=1)], axis=0)
    ties_count = variety.ties == "split" and variety.floor > -np.inf
    if not len(rivals) or (ties_count and variety.floor == 0):
        return True  # once every weight is clipped to 0, all tie
    if not variety.shared:
        if variety.linear or variety.noise.zero_cells or (own < 0).any():
            return True
        # The candidate at its best must match each rival that has no violation to raise it.
        margins = max(variety.floor, 0) * (rivals[(rivals <= 0).all(axis=1)].sum(axis=1) - own.sum())
        return bool((margins >= 0 if ties_count else margins > 0).all())
    if not variety.noise_on_weights:
        if variety.ties == "split":
            return True  # with weights of 0 only the noise is left, and no one's noise is always beaten
        if not variety.linear and (rivals <= own).all(axis=1).any():
            return False
        alike = (variety.loadings(rivals) == variety.loadings(own)).all(axis=1)
        return not _stuck(rivals[alike] - own, None).any()
    if variety.linear or not ties_count:
        return not _stuck(rivals - own, None if variety.linear else 0).any()
    # Weights clipped at 1 also tie with a rival, if all that tell the two apart can be at the floor together.
    floored = np.zeros(len(own), dtype=np.bool_)
    while True:
        stuck = _stuck(rivals - own, 1, floored)
        needed = floored | (rivals[stuck] != own).any(axis=0)
        if (needed == floored).all():
            return bool(((rivals[stuck] - own).sum(axis=1).round(9) == 0).all())
        floored = needed


def _stuck(differences: Floats, floor: int | None, floored: Bools | None = None) -> Bools:
    """The rivals that no weights beat outright without losing to another; all of them if one always wins.

    The weights are at least `floor` times a common scale, and exactly that where `floored`.
    """
    from scipy.optimize import linprog  # slow to import
    from scipy.sparse import eye_array, hstack

    count = len(differences)
    if not count:
        return np.zeros(0, dtype=np.bool_)
    differences = differences / np.abs(differences).max(axis=1, keepdims=True)
    free = differences if floored is None else differences[:, ~floored]
    at_floor = differences.sum(axis=1, keepdims=True) * (floor or 0)
    # The variables: each weight's excess over the floor, the scale, and the margin over each rival up to 1.
    bounds = [(None if floor is None else 0, None)] * free.shape[1] + [(1, None)] + [(0, 1)] * count
    costs = np.concatenate((np.zeros(free.shape[1] + 1), -np.ones(count)))
    limits = hstack((-np.hstack((free, at_floor)), eye_array(count)))
    result = linprog(costs, limits, np.zeros(count), bounds=bounds)
    return result.x[-count:] < 0.5 if result.success else np.ones(count, dtype=np.bool_)
