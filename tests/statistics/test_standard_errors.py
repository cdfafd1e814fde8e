import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import norm

from harmonium.api.examples import tagalog
from harmonium.inference.curvature import inverse
from tests.statistics.support import FREE, binary_data, each, regression, statuses
from tests.support import by_name, call, column, make_data, random_tableaux, real_data, refusal, warning_codes

MAXENT = {"framework": "maxent"}
CONTINUOUS = ["maxent", "noisy_hg", "stochastic_ot"]


def errors(answer):
    return each(answer["parameters"], "standard_error")


def numerical_covariance(data, answer, step=0.02):
    """The inverse of minus the Hessian of the log likelihood that `predict` gives, for all but C0."""
    member = "weights" if "weights" in answer["grammar"] else "ranking_values"
    best = each(answer["parameters"], "estimate")

    def height(values):
        return call("predict", data=data, grammar=answer["grammar"] | {member: by_name(values)})[
            "log_likelihood"
        ]

    moves = step * np.eye(len(best))[int(member == "ranking_values") :]
    hessian = [
        [
            height(best + a + b) - height(best + a - b) - height(best - a + b) + height(best - a - b)
            for a in moves
        ]
        for b in moves
    ]
    return np.linalg.inv(-np.array(hessian) / (4 * step**2))


def test_maxent_agrees_with_logistic_regression():
    x, wins, data = regression()
    glm = sm.GLM(np.column_stack((wins, 30 - wins)), x, sm.families.Binomial()).fit()
    answer = call("fit", data=data, model=MAXENT | FREE, covariance=True, intervals={}, residuals=True)
    assert each(answer["parameters"], "estimate") == pytest.approx(glm.params, abs=1e-5)
    assert errors(answer) == pytest.approx(glm.bse, rel=1e-4)
    assert np.array(answer["covariance"]["matrix"]) == pytest.approx(glm.cov_params(), rel=1e-3)
    assert each(answer["parameters"], "lower") == pytest.approx(glm.conf_int()[:, 0], abs=1e-4)
    first = [tableau["candidates"][0] for tableau in answer["predictions"]]
    assert each(first, "upper") == pytest.approx(glm.get_prediction(x).conf_int()[:, 1], abs=1e-5)
    assert each(first, "residual") == pytest.approx(glm.resid_pearson, abs=1e-3)


def test_a_misfitting_probit_has_observed_not_expected_information():
    x, wins, data = regression(link=lambda u: 0.15 + 0.7 * (u > 0))
    scaled = x / (2 * np.linalg.norm(x, axis=1, keepdims=True))
    family = sm.families.Binomial(sm.families.links.Probit())
    glm = sm.GLM(np.column_stack((wins, 30 - wins)), scaled, family)
    observed, expected = glm.fit(method="newton").bse, glm.fit().bse
    model = {"framework": "noisy_hg", "noisy_weights": "unbounded", **FREE}
    assert errors(call("fit", data=data, model=model, lapse=0)) == pytest.approx(observed, rel=1e-3)
    assert observed != pytest.approx(expected, rel=5e-3)


def test_clipped_noisy_hg_errors_match_the_curvature_of_the_likelihood():
    *_, data = regression(weights=(1.0, 0.9, 1.5))
    answer = call("fit", data=data, model={"framework": "noisy_hg", "prior": None})
    assert errors(answer) == pytest.approx(np.sqrt(numerical_covariance(data, answer).diagonal()), rel=0.01)


def test_hidden_structure_errors_match_the_curvature_of_the_likelihood():
    rng = np.random.default_rng(3)
    data = make_data(*random_tableaux(rng, 25, 4, 3))
    for tableau in data["tableaux"]:
        for candidate, form in zip(tableau["candidates"], "aabc", strict=True):
            candidate["overt"] = form
    truth = MAXENT | {"weights": by_name([1, 2, 0.7])}
    data = call("simulate", data=data, grammar=truth, trials=40, seed=1)["data"]
    answer = call("fit", data=data, model=MAXENT | {"prior": None})
    assert errors(answer) == pytest.approx(np.sqrt(numerical_covariance(data, answer).diagonal()), rel=0.005)


def test_a_difference_in_ranking_values_has_the_binomial_error():
    answer = call("fit", data=binary_data([[1, -1]], [80], 100), model={"framework": "stochastic_ot"})
    error = 2 * np.sqrt(2) * np.sqrt(0.8 * 0.2 / 100) / norm.pdf(norm.ppf(0.8))
    (difference,) = answer["differences"]
    assert (difference["higher"], difference["other"], answer["n_parameters"]) == ("C0", "C1", 1)
    assert difference["standard_error"] == pytest.approx(error, rel=2e-3)
    assert answer["relative_to"] == ["C0", "C1"]
    assert errors(answer) == pytest.approx([error / 2] * 2, rel=2e-3)


