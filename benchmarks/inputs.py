"""What the benchmarks run on: published tableaux where they are at hand, and simulated ones."""

from functools import cache

import numpy as np

from harmonium.api.data import DataField
from harmonium.pooling import pool
from tests.support import REAL_DATA, by_name, call, make_data, random_tableaux, real_data

HUNGARIAN = ("hungarian/lexicon.txt", "hungarian/wug.txt")
FITS = ("fits/finnish_genitive.txt", "fits/persian.csv", "fits/shona.csv")
LARGE = ("large/finnish_compounds.csv", "large/finnic_harmony.txt")

# Drawn afresh on every run, so that nothing can be tuned to the simulated data.
SEED = int(np.random.SeedSequence().entropy % 2**31)


def published(*names):
    """(name, data) pairs; none if the published data are not beside the checkout."""
    return [(name.split("/")[1], real_data(name)) for name in names if REAL_DATA.is_dir()]


@cache
def simulated(n_tableaux, n_candidates, n_constraints, trials=50):
    """Random tableaux, with counts from a random Noisy HG grammar."""
    rng = np.random.default_rng([SEED, n_candidates, n_constraints])
    grammar = {"framework": "noisy_hg", "weights": by_name(rng.uniform(1, 6, n_constraints))}
    blank = make_data(*random_tableaux(rng, n_tableaux, n_candidates, n_constraints, 0.3))
    data = call("simulate", data=blank, grammar=grammar, trials=trials, seed=SEED)["data"]
    return f"simulated {n_tableaux:,} × {n_candidates} × {n_constraints}", data


def matrices(data, *, pooled):
    """Each tableau's violations and counts."""
    tableaux = DataField().deserialize(data)
    tableaux = pool(tableaux).problems if pooled else tableaux
    return [np.split(table, tableaux.offsets[1:-1]) for table in (tableaux.violations, tableaux.counts)]


def grammar_of(framework, data, values):
    parameters = "ranking_values" if framework == "stochastic_ot" else "weights"
    return {
        "framework": framework,
        parameters: dict(zip(data["constraints"], map(float, values), strict=True)),
    }
