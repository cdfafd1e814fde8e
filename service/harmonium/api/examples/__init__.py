"""Example data and a grammar, from Zuraw & Hayes's study of Tagalog nasal substitution."""

import json
from importlib.resources import files

from harmonium.api.fields import Json


def tagalog() -> Json:
    """Seven tableaux whose counts the paper prints."""
    data: Json = json.loads(files(__name__).joinpath("tagalog.json").read_bytes())
    return data


def tagalog_grammar() -> Json:
    """The paper's MaxEnt weights (its table 17) for the constraints of those tableaux."""
    weights = (2.31, 4.85, 0.0, 2.13, 1.16, 0.0, 4.06, 6.01)
    return {"framework": "maxent", "weights": dict(zip(tagalog()["constraints"], weights, strict=True))}
