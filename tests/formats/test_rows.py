"""Flat rows as `data`, the bulk reader's short cuts, and answers as CSV."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from harmonium.api.csv_answers import comparison_csv, predictions_csv
from harmonium.api.data import DataField
from harmonium.api.examples import tagalog, tagalog_grammar
from tests.support import by_name, call, column, make_data, refusal

GRAMMAR = {"framework": "maxent", "weights": {"A": np.log(3), "B": 0}}
ROWS = [
    {"input": "x", "output": "a", "frequency": 3, "A": 0, "B": 1},
    {"input": "x", "output": "b", "frequency": 1, "A": 1, "B": 0},
    {"input": "y", "output": "a", "frequency": 2, "A": 2, "B": 0},
    {"input": "y", "output": "b", "frequency": 0, "A": 0, "B": 0},
]
P = [0.75, 0.25, 0.1, 0.9]


def extended(**columns):
    return [row | {name: values[at] for name, values in columns.items()} for at, row in enumerate(ROWS)]


@pytest.mark.parametrize(
    "data",
    [
        ROWS,
        {"rows": ROWS},
        [ROWS[0], ROWS[2], ROWS[1], ROWS[3]],
        [{key: value for key, value in row.items() if value} for row in ROWS],
        extended(_row=["r1", "r2", "r3", "r4"], probability=P),
        {"rows": extended(z1=[1, 2, 3, 4]), "ignore": "z1"},
        {"rows": extended(z1=[1, 2, 3, 4]), "constraints": ["A", "B"]},
    ],
)
def test_flat_rows_are_the_same_tableaux(data):
    assert column(call("predict", data=data, grammar=GRAMMAR)) == pytest.approx(P)


def test_a_participant_and_a_named_column_are_factors_though_numeric():
    data = {"rows": extended(participant=[1, 1, 2, 2], size=[2.0, 2.0, 3.5, 3.5]), "factors": ["size"]}
    second = call("predict", data=data, grammar=GRAMMAR)["predictions"][1]
    assert second["factors"] == {"participant": "2", "size": "3.5"}


@pytest.mark.parametrize(
    ("data", "pointer", "cause"),
    [
        (extended(size=[2, 2, 3, 3]), "/data", "constraints or labels"),
        (extended(Max_freq=[0, 1, 1, 0]), "/data", "`constraints`"),
        (extended(B=[1, None, 0, 0]), "/data/1", "missing"),
        (extended(frequency=[1, 0, None, 0]), "/data/2", "missing"),
        (extended(frequency=[1, 2, float("nan"), 3]), "/data/2/frequency", "NaN"),
        ({"rows": extended(B=[1, 0, "one", 0])}, "/data/rows/2/B", "not a number"),
        (extended(B=[True, False, True, True]), "/data/0/B", "not a number"),
        (extended(B=[1, 0, 1e300, 0]), "/data/2/B", "1e12"),
        (extended(B=[1, 0, 10**400, 0]), "/data/2/B", "1e12"),
        (extended(violations=[[1]] * 4), "/data/0/violations", "one member for each"),
        (extended(A=[0, -1, -1, 0], B=[0] * 4), "/data", "violation_sign"),
        ([{"A": 1}], "/data", "`input`"),
        ([], "/data", "at least one"),
        ({"rows": ROWS, "factor": ["A"]}, "/data/factor", "Did you mean 'factors'"),
        ({"rows": ROWS, "factors": ["C"]}, "/data/factors", "no column 'C'"),
    ],
)
def test_faulty_or_doubtful_rows_are_refused_in_their_place(data, pointer, cause):
    error = refusal("predict", data=data, grammar=GRAMMAR)
    assert error["pointer"] == pointer
    assert cause in error["detail"]


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("odd", [0, 12, -1, 0.5])
def test_many_distinct_rows_are_read_as_written(named, odd):
    matrix = np.random.default_rng(0).integers(0, 10, (400, 6)).tolist()
    matrix[300][2] = odd
    data = make_data([[0] * 6] * 400)
    for candidate, row in zip(data["tableaux"][0]["candidates"], matrix, strict=True):
        candidate["violations"] = {k: v for k, v in by_name(row).items() if v} if named else row
    assert DataField().deserialize(data).violations.tolist() == matrix


@pytest.mark.parametrize(
    "wrong", [{"C9": 1}, {"C0": 1e13}, {"C0": True}, [1] * 5, "[1,1,1,1,1]", [[1], 1, 1, 1, 1]]
)
@pytest.mark.parametrize("named", [False, True])
def test_one_wrong_row_among_many_is_found(named, wrong):
    data = make_data(np.random.default_rng(0).integers(0, 10, (400, 6)))
    candidates = data["tableaux"][0]["candidates"]
    for candidate in candidates if named else ():
        candidate["violations"] = by_name(candidate["violations"])
    candidates[300]["violations"] = wrong
    error = refusal("predict", data=data, grammar=GRAMMAR)
    assert error["pointer"].startswith("/data/tableaux/0/candidates/300/violations")


def test_predictions_as_csv_keep_every_digit_and_every_label_as_text():
    data = json.loads(json.dumps(tagalog()).replace('"ma-m', '"=ma-m').replace('"prefix"', '"output"'))
    answer = call("predict", data=data, grammar=tagalog_grammar())
    frame = pd.read_csv(io.BytesIO(predictions_csv(answer)))
    assert frame["probability"].tolist() == pytest.approx(column(answer), rel=1e-12)
    assert frame.loc[0, ["tableau", "factor:output", "output"]].tolist() == [1, "maŋ-other", "'=ma-m…"]


def test_a_comparison_as_csv_has_a_row_for_each_model_and_the_baseline():
    answer = call("compare", data=tagalog(), models=[{"name": "@mine", "grammar": tagalog_grammar()}])
    frame = pd.read_csv(io.BytesIO(comparison_csv(answer)))
    assert frame["name"].tolist() == ["'@mine", "baseline"]
    expected = [answer["models"][0]["log_likelihood"], answer["baseline"]["log_likelihood"]]
    assert frame["log_likelihood"].tolist() == pytest.approx(expected)
