"""What is written reads back the same, here and in Praat."""

import io
import json
from html.parser import HTMLParser

import numpy as np
import parselmouth
import pytest
from openpyxl import load_workbook
from parselmouth.praat import call as praat

from harmonium.api.examples import tagalog, tagalog_grammar
from tests.formats.helpers import cells, imported, refused
from tests.praat import praat_rates
from tests.support import by_name, call, column, make_data, random_tableaux, refusal

DATA = make_data(*random_tableaux(np.random.default_rng(3), 4, 3, 4), frequencies=np.arange(12).reshape(4, 3))
WEIGHTS = by_name([0.4, 2.5, 1.2, 3.0])
HIDDEN = make_data([[1, 0], [0, 1], [1, 1]], frequencies=[[2, 1, 4]])
for candidate, form in zip(HIDDEN["tableaux"][0]["candidates"], ["[a]", "[b]", "[a]"], strict=True):
    candidate["overt"] = form


def exported(data, format, **more):
    return call("export", data=data, format=format, **more).content


def in_praat(content, folder):
    (folder / "object").write_bytes(content)
    return parselmouth.read(str(folder / "object"))


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_table_keeps_factors_and_outcomes(format):
    assert imported(exported(tagalog(), format))["data"] == imported(json.dumps(tagalog()).encode())["data"]


@pytest.mark.parametrize("format", ["otsoft", "csv", "xlsx", "praat"])
def test_hidden_structure_survives(format):
    back = imported(exported(HIDDEN, format))["data"]
    grammar = {"framework": "maxent", "weights": by_name([1, 2])}
    assert cells(back, "overt") == ["[a]", "[b]", "[a]"]
    scores = [call("predict", data=data, grammar=grammar)["log_likelihood"] for data in (back, HIDDEN)]
    assert scores[0] == pytest.approx(scores[1])


@pytest.mark.parametrize(
    "grammar",
    [
        {"framework": "maxent", "weights": WEIGHTS, "temperature": 2},
        {"framework": "maxent", "weights": {"C2": 1, "C0": 2, "Other": 1}, "ignored": ["C1", "C3"]},
        {"framework": "noisy_hg", "weights": WEIGHTS, "noise": {"sd": 1}},
        {"framework": "noisy_hg", "weights": WEIGHTS, "noisy_weights": "unbounded", "noise": {"sd": 3}},
        {"framework": "noisy_hg", "weights": WEIGHTS, "noisy_weights": "exponential"},
        {"framework": "noisy_hg", "weights": WEIGHTS, "noisy_weights": "clipped_at_1"},
        {"framework": "stochastic_ot", "ranking_values": WEIGHTS, "noise": {"sd": 0.7}},
        {"framework": "stratified_ot", "strata": [["C3", "C1", "C0"], ["C2"]]},
        {"framework": "classical_ot", "ranking": ["C2", "C0", "C3", "C1"]},
        {"framework": "harmonic_grammar", "weights": WEIGHTS},
    ],
)
def test_praat_and_a_second_import_predict_what_the_grammar_does(grammar, tmp_path):
    content = exported(DATA, "praat_grammar", grammar=grammar)
    expected = column(call("predict", data=DATA, grammar=grammar))
    noise = 0.0 if grammar["framework"] in ("maxent", "harmonic_grammar") else 2.0
    assert f"noise {noise:g}." in content.decode()
    assert praat_rates(in_praat(content, tmp_path), 20_000, noise) == pytest.approx(expected, abs=0.015)
    back = imported(content)
    again = column(call("predict", data=back["data"], grammar=back["grammar"]))
    assert again == pytest.approx(expected, abs=0.005)


def test_what_praat_saves_again_comes_back_with_its_ipa_and_frequencies(tmp_path):
    content = exported(tagalog(), "praat", grammar=tagalog_grammar(), drop_labels=True)
    (tmp_path / "ours").write_bytes(content)
    objects = praat("Read from file", str(tmp_path / "ours"))
    for command in ("Save as text file", "Save as short text file"):
        praat(objects, command, str(tmp_path / "saved"))
        back = imported((tmp_path / "saved").read_bytes())
        assert (back["data"], back["grammar"]["weights"]) == (
            imported(content)["data"],
            tagalog_grammar()["weights"],
        )
    assert cells(back["data"], "frequency") == cells(tagalog(), "frequency")


