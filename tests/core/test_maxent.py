import numpy as np
import pytest
from scipy.special import expit, logit, softmax

from harmonium.api.examples import tagalog, tagalog_grammar
from tests.praat import praat_grammar, praat_rates
from tests.support import by_name, call, column, make_data, random_tableaux, real_data

MAXENT = {"framework": "maxent"}


def maxent(weights, **settings):
    return {**MAXENT, "weights": by_name(weights), **settings}


@pytest.mark.parametrize("n_candidates", [2, 3, 7, 12])
def test_probabilities_are_the_softmax_and_agree_with_praat(n_candidates):
    rng = np.random.default_rng(n_candidates)
    tableaux, weights = random_tableaux(rng, 3, n_candidates, 5), rng.uniform(0, 2, 5)
    p = column(call("predict", data=make_data(*tableaux), grammar=maxent(weights)))
    assert p == pytest.approx(softmax(-tableaux @ weights, axis=1).ravel(), abs=1e-12)
    praat = praat_rates(praat_grammar(tableaux, weights, "MaximumEntropy"), 20_000, sd=0.0)
    assert p == pytest.approx(praat, abs=0.015)


def test_temperature_divides_the_harmonies():
    answer = call("predict", data=make_data([[1, 0], [0, 2]]), grammar=maxent([1, 2], temperature=4))
    assert column(answer)[0] == pytest.approx(expit(3 / 4))
    assert column(answer, "harmony").tolist() == [1, 4]


def test_harmonies_in_the_hundreds_keep_their_log_likelihood():
    data = make_data([[8, 0], [0, 9], [17, 0]], frequencies=[[1, 0, 2]])
    answer = call("predict", data=data, grammar=maxent([100, 89]))
    assert column(answer) == pytest.approx([expit(1), expit(-1), 0])
    assert answer["log_likelihood"] == pytest.approx(3 * np.log(expit(1)) - 2 * 900)


def test_the_papers_tagalog_grammar_gives_its_printed_rates():
    rates = column(call("predict", data=tagalog(), grammar=tagalog_grammar()))[::2]
    assert rates[[2, 4]] == pytest.approx([0.7251, 0.9097], abs=5e-5)


def test_one_constraint_gets_the_log_odds():
    data = make_data([[0], [1]], frequencies=[[30, 10]])
    fit = call("fit", data=data, model={**MAXENT, "prior": None})
    assert fit["grammar"]["weights"]["C0"] == pytest.approx(logit(0.75), abs=1e-6)
    assert fit["log_likelihood"] == pytest.approx(30 * np.log(0.75) + 10 * np.log(0.25))


def test_a_prior_balances_the_gradient_of_the_likelihood():
    data = make_data([[0], [1]], frequencies=[[30, 10]])
    fit = call("fit", data=data, model={**MAXENT, "prior": {"mu": 3, "sigma": {"C0": 0.5}}})
    weight = fit["grammar"]["weights"]["C0"]
    assert 30 - 40 * expit(weight) == pytest.approx((weight - 3) / 0.25, abs=1e-4)


@pytest.mark.parametrize(
    ("bounds", "weight"),
    [({}, 0), ({"lower": None}, -np.log(3)), ({"lower": {"C0": -0.5}}, -0.5), ({"lower": 2, "upper": 2}, 2)],
)
def test_bounds_hold(bounds, weight):
    data = make_data([[0], [1]], frequencies=[[10, 30]])
    fit = call("fit", data=data, model={**MAXENT, "prior": None, "bounds": bounds})
    assert fit["grammar"]["weights"]["C0"] == pytest.approx(weight, abs=1e-6)


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_the_scale_of_the_violations_does_not_matter(scale):
    data = make_data([[0, 0], [scale, 0]], [[0, 0], [0, 1]], frequencies=[[30, 10], [20, 10]])
    weights = call("fit", data=data, model={**MAXENT, "prior": None})["grammar"]["weights"]
    assert [weights["C0"] * scale, weights["C1"]] == pytest.approx([np.log(3), np.log(2)], abs=1e-5)


@pytest.mark.parametrize(
    ("name", "log_likelihood"),
    [
        ("hungarian/lexicon.txt", -187.32),
        ("hungarian/wug.txt", -695.73),
        ("fits/finnish_genitive.txt", -922.92),
        ("fits/persian.csv", -1109.89),
        ("fits/persian_split.csv", -989.28),
        ("fits/shona.csv", -873.42),
        ("fits/russian_prepositions.txt", -13.82),
        ("fits/chicano_td.txt", -20111.59),
        ("fits/japanese_loans.txt", -693.16),
        ("large/finnish_compounds.csv", -4729.46),
        ("large/finnic_harmony.txt", 0),
    ],
)
def test_real_data_give_the_known_log_likelihood(name, log_likelihood):
    fit = call("fit", data=real_data(name), model=MAXENT, predictions=False)
    assert fit["converged"]
    assert fit["log_likelihood"] == pytest.approx(log_likelihood, abs=0.02)


def test_the_lapse_improves_the_fit_to_the_hungarian_lexicon():
    fit = call("fit", data=real_data("hungarian/lexicon.txt"), model=MAXENT, lapse=2e-5, predictions=False)
    assert fit["log_likelihood"] >= -186.315


def test_paamese_stress_is_learnt_without_seeing_its_feet():
    fit = call("fit", data=real_data("hidden/paamese.txt"), model=MAXENT)
    assert fit["converged"]
    assert column(fit, "form_probability")[column(fit, "frequency") > 0].min() > 0.99
