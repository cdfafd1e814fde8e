from itertools import combinations

import numpy as np
import pytest

from harmonium.frameworks import partial_order_ot
from tests.discrete.enumeration import all_orders, numbered, outcomes, probabilities, random_case
from tests.support import call, column, make_data, real_data, refusal

MODEL = {"framework": "partial_order_ot"}


def grammar(width, pairs):
    dominates = [[f"C{higher}", f"C{lower}"] for higher, lower in pairs]
    return MODEL | {"constraints": [f"C{k}" for k in range(width)], "dominates": dominates}


def random_pairs(seed, width):
    rng = np.random.default_rng(seed)
    return [pair for pair in combinations(rng.permutation(width), 2) if rng.random() < 0.3]


@pytest.mark.parametrize("seed", range(12))
def test_probabilities_are_shares_of_the_linear_extensions(seed):
    tableaux, data, _ = random_case(seed, 3, 2 + seed % 6, 6)
    pairs = random_pairs(seed, 6)
    answer = call("predict", data=data, grammar=grammar(6, pairs))
    assert answer["method"] == "exact"
    assert column(answer) == pytest.approx(probabilities(outcomes(tableaux), pairs), abs=1e-12)


def test_a_constraint_that_nothing_violates_still_changes_the_odds():
    # With C0 ≫ C1 and C2 free, C2 is on top in one ranking of three.
    answer = call("predict", data=make_data([[1, 0, 0], [0, 0, 1]]), grammar=grammar(3, [(0, 1)]))
    assert column(answer) == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize("seed", range(4))
def test_simulation_draws_the_extensions_evenly(seed, monkeypatch):
    tableaux, data, _ = random_case(seed, 4, 4, 6)
    pairs = random_pairs(seed, 6)
    expected = probabilities(outcomes(tableaux), pairs)
    drawn = call("simulate", data=data, grammar=grammar(6, pairs), trials=5000, seed=seed)["data"]
    counts = [row["frequency"] for tableau in drawn["tableaux"] for row in tableau["candidates"]]
    assert np.array(counts) / 5000 == pytest.approx(expected, abs=0.03)
    monkeypatch.setattr(partial_order_ot, "MOST_WORK", -1)
    answer = call("predict", data=data, grammar=grammar(6, pairs))
    assert answer["method"] == "simulated"
    assert column(answer) == pytest.approx(expected, abs=0.004)


def test_wide_strata_stay_exact():
    rows = np.zeros((2, 74))
    rows[0, 40:50], rows[1, 50:] = 1, 1
    pairs = [(higher, lower) for higher in range(37) for lower in range(37, 74)]
    answer = call("predict", data=make_data(rows), grammar=grammar(74, pairs))
    assert answer["method"] == "exact"
    assert column(answer) == pytest.approx([24 / 34, 10 / 34])


def test_many_separate_pairs_are_simulated_and_one_wide_web_is_refused():
    rows = np.zeros((2, 60))
    rows[0, 0] = rows[1, 3] = 1
    pairs = [(k, k + 1) for k in range(0, 60, 2)]
    answer = call("predict", data=make_data(rows), grammar=grammar(60, pairs), standard_error=0.004)
    assert answer["method"] == "simulated"
    assert column(answer) == pytest.approx([1 / 6, 5 / 6], abs=0.015)
    zigzag = grammar(60, pairs + [(k + 2, k + 1) for k in range(0, 58, 2)])
    assert "too wide" in refusal("predict", data=make_data(rows), grammar=zigzag)["detail"]


@pytest.mark.parametrize(
    ("pairs", "named"),
    [
        ([(3, 0), (0, 1), (1, 2), (2, 0)], "'C0' ≫ 'C1' ≫ 'C2' ≫ 'C0'"),
        ([(1, 1)], "'C1' ≫ 'C1'"),
        ([(0, 7)], "'C7'"),
    ],
)
def test_a_cycle_or_a_stranger_is_refused_and_named(pairs, named):
    error = refusal("predict", data=make_data([[0, 0, 0, 1]]), grammar=grammar(4, pairs))
    assert error["pointer"] == "/grammar/dominates"
    assert named in error["detail"]


def test_an_exhaustive_search_finds_the_best_of_all_orders():
    orders = all_orders(4)
    for seed in range(4):
        tableaux, data, log_likelihood = random_case(seed, 5, 4, 4, hidden=seed % 2)
        listed = outcomes(tableaux)
        heights = np.array([log_likelihood(probabilities(listed, order)) for order in orders])
        answer = call("fit", data=data, model=MODEL)
        assert answer["log_likelihood"] == pytest.approx(heights.max())
        assert (answer["search"]["exhaustive"], answer["search"]["evaluated"]) == (True, len(orders))
        assert answer["search"]["n_alternatives"] == (heights > heights.max() - 1e-9).sum() - 1


@pytest.mark.parametrize("seed", range(3))
def test_a_local_search_is_never_worse_than_the_strata(seed):
    tableaux, data, log_likelihood = random_case(seed, 6, 3, 6)
    answer = call("fit", data=data, model=MODEL)
    strata = call("fit", data=data, model={"framework": "stratified_ot"})
    assert answer["log_likelihood"] >= strata["log_likelihood"] - 1e-9
    assert not answer["search"]["exhaustive"]
    assert answer["search"]["unique"] is not True
    listed = outcomes(tableaux)
    for found in [answer["grammar"], *answer["search"]["alternatives"]]:
        p = probabilities(listed, map(numbered, found["dominates"]))
        assert log_likelihood(p) == pytest.approx(answer["log_likelihood"])


def test_a_partial_order_fits_the_hungarian_lexicon_far_better_than_any_strata_found():
    model = MODEL | {"learner": {"restarts": 1}}
    answer = call("fit", data=real_data("hungarian/lexicon.txt"), model=model, predictions=False)
    assert answer["log_likelihood"] > -250  # strata: −305.14
