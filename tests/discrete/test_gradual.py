import numpy as np
import pytest
from parselmouth import praat

from tests.discrete.enumeration import hide, random_case
from tests.praat import praat_grammar, praat_pairs
from tests.support import by_name, call, column, make_data, random_tableaux, real_data, refusal, warning_codes

VARIABLE = make_data([[1, 0], [0, 1]], frequencies=[[30, 70]])
EVALUATIONS = [
    {"framework": "maxent", "temperature": 2},
    {"framework": "stochastic_ot", "noise": {"sd": 1.5}},
    {"framework": "noisy_hg"},
    {"framework": "noisy_hg", "ties": "redraw"},
    {"framework": "noisy_hg", "noisy_weights": "unbounded", "noise": {"distribution": "half_normal"}},
    {"framework": "noisy_hg", "noisy_weights": "exponential", "noise": {"sd": 1}},
    {"framework": "noisy_hg", "noisy_weights": "clipped_at_1", "noise": {"scope": "cell"}},
    {"framework": "noisy_hg", "noise": {"scope": "cell"}, "ties": "redraw"},
    {"framework": "noisy_hg", "noise": {"stage": "post"}},
    {"framework": "noisy_hg", "noise": {"stage": "post", "zero_cells": True}},
    {"framework": "noisy_hg", "noise": {"stage": "post", "scope": "cell", "zero_cells": True}},
    {"framework": "noisy_hg", "noise": {"scope": "candidate"}},
]


def learn(data, settings, seed=1, **learner):
    settings = {"framework": settings} if isinstance(settings, str) else settings
    return call("fit", data=data, model=settings | {"learner": {"method": "gla", **learner}}, seed=seed)


def values(answer):
    return np.array([spread["mean"] for spread in answer["runs"]["values"].values()])


@pytest.mark.parametrize(
    ("framework", "rule", "change"),
    [
        ("stochastic_ot", "symmetric", [-1, 1, 1, -1, 0]),
        ("stochastic_ot", "magri", [-1, 2 / 3, 2 / 3, -1, 0]),
        ("stochastic_ot", "magri_2012", [-1, 1 / 3, 1 / 3, 0, 0]),
        ("maxent", "perceptron", [-2, 1, 3, -1, 0]),
        ("noisy_hg", "symmetric", [-1, 1, 1, -1, 0]),
    ],
)
def test_one_error_changes_the_values_as_the_rule_says(framework, rule, change):
    data = make_data([[2, 0, 0, 1, 1], [0, 1, 3, 0, 1]], frequencies=[[1, 0]])
    start = np.array([900, 200, 150, 100, 50])
    answer = learn(data, framework, rule=rule, trials=1, plasticity=[0.5, 0.5], initial=by_name(start))
    assert values(answer) - start == pytest.approx(0.5 * np.array(change))


@pytest.mark.parametrize("settings", EVALUATIONS)
def test_the_learner_errs_as_often_as_its_framework_predicts(settings):
    # With a tiny plasticity the grammar stands still, and the values' drift is the mean update.
    rows = np.array([[1, 0, 2, 1], [0, 1, 1, 1], [0, 1, 1, 1], [2, 1, 0, 1], [1, 1, 2, 1], [0, 0, 3, 1]])
    data, start = make_data(rows, frequencies=[[1, 0, 0, 0, 0, 0]]), np.array([1.1, 0.7, 0.45, 0.3])
    member = "ranking_values" if settings["framework"] == "stochastic_ot" else "weights"
    p = column(call("predict", data=data, grammar=settings | {member: by_name(start)}))
    learner = {"rule": "symmetric", "trials": 200_000, "plasticity": [1e-9, 1e-9], "initial": by_name(start)}
    drift = (values(learn(data, settings, **learner)) - start) / 2e-4
    assert drift == pytest.approx(p @ np.sign(rows - rows[0]), abs=0.008)