def test_praat_keeps_apart_two_tableaux_with_one_input(tmp_path):
    data = make_data([[1], [0]], [[0], [1]], frequencies=[[0, 5], [5, 0]])
    data["tableaux"][1]["input"] = "in0"
    objects = [in_praat(exported(data, f"praat_{kind}"), tmp_path) for kind in ("grammar", "distribution")]
    assert praat(objects, "Get fraction correct", 2.0, 1000) == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("4 tableaus", "5 tableaus", "declares 5 tableaux and lists 4"),
        ('"in1" 3', '"in1" 4', "declares 4 candidates for 'in1' and lists 3"),
        ('"in1" 3', '"in1" 2', "lists more candidates than it declares"),
        ("12 pairs", "11 pairs", "declares 11 pairs and lists 12"),
        ('"in3" "out2"', '"in3" "out9"', "'in3 → out9'"),
        ("<OptimalityTheory>", "<OT>", "not a decision strategy"),
    ],
)
def test_a_faulty_praat_file_is_refused_with_the_cause(old, new, cause):
    assert cause in refused(exported(DATA, "praat").decode().replace(old, new))


@pytest.mark.parametrize(
    ("format", "data", "grammar", "pointer"),
    [
        ("otsoft", make_data([[0.5], [0]]), None, "/data"),
        ("praat", make_data([[0.5], [0]]), None, "/data"),
        ("praat", make_data([[40_000], [0]]), None, "/data"),
        ("csv", make_data([[-1], [0]]) | {"violation_sign": "positive"}, None, "/data"),
        ("csv", DATA, {"framework": "maxent", "weights": WEIGHTS}, "/grammar"),
        (
            "praat",
            DATA,
            {"framework": "noisy_hg", "weights": WEIGHTS, "noise": {"scope": "cell"}},
            "/grammar/noise",
        ),
        ("praat", DATA, {"framework": "noisy_hg", "weights": WEIGHTS, "ties": "redraw"}, "/grammar/ties"),
        (
            "praat",
            DATA,
            {
                "framework": "noisy_hg",
                "weights": WEIGHTS,
                "noisy_weights": "exponential",
                "noise": {"sd": 0.1},
            },
            "/grammar/noise",
        ),
        (
            "praat",
            DATA,
            {"framework": "partial_order_ot", "constraints": list(WEIGHTS), "dominates": []},
            "/grammar/framework",
        ),
    ],
)
def test_what_a_format_cannot_hold_is_refused(format, data, grammar, pointer):
    request = {"data": data, "format": format} | ({"grammar": grammar} if grammar else {})
    assert refusal("export", **request)["pointer"] == pointer


def labelled(label):
    return json.loads(
        json.dumps(DATA).replace('"out0"', json.dumps(label)).replace('"C0"', json.dumps(label))
    )


def test_a_label_like_a_formula_stays_text_in_a_spreadsheet():
    data = labelled("=1+1")
    sheet = load_workbook(io.BytesIO(exported(data, "xlsx"))).active
    assert [(sheet[at].value, sheet[at].data_type) for at in ("B2", "D1")] == [("=1+1", "s")] * 2
    assert b",'=1+1," in exported(data, "csv")
    assert b"\t=" not in exported(data, "otsoft")


class Rows(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.rows = []
        self.feed(content.decode())

    def handle_starttag(self, tag, attributes):
        if tag == "tr":
            self.rows.append([])

    def handle_data(self, text):
        if self.rows and text.strip():
            self.rows[-1].append(text)


def test_printed_tableaux_show_weights_harmonies_and_rates():
    data = make_data([[0, 1], [2, 0]], frequencies=[[3, 1]])
    grammar = {"framework": "maxent", "weights": by_name([1, 1.5])}
    assert Rows(exported(data, "html", grammar=grammar, digits=2)).rows[:3] == [
        ["in0", "C1", "C0", "Harmony", "Observed", "Predicted"],
        ["1.50", "1.00"],
        ["out0", "1", "1.50", "0.75", "0.62"],
    ]
    assert r"out1 &  & 2 & 2.000 & 0.250 & 0.378 \\" in exported(data, "latex", grammar=grammar).decode()


def test_a_label_stays_text_in_html_and_latex():
    assert Rows(exported(labelled("<script>&amp;"), "html")).rows[1][0] == "<script>&amp;"
    latex = exported(labelled(r"\input{x}&%^^5c"), "latex").decode()
    assert r"\textbackslash{}input\{x\}\&\%\textasciicircum{}\textasciicircum{}5c" in latex


@pytest.mark.parametrize("format", ["otsoft", "praat", "praat_grammar", "praat_distribution"])
def test_factors_and_outcomes_are_lost_only_on_request(format):
    assert "drop_labels" in refusal("export", data=tagalog(), format=format)["detail"]
    assert call("export", data=tagalog(), format=format, drop_labels=True).name.startswith("tableaux.")
