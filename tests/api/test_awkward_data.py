"""Whatever the tableaux and the model, every operation gives a coherent answer or a clear refusal."""

from contextlib import suppress
from itertools import islice

import numpy as np
import pytest

from harmonium.api.problems import Problem
from tests.support import call, column

NOISY = {"framework": "noisy_hg"}
MODELS = [
    {"framework": "maxent"},
    {"framework": "maxent", "prior": None, "bounds": {"lower": None}},
    {"framework": "maxent", "varying": [{"constraint": "C0", "factor": "word"}]},
    {"framework": "maxent", "learner": {"method": "gla", "trials": 500}},
    NOISY,
    {**NOISY, "ties": "redraw", "prior": None},
    {**NOISY, "noisy_weights": "unbounded", "noise": {"sd": 0.01}},
    {**NOISY, "noisy_weights": "exponential"},
    {**NOISY, "noise": {"scope": "cell", "stage": "post"}},
    {**NOISY, "noise": {"scope": "candidate"}},
    {**NOISY, "noise": {"stage": "post", "distribution": "half_normal"}},
    {"framework": "stochastic_ot"},
    {"framework": "stochastic_ot", "prior": None, "bounds": {"lower": 100, "upper": 100}},
    {"framework": "stochastic_ot", "learner": {"method": "gla", "trials": 500}},
    {"framework": "stratified_ot"},
    {"framework": "partial_order_ot"},
    {"framework": "decision_tree", "target": "o0", "factors": ["word", "place"]},
    {"framework": "harmonic_grammar"},
    {"framework": "classical_ot"},
]
CELLS = [[0, 1], [0, 0, 1, 2], [0], [0, 0.1, 0.2, 0.3], [-1, 0, 2], [0, 1, 500], [0, 1e-9, 1], [0, 1e9]]
COUNTS = [[0, 1], [0, 3, 20], [0, 0.25], [0, 1, 1e7], [0, 0, 0, 5]]


def awkward(rng):
    width, widest = rng.choice([0, 1, 2, 3, 4], p=[0.05, 0.15, 0.2, 0.3, 0.3]), rng.choice([2, 2, 4])
    cells, counts = (options[rng.integers(len(options))] for options in (CELLS, COUNTS))
    hidden = rng.random() < 0.25
    tableaux = [
        {
            "input": f"in{t}",
            "factors": {"word": f"w{t % 3}", "place": f"p{t % 2}"},
            "candidates": [
                {
                    "output": f"out{c}",
                    "outcome": f"o{c}",
                    "frequency": float(rng.choice(counts)),
                    "violations": rng.choice(cells, width).tolist(),
                }
                | ({"overt": str(rng.integers(2))} if hidden else {})
                for c in range(rng.integers(1, widest + 1) if rng.random() < 0.3 else widest)
            ],
        }
        for t in range(rng.integers(1, 6))
    ]
    return {
        "constraints": [f"C{k}" for k in range(width)],
        "tableaux": tableaux,
        "violation_sign": "positive",
    }


def backwards(data):
    """The same data, with constraints, tableaux and candidates in reverse order."""
    tableaux = [
        {**each, "candidates": [{**c, "violations": c["violations"][::-1]} for c in each["candidates"][::-1]]}
        for each in data["tableaux"][::-1]
    ]
    return {**data, "constraints": data["constraints"][::-1], "tableaux": tableaux}


def check(seed):
    """Whether the fit was answered."""
    rng = np.random.default_rng(seed)
    data, model = awkward(rng), MODELS[seed % len(MODELS)]
    lapse = {"lapse": float(rng.choice([0, 2e-5, 0.05]))}
    try:
        fit = call("fit", data=data, model=model, **lapse, residuals=True)
    except Problem as problem:
        if problem.status != 422:
            raise
        return False
    check_uses(data, model, lapse, fit, rng)
    return True


def check_uses(data, model, lapse, fit, rng):
    grammar = fit["grammar"]
    for tableau in fit["predictions"]:
        assert sum(row["probability"] for row in tableau["candidates"]) == pytest.approx(1, abs=1e-6)
    again = call("predict", data=backwards(data), grammar=grammar, **lapse)
    assert column(again)[::-1] == pytest.approx(column(fit), abs=1e-6 if fit["method"] == "exact" else 0.01)
    sampled = call("simulate", data=data, grammar=grammar, trials=2000, seed=1)["data"]["tableaux"]
    rates = [row["frequency"] / 2000 for tableau in sampled for row in tableau["candidates"]]
    assert rates == pytest.approx(column(fit), abs=0.06)

    rivals = [{"name": "fitted", "model": model}, {"name": "given", "grammar": grammar, "n_parameters": 1}]
    grammars = [{"name": name, "grammar": grammar} for name in "ab"]
    operation, request = [
        ("compare", {"models": rivals, "folds": 2, "test_data": backwards(data)}),
        ("fit", {"model": model, "intervals": {"method": "profile"}, "covariance": True}),
        ("fit", {"model": model, "intervals": {"method": "wald"}}),
        ("drop", {"model": model}),
        ("design", {"rivals": grammars}),
        ("design", {"model": model, "observed": data}),
        ("export", {"grammar": grammar, "format": "latex"}),
    ][rng.integers(7)]
    with suppress(Problem):
        call(operation, data=data, **request)


@pytest.mark.parametrize("first", range(len(MODELS)))
def test_awkward_data_are_answered_or_refused(first):
    answered = filter(check, range(first, 3000, len(MODELS)))
    assert len(list(islice(answered, 3))) == 3
