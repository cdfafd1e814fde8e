"""Claims that hold for every framework that is fitted by climbing its likelihood."""

import numpy as np
import pytest
from scipy.optimize import minimize

from harmonium.api.data import DataField
from harmonium.api.frameworks import model_field
from harmonium.learning.ascent import ascend
from harmonium.learning.likelihood import Slope
from harmonium.learning.maximum_likelihood import Objective
from tests.support import by_name, call, column, make_data, random_tableaux

MODELS = {
    "maxent": {"framework": "maxent"},
    "clipped": {"framework": "noisy_hg"},
    "unbounded": {"framework": "noisy_hg", "noisy_weights": "unbounded"},
    "stochastic_ot": {"framework": "stochastic_ot"},
}


@pytest.fixture(params=MODELS.values(), ids=MODELS)
def model(request):
    return request.param


def values_of(fit):
    return np.array([parameter["estimate"] for parameter in fit["parameters"]])


def with_values(model, values):
    return {**model, "ranking_values" if "ot" in model["framework"] else "weights": by_name(values)}


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("lapse", [0, 0.01])
@pytest.mark.parametrize(
    ("name", "size"), [("maxent", 6), ("stochastic_ot", 6), ("clipped", 2), ("unbounded", 2)]
)
def test_the_gradient_agrees_with_finite_differences(name, size, lapse, hidden):
    rng = np.random.default_rng(size)
    data = make_data(*random_tableaux(rng, 12, size, 6))
    point = rng.uniform(0.5, 2.5, 6)
    data = call("simulate", data=data, grammar=with_values(MODELS[name], point + 0.5), trials=9, seed=1)[
        "data"
    ]
    for tableau in data["tableaux"][: 6 * hidden]:
        tableau["candidates"][0]["overt"] = tableau["candidates"][-1]["overt"] = "one form"
    tableaux = DataField().deserialize(data)
    bound = model_field().deserialize({**MODELS[name], "prior": {"mu": 1, "sigma": 3}}).bound_to(tableaux)
    grammar = bound.template.with_values(point)
    problems = grammar.pooled(tableaux).problems
    objective = Objective.around(grammar, problems, bound.restraints(grammar), lapse, 1)
    slopes = [
        (objective(point + step).value - objective(point - step).value) / 2e-4 for step in 1e-4 * np.eye(6)
    ]
    assert objective(point).gradient == pytest.approx(slopes, abs=1e-4)


@pytest.mark.parametrize("size", [2, 4])
def test_a_grammar_is_recovered_from_its_own_simulated_data(model, size):
    rng = np.random.default_rng(size)
    truth = np.array([1.0, 2.0, 2.5, 3.5]) * (0.5 if model["framework"] == "maxent" else 1)
    blank = make_data(*random_tableaux(rng, 25, size, 4))
    data = call("simulate", data=blank, grammar=with_values(model, truth), trials=4000, seed=1)["data"]
    fit = call("fit", data=data, model=model)
    found = values_of(fit)
    if model["framework"] == "stochastic_ot":
        found += truth.mean() - found.mean()
    assert fit["converged"]
    assert found == pytest.approx(truth, abs=0.15)


def test_categorical_data_give_finite_values_and_the_observed_winners(model):
    data = make_data([[0, 1, 0], [1, 0, 0]], [[0, 0, 1], [0, 1, 0]], frequencies=[[50, 0], [50, 0]])
    fit = call("fit", data=data, model=model)
    assert fit["converged"]
    assert np.abs(values_of(fit)).max() < 200
    assert column(fit) == pytest.approx([1, 0, 1, 0], abs=1e-3)


def test_collinear_constraints_fit_the_rate_and_count_once(model):
    data = make_data([[1, 1, 0], [0, 0, 1]], frequencies=[[30, 70]])
    fit = call("fit", data=data, model=model)
    assert column(fit) == pytest.approx([0.3, 0.7], abs=1e-3)
    assert fit["n_parameters"] == 1


