"""Both papers, reproduced through the client."""

import subprocess
import sys
from itertools import pairwise

import pytest
from scipy.special import logit, ndtr

from examples import hayes, zuraw_hayes
from harmonium_client import Client
from tests.support import ROOT, real_path


@pytest.fixture(scope="module")
def client(server_url):
    with Client(server_url) as client:
        yield client


def test_hungarian_fits_beat_the_papers(client):
    scores = zuraw_hayes.hungarian(client, real_path("hungarian"))
    best_known = {"MaxEnt": -186.31, "Noisy HG": -194.20, "Stochastic OT": -223.93, "Stratified OT": -305.14}
    for name, log_likelihood in best_known.items():
        assert round(scores[name][0], 2) >= log_likelihood > zuraw_hayes.TABLE_69[name][0]
    assert scores["perfect model"] == pytest.approx((-164.05, -648.50), abs=0.02)


# Tables (62), (65) and (67), in the order of the lexicon's constraints.
@pytest.mark.parametrize(
    ("framework", "values", "scores"),
    [
        ("maxent", "3.96 5.23 4.03 1.66 1.37 3.01 3.77 2.36 2.38 0.84 1.04 1.71", (-187.32, -823.09)),
        ("noisy_hg", "6.18 7.41 3.32 1.59 1.71 6.72 6.53 2.27 3.34 0.65 1.02 2.28", (-196.99, -824.64)),
        (
            "stochastic_ot",
            "89.90 82.75 85.97 -214.14 79.58 86.38 84.78 76.24 82.07 78.21 78.24 80.69",
            (-280.88, -969.71),
        ),
        ("stratified_ot", "2 3 1 7 3 2 3 6 4 5 6 4", (-432.46, -2686.19)),
    ],
)
def test_the_papers_hungarian_grammars_get_their_known_scores(client, framework, values, scores):
    lexicon, wug = zuraw_hayes.hungarian_data(client, real_path("hungarian"))
    named = dict(zip(lexicon["constraints"], map(float, values.split()), strict=True))
    parameters = {
        "stochastic_ot": {"ranking_values": named},
        "stratified_ot": {"strata": [[name for name in named if named[name] == s] for s in range(1, 8)]},
    }.get(framework, {"weights": named})
    models = [{"name": "paper", "grammar": {"framework": framework, **parameters}}]
    (model,) = client.compare(data=lexicon, test_data=wug, models=models)["models"]
    assert (model["log_likelihood"], model["test_log_likelihood"]) == pytest.approx(scores, abs=0.02)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("MaxEnt", (0.7251, 0.1081, 0.9097)),
        ("Noisy HG", (0.7218, 0.1242, 0.9291)),
        ("Stochastic OT", (0.8438, 0.3912, 0.9144)),
        ("Stratified OT", (1 / 2, 1 / 3, 1)),
        ("decision tree", (0.65, 0.95 * 0.21, 0.74)),
    ],
)
def test_the_papers_tagalog_grammars_give_their_known_rates(client, name, expected):
    study = zuraw_hayes.tagalog()
    rates = zuraw_hayes.rates(client, study, study.grammars[name])
    found = rates["t"]["paŋ-noun"], rates["d"]["maŋ-RED"], rates["b"]["maŋ-other"]
    assert found == pytest.approx(expected, abs=6e-5)


def test_maxent_gives_parallel_sigmoids(client):
    study = zuraw_hayes.tagalog()
    for row in zuraw_hayes.rates(client, study, study.grammars["MaxEnt"]).values():
        assert logit(row["maŋ-other"]) - logit(row["paŋ-res"]) == pytest.approx(6.01)


@pytest.mark.parametrize("study", [zuraw_hayes.tagalog(), zuraw_hayes.french()], ids=lambda study: study.name)
def test_harmonic_grammar_closes_at_both_ends_and_the_tree_makes_a_claw(client, study):
    _, comparison = zuraw_hayes.compare_on_simulated_data(client, study)
    fits = {model["name"]: model for model in comparison["models"]}
    for grammars in (study.grammars, {name: fit["grammar"] for name, fit in fits.items()}):
        shapes = {
            name: zuraw_hayes.shape(zuraw_hayes.spreads(client, study, g)) for name, g in grammars.items()
        }
        assert shapes["MaxEnt"] == shapes["Noisy HG"] == "closes at both ends"
        assert shapes["decision tree"] == "stays open at one end"
    by_fit = sorted(fits, key=lambda name: -fits[name]["log_likelihood"])
    assert set(by_fit[:2]) == {"MaxEnt", "Noisy HG"}


def test_stochastic_ot_diverges_one_way_with_synergistic_families(client):
    study = zuraw_hayes.french()
    widths = zuraw_hayes.spreads(client, study, study.grammars["Stochastic OT"]).values()
    assert all(left < right for left, right in pairwise(widths))


def test_table_47_holds_but_for_four_cells(client):
    table = hayes.table_47(client)
    differing = {
        cell: hayes.remedies(client, *cell, claim)
        for cell, (found, _, claim) in table.items()
        if found != claim
    }
    assert differing == {
        ("classical", "harmonic bounding"): ["ties: redraw"],
        ("post-multiplicative", "harmonic bounding"): ["ties: redraw", "zero_cells: true"],
        ("post-multiplicative", "64 candidates"): ["ties: redraw"],
        ("cell and post", "64 candidates"): ["zero_cells: true"],
    }
    assert f"{ndtr(-1) / 2:.3f}" in table["classical", "harmonic bounding"][1]
    assert table["classical", "sigmoid"][1].endswith(f"{ndtr(-1):.3f}")


def test_maxent_is_rectilinear(client):
    assert hayes.maxent_on_a_u_shape(client) == pytest.approx([1 / 64] * 64, abs=5e-4)


@pytest.mark.parametrize(
    ("arguments", "words"), [(["hayes.py"], "DIFFERS"), (["zuraw_hayes.py", "--plots", "plots"], "SIMULATED")]
)
def test_the_scripts_run(server_url, tmp_path, arguments, words):
    command = [sys.executable, ROOT / "examples" / arguments[0], *arguments[1:], "--url", server_url]
    assert words in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
