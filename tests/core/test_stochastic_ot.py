import numpy as np
import pytest
from scipy.special import ndtr

from harmonium.api.data import DataField
from harmonium.frameworks import eliminations
from harmonium.frameworks.stochastic_ot import StochasticOT
from tests.praat import praat_grammar, praat_rates
from tests.support import by_name, call, column, make_data, random_tableaux, real_data, warning_codes

MODEL = {"framework": "stochastic_ot"}


def grammar(values, **settings):
    return {**MODEL, "ranking_values": by_name(values), **settings}


def by_definition(tableau, values, rng, trials=40_000):
    """Rank the constraints by value plus noise, and let each in turn eliminate candidates."""
    order = np.argsort(-rng.normal(values, 2, (trials, len(values))), axis=1)
    alive = np.ones((trials, len(tableau)), dtype=bool)
    for constraint in order.T:
        marks = np.where(alive, tableau.T[constraint], np.inf)
        alive = marks == marks.min(axis=1, keepdims=True)
    return (alive / alive.sum(axis=1, keepdims=True)).mean(axis=0)


@pytest.fixture
def no_budget(monkeypatch):
    monkeypatch.setattr(eliminations, "TABLEAU_BUDGET", 0)


@pytest.mark.parametrize("gap", [0, 0.3, 2, 9, 14, 2000])
def test_two_opposed_constraints_follow_the_normal_curve(gap):
    answer = call("predict", data=make_data([[0, 3], [1, 0]]), grammar=grammar([gap, 0], noise={"sd": 1.5}))
    z = gap / 1.5 / np.sqrt(2)
    assert column(answer) == pytest.approx([ndtr(z), ndtr(-z)], abs=1e-9)


@pytest.mark.parametrize("n", [3, 9, 300])
def test_equal_values_make_every_constraint_equally_likely_to_be_top(n):
    tableau = [[1] + [0] * (n - 1), [0] + [1] * (n - 1)]
    p = column(call("predict", data=make_data(tableau), grammar=grammar([100] * n)))
    assert p == pytest.approx([1 - 1 / n, 1 / n], abs=1e-7)


def test_the_candidate_that_violates_the_lowest_constraint_wins():
    p = column(call("predict", data=make_data(np.eye(8)), grammar=grammar([100] * 8)))
    assert p == pytest.approx(np.full(8, 1 / 8), abs=1e-7)


@pytest.mark.parametrize("n_candidates", range(2, 13))
def test_probabilities_agree_with_plain_simulation_and_praat(n_candidates):
    rng = np.random.default_rng(n_candidates)
    tableaux, values = random_tableaux(rng, 2, n_candidates, 7), rng.normal(100, 2, 7)
    answer = call("predict", data=make_data(*tableaux), grammar=grammar(values))
    p = column(answer)
    assert answer["method"] == "exact"
    assert p.reshape(2, -1).sum(axis=1) == pytest.approx(1, abs=1e-7)
    assert p == pytest.approx(np.concatenate([by_definition(t, values, rng) for t in tableaux]), abs=0.01)
    assert p == pytest.approx(praat_rates(praat_grammar(tableaux, values), 30_000), abs=0.012)


@pytest.mark.parametrize(("n_candidates", "n_constraints"), [(4, 5), (12, 10), (6, 40)])
def test_past_the_budget_simulation_agrees_within_its_standard_error(n_candidates, n_constraints, request):
    rng = np.random.default_rng(n_constraints)
    tableaux = random_tableaux(rng, 2, n_candidates, n_constraints)
    job = {"data": make_data(*tableaux), "grammar": grammar(rng.normal(100, 2, n_constraints))}
    exact = column(call("predict", **job))
    request.getfixturevalue("no_budget")
    answer = call("predict", **job)
    errors = column(answer, "standard_error")
    assert answer["method"] == "simulated"
    assert errors.max() <= 0.001
    assert (np.abs(column(answer) - exact) <= 5 * errors + 1e-4).all()
    assert answer == call("predict", **job)


def test_a_wide_tableau_is_simulated_and_agrees_with_the_definition():
    rng = np.random.default_rng(0)
    (tableau,), values = random_tableaux(rng, 1, 100, 20), rng.normal(100, 2, 20)
    answer = call("predict", data=make_data(tableau), grammar=grammar(values))
    assert answer["method"] == "simulated"
    assert column(answer) == pytest.approx(by_definition(tableau, values, rng, 20_000), abs=0.012)


def test_a_simulated_fit_comes_close_to_the_exact_one(request):
    rng = np.random.default_rng(3)
    blank = make_data(*random_tableaux(rng, 8, 5, 6))
    data = call("simulate", data=blank, grammar=grammar(rng.normal(100, 1.5, 6)), trials=200, seed=1)["data"]
    exact = call("fit", data=data, model=MODEL)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(eliminations, "TABLEAU_BUDGET", 0)
        simulated = call("fit", data=data, model=MODEL)
    assert simulated["method"] == "simulated"
    rescored = call("predict", data=data, grammar=simulated["grammar"])["log_likelihood"]
    assert rescored == pytest.approx(exact["log_likelihood"], abs=0.3)
    assert abs(simulated["log_likelihood"] - rescored) < 5 * simulated["log_likelihood_standard_error"]