@pytest.mark.parametrize(
    ("framework", "rule", "strategy", "update", "start"),
    [
        ("stochastic_ot", "symmetric", "OptimalityTheory", "Symmetric all", 100),
        ("stochastic_ot", "magri_2012", "OptimalityTheory", "Weighted all up, high down (2012)", 100),
        ("noisy_hg", "perceptron", "LinearOT", "Symmetric all", 10),
        ("maxent", "perceptron", "MaximumEntropy", "Symmetric all", 10),
    ],
)
def test_the_learner_ends_where_praats_does(framework, rule, strategy, update, start):
    rng = np.random.default_rng(5)
    tableaux = [rng.permuted(np.tile([[0], [1], [2]], 4), axis=0) for _ in range(6)]
    weights = {"framework": "stochastic_ot", "ranking_values": by_name([3, 2, 1, -1])}
    counts = 100 * column(call("predict", data=make_data(*tableaux), grammar=weights)).reshape(6, 3).round(2)
    grammar = praat_grammar(tableaux, [start] * 4, strategy)
    praat.run("random_initializeWithSeedUnsafelyButPredictably (1)")
    noise = 0 if framework == "maxent" else 2
    praat.call([grammar, praat_pairs(counts)], "Learn", noise, update, 0.001, 25_000, 0.5, 4, 0, True, 1)
    theirs = [praat.call(grammar, "Get ranking value", k + 1) for k in range(4)]
    learner = {"rule": rule, "trials": 100_000, "plasticity": [0.001, 0.000125], "initial": start, "runs": 20}
    answer = learn(make_data(*tableaux, frequencies=counts), framework, **learner)
    spread = np.array([value["sd"] for value in answer["runs"]["values"].values()])
    assert (np.abs(values(answer) - start) > 10 * spread).any()
    assert (np.abs(values(answer) - theirs) < 4 * spread).all()


@pytest.mark.parametrize("hidden", [False, True])
def test_the_perceptron_takes_maxent_to_the_maximum_of_the_likelihood(hidden):
    rng = np.random.default_rng(2)
    tableaux = random_tableaux(rng, 12, 4, 3)
    data = make_data(*tableaux, frequencies=20 * np.exp(-tableaux @ [2, 1, 0.3]) + rng.random((12, 4)))
    data = hide(data) if hidden else data
    best = call("fit", data=data, model={"framework": "maxent", "prior": None})
    answer = learn(data, "maxent", plasticity=[0.1, 0.0001])
    assert answer["grammar"]["weights"] == pytest.approx(best["grammar"]["weights"], abs=0.05)
    assert answer["converged"]
    assert [p["standard_error"] for p in answer["parameters"]] == [None] * 3


def test_a_hidden_form_is_learned_from_its_best_analysis():
    data = hide(make_data([[1, 0, 0], [0, 1, 0], [0, 0, 1]], frequencies=[[1, 0, 0]]))
    answer = learn(data, "stochastic_ot", trials=1, plasticity=[1, 1], initial=by_name([300, 200, 100]))
    assert values(answer).tolist() == [300, 199, 101]


def test_on_paters_data_the_symmetric_rule_fails_where_magris_and_maximum_likelihood_succeed():
    data = real_data("fits/pater_2008.txt")
    symmetric = learn(data, "stochastic_ot", trials=200_000)
    assert symmetric["log_likelihood"] < -1
    assert not symmetric["converged"]
    assert "not_converged" in warning_codes(symmetric)
    for rule in ("magri", "magri_2012"):
        answer = learn(data, "stochastic_ot", trials=200_000, rule=rule)
        assert answer["log_likelihood"] > -0.01
        assert answer["converged"]
    assert call("fit", data=data, model={"framework": "stochastic_ot"})["log_likelihood"] > -0.1


