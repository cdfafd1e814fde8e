from itertools import product

import numpy as np
import pytest
from scipy.optimize import minimize

from examples.zuraw_hayes import TAGALOG_TREE
from harmonium.api.examples import tagalog
from tests.support import call, column, refusal

MODEL = {"framework": "decision_tree", "target": "yes"}
PUBLISHED = {"prefix": TAGALOG_TREE["prefix"], "consonant": TAGALOG_TREE["consonant"]}


def crossed(yes, no):
    """A tableau for each cell of two arrays of counts, with the factors f0, f1, ..."""
    tableaux = [
        {
            "input": str(cell),
            "factors": {f"f{f}": f"l{level}" for f, level in enumerate(cell)},
            "candidates": [
                {"output": name, "outcome": name, "violations": [], "frequency": float(counts[cell])}
                for name, counts in (("yes", np.asarray(yes)), ("no", np.asarray(no)))
            ],
        }
        for cell in product(*map(range, np.shape(yes)))
    ]
    return {"constraints": [], "tableaux": tableaux}


def table(answer):
    return [list(levels.values()) for levels in answer["grammar"]["probabilities"].values()]


def test_the_probability_is_the_product():
    grammar = MODEL | {"target": "substituted", "probabilities": PUBLISHED}
    rates = column(call("predict", data=tagalog(), grammar=grammar))
    assert rates[::2] == pytest.approx([1, 0.27, 0.65, 0.98, 0.74, 0.21, 0.01])
    assert rates[1::2] == pytest.approx(1 - rates[::2])


def test_the_published_tree_is_recovered_from_its_own_rates():
    published = [list(levels.values()) for levels in PUBLISHED.values()]
    rates = np.outer(*published)
    answer = call("fit", data=crossed(50 * rates, 50 * (1 - rates)), model=MODEL, lapse=0)
    assert np.array(table(answer)) == pytest.approx(np.array(published), abs=1e-4)
    assert (answer["n_parameters"], answer["n_parameters_nominal"]) == (11, 12)


@pytest.mark.parametrize("seed", range(12))
def test_no_general_optimiser_does_better_on_sigmoids_with_floors_and_ceilings(seed):
    rng, lapse = np.random.default_rng(seed), (0, 2e-5)[seed % 2]
    shape = [(5, 4), (3, 3, 2), (6, 6)][seed % 3]
    yes = rng.binomial(20, 1 / (1 + np.exp(sum(np.ix_(*(rng.normal(0, 3, n) for n in shape))))))

    def loss(logs):
        q = (1 - lapse) * np.exp(sum(np.ix_(*np.split(logs, np.cumsum(shape)[:-1])))) + lapse / 2
        return -(yes * np.log(q) + (20 - yes) * np.log1p(-q)).sum()

    rival = minimize(loss, np.full(sum(shape), -0.5), bounds=[(-25, -1e-9)] * sum(shape))
    answer = call("fit", data=crossed(yes, 20 - yes), model=MODEL, lapse=lapse)
    assert answer["converged"]
    assert answer["log_likelihood"] >= -rival.fun - 1e-4


def test_fixing_one_level_identifies_the_rest_with_binomial_errors():
    data = crossed([[30, 80]], [[70, 20]])
    free = call("fit", data=data, model=MODEL)
    assert [p["standard_error"] for p in free["parameters"]] == [None] * 3
    fixed = call("fit", data=data, model=MODEL | {"bounds": {"lower": {"f0: l0": 1}}}, lapse=0)["parameters"]
    assert [p["status"] for p in fixed] == ["fixed", "estimated", "estimated"]
    assert [p["estimate"] for p in fixed] == pytest.approx([1, 0.3, 0.8], abs=1e-6)
    assert [p["standard_error"] for p in fixed[1:]] == pytest.approx([0.0021**0.5, 0.04], rel=1e-3)


def test_a_subset_of_the_factors_pools_over_the_others():
    answer = call("fit", data=crossed([[1, 5], [3, 4]], [[4, 0], [2, 1]]), model=MODEL | {"factors": ["f1"]})
    assert table(answer) == [pytest.approx([0.4, 0.9], abs=1e-4)]


def test_an_unobserved_level_gets_the_mean_of_its_factor():
    answer = call("fit", data=crossed([[2, 6, 0]], [[8, 4, 0]]), model=MODEL)
    assert table(answer)[1] == pytest.approx([0.2, 0.6, 0.4], abs=1e-4)


@pytest.mark.parametrize(
    ("change", "pointer", "named"),
    [
        ({"target": "Yes"}, "/model/target", "'Yes'"),
        ({"factors": ["f2"]}, "/model/factors", "'f2'"),
        ({"bounds": {"lower": 2}}, "/model/bounds", "from 0 to 1"),
        ({"constraints": ["C0"]}, "/model/constraints", "no field"),
    ],
)
def test_a_model_that_does_not_suit_the_data_is_refused(change, pointer, named):
    error = refusal("fit", data=crossed([[1]], [[1]]), model=MODEL | change)
    assert error["pointer"] == pointer
    assert named in error["detail"]


def test_an_unknown_level_or_a_third_candidate_is_refused():
    data, grammar = crossed([[1, 1]], [[1, 1]]), MODEL | {"probabilities": {"f1": {"l0": 0.5}}}
    assert "'l1'" in refusal("predict", data=data, grammar=grammar)["detail"]
    data["tableaux"][0]["candidates"].append({"output": "third", "violations": []})
    assert "3 candidates" in refusal("predict", data=data, grammar=grammar)["detail"]
