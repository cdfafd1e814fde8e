"""Every framework and learner here, through every operation, on awkward data."""

import json
import pickle
from functools import partial

import numpy as np
import pytest

from harmonium.api.fields import instance
from harmonium.api.operation import Call
from harmonium.api.operations import OPERATIONS
from harmonium.api.reports import LearnerReportSchema
from harmonium.learning import partial_orders, strata
from harmonium.running import Runner
from tests.discrete.enumeration import random_case
from tests.support import call, column, make_data, refusal

GLA = {"method": "gla", "trials": 2000, "runs": 2, "curve": 2}
MODELS = [
    {"framework": "decision_tree", "target": "out0"},
    *(
        {"framework": name}
        for name in ("stratified_ot", "partial_order_ot", "classical_ot", "harmonic_grammar")
    ),
    *(
        {"framework": name, "learner": GLA}
        for name in ("stratified_ot", "stochastic_ot", "noisy_hg", "maxent")
    ),
]
each_model = pytest.mark.parametrize("model", MODELS, ids=str)


def labelled(data):
    for tableau in data["tableaux"]:
        tableau["factors"] = {"item": tableau["input"], "all": "same"}
        for candidate in tableau["candidates"]:
            candidate["outcome"] = candidate["output"]
    return data


def awkward():
    """An ordinary tableau, a lone candidate, identical ones, an unobserved tableau, and one hidden form."""
    ordinary, other = [[0, 1, 0], [1, 0, 0]], [[0, 0, 1], [0, 1, 0]]
    tableaux = ordinary, [[1, 1, 1]], [[1, 0, 1]] * 2, other, other
    data = make_data(*tableaux, frequencies=[[10, 0], [4], [3, 3], [0, 0], [2, 0]])
    for candidate in data["tableaux"][4]["candidates"]:
        candidate["overt"] = "either"
    return labelled(data)


@each_model
def test_a_fit_goes_unchanged_into_every_operation(model):
    data = awkward()
    fitted = call("fit", data=data, model=model)
    grammar, p = fitted["grammar"], column(fitted)
    assert fitted["log_likelihood"] == pytest.approx(6 * np.log(0.5), abs=0.3)
    assert p[2:5] == pytest.approx([1, 0.5, 0.5], abs=1e-4)
    report = {name: fitted[name] for name in instance(LearnerReportSchema).fields if name in fitted}
    assert instance(LearnerReportSchema).validate(report) == {}

    assert call("fit", data=data, model=fitted["settings"]["model"]) == fitted
    assert column(call("predict", data=data, grammar=grammar)) == pytest.approx(p)
    drawn = call("simulate", data=data, grammar=grammar, trials=2000, seed=1)["data"]["tableaux"]
    counts = np.array([row["frequency"] for tableau in drawn for row in tableau["candidates"]])
    assert counts / 2000 == pytest.approx(p, abs=0.05)
    entries = [{"name": "fitted", "model": model}, {"name": "given", "grammar": grammar}]
    compared = call("compare", data=data, models=entries, folds=2)["models"]
    assert [entry["error"] for entry in compared] == [None, None]
    assert compared[1]["log_likelihood"] == pytest.approx(fitted["log_likelihood"])
    assert compared[0]["cv_log_likelihood"] < 0


class Shipping(Runner):
    """Sends each piece of work through pickle, last first, as a pool of workers might."""

    def map(self, function, items, stage):
        return [pickle.loads(pickle.dumps(partial(function, item)))() for item in items[::-1]][::-1]


@pytest.mark.parametrize("model", [MODELS[2] | {"learner": {"restarts": 40}}, *MODELS[5:]], ids=str)
def test_sharing_the_work_out_changes_nothing(model, monkeypatch):
    monkeypatch.setattr(strata, "EXHAUSTIVE_BUDGET", 0)
    monkeypatch.setattr(partial_orders, "EXHAUSTIVE_BUDGET", 0)
    operation, request = OPERATIONS["fit"], {"data": random_case(1, 5, 3, 4)[1], "model": model}
    shared = operation.respond(operation.load(Call(json.dumps(request).encode())), Shipping())
    assert json.loads(shared.content) == call("fit", **request)


@each_model
def test_one_candidate_on_one_constraint_is_certain(model):
    answer = call("fit", data=labelled(make_data([[1]], frequencies=[[3]])), model=model)
    assert answer["log_likelihood"] == pytest.approx(0)


@pytest.mark.parametrize("model", MODELS[1:], ids=str)
def test_constraints_left_out_come_back_as_ignored(model):
    answer = call("fit", data=awkward(), model=model | {"constraints": ["C1", "C0"]})
    assert answer["grammar"]["ignored"] == ["C2"]
    assert column(answer)[0] > 0.95


@pytest.mark.parametrize("model", MODELS[1:], ids=str)
def test_data_without_constraints_are_refused(model):
    data = make_data([[], []], frequencies=[[1, 0]])
    assert "at least one constraint" in refusal("fit", data=data, model=model)["detail"]