def test_a_fixed_ranking_value_anchors_the_others():
    *_, data = regression()
    bounds = {"lower": {"C0": 100}, "upper": {"C0": 100}}
    answer = call("fit", data=data, model={"framework": "stochastic_ot", "bounds": bounds, "prior": None})
    assert statuses(answer) == ["fixed", "estimated", "estimated"]
    assert "relative_to" not in answer
    assert errors(answer)[1:] == pytest.approx(
        np.sqrt(numerical_covariance(data, answer).diagonal()), rel=0.01
    )


def test_ranking_values_far_apart_keep_their_close_differences():
    x = [[1, -1, 0, 0, 0], [0, 1, -1, 0, 0], [0, 0, 1, -1, 0], [0, 0, 0, 1, -1]]
    answer = call("fit", data=binary_data(x, [70, 100, 60, 75], 100), model={"framework": "stochastic_ot"})
    assert statuses(answer) == ["prior_only"] * 2 + ["estimated"] * 3
    assert np.isnan(each(answer["differences"], "standard_error")).tolist() == [False, True, False, False]


def test_a_simulated_surface_gives_the_errors_that_differences_in_predictions_do():
    items = make_data(*random_tableaux(np.random.default_rng(5), 8, 5, 4, 0.7))
    truth = {"framework": "noisy_hg", "weights": by_name([2, 3, 2.5, 3])}
    data = call("simulate", data=items, grammar=truth, trials=200, seed=1)["data"]
    answer = call("fit", data=data, model={"framework": "noisy_hg"}, lapse=0.01)
    best = each(answer["parameters"], "estimate")

    def responses(values):
        return 0.99 * column(call("predict", data=data, grammar=truth | {"weights": by_name(values)})) + 0.002

    slopes = np.array([responses(best + move) - responses(best - move) for move in np.eye(4) / 4]) * 2
    information = 200 * slopes / responses(best) @ slopes.T
    assert answer["method"] == "simulated"
    assert errors(answer) == pytest.approx(np.sqrt(np.linalg.inv(information).diagonal()), rel=0.1)


def test_an_informative_prior_adds_its_precision():
    answer = call("fit", data=binary_data([[1]], [16], 20), model=MAXENT | {"prior": {"sigma": 0.5}})
    p = answer["predictions"][0]["candidates"][0]["probability"]
    assert errors(answer) == pytest.approx([(20 * p * (1 - p) + 4) ** -0.5], rel=1e-4)
    assert "moved_by_prior" in warning_codes(answer)


def test_a_prior_that_swamps_the_data_gives_no_error():
    answer = call("fit", data=binary_data([[1]], [16], 20), model=MAXENT | {"prior": {"sigma": 0.01}})
    assert (statuses(answer), np.isnan(errors(answer)).all()) == (["prior_only"], True)


def test_a_weight_at_its_bound_has_no_error_and_the_rest_are_as_without_it():
    *_, data = regression(weights=(1, -0.5, 1))
    answer = call("fit", data=data, model=MAXENT, intervals={})
    without = call("fit", data=data, model=MAXENT | {"constraints": ["C0", "C2"]})
    assert statuses(answer)[1] == "at_bound"
    assert {answer["parameters"][1][member] for member in ("standard_error", "lower", "upper")} == {None}
    assert errors(answer)[[0, 2]] == pytest.approx(errors(without), rel=1e-4)
    assert answer["n_parameters"] == 3


@pytest.mark.parametrize("prior", [{}, {"prior": None}, {"prior": {"sigma": 30}}])
def test_collinear_weights_have_no_errors_but_the_others_keep_theirs(prior):
    x, wins, data = regression()
    plain = call("fit", data=data, model=MAXENT | prior)
    answer = call(
        "fit", data=binary_data(np.c_[x, 2 * x[:, 0]], wins, 30), model=MAXENT | prior, covariance=True
    )
    assert statuses(answer) == ["unidentified", "estimated", "estimated", "unidentified"]
    assert errors(answer)[1:3] == pytest.approx(errors(plain)[1:], rel=1e-3)
    assert answer["covariance"]["parameters"] == ["C1", "C2"]
    assert (answer["n_parameters"], answer["n_parameters_nominal"]) == (3, 4)
    assert warning_codes(answer) == {"collinear_constraints"}


