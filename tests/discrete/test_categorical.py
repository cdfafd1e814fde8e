from itertools import permutations, product

import numpy as np
import pytest
from scipy.optimize import linprog

from harmonium.learning import categorical
from tests.discrete.enumeration import hide, numbered, outcomes, shares
from tests.support import by_name, call, column, make_data, random_tableaux, real_data, refusal, warning_codes

OT, HG = {"framework": "classical_ot"}, {"framework": "harmonic_grammar"}
GANG = make_data(
    [[0, 1, 0], [1, 0, 0]],
    [[0, 0, 1], [1, 0, 0]],
    [[0, 1, 1], [1, 0, 0]],
    frequencies=[[1, 0], [1, 0], [0, 1]],
)


def distinct_tableaux(rng, count, width):
    tableaux = random_tableaux(rng, 5 * count, 4, width)
    return np.array([rows for rows in tableaux if len(np.unique(rows, axis=0)) == 4][:count])


def observed(tableaux, winners, hidden):
    """`data`, and the candidates that may win in each tableau."""
    data = make_data(*tableaux, frequencies=np.eye(4)[winners])
    return (hide(data), [[w, w ^ 1] for w in winners]) if hidden else (data, [[w] for w in winners])


def consistent_places(tableaux, allowed):
    places, table = outcomes(tableaux)
    winners = table.reshape(len(places), len(tableaux), -1).argmax(axis=2)
    return places[np.all([np.isin(winners[:, t], which) for t, which in enumerate(allowed)], axis=0)]


def weights_exist(tableaux, allowed, extra=()):
    for winners in product(*allowed):
        rows = [
            *extra,
            *(row for t, w in zip(tableaux, winners, strict=True) for row in np.delete(t - t[w], w, 0)),
        ]
        if linprog(np.zeros(tableaux.shape[2]), -np.array(rows), -np.ones(len(rows))).success:
            return True
    return False


def closure(pairs):
    pairs = {tuple(numbered(pair)) for pair in pairs}
    while more := {(a, d) for a, b in pairs for c, d in pairs if b == c} - pairs:
        pairs |= more
    return pairs


def test_classical_ot_picks_the_lexicographic_minimum():
    rng = np.random.default_rng(0)
    tableaux, ranking = random_tableaux(rng, 30, 5, 3), [2, 0, 1]
    answer = call("predict", data=make_data(*tableaux), grammar=OT | {"ranking": ["C2", "C0", "C1"]})
    assert column(answer) == pytest.approx(np.concatenate([shares(rows, ranking) for rows in tableaux]))


def test_harmonies_tie_despite_rounding_and_differ_despite_a_huge_shared_one():
    data = make_data([[1, 1, 0, 0], [0, 0, 1, 0], [1, 0, 1, 0]], [[1, 0, 0, 1e6], [0, 1, 0, 1e6]])
    answer = call("predict", data=data, grammar=HG | {"weights": by_name([0.1, 0.2, 0.3, 1e12])})
    assert column(answer).tolist() == [0.5, 0.5, 0, 1, 0]