def test_the_best_of_many_runs_finds_strata_with_the_observed_rate():
    data = make_data([[1, 1, 0], [0, 0, 1]], frequencies=[[10, 20]])
    answer = learn(data, "stratified_ot", trials=100, runs=60)
    assert column(answer) == pytest.approx([1 / 3, 2 / 3])
    assert answer["settings"]["model"]["learner"]["plasticity"] == [20, 20]


def test_the_best_run_is_kept_and_its_curve_changes_nothing():
    plain = learn(VARIABLE, "stochastic_ot", trials=1001, runs=20)
    answer = learn(VARIABLE, "stochastic_ot", trials=1001, runs=20, curve=7)
    runs, curve = answer["runs"], answer["learning_curve"]
    assert (answer["grammar"], runs) == (plain["grammar"], plain["runs"])
    assert answer["log_likelihood"] == pytest.approx(max(runs["log_likelihoods"]))
    assert runs["best"] == np.argmax(runs["log_likelihoods"])
    assert runs["log_likelihood"]["sd"] == pytest.approx(np.std(runs["log_likelihoods"], ddof=1))
    assert curve["trials"] == list(range(0, 1002, 143))
    assert curve["log_likelihood"][0] == pytest.approx(100 * np.log(0.5))
    assert {name: course[-1] for name, course in curve["values"].items()} == answer["grammar"][
        "ranking_values"
    ]
    assert learn(VARIABLE, "stochastic_ot", trials=1001, runs=20, seed=2)["grammar"] != plain["grammar"]


@pytest.mark.parametrize("lapse", [0, 0.01])
@pytest.mark.parametrize("framework", ["stratified_ot", "stochastic_ot", "noisy_hg", "maxent"])
def test_runs_are_scored_as_the_answer_is(framework, lapse):
    data = random_case(4, 3, 4, 5, hidden=True)[1]
    model = {"framework": framework, "learner": {"method": "gla", "trials": 300, "runs": 3}}
    answer = call("fit", data=data, model=model, lapse=lapse)
    slack = 1e-3 if answer["method"] == "exact" else 1
    assert answer["runs"]["log_likelihood"]["max"] == pytest.approx(answer["log_likelihood"], abs=slack)


def test_plasticity_falls_geometrically_in_equal_stages():
    hopeless = make_data([[1], [0]], frequencies=[[1, 0]])
    answer = learn(hopeless, "stochastic_ot", trials=8, plasticity=[8, 1], curve=4)
    assert answer["learning_curve"]["values"]["C0"] == pytest.approx([100, 84, 76, 72, 70])


def test_bounds_hold_throughout():
    settings = {"framework": "maxent", "bounds": {"lower": {"C1": 2}, "upper": {"C1": 2}}}
    answer = learn(VARIABLE, settings, trials=400_000, plasticity=[0.1, 0.0005])
    assert values(answer) == pytest.approx([2 + np.log(7 / 3), 2], abs=0.05)


@pytest.mark.parametrize(
    ("model", "learner", "pointer"),
    [
        ({"framework": "maxent", "prior": {"sigma": 1}}, {}, "/model/prior"),
        ({"framework": "maxent"}, {"rule": "magri_2012"}, "/model/learner/rule"),
        ({"framework": "stochastic_ot"}, {"rule": "perceptron"}, "/model/learner/rule"),
        ({"framework": "maxent"}, {"stages": 1}, "/model/learner/stages"),
        ({"framework": "maxent"}, {"restarts": 3}, "/model/learner/restarts"),
        ({"framework": "maxent"}, {"plasticity": [1]}, "/model/learner/plasticity"),
        ({"framework": "maxent"}, {"initial": {"C9": 1}}, "/model/learner/initial"),
        ({"framework": "partial_order_ot"}, {}, "/model/learner/method"),
    ],
)
def test_what_the_learner_cannot_honour_is_refused(model, learner, pointer):
    model = model | {"learner": {"method": "gla", **learner}}
    assert refusal("fit", data=VARIABLE, model=model)["pointer"] == pointer
