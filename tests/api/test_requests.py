"""Bad requests are refused with the place and the cause; awkward good ones are read right."""

import json
import unicodedata

import pytest

from harmonium.api.examples import tagalog, tagalog_grammar
from harmonium.api.operation import Call
from harmonium.api.operations import OPERATIONS
from harmonium.api.problems import Problem
from tests.support import call, column, make_data, refusal

MAXENT = {"framework": "maxent"}
ROW = "/data/tableaux/2/candidates/1"


@pytest.mark.parametrize(
    ("change", "pointer", "words"),
    [
        ({"freq": 1}, "/freq", "Did you mean 'frequency'"),
        ({"frequency": -1}, "/frequency", "0 or more"),
        ({"frequency": "2"}, "/frequency", "without quotes"),
        ({"frequency": True}, "/frequency", "number"),
        ({"frequency": None}, "/frequency", "null"),
        ({"frequency": float("nan")}, "/frequency", "NaN"),
        ({"frequency": 10**400}, "/frequency", "finite"),
        ({"output": 3}, "/output", "string"),
        ({"violations": [1, 0]}, "/violations", "for 8 constraints"),
        ({"violations": [0] * 7 + [float("inf")]}, "/violations/7", "finite"),
        ({"violations": {"Nassub": 1}}, "/violations/Nassub", "Did you mean 'NasSub'"),
        ({"violations": {"*[root n/ŋ": "*"}}, "/violations/*[root n~1ŋ", "number"),
        ({"violations": 1}, "/violations", "list"),
    ],
)
def test_a_fault_in_a_candidate_is_pointed_at(change, pointer, words):
    data = tagalog()
    data["tableaux"][2]["candidates"][1].update(change)
    error = refusal("fit", data=data, model=MAXENT)
    assert error["pointer"] == ROW + pointer
    assert words in error["detail"]


@pytest.mark.parametrize(
    ("model", "pointer", "words"),
    [
        ({"framework": "MaxEnt"}, "/framework", "Did you mean 'maxent'"),
        ({}, "/framework", "'stochastic_ot'"),
        ({**MAXENT, "priors": None}, "/priors", "Did you mean 'prior'"),
        ({**MAXENT, "constraints": ["Nasub"]}, "/constraints", "Did you mean 'NasSub'"),
        ({**MAXENT, "constraints": ["*NC", "*NC"]}, "/constraints", "twice"),
        ({**MAXENT, "prior": {"sigma": 0}}, "/prior/sigma", "positive"),
        ({**MAXENT, "prior": {"mu": {"NC": 1}}}, "/prior/mu", "Did you mean '*NC'"),
        ({**MAXENT, "bounds": {"upper": -1}}, "/bounds", "above the upper"),
        ({**MAXENT, "learner": {"restarts": 1.7}}, "/learner/restarts", "whole"),
    ],
)
def test_a_fault_in_a_model_is_pointed_at(model, pointer, words):
    error = refusal("fit", data=tagalog(), model=model)
    assert error["pointer"] == "/model" + pointer
    assert words in error["detail"]


def test_data_with_no_observations_cannot_be_fitted_and_have_no_likelihood():
    data = make_data([[1], [0]])
    assert refusal("fit", data=data, model=MAXENT)["pointer"] == "/data/tableaux"
    assert call("predict", data=data, grammar={**MAXENT, "weights": {"C0": 1}})["log_likelihood"] is None


def test_a_constraint_unknown_to_the_grammar_is_refused_unless_it_is_ignored():
    data, grammar = make_data([[1, 5], [0, 0]]), {**MAXENT, "weights": {"C0": 0, "c1": 9}}
    error = refusal("predict", data=data, grammar=grammar)
    assert error["pointer"] == "/grammar"
    assert "Did you mean 'c1'" in error["detail"]
    assert column(call("predict", data=data, grammar={**grammar, "ignored": ["C1"]})).tolist() == [0.5, 0.5]


def test_parameters_are_matched_by_name_in_any_order_and_normalisation():
    data = {**make_data([[1, 0], [0, 1]]), "constraints": ["*é", "Max"]}
    weights = {"Max": 50, unicodedata.normalize("NFD", "*é"): 0}
    assert column(call("predict", data=data, grammar={**MAXENT, "weights": weights}))[0] == pytest.approx(1)


def test_all_negative_violations_need_their_sign_stated():
    data, grammar = make_data([[-1], [0]]), {**MAXENT, "weights": {"C0": 50}}
    assert refusal("predict", data=data, grammar=grammar)["pointer"] == "/data/violation_sign"
    for sign, winner in [("negative", 1), ("positive", 0)]:
        assert (
            column(call("predict", data={**data, "violation_sign": sign}, grammar=grammar)).argmax() == winner
        )


@pytest.mark.parametrize(
    "body", [b"", b"{", b'{"data": }', b"\xff\xfe\xfd", b"[" * 100_000, b'{"a": "\\ud800"}']
)
def test_what_is_not_json_is_a_400(body):
    with pytest.raises(Problem) as caught:
        OPERATIONS["fit"].load(Call(body))
    assert caught.value.status == 400


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_windows_saves_it_gives_the_same_answer(encoding):
    request = {"data": tagalog(), "grammar": tagalog_grammar()}
    operation = OPERATIONS["predict"]
    loaded = operation.load(Call(json.dumps(request, ensure_ascii=False).encode(encoding)))
    assert json.loads(operation.respond(loaded).content) == call("predict", **request)