@pytest.mark.parametrize("trials", [300, 60_000])
def test_sampling_follows_the_probabilities(trials):
    rng = np.random.default_rng(trials)
    tableau = np.array([[0, 1, 1], [1, 0, 0], [1, 0, 0], [0, 2, 0], [2, 2, 2]])
    job = {"grammar": grammar(rng.normal(100, 1, 3))}
    p = column(call("predict", data=make_data(tableau), **job))
    sampled = call("simulate", data=make_data(*[tableau] * 50), trials=trials, seed=1, **job)["data"]
    counts = np.array([[row["frequency"] for row in t["candidates"]] for t in sampled["tableaux"]])
    assert counts.mean(axis=0) / trials == pytest.approx(p, abs=2 / np.sqrt(50 * trials))
    assert counts[:, 0].var() == pytest.approx(trials * p[0] * (1 - p[0]), rel=0.6)


def test_an_impossible_form_without_a_lapse_has_no_log_likelihood():
    data = make_data([[0, 1], [1, 1]], frequencies=[[5, 1]])
    answer = call("predict", data=data, grammar=grammar([100, 100]), lapse=0)
    assert answer["log_likelihood"] is None
    assert warning_codes(answer) == {"zero_probability"}


def test_forms_that_need_the_lapse_are_named_with_whether_any_ranking_gives_them():
    # The middle candidate is bounded only by the other two together.
    data = make_data([[0, 2], [1, 1], [2, 0]], frequencies=[[5, 1, 1]])
    answer = call("predict", data=data, grammar=grammar([150, 100]))
    messages = {warning["code"]: warning["message"] for warning in answer["warnings"]}
    assert "'out1'" in messages["impossible_forms"]
    assert "'out2'" in messages["lapse_forms"]
    guess = 2e-5 / 3
    assert answer["log_likelihood"] == pytest.approx(
        5 * np.log(1 - 2e-5 + guess) + 2 * np.log(guess), abs=1e-4
    )


@pytest.mark.parametrize(
    ("name", "best_known"),
    [
        ("hungarian/lexicon.txt", -223.93),
        ("hungarian/wug.txt", -769.09),
        ("fits/finnish_genitive.txt", -994.1),
        ("fits/persian.csv", -1107.3),
        ("fits/shona.csv", -954.0),
        ("fits/pater_2008.txt", -0.02),
        ("large/finnic_harmony.txt", -0.02),
    ],
)
def test_fits_to_real_data_reach_the_best_known(name, best_known):
    fit = call("fit", data=real_data(name), model=MODEL, predictions=False)
    assert (fit["method"], fit["converged"]) == ("exact", True)
    assert round(fit["log_likelihood"], 2) >= best_known


def test_tableaux_of_512_candidates_are_fitted_exactly():
    fit = call("fit", data=real_data("large/finnish_compounds.csv"), model=MODEL, predictions=False)
    assert (fit["method"], fit["converged"]) == ("exact", True)
    assert "impossible_forms" in warning_codes(fit)


@pytest.mark.usefixtures("no_budget")
def test_a_form_that_no_draw_gave_widens_the_simulation_error_only_if_it_could_win():
    def error(frequencies):
        data = make_data([[0, 1, 1], [1, 0, 1], [1, 1, 0], [2, 2, 2]], frequencies=[frequencies])
        return call("predict", data=data, grammar=grammar([100, 100, 80]))["log_likelihood_standard_error"]

    assert error([9, 0, 0, 1]) < 0.05
    assert error([9, 0, 1, 0]) > 1


def test_restarts_find_a_peak_that_the_first_start_misses():
    rng = np.random.default_rng(2)
    width = int(rng.integers(5, 14))
    blank = make_data(*random_tableaux(rng, int(rng.integers(10, 50)), 2, width, 0.3))
    source = {"framework": "maxent", "weights": by_name(rng.uniform(0, 3, width))}
    data = call("simulate", data=blank, grammar=source, trials=30, seed=1)["data"]
    single, default, many = (
        call("fit", data=data, model={**MODEL, "learner": {"restarts": n}})["log_likelihood"]
        for n in (0, None, 60)
    )
    assert single < default - 0.5
    assert default == pytest.approx(many, abs=0.02)


@pytest.mark.parametrize("spread", [0.5, 4, 12, 40])
def test_the_fitting_surface_has_the_predictions_and_their_slopes_however_far_apart_the_values(spread):
    rng = np.random.default_rng(0)
    problems = DataField().deserialize(make_data(*random_tableaux(rng, 30, 6, 20, 0.15)))
    grammar = StochasticOT(constraints=problems.constraints, values=rng.normal(100, spread, 20))
    log_p, scores = grammar.surface(problems, np.ones(180, dtype=bool), 1)(grammar.values)
    step = 1e-4 * rng.normal(size=20)
    up, down = (grammar.with_values(grammar.values + move).predict(problems, 1).p for move in (step, -step))
    assert np.exp(log_p) == pytest.approx(grammar.predict(problems, 1).p, abs=1e-8)
    assert np.exp(log_p) * (scores @ step) == pytest.approx((up - down) / 2, abs=1e-10)
