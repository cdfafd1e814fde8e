import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit
from scipy.stats import bernoulli

from harmonium.api.data import DataField
from harmonium.inference.resampling import Cases, Folds
from tests.statistics.support import FREE, binary_data, each, entry, regression
from tests.support import call, make_data, refusal, warning_codes

MAXENT = {"framework": "maxent"}


def cross_validated(data, *models, **request):
    return each(call("compare", data=data, models=list(models), **request)["models"], "cv_log_likelihood")


def test_leaving_out_each_tableau_agrees_with_logistic_regression():
    x, wins, data = regression(n=10)
    total = 0
    for out in np.eye(10, dtype=bool):
        glm = sm.GLM(np.column_stack((wins, 30 - wins))[~out], x[~out], sm.families.Binomial()).fit()
        p = expit(x[out] @ glm.params)
        total += wins[out] @ np.log(p) + (30 - wins[out]) @ np.log1p(-p)
    assert cross_validated(data, entry("a", **FREE), folds=10, fold_by="tableaux") == pytest.approx(
        [total], abs=1e-3
    )


def test_leaving_out_each_token_has_its_closed_form():
    expected = 7 * np.log(6 / 9) + 3 * np.log(2 / 9)
    assert cross_validated(binary_data([[1]], [7], 10), entry("a", **FREE), folds=10) == pytest.approx(
        [expected], abs=1e-4
    )


def test_a_level_of_a_factor_is_held_out_whole():
    data = binary_data(np.ones((4, 1)), [9, 7, 5, 7], 10)
    for tableau, person in zip(data["tableaux"], "aabb", strict=True):
        tableau["factors"] = {"participant": person}
    expected = bernoulli.logpmf([1, 0, 1, 0], [0.6, 0.6, 0.8, 0.8]) @ [16, 4, 12, 8]
    assert cross_validated(data, entry("a"), folds=2, fold_by="participant") == pytest.approx(
        [expected], abs=1e-3
    )


def test_every_model_gets_the_same_folds_and_the_seed_chooses_them():
    data, models = regression()[2], (entry("a"), entry("b", constraints=["C0"]), entry("c"))
    first, second = (cross_validated(data, *models, folds=3, seed=seed) for seed in (1, 2))
    assert first[0] == first[2] != second[0]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("by", ["tokens", "tableaux"])
@pytest.mark.parametrize("weighting", ["tokens", "tableaux"])
def test_folds_share_out_every_observation_once(seed, by, weighting):
    rng = np.random.default_rng(seed)
    frequencies = rng.exponential(3, (9, 3)).round(seed % 3)
    data = DataField().deserialize(
        make_data(*[np.eye(3)] * 9, frequencies=frequencies) | {"weighting": weighting}
    )
    folds = Folds.of(Cases.of(data, by), 4, seed)
    kept, held = np.array([folds.split(fold) for fold in range(4)]).swapaxes(0, 1)
    assert held.sum(axis=0) == pytest.approx(data.counts)
    assert kept + held == pytest.approx(np.tile(data.counts, (4, 1)))
    assert (held.sum(axis=1) > 0).all()


def test_a_token_that_is_split_between_candidates_stays_whole():
    cases = Cases.of(DataField().deserialize(binary_data([[1]], [2.5], 4)), "tokens")
    folds = Folds.of(cases, 4, 0)
    assert sorted(folds.split(fold)[1].tolist() for fold in range(4)) == [[0, 1], [0.5, 0.5], [1, 0], [1, 0]]


def test_tuning_finds_the_sigma_that_compare_does():
    data, sigmas = regression(weights=[0.3] * 12, n=30, trials=2)[2], [0.01, 0.3, 100]
    answer = call("tune", data=data, model=MAXENT, sigma=sigmas)
    models = [entry(str(sigma), prior={"sigma": sigma}) for sigma in sigmas]
    assert each(answer["grid"], "cv_log_likelihood") == pytest.approx(cross_validated(data, *models, folds=5))
    assert (answer["best"]["sigma"], answer["warnings"]) == (0.3, [])
    assert answer["grammar"] == call("fit", data=data, model=answer["model"])["grammar"]


def test_a_temperature_rescales_the_fitted_weights():
    model = MAXENT | {"bounds": {"lower": 2, "upper": 2}}
    answer = call("tune", data=binary_data([[1]], [73], 100), model=model, temperature=[1, 2])
    assert answer["best"]["cv_log_likelihood"] == pytest.approx(bernoulli.logpmf([1, 0], expit(1)) @ [73, 27])
    assert (answer["grammar"]["temperature"], warning_codes(answer)) == (2, {"grid_edge"})


@pytest.mark.parametrize(
    ("framework", "grid"), [("stochastic_ot", "temperature"), ("stratified_ot", "sigma")]
)
def test_a_setting_that_a_model_lacks_cannot_be_tuned(framework, grid):
    assert (
        refusal("tune", data=regression()[2], model={"framework": framework}, **{grid: [1]})["pointer"]
        == f"/{grid}"
    )
