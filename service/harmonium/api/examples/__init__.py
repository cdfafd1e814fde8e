"""Example data and a grammar, from Zuraw & Hayes's study of Tagalog nasal substitution."""

import json
from importlib.resources import files

from harmonium.api.fields import Json

# Zuraw & Hayes's MaxEnt weights for Tagalog (their table 17).
MARKEDNESS = {"NasSub": 2.31, "*NC": 4.85, "*[root m/n/ŋ": 0.0, "*[root n/ŋ": 2.13, "*[root ŋ": 1.16}
PREFIXES = {
    "maŋ-other": 0.0,
    "paŋ-RED": 0.82,
    "maŋ-adv": 1.92,
    "maŋ-RED": 2.29,
    "paŋ-noun": 4.06,
    "paŋ-res": 6.01,
}
WEIGHTS = MARKEDNESS | {f"Unif-{prefix}": weight for prefix, weight in PREFIXES.items()}


def tagalog() -> Json:
    """Seven tableaux whose counts the paper prints."""
    data: Json = json.loads(files(__name__).joinpath("tagalog.json").read_bytes())
    return data


def tagalog_grammar() -> Json:
    """The paper's MaxEnt weights for the constraints of those tableaux."""
    return {"framework": "maxent", "weights": {name: WEIGHTS[name] for name in tagalog()["constraints"]}}
