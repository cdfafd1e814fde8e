import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import brentq
from scipy.special import logit
from scipy.stats import binom, chi2, norm

from tests.statistics.support import FREE, binary_data, each, regression
from tests.support import by_name, call, refusal, warning_codes

MAXENT = {"framework": "maxent"}


def limits(rows):
    return np.column_stack((each(rows, "lower"), each(rows, "upper")))


def binomial_profile(wins, trials, level=0.95):
    def excess(p):
        return 2 * (binom.logpmf(wins, trials, wins / trials) - binom.logpmf(wins, trials, p)) - chi2.ppf(
            level, 1
        )

    return np.array([brentq(excess, 1e-9, wins / trials), brentq(excess, wins / trials, 1 - 1e-9)])


def test_a_profile_follows_a_skewed_likelihood():
    plan = {"method": "profile", "level": 0.9}
    answer = call("fit", data=binary_data([[1]], [19], 20), model=MAXENT | FREE, intervals=plan)
    assert limits(answer["parameters"])[0] == pytest.approx(logit(binomial_profile(19, 20, 0.9)), abs=2e-3)


def test_a_profile_refits_the_other_weights():
    x, wins, data = regression(trials=4)
    answer = call("fit", data=data, model=MAXENT | FREE, intervals={"method": "profile"})
    y, family = np.column_stack((wins, 4 - wins)), sm.families.Binomial()
    for limit in limits(answer["parameters"])[0]:
        held = sm.GLM(y, x[:, 1:], family, offset=limit * x[:, 0]).fit()
        assert held.deviance - sm.GLM(y, x, family).fit().deviance == pytest.approx(
            chi2.ppf(0.95, 1), abs=0.01
        )


def test_a_difference_in_ranking_values_is_profiled():
    data, model = binary_data([[1, -1]], [17], 20), {"framework": "stochastic_ot"}
    answer = call("fit", data=data, model=model, intervals={"method": "profile"})
    assert limits(answer["differences"])[0] == pytest.approx(
        8**0.5 * norm.ppf(binomial_profile(17, 20)), abs=5e-3
    )


@pytest.mark.parametrize("method", ["wald", "profile", "bootstrap"])
def test_an_interval_stops_at_the_bound(method):
    plan = {"method": method, "resamples": 40}
    answer = call("fit", data=binary_data([[1]], [11], 20), model=MAXENT, intervals=plan)
    assert limits(answer["parameters"])[0, 0] == pytest.approx(0, abs=1e-12)


def test_a_token_bootstrap_gives_the_binomial_quantiles():
    plan = {"method": "bootstrap", "resamples": 400}
    answer = call("fit", data=binary_data([[1]], [140.5], 200), model=MAXENT, intervals=plan)
    quantiles = binom.ppf([0.025, 0.975], 200, 0.7025) / 200
    assert limits(answer["predictions"][0]["candidates"])[0] == pytest.approx(quantiles, abs=0.012)
    assert limits(answer["parameters"])[0] == pytest.approx(logit(quantiles), abs=0.06)


def test_resampling_participants_allows_for_their_differences():
    wins = np.tile([49, 25], 10)
    data = binary_data(np.ones((20, 1)), wins, 50)
    for person, tableau in enumerate(data["tableaux"]):
        tableau["factors"] = {"participant": person}
    plan = {"method": "bootstrap", "resamples": 200, "by": "participant"}
    answer = call("fit", data=data, model=MAXENT, intervals=plan)
    width = np.diff(limits(answer["predictions"][0]["candidates"])[0])
    assert width == pytest.approx(2 * 1.96 * (wins / 50).std() / 20**0.5, rel=0.2)
    assert answer["parameters"] == call("fit", data=data, model=MAXENT, intervals=plan)["parameters"]


def test_the_bootstrap_gives_no_interval_on_what_never_varied():
    data = binary_data([[1, 0], [0, 1]], [10, 30], [10, 40])
    answer = call("fit", data=data, model=MAXENT, intervals={"method": "bootstrap", "resamples": 20})
    assert np.isnan(limits(answer["parameters"])).tolist() == [[True, True], [False, False]]
    assert "lower" not in answer["predictions"][0]["candidates"][0]


def test_the_bootstrap_puts_limits_on_the_predictions_of_strata():
    plan = {"method": "bootstrap", "resamples": 40}
    data, model = binary_data([[1, -1]], [19], 20), {"framework": "stratified_ot"}
    answer = call("fit", data=data, model=model, intervals=plan)
    assert limits(answer["predictions"][0]["candidates"])[0] == pytest.approx([0.5, 1])


def test_few_cases_to_resample_are_warned_of_and_one_is_refused():
    plan = {"method": "bootstrap", "resamples": 20, "by": "tableaux"}
    assert "few_cases" in warning_codes(call("fit", data=regression(n=8)[2], model=MAXENT, intervals=plan))
    assert refusal("fit", data=regression(n=1)[2], model=MAXENT, intervals=plan)["pointer"] == "/intervals/by"


@pytest.mark.parametrize("plan", [{"by": "tableaux"}, {"method": "bootstrap", "by": "speaker"}])
def test_a_grouping_that_cannot_be_honoured_is_refused(plan):
    assert refusal("fit", data=regression()[2], model=MAXENT, intervals=plan)["pointer"] == "/intervals/by"


@pytest.mark.parametrize(("framework", "runs"), [("maxent", 200), ("stochastic_ot", 80)])
def test_95_percent_intervals_cover_about_95_percent(framework, runs):
    values, items = np.array([1.0, 0.6, 1.5, 2.0]), regression(weights=(1, 1, 1, 1), n=20)[2]
    member = "weights" if framework == "maxent" else "ranking_values"
    grammar = {"framework": framework, member: by_name(values)}
    truth = values if framework == "maxent" else values - values.mean() + 100
    model, covered = {"framework": framework, "learner": {"restarts": 0}}, []
    for seed in range(runs):
        data = call("simulate", data=items, grammar=grammar, trials=40, seed=seed)["data"]
        lower, upper = limits(
            call("fit", data=data, model=model, intervals={}, predictions=False)["parameters"]
        ).T
        covered.append((lower < truth) & (truth < upper))
    assert np.mean(covered) == pytest.approx(0.95, abs=0.03)
