import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import chi2

from tests.statistics.support import FREE, binary_data, each, regression
from tests.support import call, refusal

MAXENT = {"framework": "maxent"}
WEIGHTS = (1, 0, 0.7, 0, 1.2)


def test_dropping_each_constraint_agrees_with_logistic_regression():
    x, wins, data = regression(weights=WEIGHTS)
    y, family = np.column_stack((wins, 30 - wins)), sm.families.Binomial()
    full = sm.GLM(y, x, family).fit().deviance
    gains = np.array([sm.GLM(y, np.delete(x, k, axis=1), family).fit().deviance - full for k in range(5)])
    dropped = call("drop", data=data, model=MAXENT | FREE)["dropped"]
    assert each(dropped, "delta_aic") == pytest.approx(gains - 2, abs=1e-4)
    assert each([row["test"] for row in dropped], "p_value") == pytest.approx(chi2.sf(gains, 1), rel=1e-3)


@pytest.mark.parametrize("direction", ["backward", "forward", "both"])
def test_selection_finds_the_constraints_that_made_the_data(direction):
    data = regression(weights=WEIGHTS)[2]
    answer = call("select", data=data, model=MAXENT, direction=direction, criterion="bic")
    assert answer["constraints"] == ["C0", "C2", "C4"]
    assert (np.diff(each(answer["steps"], "bic")) < 0).all()
    assert answer["grammar"] == call("fit", data=data, model=answer["model"])["grammar"]


@pytest.mark.parametrize("direction", ["backward", "forward"])
def test_a_kept_constraint_stays(direction):
    request = {"direction": direction, "criterion": "bic", "keep": ["C1"]}
    answer = call("select", data=regression(weights=WEIGHTS)[2], model=MAXENT, **request)
    assert answer["constraints"] == ["C0", "C1", "C2", "C4"]


def test_one_of_two_twins_is_dropped():
    x, wins, _ = regression()
    answer = call("select", data=binary_data(np.c_[x, x[:, 0]], wins, 30), model=MAXENT)
    assert answer["constraints"] in (["C0", "C1", "C2"], ["C1", "C2", "C3"])


@pytest.mark.parametrize("operation", ["drop", "select"])
@pytest.mark.parametrize("model", [MAXENT | {"constraints": ["C0"]}, {"framework": "classical_ot"}])
def test_a_model_with_nothing_to_choose_or_no_fit_is_refused(operation, model):
    assert refusal(operation, data=regression()[2], model=model)["pointer"] == "/model"
