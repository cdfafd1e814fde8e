"""A grammar with varying weights goes whole through every operation, or is refused."""

import numpy as np
import pytest
from scipy.special import expit

from tests.experiments.lexicons import BY_WORD, lexicon, varying
from tests.support import call, column, make_data, refusal

GRAMMAR = {
    "framework": "maxent",
    "weights": {"C0": 2, "C1": 1},
    "temperature": 2,
    "varying": [
        {"constraint": "C0", "factor": "word", "offsets": {"héros": 1.5, "homme": -3}},
        {"constraint": "C1", "factor": "speaker", "offsets": {"7": 0.25}},
    ],
}


def items(*words):
    data = make_data(*[[[1, 0], [0, 2]]] * len(words))
    for tableau, word in zip(data["tableaux"], words, strict=True):
        tableau["factors"] = {"word": word, "speaker": 7}
    return data


def test_offsets_add_to_the_weights_and_an_unseen_level_gets_the_mean():
    answer = call("predict", data=items("he\u0301ros", "homme", "wug"), grammar=GRAMMAR)
    assert column(answer, "harmony") == pytest.approx([3.5, 2.5, -1, 2.5, 2, 2.5])
    assert column(answer)[::2] == pytest.approx(expit(np.array([-1, 3.5, 0.5]) / 2))


def test_simulation_and_design_use_the_offsets():
    data = items("wug", "homme")
    simulated = call("simulate", data=data, grammar=GRAMMAR, trials=10**6, seed=1)["data"]["tableaux"]
    assert simulated[1]["candidates"][0]["frequency"] / 10**6 == pytest.approx(expit(1.75), abs=0.002)
    level = GRAMMAR | {"varying": GRAMMAR["varying"][1:]}
    rivals = [{"name": "by word", "grammar": GRAMMAR}, {"name": "alike", "grammar": level}]
    ranked = call("design", data=data, rivals=rivals)["items"]
    assert [(item["tableau"], item["information"] > 1e-9) for item in ranked] == [(1, True), (0, False)]


def test_the_fitted_grammar_and_the_resolved_model_reproduce_the_fit():
    data = lexicon(1)
    fitted = call("fit", data=data, model=varying(BY_WORD), lapse=0.02)
    predicted = call("predict", data=data, grammar=fitted["grammar"], lapse=0.02)
    assert predicted["log_likelihood"] == pytest.approx(fitted["log_likelihood"])
    assert (
        call("fit", data=data, model=fitted["settings"]["model"], lapse=0.02)["grammar"] == fitted["grammar"]
    )


def test_temperature_only_rescales_the_fit():
    cool, warm = (
        call("fit", data=lexicon(1), model=varying(BY_WORD, temperature=t, prior=None)) for t in (1, 50)
    )
    assert warm["varying"][0]["sd"] == pytest.approx(50 * cool["varying"][0]["sd"], rel=1e-3)
    assert warm["marginal"] == pytest.approx(cool["marginal"])


def test_splitting_a_candidate_into_hidden_analyses_moves_only_its_mean_weight():
    data = lexicon(2)
    whole = call("fit", data=data, model=varying(BY_WORD, prior=None))
    for tableau in data["tableaux"]:
        changed = tableau["candidates"][0]
        changed["overt"] = "changed"
        tableau["candidates"].append(changed | {"output": "changed otherwise", "frequency": 0})
    split = call("fit", data=data, model=varying(BY_WORD, prior=None))
    assert split["marginal"] == pytest.approx(whole["marginal"])
    assert split["grammar"]["weights"]["Faith"] == pytest.approx(
        whole["grammar"]["weights"]["Faith"] + np.log(2), abs=1e-3
    )


def test_bounds_collinearity_and_the_prior_show_in_the_statuses():
    data = lexicon(3)
    data["constraints"] += ["Twin", "Never", "Fixed"]
    for tableau in data["tableaux"]:
        for at, row in enumerate(tableau["candidates"]):
            row["violations"] += [row["violations"][2], 0, at * (tableau["input"] < "w2")]
        tableau["candidates"].append({"output": "unseen", "violations": {"Faith": 1, "Never": 1}})
    fitted = call("fit", data=data, model=varying(BY_WORD, bounds={"upper": {"Fixed": 0}}))
    assert {one["name"]: one["status"] for one in fitted["parameters"] if one["standard_error"] is None} == {
        "Context": "unidentified",
        "Twin": "unidentified",
        "Never": "prior_only",
        "Fixed": "fixed",
    }
    assert fitted["converged"]


def test_offsets_help_with_known_words_but_not_with_held_out_ones():
    models = [
        {"name": "plain", "model": {"framework": "maxent"}},
        {"name": "varying", "model": varying(BY_WORD)},
    ]

    def gain(fold_by):
        plain, mixed = call("compare", data=lexicon(4, trials=30), models=models, folds=4, fold_by=fold_by)[
            "models"
        ]
        return mixed["cv_log_likelihood"] - plain["cv_log_likelihood"]

    assert gain("tokens") > 40
    assert gain("word") < 10


@pytest.mark.parametrize(
    ("model", "pointer", "words"),
    [
        (varying(BY_WORD, learner={"method": "gla"}), "/model/learner", "Only `ml`"),
        (varying(BY_WORD | {"factor": "words"}), "/model/varying/0/factor", "Did you mean 'word'"),
        (varying(BY_WORD, constraints=["Mark"]), "/model/varying/0/constraint", "not a constraint in use"),
        (varying(BY_WORD, BY_WORD), "/model/varying/1", "Give it once"),
        (varying(BY_WORD | {"factor": "participant"}), "/model/varying/0", "fewer than two"),
        (varying(BY_WORD | {"sd": 1e6}), "/model/varying/0/sd", "too large"),
        (varying(BY_WORD), "/model/varying/0", "more than one observation"),
    ],
)
def test_a_model_that_cannot_be_fitted_is_refused_in_its_place(model, pointer, words):
    error = refusal("fit", data=lexicon(1, trials=1), model=model)
    assert error["pointer"] == pointer
    assert words in error["detail"]


@pytest.mark.parametrize("method", ["profile", "bootstrap"])
def test_intervals_that_would_ignore_the_offsets_are_refused(method):
    error = refusal("fit", data=lexicon(1), model=varying(BY_WORD), intervals={"method": method})
    assert "Varying weights" in error["detail"]


@pytest.mark.parametrize("kind", ["praat", "praat_grammar"])
def test_praat_cannot_hold_the_offsets(kind):
    error = refusal("export", data=items("homme"), grammar=GRAMMAR | {"temperature": 1}, format=kind)
    assert error["pointer"].startswith("/grammar")
