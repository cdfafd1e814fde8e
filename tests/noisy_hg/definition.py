"""Every variety, and its probabilities by plain simulation of its definition."""

from itertools import product

import numpy as np

_PLACES = [
    *product(
        ["constraint", "cell"], ["pre"], [False], ["clipped", "unbounded", "exponential", "clipped_at_1"]
    ),
    *product(["constraint", "cell"], ["post"], [False, True], ["clipped", "unbounded"]),
    ("candidate", "pre", False, "clipped"),
]


def variety(
    scope="constraint", stage="pre", zero_cells=False, noisy_weights="clipped", ties="split", **noise
):
    return {
        "framework": "noisy_hg",
        "noise": {
            "sd": 2.0,
            "scope": scope,
            "stage": stage,
            "zero_cells": zero_cells,
            "distribution": "normal",
        }
        | noise,
        "noisy_weights": noisy_weights,
        "ties": ties,
    }


# Under unclipped noise, only shared `post` noise leaves ties to redraw.
VARIETIES = [
    variety(*place, ties, distribution=distribution)
    for place, ties, distribution in product(_PLACES, ["split", "redraw"], ["normal", "half_normal"])
    if ties == "split"
    or place[:2] == ("constraint", "post")
    or ("clipped" in place[3] and place[0] != "candidate")
]


def label(settings):
    noise = settings["noise"]
    words = [noise["scope"], noise["stage"], "zero_cells" * noise["zero_cells"], noise["distribution"]]
    return "-".join(filter(None, [*words, settings["noisy_weights"], settings["ties"]]))


def by_definition(settings, weights, violations, draws, rng):
    """One tableau's probabilities, and the number of draws that counted."""
    noise, kind = settings["noise"], settings["noisy_weights"]
    w, v = np.asarray(weights, float)[:, None], np.asarray(violations, float)[:, :, None]
    n, k, _ = v.shape
    e = rng.normal(
        0, noise["sd"], {"constraint": (1, k), "cell": (n, k), "candidate": (n, 1)}[noise["scope"]] + (draws,)
    )
    if noise["distribution"] == "half_normal":
        e = abs(e)
    if noise["scope"] == "candidate":
        harmony = (w * v).sum(axis=1) + e[:, 0]
    elif noise["stage"] == "pre":
        noisy = {
            "clipped": lambda x: np.maximum(x, 0),
            "clipped_at_1": lambda x: np.maximum(x, 1),
            "unbounded": lambda x: x,
            "exponential": np.exp,
        }[kind](w + e)
        harmony = (noisy * v).sum(axis=1)
    else:
        cells = w * v + e
        if kind == "clipped":
            cells = np.where(v > 0, np.maximum(cells, 0), np.minimum(cells, 0))
        harmony = np.where(v != 0, cells, e if noise["zero_cells"] else 0).sum(axis=1)
    best = harmony < harmony.min(axis=0) + 1e-9
    if settings["ties"] == "redraw":
        different = (v[:, None] != v).any(axis=(2, 3))
        untied = ~(best & different[:, best.argmax(axis=0)]).any(axis=0)
        best = best[:, untied] if untied.any() else best
    return (best / best.sum(axis=0)).mean(axis=1), best.shape[1]