@pytest.mark.parametrize("seed", range(16))
def test_the_required_rankings_are_those_of_every_consistent_ranking(seed):
    rng, hidden = np.random.default_rng(seed), seed % 2
    tableaux, truth = distinct_tableaux(rng, 2 + seed // 2, 5), rng.permutation(5)
    data, allowed = observed(tableaux, [shares(rows, truth).argmax() for rows in tableaux], hidden)
    places = consistent_places(tableaux, allowed)
    answer = call("fit", data=data, model=OT)
    report, found = answer["rankings"], np.argsort(numbered(answer["grammar"]["ranking"]))
    required = {(a, b) for a, b in permutations(range(5), 2) if (places[:, a] < places[:, b]).all()}
    assert found.tolist() in places.tolist()
    assert closure(report["required"]) == required
    arbitrary = {(a, b) for a, b in permutations(range(5), 2) if found[a] < found[b]} - required
    assert {tuple(numbered(pair)) for pair in report["arbitrary"]} == arbitrary
    if not hidden:
        demands = [([a], [b]) for a, b in required]
        demands += [(numbered(c["any_of"]), numbered(c["over"])) for c in report["conditions"]]
        permitted = [p for p in outcomes(tableaux)[0] if all(p[w].min() < p[lo].min() for w, lo in demands)]
        assert np.array_equal(permitted, places)


@pytest.mark.parametrize("seed", range(6))
def test_the_required_weightings_are_those_that_no_solution_reverses(seed):
    rng = np.random.default_rng(seed)
    tableaux, unit = distinct_tableaux(rng, 3 if seed % 2 else 8, 4), np.eye(4)
    data, allowed = observed(tableaux, (tableaux @ rng.exponential(size=4)).argmin(axis=1), seed % 2)
    answer = call("fit", data=data, model=HG)
    assert answer["log_likelihood"] > -1e-3
    reversible = {
        (a, b) for a, b in permutations(range(4), 2) if weights_exist(tableaux, allowed, [unit[b] - unit[a]])
    }
    assert closure(answer["rankings"]["required"]) == set(permutations(range(4), 2)) - reversible


@pytest.mark.parametrize("model", [OT, HG])
@pytest.mark.parametrize("seed", range(6))
def test_a_conflict_is_real_and_none_of_its_tableaux_can_be_spared(model, seed):
    rng = np.random.default_rng(seed)
    tableaux = distinct_tableaux(rng, 40, 4)
    winners = [shares(rows, rng.permutation(4)).argmax() for rows in tableaux]
    data, allowed = observed(tableaux, winners, seed % 2)

    def solvable(some):
        case = tableaux[some], [allowed[t] for t in some]
        return len(consistent_places(*case)) if model == OT else weights_exist(*case)

    answer = call("fit", data=data, model=model)
    conflict = [entry["tableau"] for entry in answer["conflict"]]
    assert not answer["converged"]
    assert "no_consistent_grammar" in warning_codes(answer)
    assert [entry["input"] for entry in answer["conflict"]] == [f"in{t}" for t in conflict]
    assert not solvable(conflict)
    assert all(solvable([t for t in conflict if t != spared]) for spared in conflict)


def test_a_gang_effect_has_weights_but_no_ranking():
    assert call("fit", data=GANG, model=HG)["grammar"]["weights"] == by_name([3, 2, 2])
    assert [entry["tableau"] for entry in call("fit", data=GANG, model=OT)["conflict"]] == [0, 1, 2]


def test_bounds_on_weights_narrow_the_margin_or_admit_negative_weights():
    capped = call("fit", data=GANG, model=HG | {"bounds": {"upper": 1.5}})
    assert capped["grammar"]["weights"] == pytest.approx(by_name([1.5, 1, 1]))
    bounded = make_data([[1], [0]], frequencies=[[1, 0]])
    assert len(call("fit", data=bounded, model=HG)["conflict"]) == 1
    assert call("fit", data=bounded, model=HG | {"bounds": {"lower": None}})["grammar"]["weights"] == {
        "C0": -1
    }


@pytest.mark.parametrize("scale", [1e-10, 1e10])
def test_the_scale_of_a_constraint_does_not_hide_a_solution(scale):
    tableaux = [
        [np.multiply(c["violations"], [1, scale, 1]) for c in t["candidates"]] for t in GANG["tableaux"]
    ]
    answer = call("fit", data=make_data(*tableaux, frequencies=[[1, 0], [1, 0], [0, 1]]), model=HG)
    assert column(answer).tolist() == [1, 0, 1, 0, 0, 1]


@pytest.mark.parametrize("model", [OT, HG])
def test_variation_is_refused_within_a_tableau_or_across_its_copies(model):
    rows = [[0, 1], [1, 0]]
    assert "'in0'" in refusal("fit", data=make_data(rows, frequencies=[[3, 1]]), model=model)["detail"]
    data = make_data(rows, rows, frequencies=[[1, 0], [0, 1]])
    assert len(call("fit", data=data, model=model)["conflict"]) == 2
    data["tableaux"][1]["input"] = "in0"
    assert "variation" in refusal("fit", data=data, model=model)["detail"]


@pytest.mark.parametrize("model", [OT, HG])
def test_identical_candidates_share_the_win(model):
    rows = [[0, 1], [0, 1], [1, 0]]
    both = call("fit", data=make_data(rows, frequencies=[[2, 1, 0]]), model=model)
    one = call("fit", data=make_data(rows, frequencies=[[2, 0, 0]]), model=model)
    assert column(both).tolist() == column(one).tolist() == [0.5, 0.5, 0]
    assert "tied_winners" in warning_codes(one) - warning_codes(both)


def test_pairs_that_there_was_no_time_for_are_neither_required_nor_arbitrary(monkeypatch):
    monkeypatch.setattr(categorical, "REPORT_BUDGET", 0)
    answer = call("fit", data=GANG, model=HG)
    assert answer["rankings"] == {"required": [], "arbitrary": [], "undecided": [["C0", "C1"], ["C0", "C2"]]}
    assert "rankings_undecided" in warning_codes(answer)


def test_paters_data_require_one_total_ranking():
    answer = call("fit", data=real_data("fits/pater_2008.txt"), model=OT)
    assert answer["grammar"]["ranking"] == ["Con1", "Con2", "Con3", "Con4", "Con5"]
    assert answer["rankings"]["arbitrary"] == []


@pytest.mark.parametrize(
    "framework", ["classical_ot", "harmonic_grammar", "stratified_ot", "partial_order_ot"]
)
@pytest.mark.parametrize(
    "name", ["fits/ilokano_categorical.txt", "fits/pater_2008.txt", "large/finnic_harmony.txt"]
)
def test_categorical_data_are_fitted_without_an_error(name, framework):
    answer = call("fit", data=real_data(name), model={"framework": framework})
    assert column(answer)[column(answer, "frequency") > 0] == pytest.approx(1)
