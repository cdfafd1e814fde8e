"""Simulated responses follow the grammar, and a seeded draw depends on the item and trial alone."""

import numpy as np
import pytest
from scipy.stats import chi2

from harmonium.api.examples import tagalog, tagalog_grammar
from tests.support import by_name, call, column, make_data, random_tableaux, refusal, warning_codes

WEIGHTS = by_name([1.5, 0.5, 1, 2])
GRAMMARS = {
    "maxent": {"framework": "maxent", "weights": WEIGHTS},
    "noisy_hg": {"framework": "noisy_hg", "weights": WEIGHTS},
    "cell_noise": {"framework": "noisy_hg", "weights": WEIGHTS, "noise": {"scope": "cell"}},
    "stochastic_ot": {"framework": "stochastic_ot", "ranking_values": WEIGHTS},
    "stratified_ot": {"framework": "stratified_ot", "strata": [["C0", "C1", "C2"], ["C3"]]},
    "partial_order_ot": {
        "framework": "partial_order_ot",
        "constraints": list(WEIGHTS),
        "dominates": [["C0", "C1"]],
    },
    "harmonic_grammar": {"framework": "harmonic_grammar", "weights": WEIGHTS},
    "classical_ot": {"framework": "classical_ot", "ranking": list(WEIGHTS)},
}
COIN = {"data": make_data([[1, 0], [0, 1]]), "grammar": {"framework": "maxent", "weights": by_name([1, 1])}}
every_grammar = pytest.mark.parametrize("grammar", GRAMMARS.values(), ids=GRAMMARS)


def items():
    """Small tableaux with exact probabilities, and larger ones that Noisy HG must simulate."""
    rng = np.random.default_rng(0)
    return make_data(*(random_tableaux(rng, 1, size, 4, 0.7)[0] for size in (2, 7, 1, 3, 2, 6)))


def frequencies(answer):
    return np.array(
        [row["frequency"] for tableau in answer["data"]["tableaux"] for row in tableau["candidates"]]
    )


def heads(**request):
    answer = call("simulate", **COIN | request, responses=True)
    return np.array([response["output"] == "out0" for response in answer["responses"]])


@every_grammar
@pytest.mark.parametrize("listed", [False, True])
def test_counts_follow_the_predicted_probabilities(grammar, listed):
    trials = 1500 if listed else 20_000
    p = column(call("predict", data=items(), grammar=grammar))
    counts = frequencies(
        call("simulate", data=items(), grammar=grammar, trials=trials, responses=listed, seed=1)
    )
    assert counts.sum() == 6 * trials
    assert (np.abs(counts / trials - p) <= 4 * np.sqrt(p * (1 - p).clip(0) / trials) + 0.003).all()


@every_grammar
def test_a_draw_is_the_same_alone_and_in_a_whole_session(grammar):
    data = items()
    session = call("simulate", data=data, grammar=grammar, trials=40, responses=True, seed=5)["responses"]
    for response in session[::13]:
        item = data["tableaux"][response["tableau"]]
        candidates = [row | {"violations": row["violations"][::-1]} for row in item["candidates"][::-1]]
        alone = {"constraints": data["constraints"][::-1], "tableaux": [item | {"candidates": candidates}]}
        answer = call(
            "simulate", data=alone, grammar=grammar, trial=response["trial"], responses=True, seed=5
        )
        assert answer["responses"] == [response | {"tableau": 0}]


def test_draws_are_independent_across_items_trials_participants_and_seeds():
    (item,) = COIN["data"]["tableaux"]
    named = COIN["data"] | {"tableaux": [item | {"input": str(number)} for number in range(400)]}
    runs = [
        heads(trials=400, seed=1),
        heads(trials=400, seed=2),
        heads(trials=400, trial=401, seed=1),
        heads(participants=400, seed=1),
        heads(data=named, seed=1),
        heads(data=named, seed=1, trial=2),
        heads(data=COIN["data"] | {"tableaux": [item] * 400}, seed=1),
    ]
    signs = 2.0 * np.array([np.ones(400), *runs, *np.roll(runs, 1, axis=1)]) - 1
    assert np.abs(signs @ signs.T / 400 - np.eye(len(signs))).max() < 4 / np.sqrt(400)


