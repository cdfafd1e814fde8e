import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import chi2

from harmonium.api.examples import tagalog
from tests.statistics.support import FREE, binary_data, each, entry, regression
from tests.support import by_name, call, column, make_data, real_data, refusal, warning_codes

SMALL = ["C0", "C2"]


def only_test(data, *models, **request):
    (test,) = call("compare", data=data, models=list(models), **request)["tests"]
    return test


def test_criteria_and_the_likelihood_ratio_agree_with_logistic_regression():
    x, wins, data = regression(weights=(1, 0.1, 1))
    y, rows = (np.arange(30) < wins[:, None]).ravel(), x.repeat(30, axis=0)
    fits = [sm.Logit(y, columns).fit(disp=0) for columns in (rows, rows[:, [0, 2]])]
    answer = call(
        "compare", data=data, models=[entry("large", **FREE), entry("small", constraints=SMALL, **FREE)]
    )
    aics = np.array([fit.aic for fit in fits])
    assert each(answer["models"], "aic") == pytest.approx(aics)
    assert each(answer["models"], "bic") == pytest.approx([fit.bic for fit in fits])
    assert each(answer["models"], "aicc") == pytest.approx(aics + np.array([24 / 1196, 12 / 1197]))
    assert answer["models"][0]["akaike_weight"] == pytest.approx(1 / (1 + np.exp((aics[0] - aics[1]) / 2)))
    (test,) = answer["tests"]
    assert (test["first"], test["test"], test["degrees_of_freedom"]) == ("small", "likelihood_ratio", 1)
    assert test["p_value"] == pytest.approx(chi2.sf(2 * (fits[0].llf - fits[1].llf), 1), rel=1e-4)


@pytest.mark.parametrize(
    ("framework", "restriction", "share"),
    [
        ("maxent", {"constraints": SMALL}, 0.5),
        ("maxent", {"bounds": {"lower": {"C1": 0.5}, "upper": {"C1": 0.5}}}, 1),
        ("stochastic_ot", {"constraints": SMALL}, 0.5),
        ("noisy_hg", {"bounds": {"upper": {"C1": 0}}}, 0.5),
    ],
)
def test_a_parameter_at_the_edge_of_its_range_halves_p(framework, restriction, share):
    test = only_test(regression()[2], entry("large", framework), entry("small", framework, **restriction))
    assert test["test"] == "likelihood_ratio"
    assert test["p_value"] == pytest.approx(share * chi2.sf(test["statistic"], 1), rel=1e-6, abs=0)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            entry("a", "noisy_hg"),
            entry("b", "noisy_hg", constraints=SMALL),
        ),  # weightless, it still adds noise
        (entry("a", "noisy_hg"), entry("b", constraints=SMALL)),
        (entry("a", constraints=["C0", "C1"]), entry("b", constraints=SMALL)),
        (entry("a", bounds={"lower": 0.2}), entry("b", constraints=SMALL, bounds={"lower": 0.2})),
        (entry("a", "stochastic_ot", noise={"sd": 1}), entry("b", "stochastic_ot", constraints=SMALL)),
        (entry("a", "stratified_ot"), entry("b", "stratified_ot", constraints=SMALL)),
    ],
)
def test_models_that_do_not_nest_get_no_likelihood_ratio_test(first, second):
    assert only_test(regression()[2], first, second)["test"] == "vuong"


def test_a_ranked_constraint_that_breaks_ties_is_not_nested_away():
    data = binary_data([[1, 0, -1], [0, 1, 0], [1, 1, -1]], [20, 30, 25], 30)
    models = entry("a", "stochastic_ot"), entry("b", "stochastic_ot", constraints=SMALL)
    assert only_test(data, *models)["test"] == "vuong"


def test_a_tight_prior_or_a_redundant_constraint_leaves_no_p_value():
    x, wins, data = regression()
    tight = {"prior": {"sigma": 0.1}}
    assert only_test(data, entry("a", **tight), entry("b", constraints=SMALL, **tight))["p_value"] is None
    twinned = binary_data(np.c_[x, x[:, 0]], wins, 30)
    test = only_test(twinned, entry("a"), entry("b", constraints=["C0", "C1", "C2"]))
    assert (test["degrees_of_freedom"], test["p_value"]) == (0, None)


def test_the_boundary_test_rejects_a_true_model_at_its_level():
    models = entry("a"), entry("b", constraints=SMALL)
    p = np.array([only_test(regression(seed, (1, 0, 1), 15)[2], *models)["p_value"] for seed in range(150)])
    assert (p < 0.2).mean() == pytest.approx(0.2, abs=0.06)


def test_vuong_is_the_z_test_on_each_token():
    _, wins, data = regression()
    answer = call("compare", data=data, models=[entry("a"), entry("b", "stochastic_ot")], lapse=0.01)
    p = [
        0.99 * column(call("predict", data=data, grammar=row["grammar"])) + 0.005 for row in answer["models"]
    ]
    ratios = np.log(p[0] / p[1]).repeat(np.column_stack((wins, 30 - wins)).ravel())
    (test,) = answer["tests"]
    assert test["statistic"] == pytest.approx((ratios.sum() - 1) / (ratios.std() * len(ratios) ** 0.5))
    assert test["better"] == "a"


def test_models_with_the_same_predictions_are_not_told_apart():
    data = binary_data([[1, -1], [2, -1]], [60, 90], 100)
    fitted = call("fit", data=data, model={"framework": "maxent"})["grammar"]
    rival = {"name": "b", "grammar": fitted | {"temperature": 1.001}, "n_parameters": 5}
    test = only_test(data, entry("a"), rival)
    assert test["statistic"] is None
    assert test["p_value"] > 0.5


