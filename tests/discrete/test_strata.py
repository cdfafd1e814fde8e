import numpy as np
import pytest

from harmonium.api.examples import tagalog
from harmonium.frameworks import eliminations
from harmonium.learning import strata
from tests.discrete.enumeration import (
    all_strata,
    numbered,
    outcomes,
    pairs_of,
    probabilities,
    random_case,
    strata_of,
)
from tests.support import call, column, make_data, real_data, refusal, warning_codes

MODEL = {"framework": "stratified_ot"}
# Zuraw & Hayes's table (67), by the lexicon's columns.
HUNGARIAN_DEPTHS = [1, 2, 0, 6, 2, 1, 2, 5, 3, 4, 5, 3]
WUG_COLUMNS = [1, 3, 4, 5, 6, 8, 10, 9, 11, 7]


def grammar(strata):
    return MODEL | {"strata": strata}


def depths_of(strata):
    found = {k: depth for depth, stratum in enumerate(strata) for k in numbered(stratum)}
    return tuple(found[k] for k in sorted(found))


@pytest.mark.parametrize("seed", range(12))
def test_probabilities_are_shares_of_the_rankings(seed):
    tableaux, data, _ = random_case(seed, 4, 2 + seed % 6, 5)
    depths = np.random.default_rng(seed).integers(0, 3, 5)
    answer = call("predict", data=data, grammar=grammar(strata_of(depths)))
    assert answer["method"] == "exact"
    assert column(answer) == pytest.approx(probabilities(outcomes(tableaux), pairs_of(depths)), abs=1e-12)


def test_the_lowest_of_a_hundred_strata_still_decide():
    rows = np.zeros((2, 102))
    rows[0, 99], rows[1, 100:] = 1, 1
    answer = call("predict", data=make_data(rows), grammar=grammar(strata_of([*range(100), 99, 99])))
    assert column(answer) == pytest.approx([2 / 3, 1 / 3], abs=1e-12)


def test_the_published_tagalog_strata_give_the_published_rates():
    published = [
        ["*NC", "Unif-paŋ-noun", "Unif-paŋ-res"],
        ["*[root ŋ"],
        ["*[root n/ŋ", "NasSub", "Unif-maŋ-RED"],
        ["*[root m/n/ŋ"],
        ["Unif-maŋ-other"],
    ]
    data = tagalog()
    data["constraints"].append("Unif-maŋ-RED")
    substituted = data["tableaux"][5]["candidates"][0]["violations"]  # maŋ-other + d becomes maŋ-RED + d
    substituted["Unif-maŋ-RED"] = substituted.pop("Unif-maŋ-other")
    rates = column(call("predict", data=data, grammar=grammar(published)))[::2]
    assert rates[[2, 5, 4]] == pytest.approx([1 / 2, 1 / 3, 1])


@pytest.mark.parametrize(
    ("name", "columns", "published", "best"),
    [("lexicon", range(12), -432.46, -305.14), ("wug", WUG_COLUMNS, -2686.19, -836.24)],
)
def test_the_search_beats_the_published_hungarian_strata(name, columns, published, best):
    data = real_data(f"hungarian/{name}.txt")
    strata = strata_of([HUNGARIAN_DEPTHS[k] for k in columns])
    named = [[data["constraints"][k] for k in numbered(stratum)] for stratum in strata]
    assert call("predict", data=data, grammar=grammar(named))["log_likelihood"] == pytest.approx(
        published, abs=0.02
    )
    fitted = call("fit", data=data, model=MODEL, predictions=False)
    assert fitted["log_likelihood"] >= best
    assert not fitted["search"]["exhaustive"]


@pytest.mark.parametrize("seed", range(8))
def test_an_exhaustive_search_finds_all_the_best_strata(seed):
    tableaux, data, log_likelihood = random_case(seed, 1 + seed, 4, 4, hidden=seed % 2)
    listed = outcomes(tableaux)
    heights = {d: log_likelihood(probabilities(listed, pairs_of(d))) for d in all_strata(4)}
    best = {d for d, height in heights.items() if height > max(heights.values()) - 1e-9}
    answer = call("fit", data=data, model=MODEL)
    search = answer["search"]
    assert answer["log_likelihood"] == pytest.approx(max(heights.values()))
    assert (search["exhaustive"], search["evaluated"]) == (True, 75)
    assert (search["unique"], search["n_alternatives"]) == (len(best) == 1, len(best) - 1)
    assert ("not_unique" in warning_codes(answer)) == (len(best) > 1)
    assert {depths_of(other["strata"]) for other in [answer["grammar"], *search["alternatives"]]} <= best


@pytest.mark.parametrize("seed", range(6))
def test_a_local_search_reaches_the_optimum_but_claims_no_proof(seed, monkeypatch):
    _, data, _ = random_case(seed, 8, 4, 6, hidden=seed % 2)
    exhaustive = call("fit", data=data, model=MODEL)
    monkeypatch.setattr(strata, "_count", lambda width: np.inf)
    answer = call("fit", data=data, model=MODEL)
    assert exhaustive["search"]["exhaustive"]
    assert answer["log_likelihood"] == pytest.approx(exhaustive["log_likelihood"])
    assert not answer["search"]["exhaustive"]
    assert answer["search"]["unique"] in ([None] if exhaustive["search"]["unique"] else [None, False])
    for other in answer["search"]["alternatives"]:
        scored = call("predict", data=data, grammar=MODEL | other)
        assert scored["log_likelihood"] == pytest.approx(answer["log_likelihood"])


def test_a_search_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(strata, "START_BUDGET", 1e-9)
    answer = call("fit", data=random_case(0, 8, 3, 10)[1], model=MODEL)
    assert not answer["converged"]
    assert "not_converged" in warning_codes(answer)


def test_past_the_budget_predictions_are_simulated_and_the_search_is_refused(monkeypatch):
    _, data, _ = random_case(3, 3, 8, 6)
    request = {"data": data, "grammar": grammar(strata_of([0, 0, 1, 0, 1, 1]))}
    exact = call("predict", **request)
    monkeypatch.setattr(eliminations, "TABLEAU_BUDGET", 1)
    simulated = call("predict", **request)
    assert simulated["method"] == "simulated"
    assert column(simulated) == pytest.approx(column(exact), abs=0.004)
    assert "gla" in refusal("fit", data=data, model=MODEL)["detail"]


def test_a_constraint_in_two_strata_is_refused():
    error = refusal("predict", data=make_data([[0, 1]]), grammar=grammar([["C0", "C1"], ["C1"]]))
    assert error["pointer"] == "/grammar/strata"
    assert "'C1'" in error["detail"]