def test_a_single_constraint_picks_the_candidate_that_obeys_it(model):
    fit = call("fit", data=make_data([[0], [1], [2]], frequencies=[[20, 0, 0]]), model=model)
    assert column(fit) == pytest.approx([1, 0, 0], abs=1e-3)


def test_a_single_candidate_is_certain(model):
    fit = call("fit", data=make_data([[1, 2]], frequencies=[[4]]), model=model)
    assert column(fit).tolist() == [1]
    assert (fit["log_likelihood"], fit["n_parameters"]) == (pytest.approx(0, abs=1e-12), 0)


def test_identical_candidates_share_evenly(model):
    fit = call("fit", data=make_data([[1, 0], [0, 1], [1, 0]], frequencies=[[30, 60, 10]]), model=model)
    assert column(fit) == pytest.approx([0.2, 0.6, 0.2], abs=1e-3)


def test_tableaux_with_no_observations_are_predicted_and_change_nothing(model):
    seen, unseen = [[1, 0], [0, 1]], [[2, 0], [0, 1]]
    alone = call("fit", data=make_data(seen, frequencies=[[3, 7]]), model=model)
    both = call("fit", data=make_data(seen, unseen, frequencies=[[3, 7], [0, 0]]), model=model)
    assert both["log_likelihood"] == pytest.approx(alone["log_likelihood"], abs=1e-5)
    assert column(both)[2:].sum() == pytest.approx(1)


def test_values_in_the_hundreds_give_the_same_rates_as_their_differences(model):
    data = make_data([[1, 0], [0, 1]])
    high, low = (
        column(call("predict", data=data, grammar=with_values(model, [v, v + 1]))) for v in (800, 30)
    )
    assert high == pytest.approx(low, abs=1e-8)
    assert 0.6 < high[0] < 0.75


def test_hidden_analyses_add_their_probabilities(model):
    data = make_data([[1, 0, 0], [0, 1, 0], [0, 0, 1]], frequencies=[[90, 10, 0]])
    first, _, last = data["tableaux"][0]["candidates"]
    first["overt"] = last["overt"] = "one form"
    fit = call("fit", data=data, model=model)
    p, forms = column(fit), column(fit, "form_probability")
    assert forms == pytest.approx([p[0] + p[2], p[1], p[0] + p[2]])
    assert forms == pytest.approx([0.9, 0.1, 0.9], abs=5e-3)
    assert fit["log_likelihood"] == pytest.approx(90 * np.log(0.9) + 10 * np.log(0.1), abs=0.05)


def test_the_resolved_settings_and_the_grammar_go_back_in_unchanged(model):
    data = make_data([[1, 0, 2], [0, 1, 0]], [[2, 0, 0], [0, 1, 1]], frequencies=[[3, 7], [2, 9]])
    fit = call("fit", data=data, model={**model, "constraints": ["C1", "C0"]})
    assert fit["grammar"]["ignored"] == ["C2"]
    assert call("fit", data=data, model=fit["settings"]["model"]) == fit
    assert call("predict", data=data, grammar=fit["grammar"])["predictions"] == fit["predictions"]


@pytest.mark.parametrize("seed", range(20))
def test_the_optimiser_finds_the_top_of_a_quadratic_within_bounds(seed):
    rng = np.random.default_rng(seed)
    root, peak = rng.normal(size=(8, 8)), rng.normal(0, 3, 8)
    curvature = root @ root.T + 1e-3 * np.eye(8)

    def objective(x):
        return Slope(-(x - peak) @ curvature @ (x - peak) / 2, curvature @ (peak - x), curvature.copy())

    summit = ascend(objective, np.zeros(8), np.zeros(8), np.full(8, 2.0), rng.uniform(0.5, 2, 8))
    other = minimize(lambda x: -objective(x).value, np.ones(8), bounds=[(0, 2)] * 8, tol=1e-14)
    assert summit.converged
    assert summit.height == pytest.approx(-other.fun, abs=1e-6)