def test_a_gap_within_simulation_noise_is_said_to_be_so():
    data = make_data(*[1 - np.eye(4) + np.eye(4)[::-1]], frequencies=[[9] * 4])
    grammar = {"framework": "noisy_hg", "weights": by_name([1, 1, 1, 1])}
    models = [
        {"name": name, "grammar": grammar | {"weights": by_name([w, 1, 1, 1])}}
        for name, w in (("a", 1), ("b", 1.00001), ("c", 9))
    ]
    (warning,) = [w for w in call("compare", data=data, models=models)["warnings"] if "noise" in w["code"]]
    assert "'a' against 'b'" in warning["message"]
    assert "'c'" not in warning["message"]


def test_a_supplied_grammar_has_criteria_only_with_a_count():
    grammar = {"framework": "maxent", "weights": {"C0": 1.0}}
    models = [{"name": "a", "grammar": grammar}, {"name": "b", "grammar": grammar, "n_parameters": 2}]
    bare, counted = call("compare", data=binary_data([[1]], [2], 3), models=models)["models"]
    assert (bare["aic"], bare["akaike_weight"], counted["aicc"]) == (None, None, None)
    assert counted["aic"] == pytest.approx(4 - 2 * (2 - 3 * np.log(1 + np.e)))


def test_a_model_that_fails_or_has_no_likelihood_loses_nothing_else():
    data = binary_data([[1, 0], [1, -1]], [9, 6], 10)
    models = [
        entry("a", "classical_ot"),
        entry("b"),
        entry("c", "stochastic_ot"),
        entry("d", "decision_tree", target="x"),
    ]
    answer = call("compare", data=data, models=models, folds=2, lapse=0)
    failed, good, impossible, tree = answer["models"]
    assert failed["error"]
    assert tree["error"]
    assert (impossible["error"], impossible["log_likelihood"], impossible["aic"]) == (None, None, None)
    assert good == call("compare", data=data, models=[entry("b")], folds=2, lapse=0)["models"][0]
    assert {"model_failed", "zero_probability"} <= warning_codes(answer)


def test_test_data_are_matched_by_name_and_never_fitted():
    data, (x, wins, other) = regression()[2], regression(seed=1)
    shuffled = binary_data(x[:, ::-1], wins, 30) | {"constraints": ["C2", "C1", "C0"]}
    (row,) = call("compare", data=data, models=[entry("a")], test_data=shuffled)["models"]
    assert row["grammar"] == call("fit", data=data, model={"framework": "maxent"})["grammar"]
    assert row["test_log_likelihood"] == pytest.approx(
        call("predict", data=other, grammar=row["grammar"])["log_likelihood"]
    )
    fewer = binary_data(x[:, :2], wins, 30)
    assert "absent_constraints" in warning_codes(
        call("compare", data=data, models=[entry("a")], test_data=fewer)
    )


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        ({"models": [entry("a", constraints=["C9"])]}, "/models/0/model/constraints"),
        ({"models": [entry("a"), entry("b", prior={"mu": {"C9": 1}})]}, "/models/1/model/prior/mu"),
        (
            {"models": [{"name": "a", "grammar": {"framework": "maxent", "weights": {"C0": 1}}}]},
            "/models/0/grammar",
        ),
        ({"models": [{"name": "a"}]}, "/models/0"),
        ({"models": [entry("a"), entry("a")]}, "/models"),
        ({"test_data": tagalog()}, "/test_data"),
        ({"baseline_by": ["speaker"]}, "/baseline_by"),
        ({"fold_by": "tableaux"}, "/fold_by"),
        ({"folds": 2, "fold_by": "speaker"}, "/fold_by"),
        ({"folds": 41, "fold_by": "tableaux"}, "/data"),
    ],
)
def test_a_mistake_in_the_request_is_refused_at_its_place(change, pointer):
    assert (
        refusal("compare", **{"data": regression()[2], "models": [entry("a")], **change})["pointer"]
        == pointer
    )


def test_the_baseline_groups_by_violations_and_by_the_factors_in_use():
    data = binary_data([[1], [1], [2]], [1, 3, 0], [4, 4, 0])
    for tableau, level in zip(data["tableaux"], "xyz", strict=True):
        tableau["factors"] = {"word": level}
        tableau["candidates"][0]["outcome"] = "yes"

    def baseline(*models, **request):
        found = call("compare", data=data, models=list(models), **request)["baseline"]
        return found["log_likelihood"], found["n_parameters"]

    apart = pytest.approx((2 * np.log(0.25 * 0.75**3), 2))
    assert baseline(entry("a")) == pytest.approx((8 * np.log(0.5), 1))
    assert baseline(entry("a"), baseline_by=["word"]) == apart
    assert baseline(entry("a"), entry("b", "decision_tree", target="yes")) == apart


def test_a_decision_tree_counts_only_its_products():
    (row,) = call("compare", data=tagalog(), models=[entry("t", "decision_tree", target="substituted")])[
        "models"
    ]
    assert (row["n_parameters"], row["n_parameters_nominal"]) == (7, 9)


def test_the_wug_test_has_its_published_nested_fit_and_baseline():
    data = real_data("hungarian/wug.txt")
    fewer = [name for name in data["constraints"] if not name.startswith("USE_FRONT")]
    answer = call("compare", data=data, models=[entry("all"), entry("fewer", constraints=fewer)])
    assert each([*answer["models"], answer["baseline"]], "log_likelihood") == pytest.approx(
        [-695.73, -718.91, -648.50], abs=0.01
    )
    assert (answer["tests"][0]["degrees_of_freedom"], answer["tests"][0]["better"]) == (4, "all")
