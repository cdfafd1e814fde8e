"""The definitions, by listing every ranking. Nothing here comes from the service."""

from itertools import permutations, product

import numpy as np

from tests.support import make_data, random_tableaux

LAPSE = 2e-5


def shares(rows, ranking):
    """Each candidate's share of the win under one ranking of the columns."""
    profiles = [tuple(row[k] for k in ranking) for row in rows]
    wins = np.array([profile == min(profiles) for profile in profiles])
    return wins / wins.sum()


def outcomes(tableaux):
    """Every ranking, as each constraint's place, and all the candidates' shares under it."""
    rankings = list(permutations(range(len(tableaux[0][0]))))
    table = [np.concatenate([shares(rows, ranking) for rows in tableaux]) for ranking in rankings]
    return np.argsort(rankings, axis=1), np.array(table)


def probabilities(listed, pairs):
    """The mean of the `outcomes` over the rankings that respect the (higher, lower) pairs."""
    places, table = listed
    allowed = np.ones(len(places), dtype=bool)
    for higher, lower in pairs:
        allowed &= places[:, higher] < places[:, lower]
    return table[allowed].mean(axis=0)


def all_strata(width):
    return [d for d in product(range(width), repeat=width) if len(set(d)) == max(d) + 1]


def pairs_of(depths):
    return [(a, b) for a, b in permutations(range(len(depths)), 2) if depths[a] < depths[b]]


def all_orders(width):
    possible = list(permutations(range(width), 2))
    subsets = (
        {p for p, on in zip(possible, bits, strict=True) if on}
        for bits in product((0, 1), repeat=len(possible))
    )
    return [s for s in subsets if all((a, d) in s for a, b in s for c, d in s if b == c)]


def strata_of(depths):
    return [[f"C{k}" for k, d in enumerate(depths) if d == depth] for depth in sorted(set(depths))]


def numbered(names):
    return [int(name[1:]) for name in names]


def random_case(seed, n_tableaux, n_candidates, width, *, hidden=False):
    """Violations, `data` with random counts, and its log likelihood as a function of the probabilities."""
    rng = np.random.default_rng(seed)
    tableaux = random_tableaux(rng, n_tableaux, n_candidates, width)
    counts = rng.integers(0, 20, (n_tableaux, n_candidates))
    data = make_data(*tableaux, frequencies=counts)
    forms = np.eye(n_candidates)
    if hidden:
        forms = forms[:, ::2] + forms[:, 1::2]
        hide(data)

    def log_likelihood(p):
        q = (1 - LAPSE) * p.reshape(counts.shape) @ forms + LAPSE / forms.shape[1]
        return ((counts @ forms) * np.log(q)).sum()

    return tableaux, data, log_likelihood


def hide(data):
    """Make each two candidates analyses of one form."""
    for tableau in data["tableaux"]:
        for c, candidate in enumerate(tableau["candidates"]):
            candidate["overt"] = f"form{c // 2}"
    return data