@pytest.mark.parametrize("framework", CONTINUOUS)
def test_a_twin_or_an_idle_constraint_adds_no_parameter(framework):
    x, wins, data = regression()
    plain = call("fit", data=data, model={"framework": framework})
    answer = call(
        "fit", data=binary_data(np.c_[x, x[:, 0], 0 * wins], wins, 30), model={"framework": framework}
    )
    assert answer["n_parameters"] == plain["n_parameters"] == 3 - (framework == "stochastic_ot")
    assert [statuses(answer)[k] for k in (0, 3, 4)] == ["unidentified"] * 3
    assert {"collinear_constraints", "inactive_constraints"} <= warning_codes(answer)


@pytest.mark.parametrize("trials", [3, 10**6])
@pytest.mark.parametrize(
    ("prior", "status", "code"),
    [
        ({}, "prior_only", "prior_only"),
        ({"sigma": 2}, "prior_only", "prior_only"),
        (None, "unidentified", "no_finite_optimum"),
    ],
)
def test_a_weight_with_no_finite_optimum_has_no_error_but_still_counts(trials, prior, status, code):
    data = binary_data([[1, 0], [0, 1]], [trials, 30], [trials, 40])
    answer = call("fit", data=data, model=MAXENT | {"prior": prior}, intervals={})
    assert (statuses(answer), answer["n_parameters"]) == ([status, "estimated"], 2)
    assert code in warning_codes(answer)
    assert ["lower" in tableau["candidates"][0] for tableau in answer["predictions"]] == [False, True]


def test_weights_that_run_off_together_are_found_beside_collinear_ones():
    answer = call("fit", data=tagalog(), model=MAXENT)
    held = [row["name"] for row in answer["parameters"] if row["status"] == "prior_only"]
    assert held == ["*NC", "*[root ŋ"]


@pytest.mark.parametrize("framework", CONTINUOUS)
def test_the_count_of_parameters_does_not_depend_on_what_was_observed(framework):
    tableaux = random_tableaux(np.random.default_rng(1), 3, 5, 6, 0.8)
    counts = [np.ones((3, 5)), 1000 * (tableaux.sum(axis=2).argsort(axis=1).argsort(axis=1) == 0)]
    answers = [
        call("fit", data=make_data(*tableaux, frequencies=c), model={"framework": framework}) for c in counts
    ]
    assert answers[0]["n_parameters"] == answers[1]["n_parameters"] > 3


@pytest.mark.parametrize("scale", [1e-3, 1e4])
def test_the_scale_of_a_constraint_only_scales_its_error(scale):
    x, wins, data = regression()
    plain = call("fit", data=data, model=MAXENT | FREE)
    answer = call("fit", data=binary_data(x * [scale, 1, 1], wins, 30), model=MAXENT | FREE)
    assert errors(answer) * [scale, 1, 1] == pytest.approx(errors(plain), rel=1e-4)


@pytest.mark.parametrize(
    "model",
    [
        {"framework": "maxent", "learner": {"method": "gla", "trials": 2000}},
        {"framework": "noisy_hg", "noise": {"stage": "post"}, "learner": {"restarts": 0}},
    ],
)
def test_away_from_a_smooth_optimum_there_are_no_errors(model):
    data = make_data([[1, 0], [2, 0], [0, 1]], [[1, 2], [2, 1]], frequencies=[[5, 0, 3], [4, 6]])
    assert np.isnan(errors(call("fit", data=data, model=model))).all()
    assert refusal("fit", data=data, model=model, intervals={})["pointer"] == "/intervals"
    assert refusal("fit", data=data, model=model, covariance=True)["pointer"] == "/covariance"


def test_the_wug_test_has_its_published_errors():
    answer = call("fit", data=real_data("hungarian/wug.txt"), model=MAXENT, predictions=False)
    assert each(answer["parameters"], "estimate")[:3] == pytest.approx([3.580, 2.223, 0.950], abs=1e-3)
    assert errors(answer)[:3] == pytest.approx([0.334, 0.350, 0.170], abs=1e-3)


def test_shona_identifies_44_of_55_weights():
    answer = call("fit", data=real_data("fits/shona.csv"), model=MAXENT, predictions=False)
    assert (answer["n_parameters"], answer["n_parameters_nominal"]) == (44, 55)


@pytest.mark.parametrize("seed", range(20))
def test_rounding_error_in_a_singular_matrix_is_not_taken_for_information(seed):
    root = np.random.default_rng(seed).normal(0, 1e3, (3, 4))
    assert inverse(root.T @ root, np.ones(4, dtype=bool), 1e-12).trace() == pytest.approx(1e12)
