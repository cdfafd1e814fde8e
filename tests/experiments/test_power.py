"""Simulated power agrees with what can be worked out exactly."""

import re
import subprocess
import sys

import numpy as np
import pytest
from scipy.special import expit, xlogy
from scipy.stats import binom, binomtest, chi2

from harmonium.api.codec import encode
from harmonium.api.operation import Call
from harmonium.api.operations import OPERATIONS
from harmonium.running import Runner
from tests.support import ROOT, by_name, call, make_data, refusal

MAXENT = {"framework": "maxent"}
# C1 is needed just if the first candidate wins the second item more often than the first.
ITEMS = make_data([[1, 0], [0, 0]], [[1, 0], [0, 1]])


def study(effect=0.7, **more):
    return {"data": ITEMS, "grammar": MAXENT | {"weights": by_name([1, effect])}, "participants": [20]} | more


def exact_power(n, effect, threshold):
    """The chance, over all outcomes of two binomials, that the deviance falls by more than a threshold."""

    def fitted(wins, trials, most=1):
        p = np.minimum(wins / trials, most)
        return xlogy(wins, p) + xlogy(trials - wins, 1 - p)

    first, second = np.meshgrid(np.arange(n + 1), np.arange(n + 1))
    gain = fitted(first, n, 0.5) + fitted(second, n) - fitted(first + second, 2 * n, 0.5)
    chances = binom.pmf(first, n, expit(-1)) * binom.pmf(second, n, expit(effect - 1))
    return chances[(second > first) & (2 * gain > threshold)].sum()


@pytest.mark.parametrize(
    ("effect", "criterion", "threshold"),
    [
        (0.7, "likelihood_ratio", chi2.isf(0.1, 1)),  # the weight is tested at its bound
        (0, "likelihood_ratio", chi2.isf(0.1, 1)),
        (0.7, "aic", 2),
        (0.7, "bic", np.log(120)),
    ],
)
def test_the_power_to_find_a_constraint_is_that_of_enumerating_all_outcomes(effect, criterion, threshold):
    answer = call(
        "power", **study(effect, model=MAXENT, drop=["C1"], trials=3, criterion=criterion, simulations=400)
    )
    (row,) = answer["power"]
    assert row["responses"] == 120
    assert row["power"] == pytest.approx(exact_power(60, effect, threshold), abs=3 * row["standard_error"])
    assert row["standard_error"] == pytest.approx(np.sqrt(row["power"] * (1 - row["power"]) / 400), rel=0.02)
    interval = binomtest(round(400 * row["power"]), 400).proportion_ci(method="wilson")
    assert (row["lower"], row["upper"]) == pytest.approx(interval, abs=0.002)


def test_models_that_always_fit_alike_share_the_choice():
    models = [{"name": "MaxEnt", "model": MAXENT}, {"name": "warm", "model": MAXENT | {"temperature": 2}}]
    answer = call("power", **study(models=models, truth="warm", participants=[200], simulations=10))
    assert answer["truth"] == "warm"
    assert answer["power"][0]["picked"] == {"MaxEnt": 0.5, "warm": 0.5}


def test_variation_between_participants_raises_false_alarms_unless_the_model_allows_for_it():
    request = study(
        0, participant_sd={"C0": 0, "C1": 1.5}, participants=[8], trials=30, simulations=30, criterion="aic"
    )
    free = MAXENT | {"bounds": {"lower": None}}
    varying = free | {"varying": [{"constraint": "C1", "factor": "participant"}]}
    centred = varying | {"bounds": {"lower": {"C1": 0}, "upper": {"C1": 0}}}
    plain = call("power", **request, model=free, drop=["C1"])
    models = [{"name": "effect", "model": varying}, {"name": "none", "model": centred}]
    mixed = call("power", **request, models=models, truth="effect")
    assert mixed["power"][0]["power"] < 0.35 < plain["power"][0]["power"]


def test_the_answer_does_not_depend_on_the_order_of_work_or_the_other_sizes():
    class Backwards(Runner):
        def map(self, function, items, stage):
            return super().map(function, items[::-1], stage)[::-1]

    request = study(model=MAXENT, drop=["C1"], participants=[10, 40], simulations=25)
    operation = OPERATIONS["power"]
    loaded = operation.load(Call(encode(request)))
    assert operation.respond(loaded, Backwards()) == operation.respond(loaded)
    assert call("power", **request | {"participants": [40]})["power"] == call("power", **request)["power"][1:]


TWO = [{"name": "MaxEnt", "model": MAXENT}, {"name": "OT", "model": {"framework": "stochastic_ot"}}]


@pytest.mark.parametrize(
    ("question", "pointer", "words"),
    [
        ({}, "", "either `models` or `model`"),
        ({"model": MAXENT}, "/model", "`drop`"),
        ({"model": MAXENT, "drop": ["C2"]}, "/drop", "'C2' is not a constraint"),
        ({"model": MAXENT, "drop": ["C0", "C1"]}, "/drop", "at least one"),
        ({"models": TWO, "drop": ["C0"]}, "/drop", "goes with"),
        ({"models": TWO, "truth": "Maxent"}, "/truth", "Did you mean 'MaxEnt'"),
        ({"models": [TWO[0], TWO[0] | {"name": "twin"}]}, "/models", "`truth`"),
        ({"models": TWO, "criterion": "likelihood_ratio"}, "", "special case"),
        (
            {"models": [TWO[0], {"name": "x", "model": {"framework": "classical_ot"}}]},
            "/models/1/model/framework",
            "classical_ot",
        ),
    ],
)
def test_an_unclear_question_is_refused_in_its_place(question, pointer, words):
    error = refusal("power", **study(**question))
    assert error["pointer"] == pointer
    assert words in error["detail"]


def test_the_example_tells_the_frameworks_apart_in_a_large_study(server_url):
    command = [
        sys.executable,
        ROOT / "examples" / "power.py",
        server_url,
        "--participants",
        "500",
        "--simulations",
        "4",
    ]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert re.findall(r"picks '(.+)'", printed) == ["MaxEnt", "Noisy HG"]
    assert re.findall(r"500 +10000 +(\S+)", printed) == ["1.000", "1.000"]