def test_tableaux_that_pool_vary_as_independent_binomials():
    data = COIN["data"] | {"tableaux": COIN["data"]["tableaux"] * 300}
    counts = frequencies(call("simulate", **COIN | {"data": data}, trials=1000, seed=1))[::2]
    assert 0.001 < chi2.cdf(((counts - 500) ** 2 / 250).sum(), 300) < 0.999


def test_a_missing_seed_is_fresh_and_repeats_the_answer():
    first, second = (call("simulate", **COIN, trials=60, responses=True) for _ in range(2))
    assert first["responses"] != second["responses"]
    assert 0 <= first["seed"] < 2**31
    assert call("simulate", **COIN, trials=60, responses=True, seed=first["seed"]) == first


def test_weighted_items_come_back_as_plain_counts_that_recover_the_grammar():
    data = tagalog() | {"weighting": "tableaux"}
    data["tableaux"][0]["weight"] = 0.1
    simulated = call("simulate", data=data, grammar=tagalog_grammar(), trials=10**6, seed=1)
    fitted = call("fit", data=simulated["data"], model={"framework": "maxent"})
    assert fitted["n_observations"] == 7 * 10**6
    assert column(fitted) == pytest.approx(
        column(call("predict", data=data, grammar=tagalog_grammar())), abs=0.002
    )
    assert warning_codes(simulated) == {"weights_dropped"}


def test_counts_are_the_sums_of_the_listed_responses():
    request = {"data": tagalog(), "grammar": tagalog_grammar(), "participants": 3, "trials": 5, "seed": 2}
    answer = call("simulate", **request, responses=True)
    listed = [(one["participant"], one["input"], one["outcome"]) for one in answer["responses"]]
    assert answer["data"] == call("simulate", **request)["data"]
    assert len(listed) == 3 * 7 * 5
    for tableau in answer["data"]["tableaux"]:
        for row in tableau["candidates"]:
            assert row["frequency"] == listed.count(
                (tableau["factors"]["participant"], tableau["input"], row["outcome"])
            )


def test_each_participant_responds_by_weights_drawn_with_the_given_sd():
    answer = call("simulate", **COIN, participants=300, participant_sd={"C1": 0.5}, trials=10**6, seed=1)
    offsets = np.array([list(one["offsets"].values()) for one in answer["participants"]])
    counts = frequencies(answer).reshape(-1, 2)
    assert offsets.std(axis=0) == pytest.approx([0, 0.5], rel=0.15)
    assert np.log(counts[:, 0] / counts[:, 1]) == pytest.approx(offsets[:, 1], abs=0.02)


def test_more_participants_leave_the_first_as_they_were():
    few, many = (call("simulate", **COIN, participants=n, participant_sd=1, trials=9, seed=1) for n in (2, 5))
    assert many["participants"][:2] == few["participants"]
    assert many["data"]["tableaux"][:2] == few["data"]["tableaux"]


@pytest.mark.parametrize(
    ("change", "pointer", "words"),
    [
        ({"participant_sd": {"C9": 1}}, "/participant_sd", "'C9' is not a parameter"),
        ({"participant_sd": 1, "grammar": GRAMMARS["classical_ot"]}, "/participant_sd", "could vary"),
        ({"trials": 10**7, "responses": True}, "/responses", "above the limit"),
        ({"data": items(), "participants": 10**5}, "/participants", "above the limit"),
        ({"data": items()}, "/grammar", "'C2'"),
        ({"trials": 0}, "/trials", "from 1"),
    ],
)
def test_what_cannot_be_simulated_is_refused_in_its_place(change, pointer, words):
    error = refusal("simulate", **COIN | change)
    assert error["pointer"] == pointer
    assert words in error["detail"]


def test_participants_in_the_data_are_not_overwritten():
    data = call("simulate", **COIN, participants=2)["data"]
    assert refusal("simulate", **COIN | {"data": data}, participants=2)["pointer"] == "/participants"
