import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import minimize

from tests.statistics.support import FREE, binary_data, entry, regression
from tests.support import call, column, make_data, warning_codes

MAXENT = {"framework": "maxent"}


def message(answer, code):
    (text,) = [warning["message"] for warning in answer["warnings"] if warning["code"] == code]
    return text


@pytest.mark.parametrize("framework", ["maxent", "noisy_hg", "stochastic_ot"])
def test_a_clean_fit_has_no_warnings(framework):
    assert (
        call("fit", data=regression(weights=(0.8, 0.6, 1))[2], model={"framework": framework})["warnings"]
        == []
    )


def test_deviance_and_the_worst_tableau_agree_with_logistic_regression():
    x, wins = np.array([[1, -1], [2, -1], [1, -2], [3, -1], [3, -2]]), np.array([20, 28, 25, 27, 22])
    glm = sm.GLM(np.column_stack((wins, 30 - wins)), x, sm.families.Binomial()).fit()
    answer = call("fit", data=binary_data(x, wins, 30), model=MAXENT | FREE)
    assert (answer["deviance"], answer["degrees_of_freedom"]) == pytest.approx((glm.deviance, glm.df_resid))
    worst = answer["worst_tableaux"]
    assert [row["tableau"] for row in worst] == np.argsort(-np.abs(glm.resid_deviance)).tolist()
    assert worst[0]["deviance"] == pytest.approx((glm.resid_deviance**2).max(), rel=1e-4)


def test_a_submodel_is_measured_against_groups_on_all_the_constraints():
    data = regression()[2]
    answer = call("fit", data=data, model=MAXENT | {"constraints": ["C0"]})
    baseline = call("compare", data=data, models=[entry("all")])["baseline"]
    assert answer["deviance"] == pytest.approx(2 * (baseline["log_likelihood"] - answer["log_likelihood"]))
    assert answer["degrees_of_freedom"] == baseline["n_parameters"] - 1


def test_the_perfect_model_is_the_best_that_the_lapse_allows():
    counts, lapse = np.array([90, 9, 1, 0]), 0.2

    def loss(logits):
        return -counts @ np.log((1 - lapse) * np.exp(logits) / np.exp(logits).sum() + lapse / 4)

    data = make_data(np.eye(4), frequencies=[counts])
    answer = call("compare", data=data, models=[entry("saturated")], lapse=lapse)
    assert answer["baseline"]["log_likelihood"] == pytest.approx(-minimize(loss, np.zeros(4)).fun, abs=1e-3)
    assert call("fit", data=data, model=MAXENT, lapse=lapse)["deviance"] == pytest.approx(0, abs=0.02)


def test_hidden_analyses_count_as_one_form():
    data = make_data([[1, 0], [2, 0], [0, 1]], frequencies=[[30, 0, 10]])
    for candidate, form in zip(data["tableaux"][0]["candidates"], "aab", strict=True):
        candidate["overt"] = form
    answer = call("fit", data=data, model=MAXENT, residuals=True)
    assert (answer["deviance"], answer["degrees_of_freedom"], answer["n_parameters"]) == pytest.approx(
        (0, 0, 1), abs=1e-4
    )
    assert column(answer, "residual") == pytest.approx(0, abs=0.01)
    assert "harmonically_bounded" not in warning_codes(answer)


def test_a_bounded_winner_is_named_with_what_bounds_it():
    data = make_data([[0, 1], [1, 0]], [[2, 1], [0, 2], [1, 1]], frequencies=[[5, 3], [1, 4, 4]])
    assert "'in1' → 'out0' (by 'out2')." in message(
        call("fit", data=data, model=MAXENT), "harmonically_bounded"
    )


@pytest.mark.parametrize(
    ("total", "change", "warned"),
    [(1, {}, True), (100, {}, True), (1, {"weighting": "tableaux"}, False), (61, {}, False)],
)
def test_proportions_are_warned_of_unless_each_tableau_is_meant_to_count_once(total, change, warned):
    data = binary_data([[1, -1], [2, -1]], total * np.array([0.625, 0.875]), total) | change
    assert ("proportions" in warning_codes(call("fit", data=data, model=MAXENT))) == warned
    assert ("proportions" in warning_codes(call("compare", data=data, models=[entry("m")]))) == warned


def test_proportions_with_their_totals_as_weights_are_counts():
    x, wins, data = regression()
    weighted = binary_data(x, wins / 30, 1)
    for tableau in weighted["tableaux"]:
        tableau["weight"] = 30
    plan = {"method": "bootstrap", "resamples": 20}
    plain, answer = (call("fit", data=d, model=MAXENT, intervals=plan) for d in (data, weighted))
    assert answer["summary"] == plain["summary"]


def test_a_summary_has_the_estimates_and_warnings_and_no_control_codes():
    data = binary_data([[1, 0]], [30], 40) | {"constraints": ["Max", "Id\x1b[2J\nle"]}
    lines = call("fit", data=data, model=MAXENT)["summary"].splitlines()
    assert ["Max", "1.099", "0.365", "estimated"] in [line.split() for line in lines]
    assert any(line.startswith("Warning (inactive_constraints)") for line in lines)
    assert all(line.isprintable() for line in lines)


@pytest.mark.parametrize(
    "framework", ["maxent", "noisy_hg", "stochastic_ot", "stratified_ot", "partial_order_ot"]
)
@pytest.mark.parametrize(
    ("tableaux", "frequencies"),
    [
        ([[[1, 2]]], [[4]]),
        ([[[1, 2], [1, 2]]], [[4, 1]]),
        ([[[1], [0]]], [[1, 4]]),
        ([[[800, 0], [0, 900]], [[1, 0], [0, 1]]], [[3, 0], [0, 0]]),
    ],
)
def test_degenerate_data_never_have_more_parameters_than_the_perfect_model(framework, tableaux, frequencies):
    data = make_data(*tableaux, frequencies=frequencies)
    answer = call("fit", data=data, model={"framework": framework}, residuals=True)
    assert answer["deviance"] >= 0
    assert answer["n_parameters"] <= 1 or not answer["parameters"]
