import json
import pickle

import pytest

from harmonium.api.operation import Call
from harmonium.api.operations import OPERATIONS
from harmonium.running import Runner
from tests.statistics.support import entry, regression
from tests.support import call, refusal

MAXENT = {"framework": "maxent"}
VARYING = MAXENT | {"varying": [{"constraint": "C0", "factor": "word", "sd": 0.5}]}
LONG_REQUESTS = [
    ("fit", {"model": MAXENT}, {"intervals": {"method": "bootstrap", "resamples": 20}}),
    ("fit", {"model": {"framework": "stochastic_ot"}}, {"intervals": {"method": "profile"}}),
    ("compare", {"models": [entry("a"), entry("b", "noisy_hg", learner={"restarts": 0})]}, {"folds": 4}),
    ("tune", {"model": MAXENT, "folds": 2, "sigma": [1]}, {"sigma": [1, 2, 3, 4, 5]}),
]


class Scattered(Runner):
    """Does each piece on copies of its own, last first, as other processes might."""

    def map(self, function, items, stage):
        pieces = [pickle.loads(pickle.dumps((function, item))) for item in items]
        return [pickle.loads(pickle.dumps(work(item))) for work, item in pieces[::-1]][::-1]


def loaded(name, request):
    return OPERATIONS[name].load(Call(json.dumps({"data": regression(n=10)[2], **request}).encode()))


@pytest.mark.parametrize(("name", "request_", "more"), LONG_REQUESTS)
def test_an_answer_does_not_depend_on_how_its_work_is_shared_out(name, request_, more):
    respond, request = OPERATIONS[name].respond, loaded(name, request_ | more)
    assert respond(request, Scattered()) == respond(request)


@pytest.mark.parametrize(("name", "request_", "more"), LONG_REQUESTS)
def test_the_estimate_of_work_counts_every_refit(name, request_, more):
    estimate = OPERATIONS[name].estimate
    assert estimate(loaded(name, request_ | more)) > 2 * estimate(loaded(name, request_))


def test_varying_weights_get_only_what_has_a_meaning_for_them():
    data = regression(n=12)[2]
    for position, tableau in enumerate(data["tableaux"]):
        tableau["factors"] = {"word": position % 4}
    answer = call(
        "compare", data=data, models=[entry("plain"), {"name": "varying", "model": VARYING}], folds=2
    )
    varying = answer["models"][1]
    assert (answer["tests"], varying["bic"], varying["cv_log_likelihood"] < 0) == ([], None, True)
    first = call("fit", data=data, model=VARYING, intervals={})["parameters"][0]
    assert first["upper"] == pytest.approx(first["estimate"] + 1.96 * first["standard_error"], rel=1e-4)
    assert (
        refusal("fit", data=data, model=VARYING, intervals={"method": "bootstrap"})["pointer"] == "/intervals"
    )
    assert call("tune", data=data, model=VARYING, sigma=[0.01, 10], folds=2)["best"]["sigma"] == 10
